"""Advice on how to answer, from how the conversation is going."""

from __future__ import annotations

from ..patterns.identity import STRAIN
from ..text.phrases import find_phrases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..text.prose import Prose
    from .evaluation import Evaluation

_LOW_CONTINUITY = "Low continuity in this conversation. Re-establish the context first."
_NEGATIVE_TONE = "Negative tone in this conversation. Address the concern, constructively."


def conversation_guidance(evaluation: Evaluation, *, is_strained: bool) -> str | None:
    if evaluation.is_broken_up:
        return _LOW_CONTINUITY
    return _NEGATIVE_TONE if evaluation.tone == "negative" and is_strained else None


def shows_strain(prose: Prose) -> bool:
    return any(not match.is_negated() for match in find_phrases(prose, STRAIN))
