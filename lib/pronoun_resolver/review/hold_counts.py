"""Joins each held call to its answer, and adds them up."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from ..guard.hold_rules import RULES
from ..learning.holds import is_wrong_guess

if TYPE_CHECKING:
    from ..learning.holds import HoldLine
    from ..runtime.fastjson import Json

NO_RULE = "unknown"  # 1.1 recorded none
_RULES = (*(rule.id for rule in RULES), NO_RULE)
_RECORDED_ANSWERS = ("refused", "allowed", "denied")
# An `unattended` hold was refused by the client, with nobody to ask.
_ANSWERS = (*_RECORDED_ANSWERS, "unattended", "unanswered")


class Hold(NamedTuple):
    line: HoldLine
    answer: str
    answered: str  # when the answer was recorded, or ""

    @property
    def rule(self) -> str:
        return self.line["rule"] if self.line.get("rule") in _RULES else NO_RULE

    @property
    def is_correction(self) -> bool:
        return self.answer == "refused" and is_wrong_guess(self.line)


def joined(lines: list[HoldLine]) -> list[Hold]:
    """Returns each held call once, with the latest answer to it."""
    held = {line["call"]: line for line in lines if line["event"] == "held"}
    latest = {line["call"]: line for line in lines}
    return [_hold(line, latest[call]) for call, line in held.items()]


def holds_summary(holds: list[Hold]) -> Json:
    answers = Counter(hold.answer for hold in holds)
    return {"held": len(holds), **{answer: answers[answer] for answer in ("refused", "allowed", "unattended")}}


def holds_by_rule(holds: list[Hold]) -> Json:
    """Counts each rule's holds, and how they were answered. The answers add up to `held`."""
    table = {rule: dict.fromkeys(("held", *_ANSWERS), 0) for rule in _RULES}
    for hold in holds:
        table[hold.rule]["held"] += 1
        table[hold.rule][hold.answer] += 1
    return table


def _hold(line: HoldLine, latest: HoldLine) -> Hold:
    if latest["event"] in _RECORDED_ANSWERS:
        return Hold(line, latest["event"], latest["ts"])
    return Hold(line, "unanswered" if line.get("asked") else "unattended", "")
