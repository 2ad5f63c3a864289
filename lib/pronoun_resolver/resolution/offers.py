"""Candidates from what the assistant offered or listed."""

from __future__ import annotations

from ..conversation.sentences import ending, last_list, sentences_of, text_after
from ..patterns.replies import NOT_AN_OFFER, OFFERS, OFFERS_IN_QUESTIONS
from ..patterns.requests import VERBS_BY_KIND
from ..patterns.verbs import VERBS
from ..text.labels import clean_label, first_clause
from .candidate import Candidate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.turn import Turn
    from ..detection.request import Request

_CLOSING_SENTENCES = 4
_LONGEST_ITEM = 32


def proposals(reply: Turn, request: Request) -> list[Candidate]:
    sentences = sentences_of(ending(reply.closing, 1500))
    for sentence in reversed(sentences[-_CLOSING_SENTENCES:]):
        if action := _offered_action(sentence):
            labels = [clean_label(f"offer to {first_clause(choice)}") for choice in _choices(action)]
            salience = 0.7 if sentence.endswith("?") else 0.55
            return [
                Candidate(label, "proposal", "last_proposal", salience, is_one_of_several=len(labels) > 1)
                for label in labels
            ]
    is_open_question = bool(sentences) and sentences[-1].endswith("?")
    if not reply.files and len(sentences) > 1 and (is_open_question or request.verb in VERBS_BY_KIND["proposal"]):
        return [Candidate("approach in the last reply", "proposal", "last_proposal", 0.45)]
    return []


def list_items(reply: Turn, request: Request) -> list[Candidate]:
    items, lines_after = (reply.options, 0) if reply.options else last_list(ending(reply.closing))
    labels = [label for item in items[:20] if (label := clean_label(first_clause(item), _LONGEST_ITEM))]
    if len(labels) < 2:
        return []
    # A list that ends a reply is its point; one inside a summary of finished work is detail.
    salience = 0.5 if lines_after <= 1 and not reply.files else 0.25
    if request.ordinal is not None and request.ordinal < len(labels):
        if not request.plural:
            return [Candidate(labels[request.ordinal], "list_item", "last_list", salience)]
        count = 3 if request.word == "three" else 2
        chosen = labels[-count:] if request.ordinal < 0 else labels[:count]
        return [Candidate(clean_label(", ".join(chosen)), "list_item", "last_list", salience)]
    if request.plural:
        label = clean_label(f"the {len(items)} listed: {', '.join(labels)}")
        return [Candidate(label, "list_item", "last_list", salience + 0.1)]
    salience -= 0 if request.destructive or request.picks or request.length <= 4 else 0.2
    return [Candidate(label, "list_item", "last_list", salience, is_one_of_several=True) for label in labels[:3]]


def _choices(action: str) -> list[str]:
    """ "fix it, or track it" offers two things; "fix it, or is that intended" offers one."""
    first, _, second = action.partition(", or ")
    second = _offered_action(second) or second
    return [first, second] if second.partition(" ")[0] in VERBS or second.startswith("just ") else [first]


def _offered_action(sentence: str) -> str:
    for cue in OFFERS:
        action = text_after(sentence, cue)
        is_offer = sentence.endswith("?") or cue not in OFFERS_IN_QUESTIONS
        if action and is_offer and not action.startswith(NOT_AN_OFFER):
            return action.replace("go ahead and ", "")
    return ""
