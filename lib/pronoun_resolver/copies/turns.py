"""Finds the record of a session's running turn, or begins one."""

from __future__ import annotations

import os
import time
from typing import NamedTuple

from .layout import OPEN, TURNS, open_marks
from .records import Turn
from .store import Store
from .writer import Writer

# The client may give a queued message a turn of its own, under an id that no prompt hook has seen.
FOLLOWING = "following"


class Place(NamedTuple):
    """The conversation that a hook runs in. `session` and `prompt` are hashes, and an old client gives no `prompt`."""

    session: str
    prompt: str
    project: str
    transcript: str

    @property
    def mark(self) -> str:
        return f"{self.session}-{self.prompt}"


def running_turn(store: Store, place: Place) -> tuple[str, Turn] | None:
    """Returns the mark and the record of the turn that a call or a Stop belongs to."""
    marks = open_marks(store.directory, place.session)
    if place.prompt:
        marks = [mark for mark in marks if mark == place.mark] or [mark for mark in marks if mark.endswith(FOLLOWING)]
    running = [(mark, turn) for mark in marks if (turn := store.marked_turn(mark)) and turn.ended is None]
    return max(running, key=lambda found: found[1].started, default=None)


def new_turn(store: Store, session: str, project: str, transcript: str) -> Turn:
    taken = "".join(store.names(TURNS))
    turn_id = next(one for one in iter(lambda: os.urandom(3).hex(), "") if f"-{one}." not in taken)
    return Turn(turn_id, session, project, transcript, time.time())


def begin_turn(writer: Writer, place: Place) -> Turn:
    turn = new_turn(writer.store, place.session, place.project, place.transcript)
    writer.save(turn)
    writer.mark(place.mark if place.prompt else f"{place.session}-{turn.id}", turn)
    return turn


def close_turn(writer: Writer, mark: str, turn: Turn, *, is_told: bool) -> None:
    """The mark stays while a notice waits to be shown. After a kill, doing this again finishes the job."""
    writer.save(turn)
    writer.settle_secrets(turn)
    if is_told or not turn.notice:
        writer.remove(OPEN, mark)
