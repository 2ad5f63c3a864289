"""Replays past transcripts through the hook's pipeline, without storing anything."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ..advice import advise
from ..client.records import as_text, parse_record
from ..client.transcript_lines import lines_forward
from ..client.turn_builder import TurnBuilder
from ..conversation.context import Context
from ..detection.corrections import correction_rule
from ..learning.calibration import Calibration
from ..resolution.cutoffs import TIERS
from ..runtime.regular_file import open_to_read
from ..storage.analytics import TYPE_NAMES
from ..text.prose import Prose

if TYPE_CHECKING:
    from ..advice import Advice
    from ..conversation.turn import Turn
    from ..runtime.fastjson import Json

_CONTEXT_TURNS = 10
_TOTALS = ("transcripts", "scanned", "flagged", "destructive", "corrected", "corrected_when_clear", "unreadable_files")


def find_transcripts(place: Path) -> list[Path]:
    if not place.is_dir():
        return [place] if place.exists() else []
    found = (path for path in place.rglob("*.jsonl") if "subagents" not in path.relative_to(place).parts)
    return sorted(path for path in found if path.is_file())


class Replay:
    def __init__(self, since: str, on_bytes: Callable[[int], None]) -> None:
        self._since = since
        self._on_bytes = on_bytes
        self._totals: Counter[str] = Counter()
        self._words: Counter[str] = Counter()
        self._kinds: Counter[str | None] = Counter()
        self._earlier_prompts: set[int] = set()
        self._previous: Advice | None = None  # the last prompt, until it is corrected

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
        }

    def _replay(self, path: Path) -> None:
        builder = TurnBuilder()
        prompts: set[int] = set()
        self._previous = None
        with open_to_read(str(path)) as file:
            done = 0
            for line in lines_forward(file):
                record = parse_record(line)
                turn = builder.add(record) if record else None
                if not record or not turn:
                    continue
                self._on_bytes(file.tell() - done)
                done = file.tell()
                # A fork copies its parent's records, uuids included.
                identity = hash((uuid := as_text(record.get("uuid")), turn.text))
                is_copy = bool(uuid) and identity in self._earlier_prompts
                prompts.add(identity)
                if is_copy or as_text(record.get("timestamp")) < self._since:
                    self._previous = None
                else:
                    self._add_words(turn, builder.turns[-_CONTEXT_TURNS - 1 : -1])
            self._on_bytes(file.tell() - done)
        self._earlier_prompts |= prompts

    def _add_words(self, turn: Turn, earlier: list[Turn]) -> None:
        if not turn.is_prompt:
            if turn.channel == "rejection" and correction_rule(Prose(turn.text)):
                self._count_correction()
            return
        advice = advise(turn.text, Context(earlier).turns, Calibration)
        if advice.correction:
            self._count_correction()
        self._previous = advice
        self._totals.update(scanned=1, flagged=int(bool(advice.flagged)), destructive=int(advice.destructive))
        self._words.update({mention.word for mention in advice.flagged})
        self._kinds.update({advice.tier, *(mention.type for mention in advice.flagged)})

    def _count_correction(self) -> None:
        if self._previous:
            self._totals["corrected" if self._previous.flagged else "corrected_when_clear"] += 1
        self._previous = None
