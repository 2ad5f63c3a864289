"""Which pronouns point outside the prompt."""

from __future__ import annotations

from ..patterns.adjectives import APPROVING
from ..patterns.grammar import ARTICLES, BE, NEGATIONS
from ..patterns.references import APPRAISED_NOUNS
from ..patterns.verbs import LINKING
from ..text.tagging import CLAUSE_EDGES
from .referents import has_antecedent, is_attached, is_introduced
from .rules import Rule, always

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rules import Spot


def _is_in_set_phrase(spot: Spot) -> bool:
    """A phrase that ends in the pronoun counts only at a clause's end: "got it", but not "got it working"."""
    inside = spot.referents.in_set_phrase
    if spot.index not in inside:
        return False
    end = next(offset for offset in range(1, len(spot.text.words) + 1) if spot.index + offset not in inside)
    return spot.tag(spot.next(end - 1)) in CLAUSE_EDGES or spot[end - 1] in ("why", "i", "said")


def _is_approval(spot: Spot) -> bool:
    """ "that works", "it looks good", "this is great": nothing is asked of the referent."""
    if (spot.tag(spot.previous()) not in CLAUSE_EDGES and spot[-1] != "think") or spot[-1] in ("if", "whether"):
        return False
    at = spot.next()
    if spot[at] in BE or spot.base(at) in LINKING:
        at = spot.next(at)
    if spot[at] in ARTICLES and spot[at + 1] in APPROVING:
        at += 1
    makes_sense = spot.base(at) == "make" and spot[at + 1] == "sense"
    if makes_sense or (spot[at] in APPROVING and spot[at + 1] in APPRAISED_NOUNS):
        at += 1
    elif spot[at] not in APPROVING and spot.base(at) not in ("work", "help") and spot[at] != "fixed":
        return False
    if spot[at + 1] in APPROVING or (spot[at + 1] == "for" and spot[at + 2] in ("me", "now")):
        at += 1 if spot[at + 1] in APPROVING else 2
    end = spot.next(at)
    is_hedged = any(spot[offset] in NEGATIONS or spot[offset] in ("only", "almost") for offset in range(1, end))
    return not is_hedged and spot.tag(end) in CLAUSE_EDGES and spot[end] not in ("?", "if")


# What clears any pronoun, a lone demonstrative included.
FILTERS = (
    Rule("set-phrase", _is_in_set_phrase, "pronoun"),
    Rule("approval", _is_approval, "pronoun"),
    Rule("introduced", is_introduced, "pronoun"),
    Rule("attached", is_attached, "pronoun"),
)
RULES = (
    *FILTERS,
    Rule("named-earlier", has_antecedent, "pronoun"),
    Rule("pronoun-points-outside", always, "pronoun", flags=True),
)
