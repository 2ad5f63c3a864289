"""Adds up the store of copies. Whatever in it can't be read is named and passed over."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ..copies.layout import KEPT_SECONDS
from ..copies.records import Loss, StoredTurn
from ..copies.store import Store
from ..guard.wording import counted
from ..runtime.clock import TIMESTAMP_FORMAT

if TYPE_CHECKING:
    from ..runtime.fastjson import Json


class SavedWork:
    """The turns of every project that destroyed something or were restored, from `since` (a timestamp) on."""

    def __init__(self, store: Store, since: str) -> None:
        self.turns: list[StoredTurn] = []
        self.problem: str | None = None
        self._size: int | None = None
        try:
            turns = store.turns(
                """id IN (SELECT turn FROM losses WHERE list = 'lost') OR instr(record, '"restores"')"""
            )
            self.turns = [turn for turn in turns if (destroyed(turn) or turn.restores) and start_of(turn) >= since][
                ::-1
            ]
            if store.unreadable:
                self.problem = f"{counted(len(store.unreadable), 'unreadable record')} in the store skipped"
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


def destroyed(turn: StoredTurn) -> list[Loss]:
    """Returns a turn's real losses. What a restore replaced is kept too, but Claude didn't destroy it."""
    return turn.real_losses if turn.kind == "turn" else []


def is_fully_copied(turn: StoredTurn) -> bool:
    return not turn.is_partial and all(loss.has_copy for loss in turn.real_losses)


def start_of(turn: StoredTurn) -> str:
    return time.strftime(TIMESTAMP_FORMAT, time.gmtime(turn.started))
