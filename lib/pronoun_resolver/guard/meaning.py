"""What a pronoun or a short answer stands for, where that is clear. Where several things fit, it stands for none."""

from __future__ import annotations

import re

from ..conversation.reply import Reply
from ..conversation.things import standing_of, tagged
from ..conversation.turn import Turn
from ..detection.antecedents import Antecedents
from ..detection.orders import Order, find_orders, object_from
from ..detection.request import Request
from ..patterns.grammar import BE
from ..patterns.things import CHANGE_NOUNS, FILE_NOUNS, LOCAL_WORDS, NOUNS_BY_KIND, VERSION_NOUNS
from ..resolution.candidate import Candidate
from ..resolution.offers import offers_taken_up
from ..resolution.ranking import find_candidates, reply_in
from ..resolution.things import things_meant
from ..text.prose import NAME
from .wording import PLACE_WORDS, Phrase, phrases_in

_POINTERS = frozenset(("it", "them", "this", "that", "these", "those", "both", "all", "one", "ones", "rest", "others"))
_PLURAL_PRONOUNS = ("them", "these", "those", "both")
_GENERAL_NOUNS = FILE_NOUNS.union(*NOUNS_BY_KIND.values())
# With one of these "the ... files" are those that the reply listed.
_AS_LISTED = frozenset(("unused", "old", "stale", "dead", "obsolete", "listed", "unneeded", "duplicate", "other"))

_POSSESSIVE = re.compile(r"(?<!\S)(my|your)(?=\s)", re.IGNORECASE)
_BEFORE_A_COMMAND = re.compile(r"\b(?:run|running) |\b(?:with|using|via) (?=`)")
_SENTENCES_BACK = 4


class Meaning:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.phrases: list[Phrase] = []
        self.offers: list[str] = []  # as the person would have put them
        self.kept: list[str] = []
        self.rivals: list[str] = []  # where several things fit
        self.repeats_request = False  # it confirms what the person asked for in their previous prompt


def pointed_meaning(order: Order, request: Request, earlier: list[Turn]) -> Meaning:
    """Of "it", "them", "the rest" or "the unused files" after a destructive verb."""
    meaning = Meaning()
    phrase = next(phrases_in(order.text, order.object), None)
    if phrase and phrase.place and order.action == "revert" and phrase.place.head in VERSION_NOUNS:
        phrase.place = None  # it says where the old version is
    if phrase and not _points(phrase):
        return meaning
    if not phrase or (not phrase.head and phrase.words[0] in ("it", "this", "that", *_PLURAL_PRONOUNS)):
        named = _named_earlier(order, is_plural=phrase is not None and phrase.words[0] in _PLURAL_PRONOUNS)
        meaning.phrases = named or []
        if named == [] or any(one.names for one in meaning.phrases):
            return meaning
    if not earlier or earlier[-1].role != "assistant":
        return meaning
    about_it = request.about(order)
    reply = reply_in(earlier)
    candidates = find_candidates(about_it, earlier, {})
    if len(candidates) == 1 and candidates[0].kind != "change":
        _take(meaning, candidates[0], reply, about_it)
    elif not candidates and order.action == "remove" and not earlier[-1].files:
        meaning.names = _asked_about(reply, about_it)
    elif not candidates and about_it.is_plural and not earlier[-1].files:
        meaning.phrases = _changes_spoken_of(reply)
    elif len(candidates) > 1:
        meaning.rivals = [candidate.targets[0] for candidate in candidates if candidate.targets]
    return meaning


def kept_phrases(order: Order) -> list[Phrase]:
    """What an order to keep is about; for a bare "keep it", what the prompt named before."""
    words = order.text.words[order.object.start : order.object.stop]
    if words in (["it"], ["them"]):
        return _named_earlier(order, is_plural=words == ["them"]) or []
    return list(phrases_in(order.text, order.object))


def answer_meaning(request: Request, earlier: list[Turn]) -> Meaning:
    """Of a prompt with no destructive verb of its own: "yes", "b.csv", "the second"."""
    meaning = Meaning()
    if not earlier or earlier[-1].role != "assistant" or (request.declines and not request.said.names):
        return meaning
    reply = reply_in(earlier)
    offers = offers_taken_up(request, reply)
    asked_to_destroy = len(earlier) > 1 and earlier[-2].role == "user" and _has_destructive_order(earlier[-2].own_words)
    is_about_destroying = asked_to_destroy or any(_has_destructive_order(one) for one in reply.sentences[-2:])
    if reply.is_question and is_about_destroying and (chosen := _chosen(request, reply)):
        meaning.names = chosen
    elif len(offers) == 1 and offers[0].is_destructive:
        _take(meaning, offers[0], reply, request)
    elif request.agrees and asked_to_destroy and not offers and not earlier[-1].tries:
        meaning.repeats_request = True
        named = things_meant(request, reply)
        meaning.names = named[0].targets if reply.is_question and len(named) == 1 else []
    return meaning


def from_the_persons_side(words: str) -> str:
    """The assistant's "your changes" are the person's "my changes", and the other way round."""
    return _POSSESSIVE.sub(lambda found: "your" if found[0].lower() == "my" else "my", words)


def _points(phrase: Phrase) -> bool:
    if phrase.names or phrase.head in CHANGE_NOUNS or (phrase.place and not phrase.place.is_no_place):
        return False
    is_general = phrase.head in _GENERAL_NOUNS and _AS_LISTED.issuperset(phrase.modifiers)
    return (
        is_general
        or phrase.head in ("", "other")
        or not _POINTERS.isdisjoint(phrase.words)
        or bool(phrase.numbers)
        or ("the" in phrase.words[:1] and phrase.is_ordinal)
    )


def _named_earlier(order: Order, *, is_plural: bool) -> list[Phrase] | None:
    """The things that the prompt itself named first, or None if it named none. For "it" only the nearest counts."""
    text = order.text
    kept = [other.object for other in find_orders(text) if other.action == "keep"]
    heads = [at for at in Antecedents(text).before(order.index) if not any(at in span for span in kept)]
    spans = [range(text.phrase_start(at), at + 1) for at in heads]
    # Neither a place ("in app.py") nor a description ("is junk") is the thing itself.
    spans = [span for span in spans if text.at(span.start - 1) not in (*PLACE_WORDS, *BE)]
    if is_plural:
        spans = [span for span in spans if text.words[span[-1]] == NAME] or spans[-1:]
    elif spans and text.at(spans[-1].start - 1) in ("and", "or", "with") and len(spans) > 1:
        return []
    phrases = [Phrase(text, span, None) for span in (spans if is_plural else spans[-1:])]
    return phrases or None


def _take(meaning: Meaning, candidate: Candidate, reply: Reply, request: Request) -> None:
    needed = [name for group in reply.groups() for thing in group if thing.standing == "needed" for name in thing.names]
    meaning.kept = [name for name in needed if name not in candidate.targets]
    if not candidate.offer:
        meaning.names = candidate.targets
        return
    commands = _BEFORE_A_COMMAND.split(candidate.offer, maxsplit=1)[1:]
    meaning.offers = [from_the_persons_side(candidate.offer), *(f"run {command}" for command in commands)]
    text = tagged(candidate.offer)
    pointing = [
        phrase
        for order in find_orders(text)
        if order.is_destructive
        for phrase in phrases_in(text, order.object)
        if _points(phrase)
    ]
    if pointing:  # "Shall I delete them?" offers what the reply named
        things = things_meant(request, reply, as_one=pointing[0].is_plural or pointing[0].words[0] in _PLURAL_PRONOUNS)
        meaning.names = things[0].targets if len(things) == 1 else _asked_about(reply, request) if not things else []
        if not things and not pointing[0].head:
            meaning.phrases = _changes_spoken_of(reply)


def _changes_spoken_of(reply: Reply) -> list[Phrase]:
    """ "You have local changes in app.py" is what "discard them" then means."""
    for sentence in reversed(reply.sentences[-_SENTENCES_BACK:]):
        text = tagged(from_the_persons_side(sentence))
        for at, word in enumerate(text.words):
            if word in CHANGE_NOUNS and text.at(at - 1) in LOCAL_WORDS:
                return list(phrases_in(text, object_from(text, min(at - 1, text.phrase_start(at)))))
    return []


def _chosen(request: Request, reply: Reply) -> list[str]:
    """Which of the things in a question the answer picks."""
    *lists, named = reply.groups()
    things = lists[-1] if lists else [thing for thing in named if thing.standing != "place"]
    words = request.text.words
    if "?" in words or (any(order.action == "keep" for order in request.orders) and not request.said.names):
        return []
    wants_all = bool({"both", "all"}.intersection(words[:3]))
    return [
        name
        for at, thing in enumerate(things)
        for name in thing.names
        if (wants_all and not thing.is_off_limits)
        or request.said.has_position(at, len(things))
        or request.said.has_name(name)
        if not request.kept.has_name(name)
    ]


def _asked_about(reply: Reply, request: Request) -> list[str]:
    """ "Is old.yaml used?", "No.", "delete it": the one thing in the person's own question."""
    asked = reply.asked_about()
    if any(opening == "Yes." or standing_of(opening) == "needed" for opening in reply.sentences[:1]):
        return []
    return [name for thing in asked for name in thing.names] if len(asked) == 1 or request.is_plural else []


def _has_destructive_order(words: str) -> bool:
    return any(order.is_destructive for order in find_orders(tagged(words)))
