"""Whether a mention is what a deletion, revert or overwrite would hit."""

from __future__ import annotations

from ..patterns.grammar import BE, MODALS, NEGATIONS
from ..patterns.verbs import DESTRUCTIVE, DESTRUCTIVE_PHRASES
from ..text.forms import verb_form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rules import Mention, Spot

_BETWEEN_VERB_AND_OBJECT = ("determiner", "adjective", "adverb", "number", "demonstrative")
_AVOIDING = NEGATIONS | {"without", "instead", "than", "avoid", "stop", "did"}
_REACH = 6


def is_destructive(mention: Mention) -> bool:
    from .rules import Spot
    spot = Spot(mention.text, mention.index)
    if mention.type == "bare_imperative":
        return spot[0] in DESTRUCTIVE or (spot[0], spot[1]) in DESTRUCTIVE_PHRASES
    return _is_object(spot) or _is_passive_subject(spot)


def governing_offset(spot: Spot) -> int:
    """The offset of the word before the mention's noun phrase: "delete" in "delete all of the old ones"."""
    offset = -1
    while offset > -_REACH and (
        spot.tag(offset) in _BETWEEN_VERB_AND_OBJECT
        or (spot[offset] == "of" and spot.tag(offset - 1) in ("determiner", "number"))
    ):
        if spot[offset] in DESTRUCTIVE:
            break
        offset -= 1
    return offset


def _is_object(spot: Spot) -> bool:
    verb = governing_offset(spot)
    if (spot.base(verb - 1), spot[verb]) in DESTRUCTIVE_PHRASES:
        verb -= 1
    elif spot.base(verb) not in DESTRUCTIVE and not any(
        (spot.base(verb), spot[at]) in DESTRUCTIVE_PHRASES for at in (1, 2)
    ):
        return False
    is_placing = spot.base(verb) == "drop" and spot[1] in ("in", "into", "onto")
    return verb_form(spot[verb])[1] in ("base", "ing", "") and not is_placing and not _is_avoided(spot, verb)


def _is_avoided(spot: Spot, verb: int) -> bool:
    """ "don't delete it", "no need to remove them", "why did you revert that"; but "why not delete it" asks for it."""
    clause = spot.clause_before()
    before = clause[: len(clause) + verb][-4:]
    is_suggestion = "why" in before and "not" in before and "did" not in before
    return (not _AVOIDING.isdisjoint(before) and not is_suggestion) or (
        before[-2:] == ["need", "to"] and spot[verb - 3] == "no"
    )


def _is_passive_subject(spot: Spot) -> bool:
    """ "it should be deleted", "can they be removed"."""
    ahead = [spot[offset] for offset in range(1, 5)]
    if "be" not in ahead or not NEGATIONS.isdisjoint(ahead):
        return False
    is_wanted = spot[-1] in MODALS or ahead[0] in MODALS or ahead[0] in ("needs", "need", "has", "have")
    return is_wanted and spot[-1] not in BE and spot.base(spot.next(ahead.index("be") + 1)) in DESTRUCTIVE
