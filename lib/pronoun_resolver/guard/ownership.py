"""Tells whose a thing is. It is the assistant's only on evidence, and with none it is the person's."""

from __future__ import annotations

import math
import os
import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal, NamedTuple

from ..conversation.activity import Activity, Call
from ..copies.session_copies import SessionCopies
from ..shell.effects import WRITE
from ..workspace.birth import birth_time
from ..workspace.contents import OPAQUE, content_of, difference, line_count
from ..workspace.git import Git
from ..workspace.refs import FileChange, file_changes, stashed_changes
from ..workspace.risk import Risk
from .line_authors import MAKING, Authors, FileState
from .stake import Stake

# The person's, from "before" the conversation or from "between" the assistant's steps. Or the assistant's: its "own",
# or a change that it made "earlier" than the previous turn. Or "unsure": it appeared while a command ran.
Owner = Literal["before", "between", "unsure", "earlier", "own"]


class Whose(NamedTuple):
    """Whose a thing is, and how much of it."""

    owner: Owner = "before"
    lines: int = 0  # the person's lines in it
    since: float = 0  # when the assistant wrote its oldest part
    is_shared: bool = False  # the assistant has written in it too
    latest: float = 0  # when the person wrote their newest line
    is_output: bool = False  # the assistant's commands made it, and no edit tool touched it

    @property
    def is_the_assistants(self) -> bool:
        return self.owner in ("earlier", "own")

    @property
    def is_the_persons(self) -> bool:
        return self.owner in ("before", "between")


class Ownership:
    """Finds whose each thing is. After the deadline, or if git fails, the rest counts as the person's."""

    def __init__(self, activity: Activity, session_copies: SessionCopies, deadline: float) -> None:
        self._activity = activity
        self._session_copies = session_copies
        self._deadline = deadline
        self._bases: dict[str, bytes] = {}

    def read_bases(self, risks: Iterable[Risk]) -> None:
        """Reads at once the blobs against which changes will be judged."""
        by_root: dict[str, list[str]] = {}
        for risk in risks:
            if risk.base and risk.base not in self._bases:
                by_root.setdefault(risk.root, []).append(risk.base)
        for root, blobs in by_root.items():
            with suppress(OSError):
                self._bases.update(zip(blobs, (blob.content for blob in Git(root, self._deadline).blobs(blobs))))

    def of(self, stake: Stake) -> Whose:
        risk = stake.risk
        with suppress(OSError):
            if risk.kind == "remote":
                return Whose("own" if self._was_created(stake) else "before")
            if not risk.is_path:
                return self._of_commits(stake.history, risk.root, risk.commits, risk.kind)
            if risk.kind == "history" and self._has_the_persons_commits(risk.root):
                return Whose("between")
            if stake.state:
                return self._of_file(stake, stake.state)
            if os.path.isdir(risk.name):
                return self._of_folder(risk.name)
        return Whose()

    def _of_folder(self, path: str) -> Whose:
        born = birth_time(path)
        is_new = born is not None and self._activity.calls_at(born) and not self._session_copies.moved_into(path)
        return Whose("own", since=born or 0) if is_new else Whose()

    def _of_file(self, stake: Stake, last: FileState) -> Whose:
        path, blob = stake.risk.name, stake.risk.base
        is_old = self._is_from_before(last)
        if (is_old and not blob) or time.monotonic() > self._deadline:
            return Whose()
        base = self._bases.get(blob, b"") if blob else None
        work = difference(base or b"", last.content(b"")) | (set() if blob else {MAKING})
        if is_old or not work:  # with none in the file, the work is in the index
            return Whose(lines=line_count(work))
        if stake.is_gone and os.path.isfile(path):  # only the lines that went count, and a Write leaves the file
            left = difference(base or b"", content_of(path)) - {OPAQUE}
            work = work - left - ({MAKING} if stake.risk.operation == WRITE else set()) or work
        authors = Authors(path, base, self._activity, self._session_copies, last, is_ignored=stake.is_ignored)
        return self._of_lines(work, authors, stake.risk)

    def _is_from_before(self, state: FileState) -> bool:
        """Tells whether the file is older than the conversation. One that a command unpacked only looks so."""
        was_just_made = state.born is not None and self._activity.calls_at(state.born)
        return (state.modified or 0) < self._activity.started() and not was_just_made

    def _of_lines(self, work: set[str], authors: Authors, risk: Risk) -> Whose:
        theirs = {line: moment for line, moment in authors.person.items() if line in work or line == OPAQUE}
        unsure = [moment for line, moment in authors.unsure.items() if line in work and line not in theirs]
        own = [moment for line, moment in authors.assistant.items() if line in work and line not in theirs]
        if theirs:
            owner = self._persons_since(min(theirs.values()))
            return Whose(owner, line_count(theirs), is_shared=bool(own or unsure), latest=max(theirs.values()))
        if unsure:
            return Whose("unsure", is_shared=bool(own))
        since = min(own or authors.assistant.values(), default=0)
        if risk.base:
            return Whose("earlier" if since < self._activity.turn_start(1) else "own", since=since)
        return Whose("own", since=since, is_output=all(edit.is_by_command for edit in self._activity.edits(risk.name)))

    def _of_commits(self, history: str, root: str, commits: Sequence[str], kind: str) -> Whose:
        """Returns the assistant if its commands made all the commits, and they hold none of the person's lines."""
        git = Git(history, self._deadline, is_history=True)
        seconds = [
            int(one)
            for one in git.ask("log", "--no-walk", "--no-patch", "--format=%at", "--stdin", lines=commits).split()
        ]
        if not self._session_copies.first_commits.isdisjoint(commits):
            return Whose()
        if not all(map(self._ran_in_second, seconds)):
            return Whose(self._persons_since(min(seconds)))
        changes = (
            stashed_changes(git, commits[0]) if kind == "stash" else file_changes(git, f"{commits[-1]}^", commits[0])
        )
        if changes is None or any(self._has_the_persons_lines(root, change) for change in changes):
            return Whose("between")
        return Whose("own", since=min(seconds) + 1)

    def _has_the_persons_commits(self, root: str) -> bool:
        """Tells whether anyone but the assistant has committed there in this conversation, and not pushed."""
        since = f"--since=@{int(self._activity.started()) + 1}"
        seconds = Git(root, self._deadline).ask(
            "log", "--format=%ct", since, "--all", "--not", "--remotes", may_fail=True
        )
        return not all(self._ran_in_second(int(second)) for second in seconds.split())

    def _has_the_persons_lines(self, root: str, change: FileChange) -> bool:
        path, base = os.path.join(root, change.name), change.old.content if change.old.id else None
        theirs = Authors(path, base, self._activity, self._session_copies, FileState(time.time())).person
        return not difference(change.old.content, change.new.content).isdisjoint(theirs)

    def _persons_since(self, moment: float) -> Owner:
        return "before" if moment < self._activity.started() else "between"

    def _ran_in_second(self, second: int) -> bool:
        """Tells whether a command was running in that second. Git records no finer time."""
        return any(call.surely_from < second + 1 and second <= call.end for call in self._calls)

    def _was_created(self, stake: Stake) -> bool:
        """Tells whether an earlier command of the assistant's made that database, table, volume or namespace."""
        name, file = stake.risk.name, os.path.basename(stake.risk.file)
        # A file that was put there later, as by a restore, has other tables.
        since = (birth_time(stake.risk.file) if file else None) or 0
        until = stake.destroyed_by.start if stake.destroyed_by else math.inf
        calls = (call for call in self._calls if since <= call.end and call.start < until)
        earlier = (call.command for call in calls if not call.has_failed)
        creation = rf"(?i)\bcreate(db| (table|database|schema|namespace|ns))? \W?{re.escape(name)}(?![\w-])"
        return bool(name) and any(file in command and re.search(creation, command) for command in earlier)

    @cached_property
    def _calls(self) -> list[Call]:
        return [call for call in self._activity.calls(self._activity.started()) if call.end and not call.was_refused]
