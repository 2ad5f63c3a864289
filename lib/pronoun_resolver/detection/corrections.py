"""Whether a prompt says that the assistant took the wrong thing."""

from __future__ import annotations

from ..patterns.rules.corrections import RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..text.prose import Prose

_CUES = {word for rule in RULES for pattern in rule.patterns for word in pattern.partition("[")[2].partition("]")[0].split("|")}


def correction_rule(prose: Prose) -> str | None:
    if _CUES.isdisjoint(prose.words):
        return None

    from ..text.matching import first_rule
    from ..text.tagging import Tagged

    text = Tagged(prose)
    found = (first_rule(RULES, text, index, lambda *_: True) for index, word in enumerate(text.words) if word in _CUES)
    return next((rule.id for rule in found if rule), None)
