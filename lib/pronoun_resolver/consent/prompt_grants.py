"""Joins what a prompt orders, what it points at and what it answers into the person's wishes."""

from __future__ import annotations

from collections.abc import Iterator

from ..conversation.turn import Turn
from ..detection.find_orders import Order
from ..detection.mentions import find_mentions
from ..detection.request import Request
from ..patterns import words
from ..patterns.grammar import BE
from ..patterns.rules.orders import SHOWING_FIRST
from ..patterns.verbs import KEEPING
from ..resolution.candidate_search import find_candidates, reply_in
from ..text.matching import matches
from ..text.prose import BREAKS, NAME, SENTENCE_ENDS, Prose
from ..text.tagging import Tagged
from .command_grants import commands_said
from .grant import Grant, Scope, Wishes
from .order_grants import aborted, kept, objects_of
from .reference_grants import ordered
from .tidy_orders import tidy_orders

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
    """Returns what a prompt keeps and lets go. A later order overrules an earlier one."""
    candidates = find_candidates(request, earlier, {})
    orders = [order for order in request.orders if not order.is_destructive or _stands(order)]
    tidying = list(filter(_stands, tidy_orders(request.text)))
    destroying = [order for order in (*orders, *tidying) if order.is_destructive]
    wishes = Wishes() if any(order.is_destructive for order in orders) else _answered(request, earlier)
    is_an_answer = wishes.is_vague or wishes.is_destructive
    wishes = wishes.followed_by(_operations(request))
    for order in tidying:
        wishes = wishes.followed_by(_tidied(order, request, earlier))
    for order in orders:
        if order.is_destructive:
            wishes = wishes.followed_by(ordered(order, request, earlier, candidates))
        elif _keeps_by_itself(order) or ((destroying or is_an_answer) and not _is_an_aside(order, destroying)):
            wishes = wishes.followed_by(Wishes(tuple(kept(order))))
    if is_an_answer or tidying or any(order.is_destructive for order in request.orders):
        wishes = wishes.followed_by(Wishes(tuple(_shown_first(request))))
    # A wish to be asked first outweighs the orders beside it, wherever it stands.
    grants = sorted(wishes.grants, key=lambda grant: grant.is_until_asked)
    return wishes._replace(grants=(*_listed_as_needed(earlier, wishes), *grants))


def last_message_wishes(turns: list[Turn]) -> Wishes:
    """Reads the last turn, which is the person's. Words typed before the reply appeared take up nothing in it."""
    request = request_in(turns[-1].own_words)
    wishes = wishes_of(request, turns[:-1])
    if not turns[-1].is_queued:
        return wishes
    keeps = tuple(grant for grant in wishes.grants if grant.is_keep)
    own = wishes_of(request, [])
    return wishes._replace(grants=(*own.grants, *keeps), is_destructive=own.is_destructive)


def _stands(order: Order) -> bool:
    """Tells whether an order is meant: it is no question, and the prompt doesn't take it back."""
    after = [
        word for word in order.text.words[order.index : order.object.stop + _WITHDRAWN_WITHIN] if word not in BREAKS
    ]
    return not order.is_question and _WITHDRAWALS.isdisjoint(zip(after, after[1:]))


def _operations(request: Request) -> Wishes:
    """Returns what is asked for with no thing named: a command or an abort."""
    grants = (*commands_said(request.text.prose.source), *aborted(request.text))
    return Wishes(grants, is_destructive=any(not grant.is_keep for grant in grants))


def _tidied(order: Order, request: Request, earlier: list[Turn]) -> Wishes:
    """Returns what a request to tidy grants. Only "the junk" or the like can take up what the reply listed."""
    phrases = objects_of(order)
    is_described = bool(phrases) and (phrases[0].is_junk or (phrases[0].is_general and bool(phrases[0].modifiers)))
    said = ordered(order, request, earlier, []) if is_described else Wishes()
    return said._replace(is_destructive=True, is_vague=True)


def _shown_first(request: Request) -> Iterator[Grant]:
    """Yields a keep for "but show me the list first"."""
    text = request.text
    firsts = (at for at, word in enumerate(text.words) if word == "first")
    if any(matches(pattern, text, at) for at in firsts for pattern in SHOWING_FIRST):
        scope: Scope = "changes" if any(order.action == "revert" for order in request.orders) else "removals"
        yield Grant("said-to-keep", "show me first", is_keep=True, scope=scope, is_for_this_turn=True)


def _is_an_aside(exception: Order, destroying: list[Order]) -> bool:
    """Tells whether a contrast belongs to a remark of its own, as in "Drop a.csv. These are logs, not docs"."""
    text = exception.text
    ends = (at for at in range(exception.index - 1) if text.words[at] in (*SENTENCE_ENDS, "("))
    lead = range(max(ends, default=0), exception.index)
    is_named = NAME in text.words[exception.object.start : exception.object.stop]
    if is_named or any(order.index in lead for order in destroying):
        return False
    is_a_statement = any(text.words[at] in BE for at in lead)
    return is_a_statement or (bool(destroying) and any(text.tags[at] == "verb" for at in lead))


def _keeps_by_itself(order: Order) -> bool:
    """Tells "keep b" from "a, not b", which keeps b only where something is to go."""
    return order.rule in ("forbidden", "subject-to-stay") or order.verb in _KEEPING_ALONE


def _answered(request: Request, earlier: list[Turn]) -> Wishes:
    if not earlier or earlier[-1].role != "assistant":
        return Wishes()

    from .answer_grants import answered

    return answered(request, earlier, lambda: last_message_wishes(earlier[:-1]) if earlier[:-1] else Wishes())


def _listed_as_needed(earlier: list[Turn], wishes: Wishes) -> tuple[Grant, ...]:
    """Returns a keep for what the last reply calls needed, if the talk is of what can go."""
    if not earlier or earlier[-1].role != "assistant":
        return ()
    reply = reply_in(earlier)
    names_the_unwanted = any(thing.standing == "unwanted" for group in reply.groups() for thing in group)
    was_only_asking = any(grant.rule.endswith(("-still-needed", "-to-keep")) for grant in wishes.grants)
    if was_only_asking or not (names_the_unwanted or wishes.is_vague):
        return ()
    return (Grant("listed-as-needed", is_keep=True, names=tuple(reply.needed_names())),)
