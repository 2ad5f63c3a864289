"""The shape of a ledger and of its entries, and the one place where an entry is made."""

from __future__ import annotations

from ..runtime.clock import timestamp
from ..runtime.digests import prompt_hash
from ..runtime.system import syscalls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal, TypedDict

    from ..resolution.tiers import Suggestion

    class StoredCandidate(TypedDict):
        signal: str
        label: str

    class Entry(TypedDict, total=False):
        """schemas/ledger.schema.json describes the keys. A change to an entry is an Entry with some of them."""

        id: str
        timestamp: str
        pronoun: str
        prompt_hash: str
        resolved_to: str
        tier_used: str | None
        confidence: float | None
        was_corrected: bool
        source: Literal["hook", "log"]
        state: Literal["open", "settled"]
        session_id: str | None
        suggested_tier: str | None
        context_signal_used: str
        legacy_tier: str
        position: int
        followed: bool
        candidates: list[StoredCandidate]

    class SignalCount(TypedDict):
        n: int
        uncorrected: int

    class Ledger(TypedDict):
        schema_version: int
        resolution_count: int
        adaptive_threshold: float
        context_reliability: dict[str, float]
        signal_counts: dict[str, SignalCount]
        resolutions: list[Entry]


LONGEST_RESOLVED_TO = 80


class DamagedLedgerError(ValueError):
    """The ledger can't be understood. The message names the field and never quotes a value."""


def new_entry(prompt: str, pronoun: str, resolved_to: str, tier: str | None, confidence: float | None) -> Entry:
    return {
        "id": syscalls.urandom(6).hex(),
        "timestamp": timestamp(),
        "pronoun": pronoun,
        "prompt_hash": prompt_hash(prompt),
        "resolved_to": resolved_to,
        "tier_used": tier,
        "confidence": confidence,
        "was_corrected": False,
    }


def opened_entry(prompt: str, word: str, suggestion: Suggestion, session: str | None, position: int) -> Entry:
    """Returns the hook's entry for a prompt that has had no reply yet."""
    candidates: list[StoredCandidate] = [
        {"signal": candidate.signal, "label": candidate.label} for candidate in suggestion.candidates
    ]
    confidence = None if suggestion.confidence is None else suggestion.confidence / 100
    return {
        **new_entry(prompt, word, candidates[0]["label"] if candidates else "", suggestion.tier, confidence),
        "source": "hook",
        "session_id": session,
        "suggested_tier": suggestion.tier,
        "state": "open",
        "position": position,
        "candidates": candidates,
    }


def is_share(value: object) -> bool:
    return isinstance(value, (int, float)) and 0 <= value <= 1
