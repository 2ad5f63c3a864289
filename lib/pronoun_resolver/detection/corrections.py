"""Whether a prompt says that the assistant took the wrong thing. Other pushback is not a correction."""

from __future__ import annotations

from ..patterns import corrections as table
from ..patterns.grammar import AUXILIARIES, BE, DEMONSTRATIVES, INTERJECTIONS, PREPOSITIONS, SUBJECTS
from ..text.phrases import find_phrases
from ..text.prose import BREAKS, NAME, SENTENCE_ENDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..text.prose import Prose

_LEAD_IN = INTERJECTIONS | BREAKS | {"wait", "stop", "actually", "but"}
_POINTERS = DEMONSTRATIVES | {"the", "my", "our", NAME}
_LONGEST_FRAGMENT = 5


def _opening(prose: Prose) -> int:
    """The index of the first word after any "no, wait"."""
    return next((index for index, word in enumerate(prose.words) if word not in _LEAD_IN), len(prose.words))


def _names_a_misreading(prose: Prose) -> bool:
    matches = find_phrases(prose, table.MISREADINGS, table.PSEUDO_TRIGGERS) or find_phrases(prose, table.DESPITE_PSEUDO)
    return any("if" not in match.words_before(4) for match in matches)


def _names_the_topic(prose: Prose) -> bool:
    """ "I was talking about the footer", "I'm only referring to the tests"; not "that is what I'm talking about"."""
    for match in find_phrases(prose, table.TOPIC_VERBS):
        before = match.words_before(4)
        if "i" in before and before[before.index("i") - 1] in ("am", "was") and not match.ends_clause():
            return True
    return False


def _disowns_the_result(prose: Prose) -> bool:
    """ "that's not quite what I asked for", "not the branch I was looking for"."""
    for match in find_phrases(prose, ("not",)):
        ahead = prose.words[match.end : match.end + 8]
        if "i" in ahead[:4] and "sure" not in ahead[:2] and "if" not in match.words_before(4):
            subject = ahead.index("i")
            is_described = not {"what", "the"}.isdisjoint(ahead[:subject]) and BREAKS.isdisjoint(ahead[:subject])
            is_verdict = match.opens_clause() or match.words_before(1)[0] in BE
            if is_described and is_verdict and not table.WISHING_VERBS.isdisjoint(ahead[subject : subject + 4]):
                return True
    return False


def _restates_the_request(prose: Prose) -> bool:
    matches = find_phrases(prose, table.RESTATEMENTS, table.PSEUDO_TRIGGERS)
    return any(match.opens_clause() and prose.at(match.end) not in SENTENCE_ENDS | {""} for match in matches)


def _says_i_mean(prose: Prose) -> bool:
    for match in find_phrases(prose, ("i mean",)):
        is_statement = prose.at(match.end + 1) in AUXILIARIES
        is_thing = prose.at(match.end) in table.AFTER_I_MEAN or prose.at(match.end) in PREPOSITIONS
        if match.start == _opening(prose) and is_thing and prose.at(match.end) != "to" and not is_statement:
            return True
    return False


def _blames_the_choice(prose: Prose) -> bool:
    """ "wrong file", "that is the wrong one", "you edited the wrong test"; not "it opens the wrong file"."""
    for match in find_phrases(prose, ("wrong",)):
        before = match.words_before(6)
        is_about_the_assistant = match.opens_clause() or "you" in before or before[1:3] == ["is", "that"]
        if prose.at(match.end) in table.CHOSEN_THINGS and is_about_the_assistant and not match.is_negated():
            return True
    return False


def _rejects_a_thing(prose: Prose) -> bool:
    """ "not that", "no, not the header", "not in the code, just the script"."""
    start = _opening(prose)
    following = prose.at(start + 1)
    is_thing = following in _POINTERS or following in PREPOSITIONS or following in ("there", "here")
    is_progress_report = "yet" in prose.words[start : start + _LONGEST_FRAGMENT]
    if not is_thing or is_progress_report:
        return False
    return any(match.start == start for match in find_phrases(prose, ("not",), table.PSEUDO_TRIGGERS))


def _contrasts_with_the_wish(prose: Prose) -> bool:
    """ "I want it in the footer, not the header", as the first sentence."""
    start = _opening(prose)
    if prose.words[start : start + 2] not in (["i", "want"], ["i", "need"]):
        return False
    end = next((at for at in range(start, len(prose.words)) if prose.words[at] in SENTENCE_ENDS), len(prose.words))
    return any(prose.words[at : at + 2] == [",", "not"] and prose.at(at + 2) != "sure" for at in range(start, end))


def _points_elsewhere(prose: Prose) -> bool:
    """ "no, the other one", "no, the staging config": a refusal, then a thing and no verb."""
    start = _opening(prose)
    if {"no", "nope", "nah"}.isdisjoint(prose.words[:start]) or prose.at(start) != "the":
        return False
    fragment = [*prose.words[start : start + _LONGEST_FRAGMENT], ""]
    fragment = fragment[: next(at for at, word in enumerate(fragment) if word in BREAKS)]
    has_verb = any(word in AUXILIARIES or word in SUBJECTS or word == "still" for word in fragment)
    is_thing = fragment[-1] in table.CHOSEN_THINGS or "other" in fragment or len(fragment) == 2
    return len(fragment) < _LONGEST_FRAGMENT and is_thing and not has_verb


RULES: dict[str, Callable[[Prose], bool]] = {
    "names-a-misreading": _names_a_misreading,
    "names-the-topic": _names_the_topic,
    "not-what-i-asked": _disowns_the_result,
    "restates-the-request": _restates_the_request,
    "i-mean-a-thing": _says_i_mean,
    "wrong-thing": _blames_the_choice,
    "not-that": _rejects_a_thing,
    "want-this-not-that": _contrasts_with_the_wish,
    "no-the-other": _points_elsewhere,
}


def correction_rule(prose: Prose) -> str | None:
    """The id of the first rule that finds a correction."""
    return next((name for name, holds in RULES.items() if holds(prose)), None)
