"""Tells what caused a loss. Besides the assistant's commands, the person and the edit tools change files too."""

from __future__ import annotations

import math
import os
from functools import cache, cached_property, partial
from typing import Literal

from ..conversation.activity import Activity, Call, Edit
from ..copies.compare_files import base_of
from ..copies.records import Loss, StoredTurn
from ..copies.store import Store
from ..runtime.digests import short_hash
from ..runtime.system import stat_of
from ..workspace.birth import birth_time
from ..workspace.contents import added_lines, is_binary, keeps_most_words
from ..workspace.git import git_folder

# A "command" is the assistant's, and so is a Write. The "other" is the person or another conversation.
# "later" is after the turn had stopped, as by /rewind.
Cause = Literal["command", "edit", "other", "unknown", "unknown-or-later", "later"]

_MATCHES_NO_FILE = (-1, -1)  # no file has this size and time, so a restore never replaces what is there
_WRITING_NOTHING = frozenset(("cat", "cd", "echo", "file", "grep", "head", "ls", "mkdir", "rm", "tail", "wc"))
_WRITE_GRACE_SECONDS = 1
_CLOCK_TICK_SECONDS = 0.01


class Blame:
    """One turn's calls and their times. With `is_late` it stopped a while ago, and others may have written since."""

    def __init__(self, turn: StoredTurn, store: Store, activity: Activity, deadline: float, *, is_late: bool) -> None:
        self._was_named_elsewhere = partial(store.was_named_elsewhere, session=turn.session, since=turn.started)
        self._content_of_copy = store.content
        self._deadline = deadline
        self.activity = activity
        self._is_late = is_late
        self._is_recorded = activity.prompt_id() is not None
        # The record may have been made a moment after the prompt, or only at the first call.
        self.began = min(turn.started, activity.turn_start(0)) if self._is_recorded else turn.started
        commands = {short_hash(call.id): call for call in activity.calls(self.began)}
        self._calls = {key: call for key, call in commands.items() if not call.was_refused}
        self.cwd = next((call.cwd for call in reversed(self._calls.values()) if call.cwd), turn.project)
        self._has_run = {short_hash(call): has_run for call, has_run in activity.has_run(self.began).items()}
        # A Write's copy is of one file, and so doesn't show what else had gone by then.
        self._copies = [copy for copy in turn.copies if copy.call in commands or copy.call not in self._has_run]
        has_unrecorded_call = any(copy.call and copy.call not in self._has_run for copy in turn.copies)
        self._may_have_run_a_command = bool(self._calls) or has_unrecorded_call or not self._is_recorded
        self._last_copy = max((copy.time for copy in turn.copies), default=turn.started)
        self._was_last_added_to = cache(_was_last_added_to)
        self.cause = cache(self._cause)

    def call_of(self, loss: Loss) -> Call | None:
        """Returns the command that named the lost thing."""
        return self._calls.get(loss.call)

    def was_made_again(self, loss: Loss) -> bool:
        """Tells whether this turn repeated the step that had written the file, with the same words or with more."""
        if loss.file is None:
            return False
        makers = self.activity.calls_at(loss.file.modified_ns / 1e9)
        # Steps that name the file after the first one usually only check it.
        earlier = [step for call in makers for step in _writing_steps(call.command, loss.name, most_naming=1)]
        later = (call for call in self._calls.values() if call not in makers)
        return any(old <= new for call in later for new in _writing_steps(call.command, loss.name) for old in earlier)

    def dated(self, loss: Loss) -> Loss:
        """Marks a file that was written after the turn had stopped, so that a restore leaves it alone."""
        is_newer = loss.left is not None and _changed_at(loss.name) > self._stopped
        return loss._replace(left=_MATCHES_NO_FILE) if is_newer else loss

    def _cause(self, loss: Loss) -> Cause:
        moment = _changed_at(_marked_by(loss))
        if loss.call and self._has_run.get(loss.call, True):
            is_rewritten_since = loss.how in ("overwrite", "edit") and moment > self._stopped
            return "unknown-or-later" if is_rewritten_since else "command"
        if edits := self._edits_since_its_copy(loss):
            if self._lacks_its_work(loss, edits[0].before):  # it had gone before any edit
                return "unknown" if self._ran_between(loss.copied, edits[0].time) else "other"
            has_command_followed = moment > edits[-1].time + _CLOCK_TICK_SECONDS and self._ran_at(moment)
            if not has_command_followed or self._lacks_its_work(loss, edits[-1].after):
                return "edit" if moment <= self._stopped else "later"
        was_spared = bool(loss.call) and loss.fate != "deleted"  # the call that named it was refused
        may_be_ours = self._may_have_run_a_command and not was_spared and not self._went_elsewhere(loss)
        cause = self._by_its_time(loss, moment) if may_be_ours else "other"
        if moment > self._stopped and cause != "command":
            return "later" if cause == "other" else "unknown-or-later"
        return cause

    def _by_its_time(self, loss: Loss, moment: float) -> Cause:
        """Returns what caused a loss that no call named."""
        if loss.file is None or loss.kind == "staged":
            return "command" if self._ran_at(moment) else "other" if self._is_late else "unknown"
        if loss.left is None:
            return self._of_a_deletion(loss, moment)
        may_have_run = not self._is_recorded or any(call.start <= moment <= call.end for call in self._calls.values())
        return "command" if self._ran_at(moment) else "unknown" if may_have_run else "other"

    def _went_elsewhere(self, loss: Loss) -> bool:
        """Tells whether a call of another conversation accounts for the loss."""
        ways = ("remove", "discard") if loss.fate == "deleted" else ("remove", "discard", "overwrite")
        return any(self._was_named_elsewhere(loss.commit or loss.name, how) for how in ways)

    def _edits_since_its_copy(self, loss: Loss) -> list[Edit]:
        """Returns what the edit tools have done to a file that is still there, oldest first."""
        if loss.left is None or loss.kind == "staged":
            return []
        return [edit for edit in self.activity.edits(loss.name) if edit.time > loss.copied and not edit.is_by_command]

    def _lacks_its_work(self, loss: Loss, text: str | None) -> bool:
        """Tells whether a text that an edit recorded is known to have lost most of the copy's unsaved lines."""
        if text is None or loss.file is None:
            return False
        copied = self._content_of_copy(loss.file)
        if not copied or is_binary(copied):
            return False
        work = added_lines(base_of(loss.file, self._deadline), copied)
        return not keeps_most_words(work.encode(), text.encode("utf-8", "replace"))

    def _ran_between(self, earlier: float, later: float) -> bool:
        return any(call.start < later and (not call.end or earlier < call.end) for call in self._calls.values())

    def _of_a_deletion(self, loss: Loss, moment: float) -> Cause:
        # A folder's time is that of the last deletion in it, unless something has been made there since.
        if self._was_last_added_to(_nearest_folder(loss.name)) or self._went_between_commands(loss):
            return "unknown"
        if self._ran_at(moment):
            return "command"
        has_run_before = any(call.start < moment for call in self._calls.values()) or not self._calls
        return "unknown" if has_run_before and moment <= self._stopped else "other"

    def _went_between_commands(self, loss: Loss) -> bool:
        """Tells whether it was gone at the next copy, before any command since the last one could have run."""
        following = min((copy for copy in self._copies if copy.time > loss.copied), default=None)
        others = (call for key, call in self._calls.items() if following and key != following.call)
        return following is not None and not any(
            call.start < following.time and (not call.end or loss.copied < call.end) for call in others
        )

    def _ran_at(self, moment: float) -> bool:
        """Tells whether a command was running. One whose end was never recorded ran on until the turn stopped."""
        is_open = any(not call.end and call.start <= moment <= self._stopped for call in self._calls.values())
        return moment >= self.began and (is_open or bool(self.activity.calls_at(moment)))

    @cached_property
    def _stopped(self) -> float:
        if not self._is_late:
            return math.inf
        return max(self.activity.last_work(self.began), self._last_copy) + _WRITE_GRACE_SECONDS


def _writing_steps(command: str, path: str, most_naming: int | None = None) -> list[set[str]]:
    """Returns the words of each step that may write the file: those that name it, or else all that may write."""
    from ..shell.lexer import steps_of  # few turns need the shell reader

    steps = (step for step in steps_of(command) if step.outputs or not _WRITING_NOTHING.issuperset(step.words[:1]))
    writing = [{*step.words, *step.outputs} for step in steps]
    naming = [words for words in writing if any(os.path.basename(path) in word for word in words)]
    return naming[:most_naming] or writing


def _marked_by(loss: Loss) -> str:
    """Returns the path whose change time tells when the loss happened. Git's lock files leave it on their folder."""
    if loss.file and loss.kind != "staged":
        return _nearest_folder(loss.name) if loss.left is None else loss.name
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
    """Returns the inode's change time, which a move renews too, or 0."""
    return stat_of(path, follow_symlinks=False).st_ctime
