"""Whose a thing is, from when it was made and changed, and from the edits that the transcript records."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable
from typing import Literal

from ..conversation.activity import Activity, Call, Edit
from ..runtime.regular_file import open_to_read
from .birth import birth_time
from .git import Git
from .loss import Loss
from .saving import Saved, past_runs, written_paths

# "before" the conversation, "between" its turns, the assistant's in "earlier" turns, or its "own" to destroy.
Owner = Literal["before", "between", "earlier", "own"]

_LARGEST_COMPARED = 2 << 20
_MOST_TRACED = 40


class Ownership:
    def __init__(self, activity: Activity, git: Callable[[str], Git]) -> None:
        self._activity = activity
        self._git = git
        self._started = activity.started()
        self._new_folders: dict[str, bool] = {}
        self._traced = 0

    def of(self, loss: Loss) -> Owner:
        if not loss.is_path:
            return self._of_ref(loss)
        if loss.kind == "history":
            return self._at(birth_time(loss.name) or os.lstat(os.path.join(loss.name, "HEAD")).st_mtime)
        changed = os.lstat(loss.name).st_mtime
        return self._of_file(loss, changed) if loss.kind == "file" else self._of_change(loss, changed)

    def _at(self, moment: float) -> Owner:
        return "before" if moment < self._started else "own" if self._activity.was_working(moment) else "between"

    def _of_ref(self, loss: Loss) -> Owner:
        """Git's times are whole seconds, so in the second in which a turn began a command has to bear it out."""
        first, last = self._at(loss.made), self._at(loss.made + 1)
        if first == last:
            return first
        calls = self._activity.calls("stash" if loss.kind == "stash" else loss.name)
        just_then = [call for call in calls if abs(call.time - loss.made) <= 1]
        if any(loss.kind != "stash" or _makes_a_stash(call) for call in just_then):
            return "own"
        return last if first == "own" else first

    def _of_file(self, loss: Loss, changed: float) -> Owner:
        owner = self._at(changed)
        if owner == "between":
            return owner
        is_in_new_folder = self._is_new(os.path.dirname(loss.name))
        born = None if is_in_new_folder and owner == "own" else birth_time(loss.name)
        if born is not None and self._at(born) != "own":
            return owner if owner == "before" else self._at(born)
        if owner == "before":
            return owner if born is None else "own"  # unpacked or copied, with its old time
        return self._traced_file(loss, is_in_new_folder) if self._may_trace() else "own"

    def _is_new(self, folder: str) -> bool:
        if folder not in self._new_folders:
            born = birth_time(folder)
            self._new_folders[folder] = born is not None and self._at(born) == "own"
        return self._new_folders[folder]

    def _may_trace(self) -> bool:
        """Tracing a file reads the whole transcript, so in a large folder the others go by their times alone."""
        self._traced += 1
        return self._traced <= _MOST_TRACED

    def _traced_file(self, loss: Loss, is_in_new_folder: bool) -> Owner:
        """An edit makes the file anew, so its times can't tell whether it was there first."""
        edits = self._activity.edits(loss.name)
        if edits and edits[0].is_creation:
            return "own"
        if self._was_changed_at_start(loss):
            return "before"
        was_there = bool(edits) and not is_in_new_folder and not self._was_written(loss.name, 0, edits[0].time)
        return "before" if was_there else "own"

    def _of_change(self, loss: Loss, changed: float) -> Owner:
        owner, recent_start = self._at(changed), self._activity.turn_start(1)
        if owner != "own" or not self._may_trace():
            return owner
        edits = self._activity.edits(loss.name)
        git = self._git(loss.root)
        base = git.ask("cat-file", "blob", f"{loss.base}:./{os.path.relpath(loss.name, loss.root)}", may_fail=True)
        lines = _difference(base, _content(loss.name))
        recent = [edit for edit in edits if edit.time >= recent_start]
        unexplained = lines.difference(*(edit.lines for edit in recent))
        if not unexplained:
            return "own"
        foreign = unexplained.difference(*(edit.lines for edit in edits))
        if not foreign:
            return "earlier"
        if found := self._found_in_place(loss, base, recent, foreign):
            return found
        # Only a command can have made the other lines, and the transcript doesn't say which lines are its own.
        if self._was_changed_at_start(loss) and _last_commit(git, loss.name) < self._started:
            return "before"
        if changed < recent_start or foreign != unexplained:
            return "earlier"
        return "earlier" if self._was_written(loss.name, _last_commit(git, loss.name), recent_start) else "own"

    def _found_in_place(self, loss: Loss, base: str, recent: list[Edit], foreign: set[str]) -> Owner | None:
        """An edit found such lines there already, and no command of the assistant is known to have written them."""
        for number, edit in enumerate(recent):
            opens_a_turn = not number or recent[number - 1].time < self._activity.turn_start(0) <= edit.time
            was_there = opens_a_turn and edit.before is not None and foreign & _difference(base, edit.before)
            if was_there and not self._was_written(loss.name, 0, edit.time):
                return "between" if number or self._was_clean_at_start(loss) else "before"
        was_recorded = bool(recent) and all(edit.before is None and edit.lines for edit in recent)
        return "before" if was_recorded and not self._was_written(loss.name, 0, recent[0].time - 1) else None

    def _was_written(self, path: str, start: float, end: float) -> bool:
        calls = [call for call in self._activity.calls(os.path.basename(path), start) if call.time < end]
        written = (
            name for call in calls for run in past_runs(call, os.path.dirname(path)) for name in written_paths(run)
        )
        return any(name.isprintable() and os.path.realpath(name) == path for name in written)

    def _was_changed_at_start(self, loss: Loss) -> bool:
        names = self._activity.changed_at_start() if loss.root else None
        return any(os.path.join(loss.root, os.path.normpath(name)) == loss.name for name in names or ())

    def _was_clean_at_start(self, loss: Loss) -> bool:
        return self._activity.changed_at_start() is not None and not self._was_changed_at_start(loss)


def _makes_a_stash(call: Call) -> bool:
    saved = Saved()
    for run in past_runs(call, os.sep):
        saved.add(run)
    return saved.has_new_stash


def _last_commit(git: Git, path: str) -> int:
    return int(git.ask("log", "-1", "--no-patch", "--format=%ct", "--", *git.literal([path]), may_fail=True) or 0)


def _content(path: str) -> str:
    with open_to_read(path) as file:
        return os.fsdecode(file.read(_LARGEST_COMPARED))


def _difference(old: str, new: str) -> set[str]:
    """The lines that were added and removed, each after a + or -. Blank lines and indentation don't count."""
    before, after = (
        Counter(filter(None, map(str.strip, text[:_LARGEST_COMPARED].splitlines()))) for text in (old, new)
    )
    return {f"+{line}" for line in after - before} | {f"-{line}" for line in before - after}
