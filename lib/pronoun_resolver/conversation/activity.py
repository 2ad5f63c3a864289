"""What the assistant did in a conversation, and when. The guard tells whose a thing is from this."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from .turn import Turn


class Edit(NamedTuple):
    """A change to one file, as far as the client recorded it."""

    path: str
    time: float
    before: str | None  # the whole file
    lines: frozenset[str]  # each line that it added or removed, after a + or -
    is_creation: bool


class Call(NamedTuple):
    """A shell command that was not refused. `was_confirmed` if the person said Yes when a hook held it."""

    command: str
    cwd: str
    time: float
    was_confirmed: bool
    has_failed: bool


class Activity(Protocol):
    def started(self) -> float:
        """When the conversation began."""

    def turn_start(self, back: int) -> float:
        """When the running turn began, or with `back` an earlier one."""

    def was_working(self, time: float) -> bool:
        """The assistant had the floor at that moment."""

    def turns(self) -> list[Turn]:
        """The latest turns, oldest first."""

    def edits(self, path: str) -> list[Edit]:
        """Oldest first."""

    def calls(self, word: str, since: float = 0) -> list[Call]:
        """Those whose command holds the word, oldest first."""

    def changed_at_start(self) -> list[str] | None:
        """The paths that git listed as changed or untracked when the conversation began; None if unknown."""
