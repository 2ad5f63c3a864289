"""The hook at a turn's two ends. It takes a copy when a prompt arrives, and says what went when the turn stops."""

from __future__ import annotations

import os
import time

from ..client.added_folders import added_folders, wait_for_prompt
from ..client.payload import Payload
from ..client.places import project_directory
from ..client.tool_calls import message
from ..client.user_options import keeps_copies
from ..copies.announcement import introduction
from ..copies.layout import note_path
from ..copies.open_turns import FOLLOWING, Place, begin_turn, marked_turns, running_turn, take_over_old_turns
from ..copies.records import StoredTurn
from ..copies.store import Store
from ..copies.writer import Writer
from ..runtime.digests import short_hash
from ..storage.data_paths import store_directory
from .runner import answer, ignore_faults, run_hook

_SECONDS = 25  # the client gives up after 30
_SECONDS_TO_LOOK, _SECONDS_TO_COPY = 12, 3


def main() -> None:
    run_hook(_handle, _SECONDS, "wall")


def sweep() -> None:
    """Sweeps the store, for a hook that has found it over its cap and can't wait."""
    from ..copies.sweep import sweep_if_due

    with ignore_faults():
        sweep_if_due(Store(store_directory()))


def place_of(payload: Payload, project: str) -> Place:
    prompt = payload.prompt_id and short_hash(payload.prompt_id)
    return Place(short_hash(payload.session_id), prompt, project, payload.transcript_path)


def _handle(payload: Payload) -> None:
    store = Store(store_directory())
    with ignore_faults():
        take_over_old_turns(store, short_hash(payload.session_id))
    if payload.event == "Stop":
        _stop(store, payload)
    elif payload.event == "SessionEnd":
        _end_untold(store, marked_turns(store, short_hash(payload.session_id)))
    elif payload.event == "UserPromptSubmit":
        if keeps_copies():
            with ignore_faults():  # tidying may be just what a failed copy needs
                _start(store, payload, short_hash(payload.prompt_id) if payload.prompt_id else "")
        if os.path.isdir(store.directory):  # old copies expire even while no new ones are taken
            with ignore_faults():
                _end_abandoned_turns(store, place_of(payload, ""))
            sweep()


def _start(store: Store, payload: Payload, prompt: str) -> None:
    """Begins a turn with a copy. A message typed mid-turn has the running turn's id, and so begins none yet."""
    from ..aftermath.notes import note_the_start
    from ..copies.survey import Survey
    from ..copies.take_copy import take_copy
    from ..workspace.unsaved import Workspace

    cwd = payload.cwd or os.getcwd()

    def surveyed(added: list[str]) -> Survey:
        deadline = time.monotonic() + _SECONDS_TO_LOOK
        survey = Survey(Workspace(project_directory() or cwd, deadline, store.directory, added))
        survey.add_project(cwd)
        return survey

    bookmarks = note_path(store.directory, short_hash(payload.session_id), "added")
    survey = surveyed(added := added_folders(payload.transcript_path, bookmarks))
    place = place_of(payload, survey.workspace.project)._replace(prompt=prompt)
    with Writer(store, patience=2 * _SECONDS_TO_COPY) as writer:
        if prompt and any(turn.mark == place.mark for turn in marked_turns(store, place.session)):
            writer.note(place.session, "queued", {"prompt": prompt})
            return
        turn, snapshot = take_copy(writer, begin_turn(store, place), survey, time.monotonic() + _SECONDS_TO_COPY)
        note_the_start(writer, turn, snapshot)
    # A folder that was added just now is named only once this prompt is in the transcript.
    wait_for_prompt(payload.transcript_path, payload.prompt_id)
    if (now_added := added_folders(payload.transcript_path, bookmarks)) != added:
        survey = surveyed(now_added)
        with Writer(store, patience=2 * _SECONDS_TO_COPY) as writer:
            if running := running_turn(store, place):
                take_copy(writer, running, survey, time.monotonic() + _SECONDS_TO_COPY)


def _stop(store: Store, payload: Payload) -> None:
    place = place_of(payload, "")
    turn = running_turn(store, place)
    if not turn and payload.is_second_stop and keeps_copies():
        turn = _reopened(store, place)
    if not turn:
        return

    from ..aftermath.turn_end import end_turn, is_awaiting_a_call

    if payload.has_background_tasks and is_awaiting_a_call(store, turn):
        return  # the next prompt ends it
    notice = end_turn(store, turn, is_late=False, is_told=True)
    if text := "\n".join(filter(None, (notice if notice != turn.notice else "", introduction()))):
        answer(message(text))
    if place.prompt and store.note(place.session, "queued").get("prompt") == place.prompt and keeps_copies():
        _start(store, payload, FOLLOWING)


def _reopened(store: Store, place: Place) -> StoredTurn | None:
    """Returns the session's last turn, running again, since the assistant has worked on after its first Stop."""
    if turn := next(store.turns("session = ? AND kind = 'turn'", place.session), None):
        with Writer(store, patience=_SECONDS_TO_COPY) as writer:
            writer.save(turn := turn._replace(ended=None, mark=place.mark))
    return turn


def _end_untold(store: Store, turns: list[StoredTurn]) -> None:
    """Ends the turns, which drops the copies of untouched secrets. A notice waits, in case the conversation goes on."""
    for turn in (turn for turn in turns if turn.ended is None):
        from ..aftermath.turn_end import end_turn

        with ignore_faults():
            end_turn(store, turn, is_late=True, is_told=False)


def _end_abandoned_turns(store: Store, place: Place) -> None:
    """Ends the turns that were left open, as by a killed client. One that waits at a dialog is not among them."""
    from ..copies.dialogs import ABANDONED_SECONDS, last_sign_of_life
    from ..copies.forget import drop_untouched_secrets

    def is_abandoned(turn: StoredTurn) -> bool:
        is_overtaken = turn.session == place.session and turn.mark != place.mark
        idle = time.time() - (turn.last_active if is_overtaken else last_sign_of_life(turn))
        return abs(idle) > (_SECONDS if is_overtaken else ABANDONED_SECONDS)

    _end_untold(store, list(filter(is_abandoned, store.turns("ended IS NULL"))))
    # A client that was killed at a dialog looks like one that still waits, so only what was promised may stay.
    for turn in list(store.turns("ended IS NULL AND active < ?", time.time() - ABANDONED_SECONDS)):
        with Writer(store, patience=_SECONDS_TO_COPY) as writer:
            drop_untouched_secrets(writer, turn)
