"""The guard's hook, for a call that may destroy something. It takes a copy, and then holds the call or keeps silent."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ..client.added_folders import added_folders
from ..client.payload import Payload
from ..client.places import project_directory
from ..client.tool_calls import can_ask, hold, is_attended, may_have_a_dialog
from ..client.user_options import guard_setting, keeps_copies
from ..copies.layout import note_path
from ..copies.open_turns import mark_as_promised
from ..copies.store import Store
from ..copies.writer import Writer
from ..guard.call import GuardedCall
from ..runtime.clock import timestamp
from ..runtime.digests import short_hash
from ..storage.data_paths import directory_for_writing, store_directory
from ..storage.seen import claim
from .runner import answer, ignore_faults
from .turn_hook import place_of

if TYPE_CHECKING:
    from ..copies.open_turns import Place
    from ..guard.verdict import Verdict
    from ..learning.holds import HoldLine
    from ..shell.effects import Action

_NOTE_PATIENCE = 1
_MOST_NOTED = 50


def guard_call(payload: Payload, cwd: str, actions: list[Action], began: float) -> None:
    may_hold = guard_setting() == "always" or (guard_setting() == "on" and is_attended())
    if not (may_hold or keeps_copies()):
        return
    store = Store(store_directory())
    added = added_folders(payload.transcript_path, note_path(store.directory, short_hash(payload.session_id), "added"))
    call = GuardedCall(cwd, project_directory() or cwd, store, began, keeps_copies=keeps_copies(), added=added)
    with ignore_faults():
        call.look_at(actions)
    place, call_id = place_of(payload, call.workspace.project), short_hash(payload.call_id or os.urandom(8).hex())
    if keeps_copies():
        with ignore_faults():
            call.copy(place, call_id)
    if may_hold and not all(risk.is_saved or risk.how == "edit" for risk in call.risks):
        verdict = _verdict(call, payload, place, call_id)
        if verdict.held and _is_first_to_hold(payload):
            from ..guard.reason import reason

            answer(hold(reason(verdict, cwd), payload.permission_mode))
            _record(payload, verdict, call_id)
            _note_for_the_model(store, place.session, verdict, call_id, cwd)


def _verdict(call: GuardedCall, payload: Payload, place: Place, call_id: str) -> Verdict:
    """A subagent may work on under an older prompt, so for its calls no prompt is waited for."""
    from ..client.transcript_activity import TranscriptActivity, written_activity

    def has_the_prompt(activity: TranscriptActivity) -> bool:
        return payload.is_subagent or not payload.prompt_id or activity.prompt_id() in ("", payload.prompt_id)

    bookmarks = note_path(store_directory(), place.session, "keeps")
    with written_activity(payload.transcript_path, has_the_prompt, bookmarks) as activity:
        verdict = call.verdict(activity, place.session)
        with ignore_faults():
            if keeps_copies() and call.copy_held(place, call_id, verdict):
                verdict = call.verdict(activity, place.session)  # which now knows whether that copy was kept
    return verdict


def _is_first_to_hold(payload: Payload) -> bool:
    """Registered twice, the guard asks once."""
    with ignore_faults():
        key = short_hash(payload.session_id, payload.call_id, payload.shell_command)
        return not payload.call_id or claim(directory_for_writing(), key)
    return True


def _record(payload: Payload, verdict: Verdict, call_id: str) -> None:
    from ..guard.hold_answers import name_hashes, state_hashes
    from ..storage.holds_file import append_holds

    line: HoldLine = {
        "ts": timestamp(),
        "event": "held",
        "call": call_id,
        "session_id": short_hash(payload.session_id),
        "asked": may_have_a_dialog() and can_ask(payload.permission_mode),
        "position": os.path.getsize(payload.transcript_path) if os.path.isfile(payload.transcript_path) else 0,
        "subagent": payload.is_subagent,
        "kinds": sorted({finding.case.risk.kind for finding in verdict.held}),
        "count": len(verdict.held),
        "rule": verdict.rule,
        "things": state_hashes(verdict),
        "names": name_hashes(verdict, short_hash(payload.session_id)),
    }
    append_holds(directory_for_writing(), [line])


def _note_for_the_model(store: Store, session: str, verdict: Verdict, call_id: str, cwd: str) -> None:
    """The model never sees the reason, so the next prompt's hook tells it. The holds file may hold no path."""
    from ..guard.reason import shown_name

    if keeps_copies():
        names = [shown_name(finding.case.risk, cwd) for finding in verdict.held[:_MOST_NOTED]]
        with Writer(store, _NOTE_PATIENCE) as writer:
            mark_as_promised(writer, call_id, session)
            writer.note(session, "held", {"call": call_id, "names": names})
