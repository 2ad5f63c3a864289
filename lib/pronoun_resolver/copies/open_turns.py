"""Begins a conversation's turn, finds the one that is running, and closes it."""

from __future__ import annotations

import os
import time
from typing import NamedTuple

from .layout import OLD_MARKS, open_marks
from .projects import project_id
from .records import StoredTurn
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


def marked_turns(store: Store, session: str) -> list[StoredTurn]:
    """Returns the conversation's turns whose end it has not been told of, newest first."""
    return list(store.turns("session = ? AND mark > ''", session))


def take_over_old_turns(store: Store, session: str) -> None:
    """Takes in the turns that the last release left open, as when it was upgraded in the middle of one."""
    if open_marks(store.directory, session, (OLD_MARKS,)):
        from .old_format import import_marked_turns

        import_marked_turns(store, session)


def running_turn(store: Store, place: Place) -> StoredTurn | None:
    """Returns the turn that a call or a Stop belongs to. One that was ended for being idle runs again."""
    marked = marked_turns(store, place.session)
    running = [turn for turn in marked if turn.ended is None]
    if place.prompt:
        own = [turn._replace(ended=None) for turn in marked if turn.mark == place.mark]
        running = own or [turn for turn in running if turn.mark.endswith(FOLLOWING)]
    return next(iter(running), None)


def new_turn(store: Store, session: str, project: str, transcript: str) -> StoredTurn:
    ids = iter(lambda: os.urandom(3).hex(), "")
    turn_id = next(one for one in ids if not store.index.rows("SELECT 1 FROM turns WHERE id = ?", one))
    return StoredTurn(turn_id, session, project, transcript, time.time(), project_id=project_id(project))


def begin_turn(store: Store, place: Place) -> StoredTurn:
    """Returns a new turn of the conversation. Its first copy saves it."""
    turn = new_turn(store, place.session, place.project, place.transcript)
    return turn._replace(mark=place.mark if place.prompt else f"{place.session}-{turn.id}")


def mark_as_promised(writer: Writer, call: str, session: str) -> None:
    """Records that a dialog has told the person of this call's copy."""
    of_the_session = "turn IN (SELECT id FROM turns WHERE session = ? AND mark > '')"
    writer.index.rows(f"UPDATE copies SET is_held = 1 WHERE call = ? AND {of_the_session}", call, session)


def close_turn(writer: Writer, turn: StoredTurn, *, is_told: bool) -> None:
    """Saves an ended turn. Its mark stays until the person has been told."""
    writer.save(turn._replace(mark="") if is_told else turn)
    if (now := project_id(turn.project)) and now != turn.project_id and turn.lost:  # the turn made the folder anew
        writer.index.rows("UPDATE turns SET project_id = ? WHERE id = ?", now, turn.id)
    if any(copy.call for copy in turn.copies):
        from .forget import drop_untouched_secrets

        drop_untouched_secrets(writer, turn)
