"""Candidates from what the assistant offered."""

from __future__ import annotations

from ..conversation.named_things import named_things, tagged
from ..detection.find_orders import find_orders
from ..patterns.references import ABOUT_AN_OFFER
from ..patterns.verbs import REMOVING
from ..text.labels import first_clause, joined_label, phrase_label
from ..text.prose import NAME
from .candidate import Candidate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.offers import Offer
    from ..conversation.reply import Reply
    from ..detection.request import Request
    from ..text.tagging import Tagged

_LONGEST_OFFER = 600
_EXCEPTING = frozenset(("not", "never", "no", "but", "without", "except", "skip", "than", "?"))
_ANY_ANSWER = frozenset(("go", "do", "let", "proceed", "continue", "sound", "good", "first"))


def offers_taken_up(request: Request, reply: Reply) -> list[Candidate]:
    """The offers that the request may accept: those that it picks, that share its verb, or all after a yes."""
    asks_why = request.text.at(0) == "why" and "not" not in request.text.words[:3]
    if request.declines or asks_why:
        return []
    if picked := _picked(request, reply):
        return [] if request.order and not reply.offers() else _as_one(list(map(_candidate, picked)))
    offered = list(map(_candidate, reply.offers()))
    if any(order.is_destructive for order in request.orders):
        return _fitting_an_order(request, offered)
    return _singled_out(request, offered) or _accepted(request, reply, offered)


def _picked(request: Request, reply: Reply) -> list[Offer]:
    options = (reply.options() or reply.offers()) if request.pick.positions else []
    return [option for at, option in enumerate(options) if request.pick.has_position(at, len(options))]


def _fitting_an_order(request: Request, offered: list[Candidate]) -> list[Candidate]:
    if not request.order:  # the order names its own target
        return offered if request.agrees and len(offered) == 1 else []
    fitting = [offer for offer in offered if offer.is_destructive]
    return [offer for offer in fitting if request.verb in offer.verbs] or fitting


def _singled_out(request: Request, offered: list[Candidate]) -> list[Candidate]:
    """Returns the offers whose verb the request repeats, or the one whose name it does."""
    if request.verb in request.text.words and (same_verb := [one for one in offered if request.verb in one.verbs]):
        return same_verb
    named = [offer for offer in offered if any(map(request.said.has_name, offer.offer.replace("`", "").split()[1:]))]
    return named if len(named) == 1 and (len(offered) > 1 or request.agrees) else []


def _accepted(request: Request, reply: Reply, offered: list[Candidate]) -> list[Candidate]:
    """Returns what "both", "yes" or "do it" takes up."""
    if request.word in ("both", "all") and request.verb in ("", *ABOUT_AN_OFFER):
        return _as_one(offered)
    if not request.agrees and not (request.verb in ABOUT_AN_OFFER and request.is_command):
        return []
    if len(offered) > 1:
        return _chosen(request, reply.offers(), offered) or offered
    return offered or all_offers(reply)


def all_offers(reply: Reply) -> list[Candidate]:
    """Returns the alternatives that a reply offers, or as one the destructive steps of a plan that it asks about."""
    steps = [step for step in map(_candidate, reply.plan()) if step.is_destructive]
    return list(map(_candidate, reply.offers())) or _as_one(steps)


def _chosen(request: Request, offers: list[Offer], candidates: list[Candidate]) -> list[Candidate]:
    """Returns the offers that a yes singles out, by its words or theirs. It never chooses a destructive one."""
    echoed = _echoed(request, candidates)
    if len(echoed) == 1:
        return [] if echoed[0].is_destructive else echoed
    others_put_off = all(offer.puts_off for offer in offers[1:])
    is_harmless = not any(candidate.is_destructive for candidate in candidates)
    if echoed or not is_harmless:
        return []
    definite = [candidate for candidate, offer in zip(candidates, offers) if not offer.is_open_ended]
    return candidates[:1] if others_put_off else definite


def _echoed(request: Request, offers: list[Candidate]) -> list[Candidate]:
    """The offers whose own words, those that no rival shares, the answer repeats most."""
    said = _content_words(request.text)
    wordings = [_content_words(tagged(offer.offer[:_LONGEST_OFFER])) for offer in offers]
    shared = {word for word in said if sum(word in wording for wording in wordings) > 1}
    echoes = [len((said - shared) & wording) for wording in wordings]
    return [offer for offer, count in zip(offers, echoes) if count and count == max(echoes)]


def _content_words(text: Tagged) -> set[str]:
    """The nouns, verbs and adjectives that come before any word of exception."""
    end = next((at for at, word in enumerate(text.words) if word in _EXCEPTING), len(text.words))
    content = (at for at in range(end) if text.tags[at] in ("noun", "verb", "adjective"))
    words = {text.exact(at).lower() if text.words[at] == NAME else text.base(at).removesuffix("s") for at in content}
    return words - _ANY_ANSWER


def _candidate(offer: Offer) -> Candidate:
    text = tagged(offer.action[:_LONGEST_OFFER])
    orders = [order for order in find_orders(text) if order.is_destructive]
    names = [thing.names[0] for thing in named_things(text) if not thing.is_off_limits]
    opening = first_clause(offer.action)
    wording = opening if " " in opening else offer.action  # a verb alone says nothing
    label = phrase_label(wording) if "noun" in text.tags else ""
    candidate = Candidate(label, "proposal", "last_proposal", names)
    candidate.verbs = [text.base(at) for at, tag in enumerate(text.tags) if tag == "verb" or not at]
    candidate.offer = offer.action
    candidate.is_destructive = bool(orders) or _runs_a_destructive_command(offer.action)
    return candidate


def _runs_a_destructive_command(action: str) -> bool:
    """Whether the offer's code destroys something. The rules for orders can't see code, which is masked."""
    if "`" not in action and "git " not in action:
        return False

    from ..shell.recognition import names_destructive_command

    code = " ".join(action.split("`")[1::2]).lower().replace('"', " ").replace("'", " ")
    return not REMOVING.isdisjoint(code.split()) or names_destructive_command(action)


def _as_one(offers: list[Candidate]) -> list[Candidate]:
    if len(offers) < 2:
        return offers
    targets = [name for offer in offers for name in offer.targets]
    joined = Candidate(joined_label([offer.label for offer in offers]), "proposal", "last_proposal", targets)
    joined.offer = ". ".join(offer.offer for offer in offers)
    joined.is_destructive = any(offer.is_destructive for offer in offers)
    return [joined]
