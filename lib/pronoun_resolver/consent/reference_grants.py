"""What a destructive order is about: its own object, something earlier in the prompt, or the conversation's."""

from __future__ import annotations

from collections.abc import Iterator

from ..conversation.turn import Turn
from ..detection.find_orders import Order
from ..detection.request import Request
from ..patterns.things import FILE_NOUNS, JUNK_WORDS, OVERWRITING_VERBS
from ..resolution.candidate import Candidate
from ..resolution.candidate_search import find_candidates, reply_in
from ..resolution.offer_candidates import all_offers
from .grant import Grant, Wishes
from .noun_phrase import Phrase
from .order_grants import antecedents, granted, objects_of, quoted


def ordered(order: Order, request: Request, earlier: list[Turn], candidates: list[Candidate]) -> Wishes:
    """Returns what a destructive order grants. `candidates` belong to the one order that the prompt hook reads."""
    phrases = objects_of(order)
    may_overwrite = order.action == "revert" or order.verb in OVERWRITING_VERBS
    said = Wishes(tuple(granted(order, phrases)), is_destructive=True, may_overwrite=may_overwrite)
    first = phrases[0] if phrases else None
    if order.action == "remove" and order.text.at(order.object.start) in ("what", "whatever"):
        return said._replace(is_vague=True)
    if first and not first.points:
        return said._replace(is_vague=order is request.order)
    if (named := _named_earlier(order, first, request, said)) is not None:
        return said.followed_by(Wishes(tuple(granted(order, named))))
    if first and first.is_junk and not _reply_points_out(first, earlier):
        return said._replace(is_vague=True)
    about_it = request.about(order)
    if first and first.is_junk:  # it stands for all that the reply pointed out, of whatever kind
        about_it.noun, about_it.is_plural = "", True
    if order is not request.order:
        candidates = find_candidates(about_it, earlier, {})
    return _left_open(said, order, first, about_it, earlier, candidates)


def _reply_points_out(junk: Phrase, earlier: list[Turn]) -> bool:
    """Tells whether the last exchange says what the junk is. A reply that merely names some files doesn't."""
    if not earlier or earlier[-1].role != "assistant":
        return False
    reply = reply_in(earlier)
    topic = " ".join((reply.question, *(listing.heading for listing in reply.lists))).lower()
    is_the_topic = any(word in topic for word in JUNK_WORDS.intersection(junk.words))
    names_the_unwanted = any(thing.standing == "unwanted" for group in reply.groups() for thing in group)
    return is_the_topic or names_the_unwanted or any(offer.is_destructive for offer in all_offers(reply))


def _named_earlier(order: Order, phrase: Phrase | None, request: Request, said: Wishes) -> list[Phrase] | None:
    """Returns what the prompt itself has given the object to mean, or None if it leaves that to the conversation."""
    if phrase is None:
        is_an_operation = any(grant.scope != "assistant" for grant in said.grants)  # "roll back" leaves the rest open
        return _subject_of_a_bare_verb(order, is_complete=is_an_operation or order is not request.order)
    if order is request.order and request.mention:  # the prompt hook has flagged it
        return None
    is_repeated = bool(phrase.head) and phrase.head in order.text.words[: order.index]
    if is_repeated and not phrase.is_junk:  # "I have 3 mockups. Delete the other mockups."
        return []
    if not phrase.is_pronoun and " ".join(phrase.words[1:]) not in FILE_NOUNS:  # "the file" may look back too
        return None
    spared = {at for other in request.orders if not other.is_destructive for at in other.object}
    return [one for one in antecedents(order, phrase) if one.span[-1] not in spared] or None


def _subject_of_a_bare_verb(order: Order, *, is_complete: bool) -> list[Phrase] | None:
    """Returns the name in "notes.md: delete", [] if the verb needs no object, or else None."""
    named = antecedents(order, None) if order.text.at(order.index - 1) in (":", "-") else []
    return named if named or is_complete else None


def _left_open(
    said: Wishes,
    order: Order,
    phrase: Phrase | None,
    request: Request,
    earlier: list[Turn],
    candidates: list[Candidate],
) -> Wishes:
    """Adds the one thing that the conversation gives the order to mean. Where several fit, it grants none."""
    is_vague = phrase is None or phrase.is_general or bool(candidates)
    if len(candidates) > 1:
        return said._replace(grants=said.grants if phrase and phrase.is_plural else (), is_vague=is_vague)
    meant = _one_reading(order, phrase, request, earlier, candidates[0] if candidates else None)
    grants = (grant._replace(rule="one-reading", words=quoted(order)) for grant in meant)
    return said._replace(grants=(*said.grants, *grants), is_vague=is_vague)


def _one_reading(
    order: Order, phrase: Phrase | None, request: Request, earlier: list[Turn], candidate: Candidate | None
) -> Iterator[Grant]:
    """Yields grants for the one candidate. The assistant's own change never stands for its whole file."""
    if not earlier or earlier[-1].role != "assistant":
        return

    from .offer_grants import offered, spoken_of

    if candidate and candidate.offer:
        yield from offered(candidate.offer, request, reply_in(earlier))
    elif candidate and candidate.signal != "last_edited_file":
        yield Grant(names=tuple(candidate.targets))
    elif phrase and not candidate and not earlier[-1].files:
        yield from spoken_of(phrase, reply_in(earlier), asks_to_remove=order.action == "remove")
