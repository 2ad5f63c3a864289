"""The threshold that sets the tiers, and the reliability of each signal. Thresholds are in hundredths."""

from __future__ import annotations

from ..resolution.cutoffs import BASE_THRESHOLD, cutoffs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from .entry import Entry, Ledger

SIGNALS = (
    "last_edited_file", "last_tool_call", "conversation_topic", "recent_symbol", "last_error", "last_proposal",
    "last_list",
)  # fmt: skip

_HIGHEST_THRESHOLD = 90
_RAISED_THRESHOLD = 85
_SAMPLE = 30
_SMALLEST_SAMPLE = 10
_GOOD_SHARE = 0.75
_Z = 1.28


class Calibration:
    """What a ledger has learned, or the starting values."""

    __slots__ = ("reliability", "threshold")

    def __init__(self, ledger: Ledger | None = None) -> None:
        stored = round(ledger["adaptive_threshold"] * 100) if ledger else BASE_THRESHOLD
        self.threshold: int = min(max(stored, BASE_THRESHOLD), _HIGHEST_THRESHOLD)
        self.reliability: Mapping[str, float] = ledger["context_reliability"] if ledger else {}

    @property
    def is_raised(self) -> bool:
        return self.threshold > BASE_THRESHOLD


def sample_threshold(uncorrected: int, size: int) -> int:
    if size < _SMALLEST_SAMPLE or uncorrected / size >= _GOOD_SHARE:
        return BASE_THRESHOLD
    share = uncorrected / size
    spread = _Z * (share * (1 - share) / size + _Z**2 / (4 * size**2)) ** 0.5
    wilson_upper_bound = (share + _Z**2 / (2 * size) + spread) / (1 + _Z**2 / size)
    return _HIGHEST_THRESHOLD if wilson_upper_bound < _GOOD_SHARE else _RAISED_THRESHOLD


def adapted_threshold(entries: Sequence[Entry]) -> int:
    acted = acted_on(entries)
    green = cutoffs(BASE_THRESHOLD)[0]
    confident = [entry for entry in acted if round((entry["confidence"] or 0) * 100) >= green]
    samples = (acted[-_SAMPLE:], confident[-_SAMPLE:])
    return max(sample_threshold(_uncorrected(sample), len(sample)) for sample in samples)


def status(ledger: Ledger) -> str:
    acted = acted_on(ledger["resolutions"])
    green = [entry for entry in acted if entry["tier_used"] == "green"][-_SAMPLE:]
    if Calibration(ledger).is_raised:
        return "cautious"
    if len(acted) < _SMALLEST_SAMPLE:
        return "learning"
    return "calibrated" if 10 * _uncorrected(green) > 9 * len(green) else "steady"


def signal_reliability(uncorrected: int, credited: int) -> float:
    return round((uncorrected + 4) / (credited + 5), 4)


def acted_on(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.get("state") != "open" and entry["tier_used"] in ("green", "yellow")]


def _uncorrected(entries: Sequence[Entry]) -> int:
    return sum(not entry["was_corrected"] for entry in entries)
