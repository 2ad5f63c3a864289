"""What the assistant did in a conversation, and when. The guard tells whose a thing is from this."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

from .turn import Turn


class Edit(NamedTuple):
    """A change to one file, as far as the client recorded it."""

    time: float
    before: str | None  # the whole file
    after: str | None
    lines: frozenset[str]  # each line that it added or removed, after a + or -
    is_by_command: bool


class Call(NamedTuple):
    """A shell command. It was called at `start`, and surely ran from `surely_from` to `end`, which is 0 if unknown."""

    id: str
    command: str
    cwd: str
    start: float
    surely_from: float
    end: float
    was_refused: bool
    has_failed: bool


class Activity(Protocol):
    path: str  # of the transcript, or "" if there is none

    def read_until(self, deadline: float) -> None:
        """Leaves unread whatever has not been reached by then."""

    def prompt_id(self) -> str | None:
        """Returns the running turn's id: "" if its record has none, and None if there is no turn."""

    def started(self) -> float:
        """Returns when the conversation began."""

    def turn_start(self, back: int) -> float:
        """Returns when the running turn began, or with `back` an earlier one."""

    def last_work(self, since: float) -> float:
        """Returns when the assistant last did anything in the turn that began at that moment."""

    def calls_at(self, moment: float) -> list[Call]:
        """Returns the shell calls that were surely running at that moment."""

    def calls(self, since: float) -> list[Call]:
        """Returns the shell calls made since then, oldest first."""

    def has_run(self, since: float) -> dict[str, bool]:
        """Returns whether each call that has ended since then was let run, by its id. Calls of every tool count."""

    def edits(self, path: str) -> list[Edit]:
        """Returns the file's recorded edits, oldest first."""

    def turns(self) -> list[Turn]:
        """Returns the latest turns, oldest first."""

    def earlier_exchanges(
        self, has_cue: Callable[[str], bool], is_wanted: Callable[[list[Turn]], bool]
    ) -> list[list[Turn]]:
        """Returns the wanted things that the person said before the running turn, each with the reply that it follows.

        `has_cue` is a quick test of the words, which spares `is_wanted` most messages.
        """
