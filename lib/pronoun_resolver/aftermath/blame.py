"""Tells whether one of the assistant's commands caused a loss. The person and the edit tools change files too."""

from __future__ import annotations

import math
import os
from functools import cache, cached_property
from typing import Literal

from ..conversation.activity import Activity
from ..copies.records import Loss, Turn
from ..runtime.digests import short_hash
from ..workspace.birth import birth_time
from ..workspace.git import git_folder

Blame = Literal["certain", "possible", "none"]

_NOT_THE_TURNS = (-1, -1)  # no file has this size and time, so a restore never replaces what is there
_AFTERGLOW_SECONDS = 1
_CLOCK_TICK_SECONDS = 0.01


class Evidence:
    def __init__(self, turn: Turn, activity: Activity, *, is_late: bool) -> None:
        self._activity = activity
        self._is_late = is_late
        # The record may have been made a moment after the prompt, or only at the first call.
        self.began = min(turn.started, activity.turn_start(0)) if activity.prompt_id() is not None else turn.started
        self._calls = [call for call in activity.calls(self.began) if not call.was_refused]
        self._refused = {short_hash(call.id) for call in activity.calls(self.began) if call.was_refused}
        self._was_called = any(copy.call and copy.call not in self._refused for copy in turn.copies)
        self._copies = turn.copies
        self._was_last_added_to = cache(_was_last_added_to)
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
            return self._of_a_change_in_git(_locked_folder(loss))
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
        """Git makes a lock file beside what it changes, which leaves the time of the last change on that folder."""
        return "certain" if self._ran_at(_changed_at(folder)) else "none" if self._is_late else "possible"

    def _of_a_deletion(self, loss: Loss) -> Blame:
        """A folder's time is that of the last deletion in it, unless something has been made there since."""
        folder = _nearest_folder(loss.name)
        moment = _changed_at(folder)
        if self._was_last_added_to(folder) or self._went_between_commands(loss):
            return "possible"
        if self._ran_at(moment):
            return "certain"
        has_run_before = any(call.start < moment for call in self._calls) or not self._calls
        return "possible" if has_run_before and moment <= self._stopped else "none"

    def _went_between_commands(self, loss: Loss) -> bool:
        """Tells whether it was gone at the next copy, before any command since the last one could have run."""
        following = min((copy for copy in self._copies if copy.time > loss.copied), default=None)
        others = (call for call in self._calls if following and short_hash(call.id) != following.call)
        return following is not None and not any(
            call.start < following.time and (not call.end or loss.copied < call.end) for call in others
        )

    def _ran_at(self, moment: float) -> bool:
        """A command whose end was never recorded may have run on until the turn stopped."""
        is_open = any(not call.end and call.start <= moment <= self._stopped for call in self._calls)
        return moment >= self.began and (is_open or self._activity.was_running(moment))

    @cached_property
    def _stopped(self) -> float:
        if not self._is_late:
            return math.inf
        return max(self._activity.last_work(self.began), self._last_copy) + _AFTERGLOW_SECONDS


def _locked_folder(loss: Loss) -> str:
    """Returns the folder of git's in which the lost ref, or else the index, lies."""
    if loss.file:
        return git_folder(loss.file.root)
    if loss.name == "HEAD" or os.path.isdir(os.path.join(loss.history, "reftable")):
        return loss.history
    return _nearest_folder(
        os.path.join(loss.history, "refs", "stash" if loss.kind == "stash" else f"heads/{loss.name}")
    )


def _nearest_folder(path: str) -> str:
    folder = os.path.dirname(path)
    while not os.path.lexists(folder):
        folder = os.path.dirname(folder)
    return folder


def _was_last_added_to(folder: str) -> bool:
    """Tells whether the folder's time is that at which one of its entries was made."""
    try:
        paths = [os.path.join(folder, name) for name in os.listdir(folder)]
    except OSError:
        return False
    since = _changed_at(folder) - _CLOCK_TICK_SECONDS
    return any((birth_time(path) or since) >= since for path in paths if _changed_at(path) >= since)


def _changed_at(path: str) -> float:
    """A move keeps a file's modification time, but not this one."""
    try:
        return os.lstat(path).st_ctime
    except OSError:
        return 0
