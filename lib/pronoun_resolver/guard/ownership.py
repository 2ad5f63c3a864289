"""Tells whose a thing is. It is the assistant's only on evidence, and with none it is the person's."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Literal, NamedTuple

from ..conversation.activity import Activity, Call
from ..copies.records import Loss
from ..copies.sightings import Sightings
from ..workspace.birth import birth_time
from ..workspace.git import Git, history_folder
from ..workspace.lines import OPAQUE, content_of, difference, line_count
from ..workspace.refs import FileChange, file_changes, stashed_changes
from ..workspace.risk import Risk
from .authors import MAKING, Authors, State, copied_state

# The person's, from "before" the conversation or from "between" the assistant's steps. Or the assistant's: its "own",
# or a change that it made "earlier" than the previous turn.
Owner = Literal["before", "between", "earlier", "own"]


class Whose(NamedTuple):
    """`lines` counts the person's lines in a change, and `latest` is when they wrote the newest.

    `since` is when the assistant wrote its oldest part.
    """

    owner: Owner = "before"
    lines: int = 0
    since: float = 0
    is_shared: bool = False
    latest: float = 0

    @property
    def is_the_persons(self) -> bool:
        return self.owner in ("before", "between")


class Ownership:
    """After the deadline, or on a fault, no more evidence is found."""

    def __init__(self, activity: Activity, sightings: Sightings, deadline: float) -> None:
        self._activity = activity
        self._sightings = sightings
        self._deadline = deadline
        self._bases: dict[str, bytes] = {}

    def read_bases(self, wanted: Iterable[tuple[str, str]]) -> None:
        """Reads at once the blobs against which changes will be judged. Each is given after its repository."""
        by_root: dict[str, list[str]] = {}
        for root, blob in wanted:
            if blob:
                by_root.setdefault(root, []).append(blob)
        for root, blobs in by_root.items():
            with suppress(OSError):
                self._bases.update(zip(blobs, (blob.content for blob in Git(root, self._deadline).blobs(blobs))))

    def of_risk(self, risk: Risk) -> Whose:
        with suppress(OSError):
            if risk.kind == "remote":
                return Whose("own" if self._was_created(risk.name) else "before")
            if not risk.is_path:
                return self._of_commits(history_folder(risk.root), risk.root, risk.commits, risk.kind)
            if risk.kind == "history" and self._has_the_persons_commits(risk.root):
                return Whose("between")
            if os.path.isdir(risk.name):
                return self._of_folder(risk.name)
            now = State(
                time.time(), partial(content_of, risk.name), os.lstat(risk.name).st_mtime, birth_time(risk.name)
            )
            return self._of_file(risk.name, risk.base, now)
        return Whose()

    def of_loss(self, loss: Loss, turn_id: str) -> Whose:
        with suppress(OSError):
            if loss.file is None:
                git = Git(loss.history, self._deadline, is_history=True)
                commits = git.ask("rev-list", "--topo-order", f"-{max(1, loss.lines)}", loss.commit, "--").split()
                return self._of_commits(loss.history, os.path.dirname(loss.history), commits, loss.kind)
            if loss.kind != "staged":
                return self._of_file(
                    loss.name, loss.file.base, copied_state(self._sightings, loss.copied, loss.file, turn_id)
                )
        return Whose()

    def _of_folder(self, path: str) -> Whose:
        born = birth_time(path)
        is_new = born is not None and self._activity.was_running(born) and not self._sightings.moved_into(path)
        return Whose("own", since=born or 0) if is_new else Whose()

    def _of_file(self, path: str, blob: str, last: State) -> Whose:
        is_old = self._is_from_before(last)
        if (is_old and not blob) or time.monotonic() > self._deadline:
            return Whose()
        base = self._bases.get(blob, b"") if blob else None
        work = difference(base or b"", last.content(b"")) | (set() if blob else {MAKING})
        if is_old or not work:  # with none in the file, the work is in the index
            return Whose(lines=line_count(work))
        return self._of_lines(work, Authors(path, base, self._activity, self._sightings, last))

    def _is_from_before(self, state: State) -> bool:
        """An old time alone doesn't show it, since a command may have unpacked the file."""
        was_just_made = state.born is not None and self._activity.was_running(state.born)
        return (state.modified or 0) < self._activity.started() and not was_just_made

    def _of_lines(self, work: set[str], authors: Authors) -> Whose:
        theirs = {line: moment for line, moment in authors.person.items() if line in work or line == OPAQUE}
        own = [moment for line, moment in authors.assistant.items() if line in work and line not in theirs]
        if theirs:
            owner = self._persons_since(min(theirs.values()))
            return Whose(owner, line_count(theirs), is_shared=bool(own), latest=max(theirs.values()))
        since = min(own or authors.assistant.values(), default=0)
        is_an_earlier_change = MAKING not in work and since < self._activity.turn_start(1)
        return Whose("earlier" if is_an_earlier_change else "own", since=since)

    def _of_commits(self, history: str, root: str, commits: Sequence[str], kind: str) -> Whose:
        """Commits are the assistant's if its commands made them all, and they hold none of the person's lines."""
        git = Git(history, self._deadline, is_history=True)
        seconds = [
            int(one)
            for one in git.ask("log", "--no-walk", "--no-patch", "--format=%at", "--stdin", lines=commits).split()
        ]
        if not self._sightings.first_commits.isdisjoint(commits):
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
        theirs = Authors(path, base, self._activity, self._sightings, State(time.time())).person
        return not difference(change.old.content, change.new.content).isdisjoint(theirs)

    def _persons_since(self, moment: float) -> Owner:
        return "before" if moment < self._activity.started() else "between"

    def _ran_in_second(self, second: int) -> bool:
        """Git records whole seconds."""
        return any(call.surely_from < second + 1 and second <= call.end for call in self._calls)

    def _was_created(self, name: str) -> bool:
        """Tells whether one of the assistant's commands made a database, table, volume or namespace of that name."""
        creation = rf"(?i)\bcreate(db| (table|database|schema|namespace|ns))? \W?{re.escape(name)}(?![\w-])"
        return bool(name) and any(re.search(creation, call.command) for call in self._calls if not call.has_failed)

    @cached_property
    def _calls(self) -> list[Call]:
        return [call for call in self._activity.calls(self._activity.started()) if call.end and not call.was_refused]
