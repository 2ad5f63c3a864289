"""Joins what a prompt orders, what it points at and what it answers into the person's wishes."""

from __future__ import annotations

from collections.abc import Iterator

from ..conversation.turn import Turn
from ..detection.mentions import find_mentions
from ..detection.orders import Order
from ..detection.request import Request
from ..patterns import things
from ..patterns.verbs import KEEPING
from ..text.matching import matches
from ..text.prose import Prose
from ..text.tagging import Tagged
from .candidate import Candidate
from .commands import commands_said
from .grants import Grant, Wishes
from .orders import aborted, antecedents, granted, kept, objects_of, quoted
from .phrases import Phrase
from .ranking import find_candidates, reply_in

_TIDYING = (
    ":edge|you|us|to now|then|just|also|please* [_] "
    "up|away|out|it|them|this|that|these|those|everything|things|after|yourself|now* :edge",
)


def request_in(words: str) -> Request:
    prose = Prose(words)
    mentions = find_mentions(prose)
    return Request(
        mentions[0].text if mentions else Tagged(prose), [mention for mention in mentions if mention.flagged]
    )


def wishes_of(request: Request, candidates: list[Candidate], earlier: list[Turn]) -> Wishes:
    commands = tuple(commands_said(request.text.prose.source))
    orders = [order for order in request.orders if not (order.is_destructive and order.is_question)]
    wishes = Wishes((*commands, *aborted(request.text)), any(not grant.is_keep for grant in commands))
    if not any(order.is_destructive for order in orders):
        wishes = _answered(request, earlier).followed_by(wishes)
    is_about_destroying = wishes.is_vague or any(order.is_destructive for order in orders)
    for order in orders:
        if order.is_destructive:
            wishes = wishes.followed_by(_ordered(order, request, earlier, candidates))
        elif is_about_destroying or order.rule == "forbidden" or order.verb in (*KEEPING, "need", "want", "use"):
            wishes = wishes.followed_by(Wishes(tuple(kept(order))))  # "a, not b" keeps b only where something is to go
    if _asks_to_tidy(request.text):
        wishes = wishes.followed_by(Wishes(is_destructive=True, is_vague=True))
    return Wishes(_listed_as_needed(earlier, wishes)).followed_by(wishes)


def _answered(request: Request, earlier: list[Turn]) -> Wishes:
    if not earlier or earlier[-1].role != "assistant":
        return Wishes()

    from .answers import answered

    return answered(request, earlier, lambda: _of_the_last_prompt(earlier[:-1]))


def _of_the_last_prompt(turns: list[Turn]) -> Wishes:
    if not turns:
        return Wishes()
    request, earlier = request_in(turns[-1].own_words), turns[:-1]
    return wishes_of(request, find_candidates(request, earlier, {}), earlier)


def _ordered(order: Order, request: Request, earlier: list[Turn], candidates: list[Candidate]) -> Wishes:
    """`candidates` are the prompt hook's, for the one order that it reads."""
    phrases = objects_of(order)
    may_overwrite = order.action == "revert" or order.verb in things.OVERWRITING_VERBS
    said = Wishes(tuple(granted(order, phrases)), is_destructive=True, may_overwrite=may_overwrite)
    is_the_hooks = order is request.order
    if not phrases:
        named = antecedents(order, None) if order.text.at(order.index - 1) in (":", "-") else []  # "notes.md: delete"
        if named or said.grants or not is_the_hooks:
            return said.followed_by(Wishes(tuple(granted(order, named))))
    elif not phrases[0].points:
        return said._replace(is_vague=is_the_hooks)
    elif (
        not (is_the_hooks and request.mention)
        and (earlier_words := _named_earlier(order, phrases[0], request)) is not None
    ):
        return said.followed_by(Wishes(tuple(granted(order, earlier_words))))
    candidates = candidates if is_the_hooks else find_candidates(request.about(order), earlier, {})
    return _left_to_the_conversation(said, order, request, earlier, candidates)


def _left_to_the_conversation(
    said: Wishes, order: Order, request: Request, earlier: list[Turn], candidates: list[Candidate]
) -> Wishes:
    """Where several things fit "that csv", its own words grant nothing either."""
    phrases = objects_of(order)
    meant = _meant(order, phrases, request, candidates, earlier)
    has_rivals = len(candidates) > 1 and not (phrases and phrases[0].is_plural)
    grants = (
        *(() if has_rivals else said.grants),
        *(grant._replace(rule="one-reading", words=quoted(order)) for grant in meant),
    )
    return said._replace(grants=grants, is_vague=not phrases or phrases[0].is_general or bool(candidates))


def _named_earlier(order: Order, phrase: Phrase, request: Request) -> list[Phrase] | None:
    """Returns what the prompt itself has given the phrase to mean, or None if it leaves that to the conversation."""
    if (
        phrase.head and phrase.head in order.text.words[: order.index]
    ):  # "We have three mockups. Delete the other mockups."
        return []
    spared = [other.object for other in request.orders if not other.is_destructive]
    is_plain = phrase.is_pronoun or (phrase.is_general and phrase.head in things.FILE_NOUNS and len(phrase.words) == 2)
    named = (
        [one for one in antecedents(order, phrase) if not any(one.span[-1] in span for span in spared)]
        if is_plain
        else []
    )
    return named or None


def _meant(
    order: Order, phrases: list[Phrase], request: Request, candidates: list[Candidate], earlier: list[Turn]
) -> Iterator[Grant]:
    """Yields the request's one reading. The assistant's own change never stands for the whole of its file."""
    if not earlier or earlier[-1].role != "assistant" or len(candidates) > 1:
        return

    from .offered import offered, spoken_of

    if candidates and candidates[0].offer:
        yield from offered(candidates[0].offer, request.about(order), reply_in(earlier))
    elif candidates and candidates[0].signal != "last_edited_file":
        yield Grant("", "", names=tuple(candidates[0].targets))
    elif not candidates and phrases and not earlier[-1].files:
        yield from spoken_of(phrases[0], reply_in(earlier), asks_to_remove=order.action == "remove")


def _listed_as_needed(earlier: list[Turn], wishes: Wishes) -> tuple[Grant, ...]:
    """What the last reply calls needed is kept, where the talk is of what can go."""
    if not earlier or earlier[-1].role != "assistant":
        return ()
    reply = reply_in(earlier)
    is_sorting = any(thing.standing == "unwanted" for group in reply.groups() for thing in group)
    asked = {
        name for grant in wishes.grants if grant.rule.endswith(("-still-needed", "-to-keep")) for name in grant.names
    }
    names = tuple(name for name in reply.needed_names() if name not in asked)
    return (
        (Grant("listed-as-needed", "", is_keep=True, names=names),) if names and (is_sorting or wishes.is_vague) else ()
    )


def _asks_to_tidy(text: Tagged) -> bool:
    """Tells whether a clause is "clean up" or "tidy that away", with nothing named."""
    verbs = (at for at, word in enumerate(text.words) if word in things.TIDYING_VERBS)
    return any(matches(pattern, text, at) for at in verbs for pattern in _TIDYING)
