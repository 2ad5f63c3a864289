"""Vague words and pro-forms: which stand for a particular thing that the prompt doesn't name."""

from __future__ import annotations

from ..patterns.grammar import DEMONSTRATIVES, NEGATIONS, ORDINALS
from ..patterns.references import EMPTY_NOUNS, RESTRICTORS
from ..text.prose import SENTENCE_ENDS
from ..text.tagging import CLAUSE_EDGES
from .referents import follows_a_statement, is_attached, is_introduced, names_anything_earlier
from .rules import Rule, always

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rules import Spot

_DEFINITE = DEMONSTRATIVES | {"the", "which", "your", "my"}
_NOUN_PHRASE = ("noun", "adjective", "determiner", "demonstrative", "number")


def _stands_alone(spot: Spot, offset: int = 0) -> bool:
    return spot.tag(offset + 1) not in _NOUN_PHRASE and spot[offset + 1] != "of"


def _is_definite(spot: Spot) -> bool:
    offset = -1
    while offset > -4 and spot.tag(offset) in ("adjective", "adverb"):
        offset -= 1
    return spot[offset] in _DEFINITE


def _is_commanded(spot: Spot) -> bool:
    """Its clause is a plain command, not a question, a condition or a prohibition."""
    clause = spot.clause_before()
    start = -len(clause)
    if spot.tag(start - 1) == "subordinator" or not NEGATIONS.isdisjoint(clause):
        return False
    if clause[:2] in (["can", "you"], ["could", "you"]):
        start += 2
    return spot.tag(spot.next(start - 1)) == "verb"


def _is_described(spot: Spot) -> bool:
    return spot[1] in RESTRICTORS or spot.tag(1) in ("adjective", "pronoun", "determiner")


def _is_the_other(spot: Spot) -> bool:
    """ "the other one", "use the other"; not "other databases" or "each other"."""
    is_empty = spot[1] in EMPTY_NOUNS and _stands_alone(spot, 1) and spot[2] not in ("around", "round")
    return spot[-1] in _DEFINITE and (is_empty or _stands_alone(spot))


def _is_unnamed_thing(spot: Spot) -> bool:
    """ "change something", "something is broken"; not "or something", "something that parses dates"."""
    if _is_described(spot) and not (spot[0] == "something" and spot[1] in ("wrong", "off")):
        return False
    if spot.tag(-1) in CLAUSE_EDGES and spot.tag(spot.next()) in ("verb", "auxiliary"):
        return spot.tag(-1) != "subordinator" and spot[0] == "something" and not names_anything_earlier(spot)
    return _is_commanded(spot) and not follows_a_statement(spot) and spot.tag(spot.next()) in CLAUSE_EDGES


def _is_unbounded(spot: Spot) -> bool:
    """ "rewrite everything"; not "everything under src/" or "everything works"."""
    is_approval = spot.base(spot.next()) in ("work", "look", "pass") or spot[2] in ("ok", "fine", "good", "working")
    return not _is_described(spot) and not is_approval and not names_anything_earlier(spot)


def _is_unnamed_stuff(spot: Spot) -> bool:
    return (
        spot.tag(-1) != "noun"
        and spot[-1] not in ("and", "or")
        and not _is_described(spot)
        and not names_anything_earlier(spot)
    )


def _is_picked(spot: Spot) -> bool:
    """ "the second one", "the old ones", "the first two"; not "one file" or "one of the tests"."""
    if spot[0] in ("two", "three"):
        return (spot[-1] in ORDINALS or spot[-1] in ("these", "those")) and _stands_alone(spot)
    is_bare_pick = spot.tag(-1) == "adjective" and spot.tag(-2) in ("verb", *CLAUSE_EDGES) and spot[-1] != "other"
    return (_is_definite(spot) or is_bare_pick) and _stands_alone(spot) and spot[-1] != "other"


def _is_bare_quantifier(spot: Spot) -> bool:
    """ "remove both", "fix all 5"; not "both files", "at all" or "fix them all"."""
    if spot[0] == "both":
        pairs_phrases = spot.tag(1) in ("preposition", "verb") and "and" in spot.sentence_after()[:6]
        return _stands_alone(spot) and spot.tag(-1) not in ("noun", "pronoun") and not pairs_phrases
    count = 2 if spot[1] == "the" and spot.tag(2) == "number" else int(spot.tag(1) == "number")
    is_object = spot.tag(-1) == "verb" or (spot[0] == "each" and spot.tag(-1) == "preposition")
    return (
        is_object
        and spot[2] != "every"
        and _stands_alone(spot, count)
        and spot.tag(count + 1) not in ("verb", "pronoun")
    )


def _is_the_same(spot: Spot) -> bool:
    """ "do the same for orders", "same here"; not "the same branch" or "the same as before"."""
    offset = int(spot[1] in ("thing", "things"))
    is_placed = spot[-1] == "the" and spot.tag(-2) == "verb" and spot.base(-2) not in ("look", "stay", "remain")
    return (is_placed or spot.tag(-1) in CLAUSE_EDGES) and _stands_alone(spot, offset) and spot[offset + 1] != "as"


def _is_the_remainder(spot: Spot) -> bool:
    """ "the rest", "the others", "the latter"; not "the rest of the file" or "the REST API"."""
    return spot[-1] == "the" and _stands_alone(spot)


def _points_up(spot: Spot) -> bool:
    """ "the plan above", "as above": in a prompt's first sentence there is nothing above but the conversation."""
    is_first_sentence = SENTENCE_ENDS.isdisjoint(spot.text.words[: spot.index])
    is_placed = spot[-1] in ("as", "per") or (spot.tag(-1) in ("noun", "verb") and spot.tag(1) == "break")
    return is_first_sentence and (is_placed or (spot[-1] == "the" and _stands_alone(spot)))


def _is_supplied(spot: Spot) -> bool:
    return is_introduced(spot) or (is_attached(spot) and spot[0] != "other")


def _is_named_earlier(spot: Spot) -> bool:
    nouns = spot.referents.plurals if spot[0] in ("both", "all", "each", "rest", "others") else spot.referents.nouns
    if spot[0] in ("one", "ones"):
        nouns = spot.referents.countables
    return bool(nouns) and nouns[0] < spot.index


_SUPPLIED = Rule("vague-supplied", _is_supplied, "vague")
_NAMED = Rule("pro-form-named-earlier", _is_named_earlier, "vague")
_GENERIC = Rule("generic-use", always, "vague")

RULES_BY_WORD = {
    word: (_SUPPLIED, *rules, _GENERIC)
    for words, rules in (
        ("other", (_NAMED, Rule("the-other", _is_the_other, "vague", flags=True))),
        ("something someone somewhere anything", (Rule("unnamed-thing", _is_unnamed_thing, "vague", flags=True),)),
        ("everything", (Rule("unbounded-everything", _is_unbounded, "vague", flags=True),)),
        ("stuff", (Rule("unnamed-stuff", _is_unnamed_stuff, "vague", flags=True),)),
        ("one ones two three", (_NAMED, Rule("picked-one", _is_picked, "vague", flags=True))),
        ("both all each", (_NAMED, Rule("bare-quantifier", _is_bare_quantifier, "vague", flags=True))),
        ("same", (_NAMED, Rule("the-same", _is_the_same, "vague", flags=True))),
        ("rest others former latter", (_NAMED, Rule("the-remainder", _is_the_remainder, "vague", flags=True))),
        ("above", (Rule("points-up", _points_up, "vague", flags=True),)),
    )
    for word in words.split()
}
