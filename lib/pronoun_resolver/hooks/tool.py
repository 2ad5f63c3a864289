"""The guard's hook. It only ever holds a call or keeps silent, and any fault lets the call run."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ..client.payload import Payload
from ..client.places import project_directory
from ..client.tool_calls import can_ask, hold, is_attended
from ..guard.reason import reason
from ..guard.setting import guard_setting
from ..guard.verdict import Inspection, Verdict
from ..runtime.clock import timestamp
from ..runtime.digests import short_hash
from ..storage.holds import append_holds
from ..storage.paths import directory_for_writing
from ..storage.seen import claim
from .runner import Tolerated, answer, run_hook

if TYPE_CHECKING:
    from ..learning.holds import HoldLine

_SECONDS = 1.8  # the client gives up after 2


def main() -> None:
    run_hook(_handle, _SECONDS, "wall")


def _handle(payload: Payload) -> None:
    setting = guard_setting()
    if not payload.shell_command or setting == "off" or (setting == "on" and not is_attended()):
        return
    cwd = payload.cwd or os.getcwd()
    inspection = Inspection(payload.shell_command, cwd, project_directory() or cwd)
    if not inspection.may_lose() or not payload.transcript_path:
        return

    from ..client.activity import current_activity

    with current_activity(payload.transcript_path, "" if payload.is_subagent else payload.prompt_id) as activity:
        # Without the person's words we don't know what they cover.
        verdict = Verdict([]) if activity.prompt_id() is None else inspection.verdict(activity)
    if verdict.is_hold and _is_first_to_hold(payload):
        answer(hold(reason(verdict, cwd), payload.permission_mode))
        _record(payload, verdict)


def _is_first_to_hold(payload: Payload) -> bool:
    """Registered twice, the guard asks once."""
    with Tolerated():
        return not payload.call_id or claim(
            directory_for_writing(), short_hash(payload.session_id, payload.call_id, payload.shell_command)
        )
    return True


def _record(payload: Payload, verdict: Verdict) -> None:
    line: HoldLine = {
        "ts": timestamp(),
        "event": "held",
        "call": short_hash(payload.call_id or os.urandom(8).hex()),
        "session_id": short_hash(payload.session_id),
        "asked": is_attended() and can_ask(payload.permission_mode),
        "position": os.path.getsize(payload.transcript_path),
        "subagent": payload.is_subagent,
        "kinds": sorted({finding.loss.kind for finding in verdict.held}) or ["unseen"],
        "count": len(verdict.held),
    }
    append_holds(directory_for_writing(), [line])
