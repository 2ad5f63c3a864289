"""The "it" that points at nothing and only fills a place in the sentence."""

from __future__ import annotations

from ..patterns import references
from ..patterns.adjectives import JUDGING
from ..patterns.grammar import ARTICLES, BE, SUBJECTS
from ..text.forms import verb_form
from . import pronouns
from .rules import Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rules import Spot


def _predicate(spot: Spot) -> int:
    """The offset of the first word after "it" and its auxiliaries."""
    offset = spot.next()
    while offset < 6 and spot.tag(offset) == "auxiliary":
        offset = spot.next(offset)
    return offset


def _is_subject_of_be(spot: Spot, predicate: int) -> bool:
    return spot[spot.previous()] in BE or any(spot[offset] in BE for offset in range(1, predicate))


def _clause_comes(spot: Spot, offset: int, reach: int) -> bool:
    """The real subject follows as an infinitive or a clause, within `reach` words."""
    if spot[offset] == "for":
        reach += 5
    for at in range(offset, offset + reach):
        if spot[at] == "to":
            verb = spot.next(at)
            is_unlisted_verb = spot.tag(verb) == "noun" and (spot[at - 1] in JUDGING or spot[at - 1] == "sense")
            return spot.tag(verb) in ("verb", "auxiliary") or is_unlisted_verb
        if spot[at] in references.CLAUSE_OPENERS:
            return spot.tag(at + 1) != "break"
        if spot.tag(at) in ("break", "conjunction"):
            break
    return False


def _is_extraposed(spot: Spot) -> bool:
    """ "is it possible to", "it would be great if", "it is a good idea to", "makes it easy to"."""
    at = _predicate(spot)
    if spot.base(at) in ("seem", "feel", "get", "become"):
        at = spot.next(at)
    elif not _is_subject_of_be(spot, at) and spot.base(-1) not in ("make", "find"):
        return False
    if spot[at] == "worth":
        return verb_form(spot[at + 1])[1] == "ing" or _clause_comes(spot, at + 1, 3)
    is_unlisted_adjective = spot.tag(at) == "noun" and spot[at].endswith(("er", "ic", "al", "ive"))
    if (
        spot[at] in JUDGING
        or spot.tag(at) == "adjective"
        or is_unlisted_adjective
        or spot[at] in references.REPORTED_PARTICIPLES
    ):
        takes_own_infinitive = spot[at] in ("ready", "able", "unable", "likely", "free") and spot[at + 1] == "to"
        is_result = spot[at] not in JUDGING and (spot[at - 1] == "too" or spot[at + 1] not in ("to", "that", "for"))
        # In "it is hard to read" the pronoun is the infinitive's missing object.
        lacks_object = spot[at] in references.TOUGH and spot[at + 1] == "to" and spot.tag(at + 3) == "break"
        return not (takes_own_infinitive or lacks_object) and not is_result and _clause_comes(spot, at + 1, 1)
    nouns = (offset for offset in range(at, at + 4) if spot[offset] in references.JUDGING_NOUNS)
    return any(_clause_comes(spot, offset + 1, 1) for offset in nouns)


def _follows_its_predicate(spot: Spot) -> bool:
    """ "how hard it is to", "how hard would it be to"."""
    judged = -2 if spot.tag(-1) == "auxiliary" else -1
    return spot[judged] in JUDGING and "how" in spot.clause_before() and "to" in (spot[2], spot[3])


def _is_raising(spot: Spot) -> bool:
    """ "it seems that", "it looks like we", "it turns out"."""
    at = _predicate(spot)
    if spot.base(at) not in references.RAISING_VERBS:
        return False
    following = spot[at + 1]
    if spot.base(at) == "turn":
        return following == "out" and spot[at + 2] != "to"
    if following in ("like", "as"):
        return (
            any(spot.tag(offset) in ("verb", "auxiliary") for offset in range(at + 2, at + 9))
            and spot.tag(at + 2) != "break"
        )
    opens_clause = following in SUBJECTS or following in ("that", "the", "this") or spot.tag(at + 1) == "noun"
    return spot.base(at) in ("seem", "appear") and (opens_clause or (following, spot[at + 2]) == ("to", "me"))


def _is_impersonal_verb(spot: Spot) -> bool:
    """ "it takes a day to", "does it make sense to", "it doesn't matter how", "when it comes to", "it depends"."""
    at = _predicate(spot)
    verb = spot.base(at)
    if spot.tag(-1) == "verb" and spot.base(-1) in ("make", "let"):
        return False
    if verb in references.COST_VERBS:
        return _clause_comes(spot, at + 1, 9) or "long" in spot.clause_before()
    if verb == "make" and "sense" in (spot[at + 1], spot[at + 2]):
        return _clause_comes(spot, at + 2, 2)
    if verb in references.EXTRAPOSING_VERBS:
        return _clause_comes(spot, at + 1, 2) or verb_form(spot[at + 1])[1] == "ing"
    return (verb == "come" and spot[-1] == "when") or (verb == "depend" and spot.tag(at + 1) == "break")


def _is_weather_or_time(spot: Spot) -> bool:
    at = _predicate(spot)
    return _is_subject_of_be(spot, at) and (
        spot[at] in references.WEATHER_AND_TIME or (spot[at - 1] == "been" and spot[at + 1] == "while")
    )


def _is_cleft(spot: Spot) -> bool:
    """ "it was the migration that broke the build"."""
    if spot[1] not in ("is", "was") or spot[spot.next(1)] not in ("the", "you", "me", "until"):
        return False
    relatives = (offset for offset in range(3, 8) if spot[offset] in ("that", "who"))
    return any(spot.tag(offset + 1) in ("verb", "auxiliary") for offset in relatives)


def _is_acronym(spot: Spot) -> bool:
    """ "the IT department": a pronoun takes no article."""
    return spot[-1] in ARTICLES or spot[-1] in ("our", "my", "your")


def _is_question_tag(spot: Spot) -> bool:
    """ "..., isn't it?"."""
    return spot[1] in ("?", "") and spot[-1] == "not" and spot.tag(-2) == "auxiliary"


RULES = (
    Rule("it-acronym", _is_acronym, "dummy"),
    Rule("it-extraposed", _is_extraposed, "dummy"),
    Rule("it-after-how", _follows_its_predicate, "dummy"),
    Rule("it-seems", _is_raising, "dummy"),
    Rule("it-impersonal-verb", _is_impersonal_verb, "dummy"),
    Rule("it-weather-or-time", _is_weather_or_time, "dummy"),
    Rule("it-cleft", _is_cleft, "dummy"),
    Rule("question-tag", _is_question_tag, "pronoun"),
    *pronouns.RULES,
)
