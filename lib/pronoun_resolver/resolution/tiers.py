"""The suggested tier: how sure the conversation lets the model be."""

from __future__ import annotations

from .cutoffs import cutoffs, tier_for
from .ranking import fit, rank_candidates

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..conversation.turn import Turn
    from ..detection.request import Request
    from .candidate import Candidate

_TERSE_REQUEST = 4
_SHORT_REQUEST = 8
_RIVAL_SHARE = 0.85


class Suggestion:
    """`confidence` is in hundredths. It and `tier` are None when the context is unknown."""

    __slots__ = ("candidates", "confidence", "destructive", "reason", "tier")

    def __init__(
        self, request: Request, turns: list[Turn] | None, threshold: int, reliability: Mapping[str, float]
    ) -> None:
        self.candidates = rank_candidates(turns or [], request, reliability)
        self.destructive = request.destructive
        self.tier: str | None = None
        self.confidence: int | None = None
        self.reason = "conversation not available"
        if turns == []:
            self.tier, self.confidence = ("black", 10) if request.has_bare_verb else ("red", 30)
            self.reason = "no earlier turns found"
        elif turns:
            self.confidence, self.reason = _judge(request, self.candidates, turns[-1])
            if _accepts_offer(request, self.candidates):
                self.confidence = max(self.confidence, cutoffs(threshold)[1])
            self.tier = tier_for(self.confidence, threshold)


def _judge(request: Request, candidates: list[Candidate], last: Turn) -> tuple[int, str]:
    if request.destructive:
        return _judge_destructive(request, candidates)
    if not candidates:
        return (60 if request.length <= _TERSE_REQUEST else 72), "no clear referent in the last turns"
    best = candidates[0]
    if best.is_one_of_several:
        return (60 if request.length <= _SHORT_REQUEST and not request.agrees else 76), "several referents fit"
    # Without a reply, the person may be reacting to something that the transcript doesn't show.
    if request.is_involved or last.role == "user" or not (last.text or last.acted):
        return 78, "likely referent"
    is_fitting = fit(best, request) > 0
    if is_fitting and request.length <= _SHORT_REQUEST:
        return 96, "one referent fits"
    # An offer that the prompt doesn't take up, or a list that it doesn't pick from, leaves room for doubt.
    is_unanswered = best.kind == "proposal" and not is_fitting
    # There is always a topic, so it says little about a plural or a request too terse to tie to it.
    is_fallback = best.kind == "topic" and (request.plural or request.length <= _TERSE_REQUEST)
    is_unnamed_fault = best.kind == "problem" and best.signal == "conversation_topic"
    if is_unanswered or is_fallback or is_unnamed_fault or any(other.kind == "list_item" for other in candidates[1:]):
        return 82, "likely referent"
    return 92, "one referent fits"


def _judge_destructive(request: Request, candidates: list[Candidate]) -> tuple[int, str]:
    """Never green."""
    if _accepts_offer(request, candidates):
        return 88, "accepts the offer just made"
    if not candidates or candidates[0].kind == "topic":
        return 50, "no clear target in the last turns"
    best = candidates[0]
    # A file and the edit to it are one target, and so are a listed thing and its name.
    same_target = ("change", "file") if best.signal == "last_edited_file" else ("list_item", "file")
    rivals = [
        other
        for other in candidates[1:]
        if other.score >= best.score * _RIVAL_SHARE and not (other.kind in same_target and best.kind in same_target)
    ]
    return (50, "several targets fit") if best.is_one_of_several or rivals else (84, "one target fits")


def _accepts_offer(request: Request, candidates: list[Candidate]) -> bool:
    offers = [candidate for candidate in candidates if candidate.label.startswith("offer to ")]
    if request.destructive:
        return any(request.verb in offer.label.split() for offer in offers) and (request.agrees or len(offers) == 1)
    return bool(offers) and request.agrees
