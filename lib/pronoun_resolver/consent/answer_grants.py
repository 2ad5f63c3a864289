"""Reads a prompt as the answer to the assistant's question about destroying something."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from ..conversation.named_things import standing_of, tagged
from ..conversation.reply import Reply
from ..conversation.turn import Turn
from ..detection.find_orders import find_orders
from ..detection.request import Request
from ..patterns import words
from ..patterns.grammar import MODALS, NEGATIONS
from ..patterns.references import CHOOSING_VERBS
from ..patterns.reply_words import CONFIRMING_WORDS
from ..patterns.rules import exchanges
from ..patterns.rules.exchanges import AnswerKind, QuestionKind, Subject
from ..patterns.things import OVERWRITING_VERBS
from ..patterns.verbs import KEEPING
from ..resolution.candidate import Candidate
from ..resolution.candidate_search import reply_in
from ..resolution.offer_candidates import all_offers
from ..text.prose import BREAKS
from .grant import Grant, Wishes
from .offer_grants import names_in, offered
from .order_grants import may_destroy_work

_WANTING = KEEPING | words("need want use")
_THE_THINGS = words("it them both all those these that everything")
_SAYING_ALL = words("both all of them yes please do go ahead the two three ok")
_PUTTING_OFF = r"\b(?:later|tomorrow|instead|once|unless|not (?:right |just )?(?:now|yet)|(?:one|a) sec(?:ond)?)\b"
_CHOOSING = CHOOSING_VERBS | words("like refer intend")
_LONGEST_SHORT_ANSWER = 8


class Question:
    """The question with which a reply ends, and the answer that it got."""

    def __init__(self, request: Request, earlier: list[Turn], reply: Reply) -> None:
        self.request = request
        self.words = " ".join(request.text.prose.source.split())  # the answer
        self.reply = reply
        self.last_sentence = "".join(reply.sentences[-1:])
        self.follows_a_request = (
            len(earlier) > 1 and _orders_destruction(earlier[-2].own_words) and not earlier[-1].tries
        )
        self.offers = all_offers(reply)
        self.names = self._names()

    def _names(self) -> list[str]:
        """Returns the names among which it asks the person to choose: those in the question, or else in its list."""
        *lists, named = self.reply.groups()
        others = lists[-1] if lists else [thing for thing in named if thing.standing != "place"]
        return names_in(self.last_sentence) or [thing.names[0] for thing in others if thing.names]

    def kind(self) -> QuestionKind | None:
        """Returns the kind of question, or None unless it is about destroying something."""
        if self._asks_what_to_keep():
            return self._kind_of_keeping()
        if any(offer.is_destructive for offer in self.offers):
            return "which-to-remove" if len(self.offers) > 1 or self._asks_which() else "offer"
        is_about_destroying = self.follows_a_request or _orders_destruction(self.warning() or self.last_sentence)
        if not (self.reply.is_question and is_about_destroying):
            return None
        if self._asks_which():
            return "which-to-remove" if self._asks_for_a_choice() else None
        return None if self._asks_for_a_fact() else "are-you-sure"

    def _kind_of_keeping(self) -> QuestionKind | None:
        """Returns the kind of a question about keeping, or None if it asks for a fact: "Which does it use?"."""
        if not (self.follows_a_request or find_orders(tagged(self.last_sentence))):
            return None
        return "still-needed" if len(self.names) == 1 else "which-to-keep"

    def may_cost_work(self, kind: QuestionKind) -> bool:
        """Tells whether what the person answers would itself destroy more than a part of a file."""
        if kind == "are-you-sure":
            return _destroys_work(self.warning() or self.last_sentence)
        if kind in ("still-needed", "which-to-keep"):
            is_a_choice = self._asks_which() and len(self.names) > 1
            return self.follows_a_request or is_a_choice or (bool(self.names) and self.request.declines)
        return any(offer.is_destructive and _destroys_work(offer.offer) for offer in self._chosen() or self.offers)

    def passed_over(self) -> list[Grant]:
        """Returns keeps for what the other offers would destroy, if the answer chooses a harmless one."""
        chosen = self._chosen()
        if not chosen or any(offer.is_destructive for offer in chosen):
            return []
        grants = self.granted([offer for offer in self.offers if offer.is_destructive])
        return [
            grant._replace(rule="no-to-offer", words=self.words, is_keep=True, is_for_this_turn=True)
            for grant in grants
        ]

    def _chosen(self) -> list[Candidate]:
        """Returns the offers that the answer picks by their place, or else by opening with their verb."""
        said, count = self.request.said, len(self.offers)
        if count > 1 and said.positions:
            return [offer for at, offer in enumerate(self.offers) if said.has_position(at, count)]
        return [offer for offer in self.offers if offer.verbs[:1] == [self.request.text.base(0)]]

    def answer(self) -> AnswerKind | None:
        """Returns the kind of answer, or None if it isn't plain."""
        said = [word for word in self.request.text.words if word not in BREAKS]
        is_negated = not NEGATIONS.isdisjoint(said)
        if _wants_the_things(said) and not self.request.agrees:
            return None if is_negated else "keep"
        if self.request.declines or said[:1] in (["neither"], ["none"]):
            return "no" if self._is_plain_refusal(said) else None
        if re.search(_PUTTING_OFF, " ".join(said)):
            return None
        is_hedged = is_negated or "?" in self.request.text.words or not _WANTING.isdisjoint(said)
        if not is_hedged and self.picked():
            return "pick"
        return "all" if _says_all(said) else "yes" if self.request.agrees else None

    def picked(self) -> list[Grant]:
        """Returns what a short answer picks: an offer by its place, or things by their names or places."""
        said = self.request.said
        if len(self.offers) > 1 and said.positions:
            return self.granted(self._chosen()) or [Grant()]  # a harmless offer may be picked too
        names = [
            name for at, name in enumerate(self.names) if said.has_position(at, len(self.names)) or said.has_name(name)
        ]
        return [Grant(names=tuple(names))] if names else []

    def granted(self, offers: list[Candidate]) -> list[Grant]:
        return [grant for offer in offers for grant in offered(offer.offer, self.request, self.reply)]

    def warning(self) -> str:
        """Returns "This will delete a.csv", if "Are you sure?" follows it."""
        *_, warning, question = "", "", *self.reply.sentences
        return warning if not CONFIRMING_WORDS.isdisjoint(tagged(question).words) and names_in(warning) else ""

    def _is_plain_refusal(self, said: list[str]) -> bool:
        """Tells whether a no is only a no. In "no, b.csv" the name may be the one to go."""
        if self._asks_what_to_keep():
            return said in (["no"], ["nope"])
        return not any(map(self.request.said.has_name, self.names))

    def _asks_what_to_keep(self) -> bool:
        """Tells whether it is like "Do you still need it?", to which a yes keeps the thing."""
        question = self.last_sentence
        return question.endswith("?") and standing_of(question) == "needed" and not _orders_destruction(question)

    def _asks_which(self) -> bool:
        return self.last_sentence.lower().startswith("which") or (" or " in self.last_sentence and len(self.names) > 1)

    def _asks_for_a_choice(self) -> bool:
        """Tells "Which one?" and "Which do you mean?" from "Which is the original?"."""
        text = tagged(self.last_sentence)
        verbs = {text.base(at) for at, tag in enumerate(text.tags) if tag in ("verb", "auxiliary")} - {"do"}
        is_bare = not verbs or text.words[-2:] == ["it", "?"] or "it ," in " ".join(text.words)
        return is_bare or not _CHOOSING.isdisjoint(verbs) or _orders_destruction(self.last_sentence)

    def _asks_for_a_fact(self) -> bool:
        """Tells "Is it important?", to which a yes confirms nothing, from "Are you sure?"."""
        text = tagged(self.last_sentence)
        is_confirming = text.at(0) in MODALS or not CONFIRMING_WORDS.isdisjoint(text.words)
        return bool(self.offers) or not is_confirming


def answered(request: Request, earlier: list[Turn], previous: Callable[[], Wishes]) -> Wishes:
    """Returns what the prompt grants as an answer. `previous` reads the request that led to the question."""
    if not earlier or earlier[-1].role != "assistant":
        return Wishes()
    question = Question(request, earlier, reply_in(earlier))
    kind = question.kind()
    if kind is None:
        return Wishes(is_vague=question.follows_a_request and question.reply.is_question and previous().is_vague)
    answer = question.answer()
    row = next((row for row in exchanges.EXCHANGES if (row.question, row.answer) == (kind, answer)), None)
    is_vague = question.may_cost_work(kind) or (question.follows_a_request and previous().is_vague)
    if row is None:
        return Wishes(tuple(question.passed_over()), is_vague=is_vague and request.length <= _LONGEST_SHORT_ANSWER)
    words = question.words
    going = [grant._replace(rule=row.id, words=words) for grant in _subject(row.goes, question, previous)]
    staying = [
        grant._replace(rule=row.id, words=words, is_keep=True) for grant in _subject(row.stays, question, previous)
    ]
    return Wishes(
        (*going, *staying, *question.passed_over()),
        is_destructive=bool(going),
        is_vague=is_vague,
        may_overwrite=any(grant.verb in OVERWRITING_VERBS for grant in going),
    )


def _subject(subject: Subject, question: Question, previous: Callable[[], Wishes]) -> Iterator[Grant]:
    if subject == "offered":
        yield from question.granted(question.offers)
    elif subject == "picked":
        yield from question.picked()
    elif subject == "all":
        yield Grant(names=tuple(question.names))
    elif subject == "the-other" and len(question.names) == 2:
        picked = [name for grant in question.picked() for name in grant.names]
        yield Grant(names=tuple(name for name in question.names if name not in picked))
    elif subject == "requested" and (warning := question.warning()):
        yield from offered(warning)
    elif subject == "requested":
        yield from previous().grants
        yield Grant(names=tuple(names if len(names := names_in(question.last_sentence)) == 1 else ()))


def _wants_the_things(said: list[str]) -> bool:
    return any(verb in _WANTING and thing in _THE_THINGS for verb, thing in zip(said, said[1:]))


def _says_all(said: list[str]) -> bool:
    return not {"both", "all"}.isdisjoint(said) and _SAYING_ALL.issuperset(said)


def _destroys_work(text: str) -> bool:
    """Tells whether words that destroy something reach beyond the code. A command may reach anything."""
    orders = [order for order in find_orders(tagged(text)) if order.is_destructive]
    return any(map(may_destroy_work, orders)) if orders else "`" in text or "git " in text


def _orders_destruction(text: str) -> bool:
    return any(order.is_destructive for order in find_orders(tagged(text)))
