"""The record of held calls, and how the person answered them. It holds no command and no path."""

from __future__ import annotations

from ..runtime.clock import timestamp
from ..runtime.digests import short_hash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Literal, TypedDict

    Answer = Literal["allowed", "refused", "denied"]

    class HoldLine(TypedDict, total=False):
        """schemas/holds.schema.json describes the keys."""

        ts: str
        event: Literal["held", "refused", "allowed", "denied"]
        call: str
        session_id: str
        asked: bool
        position: int
        subagent: bool
        kinds: list[str]
        count: int
        rule: str
        things: list[str]
        names: list[str]


def waiting_holds(lines: Iterable[HoldLine]) -> list[HoldLine]:
    """Returns the holds that were put to a person, and have no answer on record."""
    waiting = {}
    for line in lines:
        if line.get("event") == "held" and line.get("asked") is True:
            waiting[str(line.get("call"))] = line
        else:
            waiting.pop(str(line.get("call")), None)
    return list(waiting.values())


def answer_lines(waiting: list[HoldLine], endings: Iterable[tuple[str, Answer]]) -> list[HoldLine]:
    """Returns a line for each waiting hold whose call has ended. `endings` pairs a call's id with its answer."""
    answers = {short_hash(call): answer for call, answer in endings}
    return [
        {"ts": timestamp(), "event": answers[hold["call"]], "call": hold["call"], "session_id": hold["session_id"]}
        for hold in waiting
        if hold.get("call") in answers
    ]


def holds_answered(lines: list[HoldLine], answers: list[HoldLine], answer: Answer) -> list[HoldLine]:
    """Returns the holds among the lines that got this answer."""
    calls = {line.get("call") for line in answers if line.get("event") == answer}
    return [line for line in lines if line.get("event") == "held" and line.get("call") in calls]


def is_wrong_guess(refused: HoldLine) -> bool:
    """Tells whether a No shows that a reference was misread. 1.1 recorded no rule, and held only guesses."""
    return refused.get("rule", "guess") == "guess"
