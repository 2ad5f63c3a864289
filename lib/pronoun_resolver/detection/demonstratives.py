"""This, that, these and those: which stand alone, and which of those point outside the prompt."""

from __future__ import annotations

from ..patterns.grammar import BE, INDEFINITES, SUBJECTS
from ..patterns.verbs import REPORTING, REVERSING
from ..text.tagging import CLAUSE_EDGES
from . import pronouns
from .referents import follows_a_statement
from .rules import Rule, always

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rules import Spot

_RELATIVE_HEADS = INDEFINITES | {"one", "all", "those", "any", "two", "three", "few", "some", "else", "<number>"}
_CLAUSE_LEADS = frozenset(("so", "such", "now", "given", "provided", "except", "and", "but", "or"))
# After these, even "that in ..." opens a clause; after "see" or "check" it is more often "see that in the log".
_NEVER_TAKE_A_THING = frozenset(("mention", "note", "notice", "ensure", "sure", "say", "think", "is", "hope"))
_DEGREES = frozenset(("much", "many", "far", "often", "long"))


def _follows_its_noun(spot: Spot) -> bool:
    """ "a test that fails", "the fact that we"."""
    if spot[0] != "that" or spot.tag(1) == "break":
        return False
    if spot[-1] == "all":
        return spot.tag(1) in ("verb", "pronoun")
    return spot.tag(-1) == "noun" or spot[-1] in _RELATIVE_HEADS


def _opens_a_clause(spot: Spot) -> bool:
    """ "I think that the cache is stale", "so that we can", "make sure that"."""
    if spot[0] != "that":
        return False
    before, after = spot.previous(), spot.next()
    if spot.tag(after) in ("verb", "auxiliary", "break", "conjunction", "particle") or not _clause_follows(spot):
        return False
    if spot[before] in BE:
        return spot.tag(spot.previous(before)) not in (*CLAUSE_EDGES, "question")
    if spot.tag(before) == "verb":
        return spot.base(before) in REPORTING or (spot[after] in SUBJECTS and spot.base(before) not in ("do", "did"))
    if spot[-1] in _CLAUSE_LEADS:
        return spot.tag(after) != "noun" or spot[-1] in ("so", "such")
    if spot.tag(before) == "break":
        return spot[after] in SUBJECTS
    return spot.tag(before) in ("adjective", "pronoun", "particle")


def _clause_follows(spot: Spot) -> bool:
    """A subject and its verb come before the clause ends."""
    if spot.tag(1) == "preposition" and spot.base(spot.previous()) not in _NEVER_TAKE_A_THING:
        return False
    for offset in range(1, 14):
        if spot.tag(offset) in ("verb", "auxiliary") and spot[offset - 1] != "to":
            return True
        if spot[offset] in ("", ".", "?", "!", "\n") or (
            spot[offset] in ("and", "then") and spot.tag(offset + 1) == "verb"
        ):
            break
    # The verb may be one that the tables lack.
    return spot[1] in ("the", "no", "i", "we", "he", "she", "they")


def _is_degree(spot: Spot) -> bool:
    """ "that much", "not that hard"."""
    if spot[0] not in ("this", "that"):
        return False
    if spot[1] in _DEGREES:
        return spot.tag(2) != "adjective"
    return spot[-1] == "not" and spot.tag(1) == "adjective" and spot.tag(-3) not in CLAUSE_EDGES


def _precedes_its_noun(spot: Spot) -> bool:
    """ "this bug", "these two failing tests", "that one"."""
    offset = 1
    while offset < 5 and spot.tag(offset) in ("adjective", "adverb"):
        offset += 1
    if offset > 1 and spot.tag(offset - 1) == "adverb":
        return False
    if spot.tag(offset) == "number":
        return spot[0] in ("these", "those") or spot[offset] == "one" or spot.tag(offset + 1) == "noun"
    return spot.tag(offset) == "noun" and spot[offset] != "<paste>"


def _is_restricted(spot: Spot) -> bool:
    """ "those who", "for those with access"."""
    is_group = spot[1] == "with" and spot.tag(-1) == "preposition"
    return spot[0] == "those" and (is_group or spot[1] in ("who", "that", "which", "of"))


def _is_reversed(spot: Spot) -> bool:
    """ "revert that" names no work, whatever the prompt says before it."""
    return spot[0] == "that" and spot[-1] in REVERSING


RULES = (
    Rule("relative-that", _follows_its_noun, "connective"),
    Rule("clause-that", _opens_a_clause, "connective"),
    Rule("degree-word", _is_degree, "determiner"),
    Rule("before-noun", _precedes_its_noun, "determiner"),
    Rule("those-described", _is_restricted, "pronoun"),
    *pronouns.FILTERS,
    Rule("reverses-earlier-work", _is_reversed, "pronoun", flags=True),
    Rule("stated-earlier", follows_a_statement, "pronoun"),
    Rule("demonstrative-points-outside", always, "pronoun", flags=True),
)
