"""What a reply offers to do, and the alternatives within one offer."""

from __future__ import annotations

from ..patterns.reply_words import (
    DECLINING,
    DELAYING,
    EMPTY_VERBS,
    NOT_AN_OFFER,
    OFFERS,
    OFFERS_IN_QUESTIONS,
    OPEN_ENDED,
    PLANS,
)
from ..patterns.verbs import VERBS
from ..text.labels import first_clause
from ..text.phrases import find_phrases, text_after
from ..text.prose import Prose

_FILLERS = (
    "that we ",
    "we ",
    "go ahead and ",
    "also ",
    "just ",
    "now ",
    "first ",
    "then ",
    "either ",
    "simply ",
    "instead ",
)


class Offer:
    """One thing that the assistant would do, in its own words."""

    __slots__ = ("action", "verb")

    def __init__(self, action: str) -> None:
        action = action.strip(" ,:").rstrip("?.!")
        while filler := next((filler for filler in _FILLERS if action.lower().startswith(filler)), ""):
            action = action[len(filler) :]
        verb, _, rest = action.partition(" ")
        self.verb = verb.lower().rstrip(":,")
        self.action = f"{verb.rstrip(':,')} {rest}".strip()

    @property
    def is_empty(self) -> bool:
        """Whether it names no action of its own, as in "Shall I?" or "Want me to go ahead?"."""
        words = self.action.lower().split()
        return not words or (self.verb in EMPTY_VERBS and all(word in EMPTY_VERBS for word in words[1:]))

    @property
    def puts_off(self) -> bool:
        """Whether, after another offer, it only says "not yet": "or review the diff first"."""
        words = self.action.lower().split()
        return words[-1:] == ["first"] or self.verb in DELAYING or self.is_open_ended

    @property
    def is_open_ended(self) -> bool:
        """Whether it only leaves room for the person's own wish, as "change anything" does."""
        return bool(find_phrases(Prose(first_clause(self.action)), OPEN_ENDED))


def offers_in(sentence: str, *, with_plans: bool = False) -> list[Offer]:
    """The alternatives that one sentence offers. "I'll ..." is an offer only `with_plans`, when a question follows."""
    is_question = sentence.endswith("?")
    cues = (*OFFERS, *(OFFERS_IN_QUESTIONS if is_question else ()), *(PLANS if with_plans else ()))
    action = text_after(sentence, cues)
    if action is None or action.lower().startswith(NOT_AN_OFFER):
        return []
    first, *others = _alternatives(action)
    offers = [Offer(first)]
    for other in others:
        offer = Offer(text_after(other, cues) or other)
        if offer.verb in VERBS and offer.verb not in DECLINING:
            offers += _also_joined(offers, offer)
        elif is_question and _is_another_object(offer.action):
            offers.append(Offer(f"{offers[0].verb} {offer.action}"))
    return offers


def _also_joined(offers: list[Offer], last: Offer) -> list[Offer]:
    """Returns the last alternative, and any before it that a comma parts: "drop it, clear them, or branch"."""
    head, comma, tail = offers[-1].action.rpartition(", ")
    if comma and Offer(tail).verb in VERBS:
        offers[-1] = Offer(head)
        return [Offer(tail), last]
    return [last]


def _alternatives(action: str) -> list[str]:
    """Split at each "or" outside code and brackets."""
    parts: list[str] = []
    for piece in action.split(" or "):
        is_open = bool(parts) and (parts[-1].count("`") % 2 or parts[-1].count("(") > parts[-1].count(")"))
        parts[-1:] = [f"{parts[-1]} or {piece}"] if is_open else [*parts[-1:], piece]
    return parts


def _is_another_object(words: str) -> bool:
    """Tells "production" in "delete staging or production?" from "is that intended" and "not"."""
    first = words.partition(" ")[0].lower()
    return first.startswith("`") or first in ("the", "only") or (" " not in words and first not in DECLINING)
