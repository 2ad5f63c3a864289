"""What the flagged words ask for, in the terms that choosing a referent needs."""

from __future__ import annotations

from ..patterns.grammar import AGREEMENTS, ORDINALS
from ..patterns.requests import PICKING_WORDS
from ..text.prose import BREAKS, SENTENCE_ENDS
from .destructive import governing_offset, is_destructive
from .referents import Referents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rules import Mention, Spot

_LONG_REQUEST = 30


class Request:
    """Describes the mention that matters most: a destructive one, else the first."""

    __slots__ = (
        "agrees", "destructive", "has_bare_verb", "is_involved", "length", "ordinal", "picks", "plural", "verb", "word",
    )  # fmt: skip

    def __init__(self, flagged: list[Mention]) -> None:
        at_risk = [mention for mention in flagged if is_destructive(mention)]
        mention = (at_risk or flagged)[0]
        from .rules import Spot
        from ..patterns.references import PLURALS
        spot = Spot(mention.text, mention.index)
        words = [word for word in spot.text.words if word not in BREAKS]
        self.word = mention.word
        self.length = len(words)
        self.destructive = bool(at_risk)
        self.has_bare_verb = any(other.type == "bare_imperative" for other in flagged)
        self.plural = mention.word in PLURALS or spot[1] in ("ones", "two", "three", "things")
        self.picks = mention.word in PICKING_WORDS
        self.ordinal = ORDINALS.get(spot[0], ORDINALS.get(spot[-1]))
        self.agrees = words[0] in AGREEMENTS or words[:2] == ["go", "ahead"]
        self.is_involved = self.length > _LONG_REQUEST or _has_other_matters(spot)
        verb = 0 if mention.type == "bare_imperative" else governing_offset(spot)
        verb -= spot.tag(verb) in ("preposition", "particle") and spot.tag(verb - 1) == "verb"
        is_object = verb == 0 or spot.tag(verb) == "verb"
        if not is_object:
            verb = next((offset for offset in range(1, 4) if spot.tag(offset) == "verb"), 0)
        self.verb = spot.base(verb)


def _has_other_matters(spot: Spot) -> bool:
    """The prompt raises something of its own first, or runs to three sentences: it may have moved on."""
    words = spot.text.words
    sentences = sum(word in SENTENCE_ENDS and following not in BREAKS for word, following in zip(words, words[1:]))
    return not Referents(spot.text, False).nothing_named(spot.index) or sentences >= 2
