"""Adds up the store of copies. Whatever in it can't be read is named and passed over."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ..copies.expiry import KEPT_SECONDS
from ..copies.records import Loss, Turn
from ..copies.store import Store
from ..guard.wording import counted
from ..runtime.clock import TIMESTAMP_FORMAT

if TYPE_CHECKING:
    from ..runtime.fastjson import Json

_LATEST_TIME = 2**32


class SavedWork:
    """The turns of every project that destroyed something or were restored, from `since` (a timestamp) on."""

    def __init__(self, store: Store, since: str) -> None:
        self.turns: list[Turn] = []
        self.problem: str | None = None
        self._size: int | None = None
        try:
            turns, unreadable = _sound_turns(store)
            self.turns = [turn for turn in turns if (destroyed(turn) or turn.restores) and start_of(turn) >= since]
            if unreadable:
                self.problem = f"{counted(unreadable, 'unreadable record')} in the store skipped"
            self._size = store.size()
        except OSError as error:
            self.problem = f"the store was not read: {error}"

    def as_json(self) -> Json:
        return {
            "turns": sum(bool(destroyed(turn)) for turn in self.turns),
            "turns_not_fully_copied": sum(not is_fully_copied(turn) for turn in self.turns if destroyed(turn)),
            "restores": sum(turn.restores for turn in self.turns),
            "store_bytes": self._size,
            "kept_days": KEPT_SECONDS // 86400,
        }


def destroyed(turn: Turn) -> list[Loss]:
    """Returns a turn's real losses. What a restore replaced is kept too, but Claude didn't destroy it."""
    return turn.real_losses if turn.kind == "turn" else []


def is_fully_copied(turn: Turn) -> bool:
    return not turn.is_partial and all(loss.has_copy for loss in turn.real_losses)


def start_of(turn: Turn) -> str:
    return time.strftime(TIMESTAMP_FORMAT, time.gmtime(turn.started))


def _sound_turns(store: Store) -> tuple[list[Turn], int]:
    """Returns the turns that can be read, oldest first, and the number of those that can't."""
    turns = store.turns()
    sound = list(filter(_is_sound, turns))
    # Sorted again, since a time that is not a number upsets the order of the others.
    return sorted(sound, key=lambda turn: turn.started), len(store.unreadable) + len(turns) - len(sound)


def _is_sound(turn: Turn) -> bool:
    """Decoding checks only what could make a restore unsafe, so the fields that are shown are checked here."""
    texts: list[object] = [turn.id, turn.project, turn.transcript]
    texts += [text for loss in turn.lost for text in (loss.name, loss.fate)]
    has_numbers = isinstance(turn.restores, int) and turn.restores >= 0 and 0 <= turn.started < _LATEST_TIME
    return has_numbers and all(isinstance(text, str) for text in texts)
