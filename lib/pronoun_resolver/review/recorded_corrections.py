"""Tells a correction in words from a No to a held call, which a replay of the transcripts can't count."""

from __future__ import annotations

from typing import NamedTuple

from ..runtime.clock import seconds_of, timestamp_at
from ..runtime.fastjson import Json
from .hold_counts import NO_RULE, Hold

_HOOK_SECONDS = 2


class Correction(NamedTuple):
    time: str
    by: str  # "words" or "refusal"
    after: str  # what the prompt before it was: "flagged", "clear" or "unknown"
    word_count: object = None  # of the prompt at which the hook recorded it
    call: str = ""  # the refused call, if no prompt has recorded it yet


def recorded_correction(record: Json, old_refusals: frozenset[str]) -> Correction:
    """Reads the analytics line of a correction. 1.0 did not record what it followed."""
    is_refusal = record.get("refusal") is True or record["ts"] in old_refusals
    after = "unknown" if "follows_flag" not in record else "flagged" if record["follows_flag"] else "clear"
    return Correction(record["ts"], "refusal" if is_refusal else "words", after, record.get("word_count"))


def old_refusal_times(holds: list[Hold]) -> frozenset[str]:
    """Returns the times at which 1.1 may have counted a No as a correction.

    It left those analytics lines unmarked, but the same run of the hook wrote the answer to the holds file.
    """
    answered = (seconds_of(hold.answered) for hold in holds if hold.rule == NO_RULE and hold.answer == "refused")
    return frozenset(timestamp_at(start + step) for start in answered for step in range(_HOOK_SECONDS + 1))
