"""Tells whether one of the assistant's commands caused a loss. The person and the edit tools change files too."""

from __future__ import annotations

import math
import os
from functools import cached_property
from typing import Literal

from ..conversation.activity import Activity
from ..copies.records import Loss, Turn
from ..runtime.digests import short_hash
from ..workspace.git import git_folder

Blame = Literal["certain", "possible", "none"]

_NOT_THE_TURNS = (-1, -1)  # no file has this size and time, so a restore never replaces what is there
_AFTERGLOW_SECONDS = 1


class Evidence:
    def __init__(self, turn: Turn, activity: Activity, *, is_late: bool) -> None:
        self._activity = activity
        self._is_late = is_late
        # The record may have been made a moment after the prompt, or only at the first call.
        self.began = min(turn.started, activity.turn_start(0)) if activity.prompt_id() is not None else turn.started
        self._calls = [call for call in activity.calls(self.began) if not call.was_refused]
        self._refused = {short_hash(call.id) for call in activity.calls(self.began) if call.was_refused}
        self._was_called = any(copy.call and copy.call not in self._refused for copy in turn.copies)
        self._last_copy = max((copy.time for copy in turn.copies), default=turn.started)

    @property
    def ran_a_command(self) -> bool:
        return bool(self._calls) or self._was_called

    def blame(self, loss: Loss) -> Blame:
        if loss.call and loss.call not in self._refused:
            return "certain"
        if not self.ran_a_command or (loss.call and loss.fate != "deleted"):
            return "none"
        if loss.file is None or loss.kind == "staged":
            return self._of_a_change_in_git(loss.history or git_folder(loss.file.root if loss.file else ""))
        return self._of_a_deletion(loss) if loss.left is None else self._of_a_rewrite(loss)

    def dated(self, loss: Loss) -> Loss:
        """Marks a file that was written after the turn had stopped, so that a restore leaves it alone."""
        is_newer = loss.left is not None and _changed_at(loss.name) > self._stopped
        return loss._replace(left=_NOT_THE_TURNS) if is_newer else loss

    def _of_a_rewrite(self, loss: Loss) -> Blame:
        """What an edit tool did is no loss by a command, and the client's /rewind undoes it."""
        if any(edit.time > loss.copied and not edit.is_by_command for edit in self._activity.edits(loss.name)):
            return "none"
        moment = _changed_at(loss.name)
        may_have_run = any(call.start <= moment <= call.end for call in self._calls)
        return "certain" if self._ran_at(moment) else "possible" if may_have_run else "none"

    def _of_a_change_in_git(self, folder: str) -> Blame:
        """Git takes a lock in its folder for nearly every change, which leaves the time of the last one there."""
        return "certain" if self._ran_at(_changed_at(folder)) else "none" if self._is_late else "possible"

    def _of_a_deletion(self, loss: Loss) -> Blame:
        """A deletion changes its folder's time, but so does anything else that is made or removed there later."""
        folder = os.path.dirname(loss.name)
        while not os.path.lexists(folder):
            folder = os.path.dirname(folder)
        moment = _changed_at(folder)
        if self._ran_at(moment):
            return "certain"
        has_run_before = any(call.start < moment for call in self._calls) or not self._calls
        return "possible" if has_run_before and moment <= self._stopped else "none"

    def _ran_at(self, moment: float) -> bool:
        """A command whose end was never recorded may have run on until the turn stopped."""
        is_open = any(not call.end and call.start <= moment <= self._stopped for call in self._calls)
        return moment >= self.began and (is_open or self._activity.was_running(moment))

    @cached_property
    def _stopped(self) -> float:
        if not self._is_late:
            return math.inf
        return max(self._activity.last_work(self.began), self._last_copy) + _AFTERGLOW_SECONDS


def _changed_at(path: str) -> float:
    """A move keeps a file's modification time, but not this one."""
    try:
        return os.lstat(path).st_ctime
    except OSError:
        return 0
