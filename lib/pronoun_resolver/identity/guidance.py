"""The one line of advice on how to answer."""

from __future__ import annotations

from ..patterns.identity import STRAIN
from ..text.phrases import find_phrases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..text.prose import Prose
    from .evaluation import Evaluation
    from .markers import Markers

_BY_MARKER = {
    "challenge": "This reads as a challenge. Re-check the evidence, own any error plainly, keep only what holds.",
    "self_reference": "Self-reflection asked for. Answer truthfully, and consistently with what was said before.",
    "confirmation": "The user affirmed the last step. Build on what was agreed.",
}
_LOW_CONTINUITY = "Low continuity in this conversation. Re-establish the context first."
_NEGATIVE_TONE = "Negative tone in this conversation. Address the concern, constructively."
_CONTINUITY_FLOOR = 0.3


def marker_guidance(markers: Markers) -> str | None:
    return next((line for name, line in _BY_MARKER.items() if name in markers.types), None)


def conversation_guidance(evaluation: Evaluation, *, is_strained: bool) -> str | None:
    if evaluation.continuity < _CONTINUITY_FLOOR:
        return _LOW_CONTINUITY
    return _NEGATIVE_TONE if evaluation.tone == "negative" and is_strained else None


def shows_strain(prose: Prose) -> bool:
    return any(not match.is_negated() for match in find_phrases(prose, STRAIN))
