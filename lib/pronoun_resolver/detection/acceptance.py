"""Whether a prompt takes up what the assistant offered."""

from __future__ import annotations

from ..patterns.rules.answers import RULES
from ..text.matching import first_rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..patterns.rules import Rule
    from ..text.tagging import Tagged

_OPENING_WORDS = 8


def answer_rule(text: Tagged) -> Rule | None:
    found = [rule for index in range(min(len(text.words), _OPENING_WORDS)) if (rule := first_rule(RULES, text, index))]
    return next((rule for rule in found if rule.verdict != "acceptance"), found[0] if found else None)
