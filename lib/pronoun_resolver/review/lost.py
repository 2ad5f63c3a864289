"""Finds the turns from which something can be restored."""

from __future__ import annotations

import os
from functools import cached_property

from ..aftermath.ending import outcome
from ..copies.records import Loss, Turn
from ..copies.store import Store
from ..workspace.paths import is_inside

_MOST_LISTED = 10
_MOST_MINOR = 3
_SECONDS = 120


def losses_of(turn: Turn, *, is_whole_turn: bool) -> list[Loss]:
    return list(turn.changed if is_whole_turn and turn.kind == "turn" else turn.lost)


class LostWork:
    """A turn that hasn't ended is compared with the disk as it is now, and is left running."""

    def __init__(self, store: Store, cwd: str) -> None:
        self.store = store
        self.cwd = os.path.realpath(cwd)
        self.unlisted = 0

    @cached_property
    def _all(self) -> list[Turn]:
        return self.store.turns()[::-1]

    @cached_property
    def _here(self) -> list[Turn]:
        """This project's turns, newest first. Above a project that was itself deleted, that project's count too."""

        def is_here(turn: Turn) -> bool:
            is_deleted_below = is_inside(turn.project, self.cwd) and not os.path.isdir(turn.project)
            return is_inside(self.cwd, turn.project) or is_deleted_below

        return [self._settled(turn) for turn in self._all if is_here(turn)]

    @property
    def other_projects(self) -> list[str]:
        here = {turn.project for turn in self._here}
        return list(dict.fromkeys(turn.project for turn in self._all if turn.real_losses and turn.project not in here))

    @property
    def has_edits(self) -> bool:
        return any(turn.changed for turn in self._here)

    def listed(self, *, is_whole_turn: bool, is_all: bool) -> list[Turn]:
        """On the screen, turns that took only scratch files and the like must not crowd out the others."""
        turns = [turn for turn in self._here if losses_of(turn, is_whole_turn=is_whole_turn)]
        if is_all:
            return turns
        minor = [turn.id for turn in turns if not is_whole_turn and not turn.real_losses]
        shown = [turn for turn in turns if turn.id not in minor[_MOST_MINOR:]][:_MOST_LISTED]
        self.unlisted = len(turns) - len(shown)
        return shown

    def last(self, *, is_whole_turn: bool) -> Turn | None:
        """A restore is never "last", or doing it twice would undo it."""
        turns = [turn for turn in self._here if turn.kind == "turn" and losses_of(turn, is_whole_turn=is_whole_turn)]
        serious = [turn for turn in turns if is_whole_turn or turn.real_losses]
        return next(iter(serious or turns), None)

    def find(self, which: str, *, is_whole_turn: bool, may_be_empty: bool = False) -> Turn:
        """Raises ValueError, saying what to try instead."""
        turn = self.last(is_whole_turn=is_whole_turn) if which == "last" else self._with_id(which.lower())
        if turn and (may_be_empty or losses_of(turn, is_whole_turn=is_whole_turn)):
            return turn
        hint = "; --turn also undoes edits" if not is_whole_turn and self.has_edits else ""
        if turn:
            raise ValueError(f"{which} {'changed no unsaved work' if is_whole_turn else 'destroyed nothing'}{hint}")
        deed = "changed unsaved work" if is_whole_turn else "destroyed anything"
        raise ValueError(f"no turn in this project has {deed}{hint}")

    def _with_id(self, turn_id: str) -> Turn:
        for turn in self._all:
            if turn.id == turn_id:
                return self._settled(turn)
        for name, cause in self.store.unreadable.items():
            if name.endswith(f"-{turn_id}.json"):
                raise ValueError(f"the record of {turn_id} can't be read: {cause}")
        raise ValueError(f"no turn has the id {turn_id}; give last, or an id from the list")

    def _settled(self, turn: Turn) -> Turn:
        return turn if turn.ended is not None else outcome(self.store, turn, is_late=True, seconds=_SECONDS)
