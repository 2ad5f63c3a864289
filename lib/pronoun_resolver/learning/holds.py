"""The record of held calls, and how the person answered them. It holds no command and no path."""

from __future__ import annotations

from ..runtime.clock import timestamp
from ..runtime.digests import short_hash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Literal, TypedDict

    class HoldLine(TypedDict, total=False):
        """schemas/holds.schema.json describes the keys."""

        ts: str
        event: Literal["held", "refused", "allowed"]
        call: str
        session_id: str
        asked: bool
        position: int
        subagent: bool
        kinds: list[str]
        count: int


def waiting_holds(lines: Iterable[HoldLine]) -> list[HoldLine]:
    """Those that were put to a person, and have no answer on record."""
    waiting = {}
    for line in lines:
        if line.get("event") == "held" and line.get("asked") is True:
            waiting[str(line.get("call"))] = line
        else:
            waiting.pop(str(line.get("call")), None)
    return list(waiting.values())


def answer_lines(waiting: list[HoldLine], endings: Iterable[tuple[str, bool]]) -> list[HoldLine]:
    """`endings` are the ids of calls that have ended, and whether the person refused each."""
    refusals = {short_hash(call): is_refused for call, is_refused in endings}
    return [
        {
            "ts": timestamp(),
            "event": "refused" if refusals[hold["call"]] else "allowed",
            "call": hold["call"],
            "session_id": hold["session_id"],
        }
        for hold in waiting
        if hold.get("call") in refusals
    ]
