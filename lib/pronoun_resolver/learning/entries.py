"""The changes that can be made to a ledger. Each keeps the totals and the threshold in step.

An entry is replaced, never changed in place: storage writes an entry that it knows from its old line.
"""

from __future__ import annotations

from ..clock import timestamp
from ..digests import prompt_hash
from ..system import calls
from .calibration import SIGNALS, acted_on, adapted_threshold, signal_reliability

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..fastjson import Json

_ADAPT_EVERY = 10
_MOST_OPEN = 3  # several prompts can be queued behind one reply


def new_entry(prompt: str, pronoun: str, resolved_to: str, tier: str | None, confidence: float | None) -> Json:
    return {
        "id": calls.urandom(6).hex(),
        "timestamp": timestamp(),
        "pronoun": pronoun,
        "prompt_hash": prompt_hash(prompt),
        "resolved_to": resolved_to,
        "tier_used": tier,
        "confidence": confidence,
        "was_corrected": False,
    }


def open_entries(ledger: Json, session: str) -> list[Json]:
    """The session's latest entries that still wait for a reply, oldest first."""
    own = [entry for entry in ledger["resolutions"] if entry.get("session_id") == session]
    return [entry for entry in own[-_MOST_OPEN:] if entry.get("state") == "open"]


def add(ledger: Json, entry: Json) -> None:
    ledger["resolutions"].append(entry)
    ledger["resolution_count"] += 1
    _credit(ledger, entry, 1)
    _adapt(ledger)


def update(ledger: Json, entry_id: str, changes: Json) -> bool:
    """Changes the entry with that id; False if the ledger has none."""
    entries = ledger["resolutions"]
    index = next((at for at in reversed(range(len(entries))) if entries[at]["id"] == entry_id), None)
    if index is None:
        return False
    changed = {**entries[index], **changes}
    if changed.get("state") != "open":
        for key in ("candidates", "position", "followed"):
            changed.pop(key, None)
    _credit(ledger, entries[index], -1)
    entries[index] = changed
    _credit(ledger, changed, 1)
    _adapt(ledger)
    return True


def merge(ledger: Json, entries: Iterable[Json], known_ids: set[str]) -> int:
    """Adds the entries that are new, in order of time; returns how many."""
    count = ledger["resolution_count"]
    for entry in entries:
        if entry["id"] not in known_ids:
            known_ids.add(entry["id"])
            ledger["resolutions"].append(entry)
            ledger["resolution_count"] += 1
            _credit(ledger, entry, 1)
    ledger["resolutions"].sort(key=lambda entry: entry["timestamp"])
    if ledger["resolution_count"] // _ADAPT_EVERY > count // _ADAPT_EVERY:
        ledger["adaptive_threshold"] = adapted_threshold(ledger["resolutions"]) / 100
    return int(ledger["resolution_count"] - count)


def _credit(ledger: Json, entry: Json, step: int) -> None:
    signal = entry.get("context_signal_used")
    if signal not in SIGNALS or not acted_on([entry]):
        return
    counts = ledger["signal_counts"].setdefault(signal, {"n": 0, "uncorrected": 0})
    # An entry read in place from a 0.x file was never counted, so there may be nothing to take back.
    counts["n"] = max(0, counts["n"] + step)
    counts["uncorrected"] = min(counts["n"], max(0, counts["uncorrected"] + step * (not entry["was_corrected"])))
    ledger["context_reliability"][signal] = signal_reliability(counts["uncorrected"], counts["n"])


def _adapt(ledger: Json) -> None:
    """Runs on every change while the count is a multiple of ten, so the tenth entry counts once it is settled."""
    if ledger["resolution_count"] % _ADAPT_EVERY == 0:
        ledger["adaptive_threshold"] = adapted_threshold(ledger["resolutions"]) / 100
