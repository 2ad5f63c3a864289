"""Joins the analyses of one prompt. The hook, `--batch` and `--history` all come through here."""

from __future__ import annotations

from .client.prompts import is_typed, own_words
from .client.user_options import sensitivity
from .detection.find_correction import correction_rule
from .detection.mentions import find_mentions, may_be_risky
from .identity.markers import Markers
from .text.prose import Prose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .conversation.turn import Turn
    from .detection.mentions import Mention
    from .detection.request import Request
    from .identity.evaluation import Evaluation
    from .learning.calibration import Calibration
    from .resolution.tiers import Suggestion


class Advice:
    """All that is known of one prompt. The parts that need the conversation are None if it was not opened."""

    __slots__ = (
        "calibration", "correction", "evaluation", "facts", "flagged", "guidance", "is_quiet", "markers", "mentions",
        "own_work", "prose", "request", "suggestion", "takes_back",
    )  # fmt: skip

    def __init__(self, prose: Prose, *, flag_all: bool, has_attachment: bool) -> None:
        self.prose = prose
        self.mentions = find_mentions(prose, flag_all=flag_all, has_attachment=has_attachment)
        self.flagged = [mention for mention in self.mentions if mention.flagged]
        self.markers = Markers(prose)
        self.correction = correction_rule(prose)  # the id of the rule that found one
        self.guidance = self.markers.guidance
        request = _request(prose, self.mentions, self.flagged)
        is_open = request is not None and bool(
            self.flagged or request.order or request.agrees or request.pick.positions
        )
        self.request = request if is_open else None
        self.takes_back = request is not None and request.orders_an_undo
        # The hook adds these from the disk: the files with the person's own work, and whole lines.
        self.own_work: list[str] = []
        self.facts: list[str] = []
        self.suggestion: Suggestion | None = None
        self.calibration: Calibration | None = None
        self.evaluation: Evaluation | None = None
        self.is_quiet = False

    @property
    def tier(self) -> str | None:
        return self.suggestion.tier if self.suggestion else None

    @property
    def confidence(self) -> float | None:
        hundredths = self.suggestion.confidence if self.suggestion else None
        return None if hundredths is None else hundredths / 100

    @property
    def destructive(self) -> bool:
        return self.suggestion is not None and self.suggestion.destructive

    @property
    def output(self) -> str:
        """What the model is told; empty when there is nothing to say."""
        is_urgent = self.destructive or self.correction or self.tier in ("red", "black") or self.own_work
        if not is_urgent and (self.is_quiet or not (self.flagged or self.guidance or self.suggestion)):
            return "\n".join(self.facts)

        from .client.advice_lines import advice_lines

        is_raised = bool(self.flagged) and self.calibration is not None and self.calibration.is_raised
        return advice_lines(
            self.flagged,
            self.suggestion,
            self.guidance,
            is_raised=is_raised,
            is_correction=bool(self.correction),
            own_work=self.own_work,
            facts=self.facts,
        )


def advise(
    prompt: str,
    read_turns: Callable[[], list[Turn] | None],
    read_calibration: Callable[[], Calibration],
    *,
    has_attachment: bool = False,
    has_history: bool = False,
    always_read: bool = False,
) -> Advice:
    """Returns the advice on a prompt. A clear one reads nothing and loads no more code, unless `always_read`.

    `has_history` says that an earlier prompt is known, even if no turn of it can be found.
    """
    flag_all = sensitivity() == "all"
    is_skipped = not is_typed(prompt)
    prose = Prose("" if is_skipped else own_words(prompt))
    advice = Advice(prose, flag_all=flag_all, has_attachment=has_attachment)
    advice.is_quiet = sensitivity() == "quiet"
    if not (advice.request or advice.correction or advice.guidance or flag_all or always_read):
        return advice

    from .identity.evaluation import Evaluation

    turns = read_turns()
    advice.evaluation = Evaluation(turns or [], advice.markers)
    if advice.correction:
        advice.correction = _correction(prose, turns or []) if _can_be_corrected(turns, has_history) else None
    if advice.request:
        _suggest(advice, advice.request, turns, read_calibration)
        if flag_all and advice.suggestion and advice.tier:
            advice.suggestion.is_fact = True
    if advice.correction:
        advice.guidance = None
    elif not advice.guidance and not is_skipped and (flag_all or advice.flagged) and advice.evaluation.is_troubled:
        from .identity.guidance import conversation_guidance

        is_strained = flag_all or _is_strained(prose, turns or [])
        advice.guidance = conversation_guidance(advice.evaluation, is_strained=is_strained)
    return advice


def _request(prose: Prose, mentions: list[Mention], flagged: list[Mention]) -> Request | None:
    """Returns what the prompt asks for, or None if no conversation could make it doubtful or risky."""
    if not flagged and not may_be_risky(prose, mentions):
        return None

    from .detection.request import Request
    from .text.tagging import Tagged

    return Request(mentions[0].text if mentions else Tagged(prose), flagged)


def _suggest(
    advice: Advice, request: Request, turns: list[Turn] | None, read_calibration: Callable[[], Calibration]
) -> None:
    from .patterns.verbs import REVERSING
    from .resolution.tiers import Situation, Suggestion

    situation = None if advice.flagged else Situation(request, turns or [], {})
    if situation is None or situation.is_risky or (situation.is_open_yes and turns is not None):
        calibration = advice.calibration = read_calibration()
        advice.suggestion = Suggestion(request, turns, calibration.threshold, calibration.reliability)
        advice.takes_back |= any(not REVERSING.isdisjoint(offer.verbs) for offer in advice.suggestion.candidates)


def _correction(prose: Prose, turns: list[Turn]) -> str | None:
    from .conversation.clarification import only_offered
    from .conversation.turn import last_exchange

    return correction_rule(prose, last_exchange(turns), lambda verb: bool(turns) and only_offered(turns[-1], verb))


def _can_be_corrected(turns: list[Turn] | None, has_history: bool) -> bool:
    """Whether there is a reply to correct: not before a first message, nor after "which one do you mean?"."""
    if not turns:
        return turns is None or has_history

    from .conversation.clarification import asked

    return turns[-1].role == "user" or not asked(turns[-1])


def _is_strained(prose: Prose, turns: list[Turn]) -> bool:
    from .identity.guidance import shows_strain

    earlier = [turn for turn in turns if turn.role == "user"][-1:]
    return shows_strain(prose) or any(shows_strain(Prose(turn.own_words[:500])) for turn in earlier)
