"""Chooses the candidates: what the last reply offered, listed, changed or left failing, where it fits the request."""

from __future__ import annotations

from ..detection.picks import Pick
from ..patterns.references import ABOUT_A_CHANGE, ABOUT_A_FAULT, ABOUT_A_FILE, ABOUT_AN_OFFER
from .work_candidates import change, changed_files, failing_tests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..conversation.reply import Reply
    from ..conversation.turn import Turn
    from ..detection.request import Request
    from .candidate import Candidate

_PRIOR_RELIABILITY = 0.8
_TERSE_REQUEST = 5
_DELETES_FILES = ("delete", "rm", "trash", "unlink", "erase")
_LONGEST_QUESTION = 300


def find_candidates(request: Request, turns: list[Turn], reliability: Mapping[str, float]) -> list[Candidate]:
    """Returns what the request may mean. Several candidates are rivals: each fits as well as the others."""
    if not turns or turns[-1].role != "assistant":
        return []
    if request.order:
        return _targets(request, turns[-1], reply_in(turns))
    fitting = [found for found in _by_source(request, turns) if found]
    # Reliability only chooses between sources that fit; a signal that was never offered again could never recover.
    return max(fitting, key=lambda found: round(reliability.get(found[0].signal, _PRIOR_RELIABILITY), 1), default=[])


def reply_in(turns: list[Turn]) -> Reply:
    from ..conversation.reply import Reply

    question = turns[-2].own_words[:_LONGEST_QUESTION] if len(turns) > 1 else ""
    return Reply(turns[-1].closing, question)


def _by_source(request: Request, turns: list[Turn]) -> list[list[Candidate]]:
    last = turns[-1]
    offers = _offers(request, turns)
    if offers and (request.agrees or request.pick.positions or any(offer.is_destructive for offer in offers)):
        return [offers]
    if request.mention is None:
        return []
    if request.pick.positions or request.wants_the_other or (request.verb in ABOUT_A_FILE and not last.files):
        from .named_candidates import things_meant

        return [things_meant(request, reply_in(turns))]
    tests = failing_tests(last, as_one=request.is_plural) if request.verb in ABOUT_A_FAULT else []
    sources = [tests, offers, change(last.files) if request.verb in ABOUT_A_CHANGE else []]
    if any(sources) or not request.acts_on_one_thing or "\n" not in last.closing:
        return sources

    from .named_candidates import listed_rivals

    return [listed_rivals(request, reply_in(turns), has_edited=bool(last.files))]


def _offers(request: Request, turns: list[Turn]) -> list[Candidate]:
    closing = turns[-1].closing
    may_accept = (
        request.agrees or request.pick.positions or request.verb in ABOUT_AN_OFFER or request.verb in closing.lower()
    )
    if not may_accept or not closing:
        return []

    from .offer_candidates import offers_taken_up

    reply = reply_in(turns)
    return _with_targets(offers_taken_up(request, reply), request, reply)


def _targets(request: Request, last: Turn, reply: Reply) -> list[Candidate]:
    """Returns what a destructive request may hit. An accepted offer outranks a list."""
    from .named_candidates import things_meant
    from .offer_candidates import offers_taken_up

    offers = [] if request.kept.names or request.kept.positions else offers_taken_up(request, reply)
    if offers and (len(offers) > 1 or offers[0].label or not last.files):
        return _with_targets(offers, request, reply)
    is_reversal = request.order is not None and request.order.action == "revert"
    if is_reversal and last.files and not request.pick.positions and not request.noun:
        return change(_not_kept(last.files, request, reply))
    things = things_meant(request, reply)
    is_about_the_work = bool(last.files) and not any(
        thing.standing == "unwanted" for group in reply.groups() for thing in group
    )
    if offers:
        return _with_targets(offers, request, reply)
    if is_about_the_work and not request.pick.positions:
        deletes_files = request.verb in _DELETES_FILES and request.length <= _TERSE_REQUEST
        files = (change if request.is_plural else changed_files)(_not_kept(last.files, request, reply))
        return files if deletes_files and request.noun in ("", "file", "files") else []
    return things


def _not_kept(files: list[str], request: Request, reply: Reply) -> list[str]:
    """Returns the files that the person doesn't except and the reply doesn't say to keep."""
    needed = Pick()
    needed.names = reply.needed_names()
    return [path for path in files if not request.kept.has_name(path) and not needed.has_name(path)]


def _with_targets(offers: list[Candidate], request: Request, reply: Reply) -> list[Candidate]:
    """Returns the offers, with the reply's things filled in for "Shall I delete them?" and for one partly kept."""
    for offer in offers:
        if offer.is_destructive and any(map(request.kept.has_name, offer.targets)):
            offer.label = ""
    if len(offers) == 1 and offers[0].is_destructive and not offers[0].label:
        from .named_candidates import things_meant

        for things in things_meant(request, reply, as_one=True):
            offers[0].label, offers[0].targets = things.label, things.targets
    return offers
