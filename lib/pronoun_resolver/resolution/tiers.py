"""The suggested tier: the first row of an ordered table that describes the situation."""

from __future__ import annotations

from ..text.labels import phrase_label
from .candidate_search import find_candidates, reply_in
from .cutoffs import BASE_THRESHOLD, cutoffs, tier_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from ..conversation.turn import Turn
    from ..detection.request import Request

# Confidence is a rank in hundredths, not a measured probability.
PLAIN = 96
FITTING = 92
ACCEPTED = 88  # yellow at any threshold, since accepting the one offer is never red
SINGLE_RISK = 84
LIKELY = 78
DOUBTFUL = 72
SEVERAL = 50
NO_CONTEXT = 30
NOTHING = 10  # black

_BARE_WORDS = 4
_TERSE_WORDS = 6
_SHORT_WORDS = 12
_MOST_SHOWN = 3


class Situation:
    """What the table's rows ask about."""

    def __init__(self, request: Request, turns: list[Turn], reliability: Mapping[str, float]) -> None:
        self.request = request
        self.candidates = found = find_candidates(request, turns, reliability)
        self.is_first = not turns
        self.is_yes_to_which = request.is_bare_yes and _asks_which(turns)
        if self.is_yes_to_which and len(found) < 2 and not any(one.is_destructive for one in found):
            from .named_candidates import listed_choices

            self.candidates = found = listed_choices(reply_in(turns))
        self.is_bare = request.length <= _BARE_WORDS
        self.is_terse = request.length <= _TERSE_WORDS
        self.is_short = request.length <= _SHORT_WORDS
        self.is_several = len(found) > 1
        self.kind = found[0].kind if found else ""
        self.is_yes_to_a_choice = request.is_bare_yes and self.is_several and self.kind == "proposal"
        for offer in found if self.is_yes_to_a_choice else ():
            offer.label = offer.label or phrase_label(offer.offer)  # beside a rival, even "merge it" says something
        self.is_shown = any(candidate.label for candidate in found)
        self.is_risky = request.destructive or bool(request.order and found) or any(one.is_destructive for one in found)
        # A longer answer may well say which it means, in words that we can't match.
        self.is_unsettled = self.is_short if self.is_risky else self.is_bare
        self.is_open_yes = self.is_yes_to_which or self.is_yes_to_a_choice or (request.is_bare_yes and self.is_first)


def _asks_which(turns: list[Turn]) -> bool:
    return bool(turns) and turns[-1].role == "assistant" and reply_in(turns).asks_which


class TierRow:
    """A situation and its confidence. With `is_fact` it tells something that we know, in a CONTEXT line."""

    __slots__ = ("confidence", "holds", "is_fact", "reason")

    def __init__(
        self, reason: str, confidence: int, holds: Callable[[Situation], bool], *, is_fact: bool = True
    ) -> None:
        self.reason = reason
        self.confidence = confidence
        self.holds = holds
        self.is_fact = is_fact


_NO_TURNS = "no earlier turns found"
TABLE = (
    TierRow(_NO_TURNS, NOTHING, lambda it: it.is_first and it.request.has_bare_verb and it.is_short),
    TierRow(_NO_TURNS, DOUBTFUL, lambda it: it.is_first and not it.is_terse and it.request.may_explain_itself),
    TierRow(_NO_TURNS, DOUBTFUL, lambda it: it.is_first and it.request.brings_a_text),
    TierRow(_NO_TURNS, NO_CONTEXT, lambda it: it.is_first),
    TierRow("a yes doesn't say which", SEVERAL, lambda it: it.is_yes_to_which),
    TierRow("a yes to a choice: say which is taken", LIKELY, lambda it: it.is_yes_to_a_choice and not it.is_risky),
    TierRow("several offers fit", SEVERAL, lambda it: it.is_several and it.kind == "proposal" and it.is_unsettled),
    TierRow("several targets fit", SEVERAL, lambda it: it.is_several and it.is_risky and it.kind != "proposal"),
    TierRow("several offers fit", DOUBTFUL, lambda it: it.is_several and it.is_risky),
    TierRow("takes up the offer just made", ACCEPTED, lambda it: it.is_risky and it.kind == "proposal"),
    TierRow("one target fits", SINGLE_RISK, lambda it: it.is_risky and it.is_shown),
    TierRow("the target is not named", DOUBTFUL, lambda it: it.is_risky),
    TierRow("several things fit", SEVERAL, lambda it: it.is_several and it.is_bare and it.is_shown),
    TierRow("several things fit", DOUBTFUL, lambda it: it.is_several and it.is_terse and it.is_shown),
    TierRow("several things fit", DOUBTFUL, lambda it: it.is_several, is_fact=False),
    TierRow("one test is failing", PLAIN, lambda it: it.kind == "problem" and len(it.candidates[0].targets) == 1),
    TierRow("takes up the offer just made", PLAIN, lambda it: it.kind == "proposal" and it.is_shown and it.is_terse),
    TierRow("one referent fits", FITTING, lambda it: bool(it.kind) and it.is_short, is_fact=False),
    TierRow("takes up the offer just made", ACCEPTED, lambda it: it.kind == "proposal", is_fact=False),
    TierRow("no referent stands out", LIKELY, lambda _: True, is_fact=False),
)


class Suggestion:
    """The tier and candidates for a request. `tier` and `confidence`, in hundredths, are None with no context."""

    __slots__ = ("candidates", "confidence", "destructive", "is_fact", "reason", "tier")

    def __init__(
        self, request: Request, turns: list[Turn] | None, threshold: int, reliability: Mapping[str, float]
    ) -> None:
        situation = Situation(request, turns or [], reliability)
        self.candidates = [candidate for candidate in situation.candidates if candidate.label][:_MOST_SHOWN]
        self.destructive = self.is_fact = situation.is_risky
        self.tier: str | None = None
        self.confidence: int | None = None
        self.reason = "conversation not available"
        if turns is not None:
            row = next(row for row in TABLE if row.holds(situation))
            self.confidence, self.reason = row.confidence, row.reason
            self.tier = "black" if row.confidence == NOTHING else tier_for(row.confidence, threshold)
            was_green = row.confidence >= cutoffs(BASE_THRESHOLD)[0]
            self.is_fact = row.is_fact or (was_green and self.tier != "green")
