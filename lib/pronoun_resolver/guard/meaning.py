"""What a pronoun or a short answer stands for, where that is clear. Where several things fit, it stands for none."""

from __future__ import annotations

import re

from ..conversation.reply import Reply
from ..conversation.things import named_things, standing_of, tagged
from ..conversation.turn import Turn
from ..detection.orders import Order, find_orders
from ..detection.request import Request
from ..patterns.grammar import MODALS
from ..patterns.replies import CONFIRMING_WORDS
from ..patterns.things import CHANGE_NOUNS, FILE_NOUNS, NOUNS_BY_KIND, VERSION_NOUNS
from ..resolution.candidate import Candidate
from ..resolution.offers import offers_taken_up
from ..resolution.ranking import find_candidates, reply_in
from ..resolution.things import things_meant
from .referents import asked_about, from_the_persons_side, named_earlier, spoken_of
from .wording import Phrase, phrases_in

_POINTERS = frozenset(("it", "them", "this", "that", "these", "those", "both", "all", "one", "ones", "rest", "others"))
_PLURAL_PRONOUNS = ("them", "these", "those", "both")
_GENERAL_NOUNS = FILE_NOUNS.union(*NOUNS_BY_KIND.values())
# With one of these "the ... files" are those that the reply listed.
_AS_LISTED = frozenset(("unused", "old", "stale", "dead", "obsolete", "listed", "unneeded", "duplicate", "other"))
_BEFORE_A_COMMAND = re.compile(r"\b(?:run|running) |\b(?:with|using|via) (?=`)")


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
        named = named_earlier(order, is_plural=phrase is not None and phrase.words[0] in _PLURAL_PRONOUNS)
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
    elif not candidates and not earlier[-1].files:
        meaning.names = asked_about(reply, about_it) if order.action == "remove" else []
        meaning.phrases += [] if phrase and phrase.head else spoken_of(reply, is_plural=about_it.is_plural)
    elif len(candidates) > 1:
        meaning.rivals = [candidate.targets[0] for candidate in candidates if candidate.targets]
    return meaning


def answer_meaning(request: Request, earlier: list[Turn]) -> Meaning:
    """Of a prompt with no destructive verb of its own: "yes", "b.csv", "the second"."""
    meaning = Meaning()
    if not earlier or earlier[-1].role != "assistant":
        return meaning
    reply = reply_in(earlier)
    asked_to_destroy = len(earlier) > 1 and earlier[-2].role == "user" and _has_destructive_order(earlier[-2].own_words)
    if _asks_what_to_keep(reply):
        is_a_cull = asked_to_destroy or bool(find_orders(tagged(reply.sentences[-1])))  # not "Which does it use?"
        meaning.names = _not_kept(request, reply) if is_a_cull else []
        return meaning
    if request.declines and not request.said.names:
        return meaning
    offers = offers_taken_up(request, reply)
    is_about_destroying = asked_to_destroy or any(_has_destructive_order(one) for one in reply.sentences[-2:])
    if reply.is_question and is_about_destroying and (chosen := _chosen(request, reply)):
        meaning.names = chosen
    elif len(offers) == 1 and offers[0].is_destructive:
        _take(meaning, offers[0], reply, request)
    elif request.agrees and not offers and (warning := _warning_confirmed(reply)):
        meaning.offers = [from_the_persons_side(warning)]
    elif request.agrees and asked_to_destroy and not (offers or earlier[-1].tries or _asks_for_a_fact(reply)):
        meaning.repeats_request = True
        named = things_meant(request, reply)
        meaning.names = named[0].targets if reply.is_question and len(named) == 1 else []
    return meaning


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


def _take(meaning: Meaning, candidate: Candidate, reply: Reply, request: Request) -> None:
    meaning.kept = [name for name in reply.needed_names() if name not in candidate.targets]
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
        is_plural = pointing[0].is_plural or pointing[0].words[0] in _PLURAL_PRONOUNS
        if things := things_meant(request, reply, as_one=is_plural):
            meaning.names = things[0].targets if len(things) == 1 else []
        else:
            meaning.names = asked_about(reply, request)
            meaning.phrases = [] if pointing[0].head else spoken_of(reply, is_plural=is_plural)


def _asks_what_to_keep(reply: Reply) -> bool:
    """ "Do you still need it?" and "Which should I keep?" turn an answer round."""
    question = reply.sentences[-1] if reply.sentences else ""
    return question.endswith("?") and standing_of(question) == "needed" and not _has_destructive_order(question)


def _asks_for_a_fact(reply: Reply) -> bool:
    """A yes to "Is it important?" confirms nothing, unlike one to "Are you sure?"."""
    text = tagged("".join(reply.sentences[-1:]))
    return text.tag(0) == "auxiliary" and text.at(0) not in MODALS and CONFIRMING_WORDS.isdisjoint(text.words)


def _warning_confirmed(reply: Reply) -> str:
    """ "This will delete a.csv", where "Are you sure?" follows. One that names nothing leaves it to the request."""
    *_, warning, question = "", "", *reply.sentences
    is_check = question.endswith("?") and not CONFIRMING_WORDS.isdisjoint(tagged(question).words)
    return warning if is_check and _has_destructive_order(warning) and named_things(tagged(warning)) else ""


def _not_kept(request: Request, reply: Reply) -> list[str]:
    """The one thing after a plain no, or the other of two after a choice."""
    names = [thing.names[0] for thing in named_things(tagged(reply.sentences[-1])) if thing.standing != "place"]
    if len(names) == 1:
        return names if request.declines and request.length == 1 and request.text.at(0) != "wait" else []
    others = [name for name in names if not request.said.has_name(name)]
    return others if len(names) == 2 and len(others) == 1 and not request.declines else []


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


def _has_destructive_order(words: str) -> bool:
    return any(order.is_destructive for order in find_orders(tagged(words)))
