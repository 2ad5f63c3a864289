"""Commands with no object: "Fix", "Clean up", "Make better"."""

from __future__ import annotations

from ..patterns.grammar import PARTICLES
from ..patterns.references import NEED_AN_OBJECT, PHRASAL, ROUTINE, STRICTLY_TRANSITIVE
from ..text.tagging import CLAUSE_EDGES
from .referents import is_attached, is_introduced, names_anything_earlier
from .rules import Rule, always

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rules import Spot

_LEAD_INS = frozenset(
    {
        ("can", "you"), ("could", "you"), ("would", "you"), ("will", "you"), ("can", "we"), ("let", "us"),
        ("try", "to"), ("need", "to"), ("you", "can"), ("you", "to"),
    }
)  # fmt: skip
_LONGEST_COMPLEMENT = 6


def is_bare_imperative(spot: Spot) -> bool:
    is_verb = spot[0] in NEED_AN_OBJECT or spot[0] in ROUTINE or (spot[0], spot[1]) in PHRASAL
    return is_verb and _opens_a_command(spot) and _lacks_object(spot)


def subtype(spot: Spot) -> str:
    has_complement = _complement_end(spot) > spot.next() or spot[1] in ("more", "less")
    return "verb_adjective" if has_complement else "bare_verb"


def _opens_a_command(spot: Spot) -> bool:
    before = spot.previous()
    if spot[before] in ("first", "next", "double", "please"):
        before = spot.previous(before)
    if "not" in (spot[-1], spot[-2]) or spot[-1] == "never" or spot.tag(before) == "subordinator":
        return False
    return spot.tag(before) in CLAUSE_EDGES or (spot[before - 1], spot[before]) in _LEAD_INS


def _complement_end(spot: Spot) -> int:
    """The offset of the first word after any particles and adjectives: "make better or faster"."""
    at = spot.next()
    while at < _LONGEST_COMPLEMENT:
        is_result = spot[0] == "make" and spot[at] in ("work", "pass", "pretty")
        is_joined = spot[at] in ("or", "and", ",") and at > 1 and spot.tag(at + 1) == "adjective"
        if not (spot.tag(at) == "adjective" or spot[at] in PARTICLES or is_result or is_joined) or spot[at] == "sure":
            break
        at = spot.next(at)
    return at


def _lacks_object(spot: Spot) -> bool:
    end = _complement_end(spot)
    if spot[end] in ("and", "or", "&", ",") and spot.tag(end + 1) == "verb":
        # "review and fix the tests": both verbs share the object.
        return spot.tag(end + 2) in CLAUSE_EDGES or spot[end + 1] in ROUTINE or spot[end + 2] in ("it", "them")
    if spot.tag(end) == "preposition":
        return spot[0] in STRICTLY_TRANSITIVE and spot[end] in ("with", "in", "to", "on", "as")
    return spot.tag(end) in CLAUSE_EDGES and spot.tag(end) != "subordinator" and spot[end] not in ("no", "so")


def _is_routine(spot: Spot) -> bool:
    return spot[0] in ROUTINE


def _is_supplied(spot: Spot) -> bool:
    is_heading = (
        spot[1] in ("\n", "-", "(") and any(spot.tag(offset) == "noun" for offset in (2, 3)) and spot.tag(2) != "verb"
    )
    return names_anything_earlier(spot) or is_attached(spot) or is_introduced(spot) or is_heading


RULES = (
    Rule("routine-command", _is_routine, "verb"),
    Rule("object-supplied", _is_supplied, "verb"),
    Rule("missing-object", always, "verb", flags=True),
)
