"""Replays past transcripts through the hook's pipeline, without storing anything."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ..advice import advise
from ..client.transcript_lines import lines_forward
from ..client.transcript_records import id_of, parse_record, time_of
from ..client.turn_builder import TurnBuilder
from ..conversation.context import Context
from ..conversation.turn import Turn, last_exchange
from ..detection.find_correction import correction_rule
from ..learning.calibration import Calibration
from ..resolution.cutoffs import TIERS
from ..runtime.fastjson import Json
from ..runtime.fault_barrier import ignore_faults
from ..runtime.regular_file import open_to_read
from ..storage.analytics import TYPE_NAMES
from ..text.prose import Prose
from .transcripts import project_of

_CONTEXT_TURNS = 10
_LONGEST_PROMPT = 400
_TOTALS = (
    "transcripts", "scanned", "flagged", "destructive", "corrected", "corrected_when_clear", "corrected_by_remark",
    "unreadable_files",
)  # fmt: skip


@dataclass
class ReplayedPrompt:
    """A prompt behind the counts."""

    time: str
    project: str
    prompt: str
    words: list[str] = field(default_factory=list)
    tier: str | None = None
    destructive: bool = False
    correction: bool = False
    corrected: bool = False  # by what the person typed next


class Replay:
    def __init__(self, since: str, on_bytes: Callable[[int], None], *, with_evidence: bool = False) -> None:
        self._since = since
        self._on_bytes = on_bytes
        self._totals: Counter[str] = Counter()
        self._words: Counter[str] = Counter()
        self._kinds: Counter[str | None] = Counter()
        self._earlier_prompts: set[int] = set()
        self._evidence: list[ReplayedPrompt] | None = [] if with_evidence else None
        self._previous: ReplayedPrompt | None = None  # the last prompt, until it is corrected
        self._uncounted = ""  # the last prompt, if it is a fork's copy or came before the period

    def add_transcript(self, path: Path) -> None:
        scanned = self._totals["scanned"]
        try:
            self._replay(path)
        except OSError:
            self._totals["unreadable_files"] += 1
        self._totals["transcripts"] += self._totals["scanned"] > scanned

    def as_json(self) -> Json:
        return {
            **{name: self._totals[name] for name in _TOTALS},
            "types": {name: self._kinds[mention_type] for mention_type, name in TYPE_NAMES.items()},
            "tiers": {tier: self._kinds[tier] for tier in TIERS},
            "words": dict(sorted(self._words.items(), key=lambda item: (-item[1], item[0]))),
            **(
                {}
                if self._evidence is None
                else {"prompts": [asdict(one) for one in sorted(self._evidence, key=lambda one: one.time)]}
            ),
        }

    def _replay(self, path: Path) -> None:
        builder = TurnBuilder()
        prompts: set[int] = set()
        self._previous, self._uncounted = None, ""
        with open_to_read(str(path)) as file:
            done = 0
            for line in lines_forward(file):
                record = parse_record(line)
                turn = builder.add(record) if record else None
                if not record or not turn:
                    continue
                self._on_bytes(file.tell() - done)
                done = file.tell()
                identity = hash((id_of(record), turn.text))
                is_copy = bool(id_of(record)) and identity in self._earlier_prompts
                prompts.add(identity)
                if is_copy or time_of(record) < self._since:
                    self._previous, self._uncounted = None, turn.text if turn.is_prompt else self._uncounted
                else:
                    seen = ReplayedPrompt(time_of(record), project_of(record, path), turn.text[:_LONGEST_PROMPT])
                    with ignore_faults():
                        self._add_words(turn, builder.turns[-_CONTEXT_TURNS - 1 : -1], seen)
            self._on_bytes(file.tell() - done)
        self._earlier_prompts |= prompts

    def _add_words(self, turn: Turn, earlier: list[Turn], seen: ReplayedPrompt) -> None:
        if turn.is_prompt:
            advice = advise(turn.text, Context(earlier).turns, Calibration)
            seen.words = sorted({mention.word for mention in advice.flagged})
            seen.tier, seen.destructive, seen.correction = advice.tier, advice.destructive, bool(advice.correction)
            self._totals.update(scanned=1, flagged=int(bool(seen.words)), destructive=int(seen.destructive))
            self._words.update(seen.words)
            self._kinds.update({advice.tier, *(mention.type for mention in advice.flagged)})
        elif turn.channel == "rejection":
            seen.correction = bool(correction_rule(Prose(turn.own_words), last_exchange(earlier)))
        if seen.correction:
            self._count_correction(is_remark=not turn.is_prompt)
        if seen.correction or turn.is_prompt:
            self._previous, self._uncounted = seen if turn.is_prompt else None, ""
        if self._evidence is not None and (seen.words or seen.destructive or seen.correction):
            self._evidence.append(seen)

    def _count_correction(self, *, is_remark: bool) -> None:
        """Counts a correction, even if the prompt that it corrects is not counted, as the report does."""
        if self._previous:
            self._previous.corrected = True
            was_flagged = bool(self._previous.words)
        elif self._uncounted:
            was_flagged = bool(advise(self._uncounted, list, Calibration).flagged)
        else:
            return
        self._totals["corrected" if was_flagged else "corrected_when_clear"] += 1
        self._totals["corrected_by_remark"] += is_remark
