"""Word-count heuristics for how a conversation is going."""

from __future__ import annotations

from ..patterns.identity import COLLABORATIVE_WORDS, NEGATIVE_WORDS, POSITIVE_WORDS
from ..text.blocks import without_blocks
from ..text.prose import has_phrase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from .markers import Markers

    class Message(Protocol):
        @property
        def role(self) -> str: ...
        @property
        def length(self) -> int: ...
        def excerpt(self) -> str: ...


_HEALTH_BY_TONE = {"positive": "healthy", "neutral": "stable", "negative": "strained", "mixed": "variable"}
_LEVELS = ((0.9, "healthy"), (0.7, "normal"), (0.5, "warning"))
_SHIFT_CHARACTERS = 200
_FULL_LENGTH = 10
_CONTINUITY_FLOOR = 0.3


class Evaluation:
    """The scores of the context messages, and the state that they give with the prompt's markers."""

    __slots__ = ("collaboration", "continuity", "ic_score", "message_count", "tone", "topic_shifts")

    def __init__(self, messages: Sequence[Message], markers: Markers) -> None:
        count = self.message_count = len(messages)
        pairs = list(zip(messages, messages[1:]))
        texts = [_outside_code(message.excerpt()) for message in messages]
        alternation = sum(one.role != other.role for one, other in pairs) / len(pairs) if pairs else 0.5
        self.continuity = round((min(count / _FULL_LENGTH, 1) + alternation) / 2, 6) if count else 0.5
        self.topic_shifts = sum(abs(one.length - other.length) > _SHIFT_CHARACTERS for one, other in pairs)
        self.tone = _tone(_hits(texts, POSITIVE_WORDS), _hits(texts, NEGATIVE_WORDS))
        self.collaboration = round(min(1.0, _hits(texts, COLLABORATIVE_WORDS) / count), 6) if count else 0.5
        score = 0.5 + self.continuity / 2
        if "challenge" in markers.types:
            score = max(0.5, score - 0.1)
        elif "confirmation" in markers.types:
            score = min(1.0, score + 0.05)
        self.ic_score = round(score, 6)

    @property
    def level(self) -> str:
        return next((name for floor, name in _LEVELS if self.ic_score >= floor), "critical")

    @property
    def is_broken_up(self) -> bool:
        return self.continuity < _CONTINUITY_FLOOR

    @property
    def is_troubled(self) -> bool:
        return self.is_broken_up or self.tone == "negative"

    @property
    def health(self) -> str:
        return _HEALTH_BY_TONE[self.tone]


def _outside_code(text: str) -> str:
    return " ".join(without_blocks(text).split("`")[::2]).lower()


def _hits(texts: list[str], table: Sequence[str]) -> int:
    whole = "\n".join(texts)
    likely = [phrase for phrase in table if phrase.partition("'")[0] in whole]
    return sum(has_phrase(text, phrase) for text in texts for phrase in likely)


def _tone(positive: int, negative: int) -> str:
    if positive > 2 * negative:
        return "positive"
    if negative > 2 * positive:
        return "negative"
    return "mixed" if positive else "neutral"
