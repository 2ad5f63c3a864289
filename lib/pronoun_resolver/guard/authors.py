"""Tells who wrote each line of a file, from the conversation's copies, its recorded edits and its commands' times."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..conversation.activity import Activity, Edit
from ..copies.records import FileCopy
from ..copies.sightings import Sightings
from ..shell.effects import Overwrite
from ..workspace.birth import birth_time
from ..workspace.lines import OPAQUE, difference, is_binary

MAKING = "made"  # stands among a file's lines for the making of the file itself

_CLOCK_SLACK_SECONDS = 0.02


class State(NamedTuple):
    """A file at one moment. With no `read` it had no unsaved work. `modified` is None if no time was recorded."""

    time: float
    read: Callable[[], bytes | None] | None = None
    modified: float | None = None
    born: float | None = None

    def content(self, base: bytes) -> bytes:
        """A content that has no copy counts as a binary one, which differs from every other."""
        content = self.read() if self.read else base
        return f"\0{self.modified}".encode() if content is None else content


def copied_state(sightings: Sightings, moment: float, file: FileCopy | None, turn_id: str) -> State:
    if file is None:
        return State(moment)
    return State(moment, partial(sightings.content, file, turn_id), file.modified_ns / 1e9, file.born)


class Authors:
    """Walks through one file's known states, and gives each new line to whoever changed the file in between.

    `person` and `assistant` say when each of their lines appeared. `base` is None for a file that git doesn't have.
    """

    def __init__(self, path: str, base: bytes | None, activity: Activity, sightings: Sightings, last: State) -> None:
        self.person: dict[str, float] = {}
        self.assistant: dict[str, float] = {}
        self._path = path
        self._is_tracked = base is not None
        self._base = self._content = base or b""
        self._activity = activity
        self._previous: State | None = None
        self._edits: list[Edit] = []  # since the previous state
        copied = (copied_state(sightings, *seen) for seen in sightings.of(path) if seen[0] < last.time)
        edits = (edit for edit in activity.edits(path) if edit.time <= last.time + _CLOCK_SLACK_SECONDS)
        steps: list[State | Edit] = [*copied, *edits]
        for step in (*sorted(steps, key=lambda one: one.time), last):
            if isinstance(step, State):
                self._add_state(step)
            else:
                self._add_edit(step)

    def _add_edit(self, edit: Edit) -> None:
        lines = set(edit.lines)
        if edit.before is not None:
            before = _encoded(edit.before)
            is_creation = not before and edit.after is not None
            self._add_state(State(edit.time, None if is_creation else lambda: before))
            lines |= {MAKING} if is_creation else set()
            lines |= difference(before, _encoded(edit.after)) if edit.after is not None else set()
        still_there = difference(self._base, self._content)
        for line in lines:
            self.assistant.setdefault(line, edit.time)
            if line not in still_there:  # the person once wrote the same, but that has gone
                self.person.pop(line, None)
        self._edits.append(edit._replace(lines=frozenset(lines)))

    def _add_state(self, state: State) -> None:
        content = state.content(self._base)
        appears = not self._is_tracked and (self._previous is None or self._previous.read is None)
        lines = difference(self._content, content) | ({MAKING} if appears else set())
        lines = lines.difference(*(edit.lines for edit in self._edits))
        if self._edits and not is_binary(content):
            lines.discard(OPAQUE)
        if lines and state.read:
            author = self.assistant if self._is_the_assistants(state, appears) else self.person
            moment = state.modified or (self._previous.time if self._previous else 0)
            author.update({line: moment for line in lines if line not in author})
        if content == self._base and not is_binary(self._content):
            self.person.pop(OPAQUE, None)
        self._previous, self._content, self._edits = state, content, []

    def _is_the_assistants(self, state: State, appears: bool) -> bool:
        """Tells whether the assistant made the part of a change that no recorded edit explains."""
        if state.modified is None:
            return self._was_written(state.time) or (appears and self._ran_at(birth_time(os.path.dirname(self._path))))
        last_edit = self._edits[-1] if self._edits else None
        if last_edit and last_edit.before is not None and state.modified <= last_edit.time + _CLOCK_SLACK_SECONDS:
            return True  # nothing has touched the file since that edit
        if appears and state.born is not None and not last_edit:
            # An archive or a copy may bring old times. A file that was only moved keeps its birth.
            is_new = self._previous is not None or not self._was_written(state.time, how="edit")
            return is_new and self._ran_at(state.born) and (state.modified < state.born or self._ran_at(state.modified))
        return self._previous is not None and self._ran_at(state.modified)

    def _ran_at(self, moment: float | None) -> bool:
        return moment is not None and self._activity.was_running(moment)

    def _was_written(self, until: float, how: str = "") -> bool:
        """Tells whether a command since the previous state is known to write the file, or to write it that way."""
        from ..shell.actions import actions_of

        if self._previous is None and not how:
            return False  # the person's lines may be under that command's
        since = self._previous.time if self._previous else 0
        calls = self._activity.calls(self._activity.started())
        ran = (call for call in calls if call.start < until and since < call.end and not call.was_refused)
        naming = (call for call in ran if os.path.basename(self._path) in call.command)
        effects = (
            one.effect for call in naming for one in actions_of(call.command, call.cwd, os.environ, may_search=False)
        )
        return any(isinstance(one, Overwrite) and one.path == self._path and how in ("", one.how) for one in effects)


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")
