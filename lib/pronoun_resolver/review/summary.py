"""Adds up analytics lines and ledger entries, one at a time, so that memory stays flat."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING

from ..learning.calibration import SIGNALS, Calibration, acted_on, status
from ..patterns.identity import MARKERS
from ..resolution.cutoffs import TIERS, cutoffs
from ..runtime.clock import seconds_of, timestamp
from ..storage.analytics import TYPE_NAMES
from .recorded_corrections import Correction, recorded_correction

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..learning.entry import Entry, Ledger
    from ..runtime.fastjson import Json

DAYS_SHOWN = 14
_HEALTHS = ("healthy", "stable", "variable", "strained")
_SLOWEST_MS = 60_000


@dataclass
class PromptCounts:
    """Counts over analytics lines, from `since` (a timestamp) on."""

    since: str = ""
    old_refusals: frozenset[str] = frozenset()
    keeps_corrections: bool = False
    corrections: list[Correction] = field(default_factory=list)
    totals: Counter[str] = field(default_factory=Counter)
    kinds: Counter[tuple[str, object]] = field(default_factory=Counter)
    days: Counter[tuple[date | None, bool]] = field(default_factory=Counter)
    milliseconds: Counter[float] = field(default_factory=Counter)
    ic_total: float = 0.0
    recent: str = field(default_factory=lambda: timestamp((DAYS_SHOWN + 1) * 86400))

    def add(self, record: Json | None) -> None:
        moment = record.get("ts") if record else None
        if not record or not isinstance(moment, str) or record.get("flagged") not in (0, 1):
            self.totals["unreadable"] += 1
            return
        if moment >= self.since:
            self._count(record, moment)

    def _count(self, record: Json, moment: str) -> None:
        is_flagged = record.get("flagged") == 1
        self.totals["scanned"] += 1
        for name in ("correction", "destructive"):
            self.totals[name] += record.get(name) is True
        if record.get("correction") is True:
            self.add_correction(recorded_correction(record, self.old_refusals))
        if is_flagged:
            self.totals["flagged"] += 1
            self.kinds.update(("types", name) for name in TYPE_NAMES.values() if name in str(record.get("types")))
        for key, known in (("tier", TIERS), ("identity_type", tuple(MARKERS)), ("session_health", _HEALTHS)):
            if record.get(key) in known:
                self.kinds[key, record[key]] += 1
        if moment >= self.recent:
            self.days[_local_day(moment[:16]), is_flagged] += 1
        if _is_between(record.get("hook_ms"), _SLOWEST_MS):
            self.milliseconds[round(record["hook_ms"])] += 1
        if _is_between(record.get("ic_score"), 1):
            self.totals["scored"] += 1
            self.ic_total += record["ic_score"]

    def add_correction(self, correction: Correction) -> None:
        if correction.time >= self.since:
            self.kinds.update((("after", correction.after), ("by", correction.by)))
            if self.keeps_corrections:
                self.corrections.append(correction)

    def as_json(self) -> Json:
        days = [date.today() - timedelta(ago) for ago in reversed(range(DAYS_SHOWN))]
        scored = self.totals["scored"]
        return {
            "scanned": self.totals["scanned"],
            "flagged": self.totals["flagged"],
            "destructive": self.totals["destructive"],
            "correction_prompts": self.totals["correction"],
            "corrections_after": self._counts("after", ("flagged", "clear", "unknown")),
            "corrections_by": self._counts("by", ("words", "refusal")),
            "questions_suggested": self.kinds["tier", "red"] + self.kinds["tier", "black"],
            "unreadable_lines": self.totals["unreadable"],
            "types": self._counts("types", TYPE_NAMES.values()),
            "tiers": self._counts("tier", TIERS),
            "days": [
                {
                    "date": str(day),
                    "scanned": self.days[day, False] + self.days[day, True],
                    "flagged": self.days[day, True],
                }
                for day in days
            ],
            "identity": self._counts("identity_type", MARKERS),
            "session_health": self._counts("session_health", _HEALTHS),
            "mean_ic_score": round(self.ic_total / scored, 3) if scored else None,
            "hook_ms": {"median": self._percentile(0.5), "p95": self._percentile(0.95)},
        }

    def _counts(self, key: str, names: Iterable[str]) -> dict[str, int]:
        return {name: self.kinds[key, name] for name in names}

    def _percentile(self, share: float) -> float | None:
        remaining = share * sum(self.milliseconds.values())
        for value in sorted(self.milliseconds):
            remaining -= self.milliseconds[value]
            if remaining <= 0:
                return value
        return None


def learning_summary(ledger: Ledger, entries: Iterable[Entry], since: str) -> Json:
    """Returns the ledger's figures. The counts follow `since`; the threshold and reliabilities are today's."""
    total = corrected = 0
    by_tier = {tier: {"n": 0, "uncorrected": 0} for tier in TIERS}
    for entry in entries:
        if entry["timestamp"] >= since:
            total += 1
            corrected += entry["was_corrected"]
            if entry.get("state") != "open" and entry["tier_used"]:
                by_tier[entry["tier_used"]]["n"] += 1
                by_tier[entry["tier_used"]]["uncorrected"] += not entry["was_corrected"]
    threshold = Calibration(ledger).threshold
    green, yellow = cutoffs(threshold)
    credited = {signal: count["n"] for signal, count in ledger["signal_counts"].items()}
    return {
        "resolutions": total if since else max(total, ledger["resolution_count"]),
        "corrected": corrected,
        "uncorrected_by_tier": by_tier,
        "threshold": threshold / 100,
        "cutoffs": {"green": green / 100, "yellow": yellow / 100},
        "status": status(ledger),
        "acted_on": len(acted_on(ledger["resolutions"])),
        "reliability": {
            signal: {"reliability": value, "n": credited.get(signal, 0)}
            for signal, value in sorted(ledger["context_reliability"].items(), key=lambda item: -item[1])
            if signal in SIGNALS
        },
    }


def _is_between(value: object, highest: float) -> bool:
    return isinstance(value, (int, float)) and 0 <= value <= highest


@lru_cache(maxsize=1024)
def _local_day(utc_minute: str) -> date | None:
    """Returns the local day of a time, or None if the time is invalid or too far ahead to be shown."""
    seconds = seconds_of(utc_minute)
    return date.fromtimestamp(seconds) if 0 < seconds < time.time() + 2 * 86400 else None
