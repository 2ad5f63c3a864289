"""Where each tier starts. Thresholds and confidences are in hundredths."""

from __future__ import annotations

TIERS = ("green", "yellow", "red", "black")
BASE_THRESHOLD = 80

_MARGIN = 10


def cutoffs(threshold: int) -> tuple[int, int]:
    """Where green and yellow start."""
    return threshold + _MARGIN, threshold - _MARGIN


def tier_for(confidence: int, threshold: int) -> str:
    green, yellow = cutoffs(threshold)
    return "green" if confidence >= green else "yellow" if confidence >= yellow else "red"
