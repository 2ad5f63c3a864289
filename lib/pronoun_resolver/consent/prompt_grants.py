"""Joins what a prompt orders, what it points at and what it answers into the person's wishes."""

from __future__ import annotations

from ..conversation.turn import Turn
from ..detection.mentions import find_mentions
from ..detection.orders import Order
from ..detection.request import Request
from ..patterns import things, words
from ..patterns.verbs import KEEPING
from ..resolution.candidate_search import find_candidates, reply_in
from ..text.matching import matches
from ..text.prose import BREAKS, Prose
from ..text.tagging import Tagged
from .command_grants import commands_said
from .grant import Grant, Wishes
from .order_grants import aborted, kept
from .reference_grants import ordered

_TIDYING = (
    ":edge|you|us|to now|then|just|also|please* [_] "
    "up|away|out|it|them|this|that|these|those|everything|things|after|yourself|now* (a) (bit|little) :edge|before",
)
_KEEPING_ALONE = KEEPING | words("need want use hang hold")
_WITHDRAWALS = {("never", "mind"), ("scratch", "that"), ("actually", "no"), ("no", "wait"), ("wait", "no")}
_WITHDRAWN_WITHIN = 4


def request_in(words: str) -> Request:
    prose = Prose(words)
    mentions = find_mentions(prose)
    return Request(
        mentions[0].text if mentions else Tagged(prose), [mention for mention in mentions if mention.flagged]
    )


def wishes_of(request: Request, earlier: list[Turn]) -> Wishes:
    """Takes the prompt's orders in turn, so that a later one overrules an earlier."""
    candidates = find_candidates(request, earlier, {})
    orders = [order for order in request.orders if not order.is_destructive or _stands(order)]
    gives_an_order = any(order.is_destructive for order in orders)
    wishes = Wishes() if gives_an_order else _answered(request, earlier)
    is_about_destroying = gives_an_order or wishes.is_vague
    wishes = wishes.followed_by(_operations(request))
    for order in orders:
        if order.is_destructive:
            wishes = wishes.followed_by(ordered(order, request, earlier, candidates))
        elif is_about_destroying or _keeps_by_itself(order):
            wishes = wishes.followed_by(Wishes(tuple(kept(order))))
    return Wishes(_listed_as_needed(earlier, wishes)).followed_by(wishes)


def _stands(order: Order) -> bool:
    """An order doesn't stand if it is only a question, or if the prompt goes on to take it back."""
    after = [
        word for word in order.text.words[order.index : order.object.stop + _WITHDRAWN_WITHIN] if word not in BREAKS
    ]
    return not order.is_question and _WITHDRAWALS.isdisjoint(zip(after, after[1:]))


def _operations(request: Request) -> Wishes:
    """Returns what is asked for with no thing named: a command, an abort, or a tidying up."""
    grants = (*commands_said(request.text.prose.source), *aborted(request.text))
    is_tidying = _asks_to_tidy(request.text)
    return Wishes(grants, is_destructive=is_tidying or any(not grant.is_keep for grant in grants), is_vague=is_tidying)


def _keeps_by_itself(order: Order) -> bool:
    """An exception, as in "a, not b", keeps b only where something is to go."""
    return order.rule in ("forbidden", "subject-to-stay") or order.verb in _KEEPING_ALONE


def _answered(request: Request, earlier: list[Turn]) -> Wishes:
    if not earlier or earlier[-1].role != "assistant":
        return Wishes()

    from .answer_grants import answered

    return answered(request, earlier, lambda: _of_the_last_prompt(earlier[:-1]))


def _of_the_last_prompt(turns: list[Turn]) -> Wishes:
    if not turns:
        return Wishes()
    return wishes_of(request_in(turns[-1].own_words), turns[:-1])


def _listed_as_needed(earlier: list[Turn], wishes: Wishes) -> tuple[Grant, ...]:
    """What the last reply calls needed is kept, where the talk is of what can go."""
    if not earlier or earlier[-1].role != "assistant":
        return ()
    reply = reply_in(earlier)
    names_the_unwanted = any(thing.standing == "unwanted" for group in reply.groups() for thing in group)
    was_only_asking = any(grant.rule.endswith(("-still-needed", "-to-keep")) for grant in wishes.grants)
    if was_only_asking or not (names_the_unwanted or wishes.is_vague):
        return ()
    return (Grant("listed-as-needed", is_keep=True, names=tuple(reply.needed_names())),)


def _asks_to_tidy(text: Tagged) -> bool:
    """Tells whether a clause is "clean up" or "tidy that away", with nothing named."""
    verbs = (at for at, word in enumerate(text.words) if word in things.TIDYING_VERBS)
    return any(matches(pattern, text, at) for at in verbs for pattern in _TIDYING)
