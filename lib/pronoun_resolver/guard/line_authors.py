"""Tells who wrote each line of a file, from the conversation's copies, its recorded edits and its commands' times."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from ..conversation.activity import Activity, Call, Edit
from ..copies.records import FileCopy
from ..copies.session_copies import SessionCopies
from ..shell.effects import Action, Overwrite
from ..workspace.birth import birth_time
from ..workspace.contents import OPAQUE, added_lines, difference, is_binary
from .wording import mentions

MAKING = "made"  # stands among a file's lines for the making of the file itself

_WORD = re.compile(r"\w+")
_CLOCK_SLACK_SECONDS = 0.02
_SECONDS_TO_RECORD_AN_EDIT = 1
_COMMAND_WORD = re.compile(r"""[^\s'"`<>|;&()=,]+""")


class FileState(NamedTuple):
    """A file at one moment. With no `read` it had no unsaved work. `modified` is None if no time was recorded."""

    time: float
    read: Callable[[], bytes | None] | None = None
    modified: float | None = None
    born: float | None = None

    def content(self, base: bytes) -> bytes:
        """Returns the file's bytes. If they have no copy, it returns a binary stand-in that differs from any other."""
        content = self.read() if self.read else base
        return f"\0{self.modified}".encode() if content is None else content


def copied_state(session_copies: SessionCopies, moment: float, file: FileCopy | None) -> FileState:
    if file is None:
        return FileState(moment)
    return FileState(moment, partial(session_copies.content, file), file.modified_ns / 1e9, file.born)


class Authors:
    """Walks through one file's known states, and gives each new line to whoever changed the file in between.

    `person`, `assistant` and `unsure` say when each of their lines appeared. A line is `unsure` if it came while a
    command ran that is not known to write the file: the person may have saved it meanwhile.
    """

    def __init__(
        self,
        path: str,
        base: bytes | None,
        activity: Activity,
        session_copies: SessionCopies,
        last: FileState,
        *,
        is_ignored: bool = False,
    ) -> None:
        """`base` is None for a file that git doesn't have."""
        self.person: dict[str, float] = {}
        self.assistant: dict[str, float] = {}
        self.unsure: dict[str, float] = {}
        self._is_ignored = is_ignored
        self._path = path
        self._is_tracked = base is not None
        self._base = self._content = base or b""
        self._activity = activity
        self._previous: FileState | None = None
        self._edits: list[Edit] = []  # since the previous state
        self._last_edited = 0.0  # by an edit tool
        self._last_result: bytes | None = None  # of that edit
        copied = (copied_state(session_copies, *seen) for seen in session_copies.of(path) if seen[0] < last.time)
        edits = (edit for edit in activity.edits(path) if edit.time <= last.time + _CLOCK_SLACK_SECONDS)
        steps: list[FileState | Edit] = [*copied, *edits]
        for step in (*sorted(steps, key=lambda one: one.time), last):
            if isinstance(step, FileState):
                self._add_state(step)
            else:
                self._add_edit(step)

    def _add_edit(self, edit: Edit) -> None:
        lines = set(edit.lines)
        if edit.before is not None:
            before = _encoded(edit.before)
            is_creation = not before and edit.after is not None
            self._add_state(FileState(edit.time, None if is_creation else lambda: before))
            lines |= {MAKING} if is_creation else set()
            lines |= difference(before, _encoded(edit.after)) if edit.after is not None else set()
        still_there = difference(self._base, self._content)
        # The client lists all that changed while a command ran, whoever changed it.
        is_listed_only = edit.is_by_command and self._author_during(edit.time, is_new=True) is not self.assistant
        for line in lines:
            (self.unsure if is_listed_only else self.assistant).setdefault(line, edit.time)
            if line not in still_there:  # the person once wrote the same, but that has gone
                self.person.pop(line, None)
            if line[0] == "+":  # if that is committed by now, the states before it seem to have removed it
                self.person.pop(f"-{line[1:]}", None)
        if edit.is_by_command:
            self._follow_reformatting(lines)
        elif edit.before is not None:
            self._last_edited = edit.time
            self._last_result = None if edit.after is None else _encoded(edit.after)
        self._edits.append(edit._replace(lines=frozenset(lines)))

    def _add_state(self, state: FileState) -> None:
        content = state.content(self._base)
        appears = not self._is_tracked and (self._previous is None or self._previous.read is None)
        lines = difference(self._content, content) | ({MAKING} if appears else set())
        lines = lines.difference(*(edit.lines for edit in self._edits))
        if self._edits and not is_binary(content):
            lines.discard(OPAQUE)
        if lines and state.read:
            author = self._author(state, appears)
            moment = state.modified or (self._previous.time if self._previous else 0)
            author.update({line: moment for line in lines if line not in author})
            self._follow_reformatting(lines)
        if content == self._base and not is_binary(self._content):
            self.person.pop(OPAQUE, None)
        self._previous, self._content, self._edits = state, content, []

    def _follow_reformatting(self, lines: set[str]) -> None:
        """Gives the person each new line that has only words of their removed ones, as after a formatter."""
        removed = {
            added: self.person[added] for line in lines if line[0] == "-" and (added := f"+{line[1:]}") in self.person
        }
        words = {word for line in removed for word in _WORD.findall(line)}
        latest = max(removed.values(), default=0)
        for line in lines if words else ():
            if line[0] == "+" and (its_words := _WORD.findall(line)) and words.issuperset(its_words):
                self.person.setdefault(line, latest)

    def _author(self, state: FileState, appears: bool) -> dict[str, float]:
        """Returns the lines of whoever made the part of a change that no recorded edit explains."""
        if state.modified is None:
            if state.content(self._base) == self._last_result or self._was_written(state.time):
                return self.assistant
            return self._author_during(birth_time(os.path.dirname(self._path)), is_new=True) if appears else self.person
        last_edit = self._edits[-1] if self._edits else None
        if last_edit and last_edit.before is not None and state.modified <= last_edit.time + _CLOCK_SLACK_SECONDS:
            return self.assistant  # nothing has touched the file since that edit
        if -_CLOCK_SLACK_SECONDS <= self._last_edited - state.modified <= _SECONDS_TO_RECORD_AN_EDIT:
            return self.assistant  # the copy in between had asked git just before that edit
        if appears and state.born is not None and not last_edit:
            # An archive or a copy may bring old times. A file that was only moved keeps its birth.
            is_new = self._previous is not None or not self._was_written(state.time, how="edit")
            if not is_new or not self._activity.calls_at(state.born):
                return self.person
            return self._author_during(max(state.born, state.modified), is_new=True)
        return self.person if self._previous is None else self._author_during(state.modified, is_new=appears)

    def _author_during(self, moment: float | None, *, is_new: bool) -> dict[str, float]:
        """Returns the lines of whoever wrote the file at that moment."""
        calls = [] if moment is None else self._activity.calls_at(moment)
        if not calls:
            return self.person
        is_its_output = self._is_ignored or any(self._is_named_by(call, is_new=is_new) for call in calls)
        return self.assistant if is_its_output else self.unsure

    def _is_named_by(self, call: Call, *, is_new: bool) -> bool:
        """Tells whether the command, or a script of the assistant's that it runs, names the file or its new folder."""
        names = [os.path.basename(self._path), *(_folders_made_since(self._path, call.start) if is_new else ())]
        paths = _paths_in(call)
        scripts = (_written_by(edit) for path in paths for edit in self._activity.edits(path))
        is_mentioned = any(mentions(text, name) for text in chain([call.command], scripts) for name in names)
        return is_mentioned or any(fnmatchcase(self._path, path) for path in paths if "*" in path)

    def _was_written(self, until: float, how: str = "") -> bool:
        """Tells whether a command since the previous state is known to write the file, or to write it that way."""
        if self._previous is None and not how:
            return False  # the person's lines may be under that command's
        since = self._previous.time if self._previous else 0
        calls = self._activity.calls(self._activity.started())
        ran = (call for call in calls if call.start < until and since < call.end and not call.was_refused)
        naming = (call for call in ran if os.path.basename(self._path) in call.command)
        effects = (one.effect for call in naming for one in written_actions(call.command, call.cwd))
        return any(isinstance(one, Overwrite) and one.path == self._path and how in ("", one.how) for one in effects)


@cache
def written_actions(command: str, cwd: str) -> list[Action]:
    """Returns a command's actions as its text gives them, with no search of a disk that has changed since."""
    from ..shell.actions import actions_of  # a Write seldom needs the shell reader

    return actions_of(command, cwd, os.environ, may_search=False)


@cache
def _paths_in(call: Call) -> set[str]:
    """Returns each word of the command as a path or a pattern. A lone star may be anything, and doesn't count."""
    words = (word for word in _COMMAND_WORD.findall(call.command) if word.strip("*./"))
    return {os.path.normpath(os.path.join(call.cwd, word)) for word in words}


def _folders_made_since(path: str, moment: float) -> Iterator[str]:
    """Yields the names of the folders above the path that were made since then. One that has gone may have been."""
    folder = os.path.dirname(path)
    while name := os.path.basename(folder):
        if os.path.lexists(folder) and (birth_time(folder) or 0) < moment - _CLOCK_SLACK_SECONDS:
            return
        yield name
        folder = os.path.dirname(folder)


@cache
def _written_by(edit: Edit) -> str:
    return added_lines(_encoded(edit.before or ""), _encoded(edit.after or ""))


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")
