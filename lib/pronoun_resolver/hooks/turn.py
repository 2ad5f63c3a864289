"""The hook at a turn's two ends. It takes a copy when a prompt arrives, and says what went when the turn stops."""

from __future__ import annotations

import os
import time

from ..client.added_folders import added_folders, wait_for_prompt
from ..client.options import keeps_copies
from ..client.payload import Payload
from ..client.places import project_directory
from ..client.tool_calls import message
from ..copies.introduction import introduction
from ..copies.layout import OPEN, SECRETS, open_marks
from ..copies.records import Turn
from ..copies.store import Store
from ..copies.turns import FOLLOWING, Place, begin_turn, running_turn
from ..copies.writer import Writer
from ..runtime.digests import short_hash
from ..storage.paths import store_directory
from .runner import answer, ignore_faults, run_hook

_SECONDS = 25  # the client gives up after 30
_SECONDS_TO_LOOK, _SECONDS_TO_COPY = 12, 3
_ABANDONED_SECONDS = 12 * 3600


def main() -> None:
    run_hook(_handle, _SECONDS, "wall")


def place_of(payload: Payload, project: str) -> Place:
    prompt = payload.prompt_id and short_hash(payload.prompt_id)
    return Place(short_hash(payload.session_id), prompt, project, payload.transcript_path)


def _handle(payload: Payload) -> None:
    store = Store(store_directory())
    if payload.event == "Stop":
        _stop(store, payload)
    elif payload.event == "SessionEnd":
        _end_untold(store, open_marks(store.directory, short_hash(payload.session_id)))
    elif payload.event == "UserPromptSubmit":
        if keeps_copies():
            with ignore_faults():  # tidying may be just what a failed copy needs
                _start(store, payload, short_hash(payload.prompt_id) if payload.prompt_id else "")
        if os.path.isdir(store.directory):  # old copies expire even while no new ones are taken
            _tidy(store, place_of(payload, ""))


def _start(store: Store, payload: Payload, prompt: str) -> None:
    """A message typed mid-turn has the running turn's id, and so begins no turn yet."""
    from ..aftermath.notes import note_the_start
    from ..copies.survey import Survey
    from ..copies.taking import take_copy
    from ..workspace.unsaved import Workspace

    cwd = payload.cwd or os.getcwd()

    def surveyed(added: list[str]) -> Survey:
        deadline = time.monotonic() + _SECONDS_TO_LOOK
        survey = Survey(Workspace(project_directory() or cwd, deadline, store.directory, added))
        survey.add_project(cwd)
        return survey

    survey = surveyed(added := added_folders(payload.transcript_path))
    place = place_of(payload, survey.workspace.project)._replace(prompt=prompt)
    with Writer(store, patience=2 * _SECONDS_TO_COPY) as writer:
        if prompt and place.mark in open_marks(store.directory, place.session):
            writer.note(place.session, "queued", {"prompt": prompt})
            return
        turn, snapshot = take_copy(writer, begin_turn(writer, place), survey, time.monotonic() + _SECONDS_TO_COPY)
        note_the_start(writer, turn, snapshot)
    # A folder that was added just now is named only once this prompt is in the transcript.
    wait_for_prompt(payload.transcript_path, payload.prompt_id)
    if (now_added := added_folders(payload.transcript_path)) != added:
        survey = surveyed(now_added)
        with Writer(store, patience=2 * _SECONDS_TO_COPY) as writer:
            if running := running_turn(store, place):
                take_copy(writer, running[1], survey, time.monotonic() + _SECONDS_TO_COPY)


def _stop(store: Store, payload: Payload) -> None:
    place = place_of(payload, "")
    running = running_turn(store, place)
    if not running and payload.is_second_stop and keeps_copies():
        running = _reopened(store, place)
    if not running:
        return

    from ..aftermath.ending import end_turn, is_awaiting_a_call

    mark, turn = running
    if payload.has_background_tasks and is_awaiting_a_call(store, turn):
        return  # the next prompt ends it
    notice = end_turn(store, mark, is_late=False, is_told=True)
    if text := "\n".join(filter(None, (notice if notice != turn.notice else "", introduction()))):
        answer(message(text))
    if place.prompt and store.note(place.session, "queued").get("prompt") == place.prompt and keeps_copies():
        _start(store, payload, FOLLOWING)


def _reopened(store: Store, place: Place) -> tuple[str, Turn] | None:
    """Returns the session's last turn, running again, since the assistant has worked on after its first Stop."""
    with Writer(store, patience=_SECONDS_TO_COPY) as writer:
        for turn in [turn for turn in store.turns(place.session) if turn.kind == "turn"][-1:]:
            writer.save(turn._replace(ended=None))
            writer.mark(place.mark, turn)
            return place.mark, turn
    return None


def _end_untold(store: Store, marks: list[str]) -> None:
    """Drops the copies of untouched secrets now. The notice waits, in case the conversation is resumed."""
    for mark in marks:
        from ..aftermath.ending import end_turn

        with ignore_faults():
            end_turn(store, mark, is_late=True, is_told=False)


def _tidy(store: Store, place: Place) -> None:
    """Ends the turns that were left open, as by a killed client, and lets old copies expire."""
    marked = ((mark, store.marked_turn(mark)) for mark in store.names(OPEN))
    _end_untold(store, [mark for mark, turn in marked if turn and _was_left_open(store, mark, turn, place)])
    with Writer(store, patience=_SECONDS_TO_COPY) as writer:
        writer.sweep_if_due()


def _was_left_open(store: Store, mark: str, turn: Turn, place: Place) -> bool:
    if turn.ended is not None:  # its end was cut short if its secrets are still apart
        return os.path.isdir(store.path(SECRETS, turn.id))
    idle = time.time() - turn.last_active
    is_overtaken = turn.session == place.session and mark != place.mark and idle > _SECONDS
    return is_overtaken or idle > _ABANDONED_SECONDS
