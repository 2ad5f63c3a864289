"""What the flagged words ask for, in the terms that choosing a referent needs."""

from __future__ import annotations

from ..patterns.grammar import AGREEMENTS, ORDINALS
from ..patterns.requests import HEDGES, PICKING_WORDS
from ..text.prose import BREAKS
from .destructive import governing_offset, is_destructive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rules import Mention


class Request:
    """Describes the mention that matters most: a destructive one, else the first."""

    __slots__ = (
        "agrees", "destructive", "has_bare_verb", "hedges", "is_object", "length", "ordinal", "picks", "plural",
        "verb", "word", "words",
    )  # fmt: skip

    def __init__(self, flagged: list[Mention]) -> None:
        at_risk = [mention for mention in flagged if is_destructive(mention)]
        mention = (at_risk or flagged)[0]
        spot = mention.spot
        self.words = [word for word in spot.text.words if word not in BREAKS]
        self.word = mention.word
        self.length = len(self.words)
        self.destructive = bool(at_risk)
        self.has_bare_verb = any(other.type == "bare_imperative" for other in flagged)
        self.plural = mention.is_plural
        self.picks = mention.word in PICKING_WORDS
        self.ordinal = ORDINALS.get(spot[0], ORDINALS.get(spot[-1]))
        self.agrees = self.words[0] in AGREEMENTS or self.words[:2] == ["go", "ahead"]
        self.hedges = not HEDGES.isdisjoint(self.words)
        verb = 0 if mention.type == "bare_imperative" else governing_offset(spot)
        verb -= spot.tag(verb) in ("preposition", "particle") and spot.tag(verb - 1) == "verb"
        self.is_object = verb == 0 or spot.tag(verb) == "verb"
        if not self.is_object:
            verb = next((offset for offset in range(1, 4) if spot.tag(offset) == "verb"), 0)
        self.verb = spot.base(verb)
