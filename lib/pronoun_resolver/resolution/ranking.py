"""Orders candidates by recency, fit with the request, and their signal's record."""

from __future__ import annotations

from ..patterns.requests import VERBS_BY_KIND
from ..patterns.verbs import REVERSING
from .offers import list_items, proposals
from .problems import problems
from .topics import topics
from .work import changes, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from ..conversation.turn import Turn
    from ..detection.request import Request
    from .candidate import Candidate

_SOURCES = (changes, proposals, problems, list_items, files)
_RECENT_TURNS = 4
_OLDER_REPLY_WEIGHT = 0.55
_GOOD_FIT = 0.45
PRIOR_RELIABILITY = 0.8
_WEAKEST = 0.33  # better no candidate than a bad one
_SHARE_OF_BEST = 0.6


def rank_candidates(turns: list[Turn], request: Request, reliability: Mapping[str, float]) -> list[Candidate]:
    """Up to three, best first."""
    scored = sorted(_scored(turns[-_RECENT_TURNS:], request), key=lambda candidate: -candidate.score)
    floor = max(_WEAKEST, scored[0].score * _SHARE_OF_BEST) if scored else 0
    by_label: dict[str, Candidate] = {}
    for candidate in scored:
        if candidate.label and candidate.score >= floor:
            by_label.setdefault(candidate.label, candidate)
    # Reliability only reorders: a signal that was never offered again could never recover.
    return sorted(by_label.values(), key=lambda one: -one.score * reliability.get(one.signal, PRIOR_RELIABILITY))[:3]


def _scored(turns: list[Turn], request: Request) -> Iterator[Candidate]:
    found = [(candidate, 1.0) for candidate in topics(turns, request)]
    for age, reply in enumerate(turn for turn in reversed(turns) if turn.role == "assistant"):
        # An older reply's offers and faults have been answered; its work is still there.
        for source in (changes,) if age and found else _SOURCES:
            found += [(candidate, _OLDER_REPLY_WEIGHT**age) for candidate in source(reply, request)]
    for candidate, recency in found:
        candidate.score = (candidate.salience + fit(candidate, request)) * recency
        yield candidate


def fit(candidate: Candidate, request: Request) -> float:
    """How well the request's verb and wording suit that kind of thing."""
    kind = candidate.kind
    if kind == "list_item":
        return _GOOD_FIT + 0.2 if request.picks else _GOOD_FIT if _deletes(request) else 0.0
    if kind == "file" and _deletes(request):
        return _GOOD_FIT
    if request.verb in VERBS_BY_KIND.get(kind, ()):
        return _GOOD_FIT
    if kind == "proposal":
        return 0.2 if request.agrees else -0.1
    return -0.2 if kind == "topic" and request.destructive else 0.0


def _deletes(request: Request) -> bool:
    return request.destructive and request.verb not in REVERSING and request.verb != "roll"
