"""The changes that can be made to a ledger. Each keeps the totals and the threshold in step."""

from __future__ import annotations

from .calibration import SIGNALS, acted_on, adapted_threshold, signal_reliability

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .entry import Entry, Ledger

_ADAPT_EVERY = 10
_MOST_OPEN = 3  # several prompts can be queued behind one reply


def open_entries(ledger: Ledger, session: str) -> list[Entry]:
    """Returns the session's latest entries that still wait for a reply, oldest first."""
    own = [entry for entry in ledger["resolutions"] if entry.get("session_id") == session]
    return [entry for entry in own[-_MOST_OPEN:] if entry.get("state") == "open"]


def add(ledger: Ledger, entry: Entry) -> None:
    ledger["resolutions"].append(entry)
    ledger["resolution_count"] += 1
    _credit(ledger, entry, 1)
    _adapt(ledger)


def update(ledger: Ledger, entry_id: str, changes: Entry) -> bool:
    """Changes the entry with that id; False if the ledger has none."""
    entries = ledger["resolutions"]
    index = next((at for at in reversed(range(len(entries))) if entries[at]["id"] == entry_id), None)
    if index is None:
        return False
    changed: Entry = {**entries[index], **changes}
    if changed.get("state") != "open":
        changed.pop("candidates", None)
        changed.pop("position", None)
        changed.pop("followed", None)
    _credit(ledger, entries[index], -1)
    entries[index] = changed
    _credit(ledger, changed, 1)
    _adapt(ledger)
    return True


def merge(ledger: Ledger, entries: Iterable[Entry], known_ids: set[str]) -> int:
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
    return ledger["resolution_count"] - count


def blank_labels(ledger: Ledger) -> int:
    """Blanks each entry's label, and returns how many had one."""
    count = 0
    for entry in ledger["resolutions"]:
        count += bool(entry["resolved_to"])
        entry["resolved_to"] = ""
        entry.pop("candidates", None)
    return count


def _credit(ledger: Ledger, entry: Entry, step: int) -> None:
    signal = entry.get("context_signal_used", "")
    if signal not in SIGNALS or not acted_on([entry]):
        return
    counts = ledger["signal_counts"].setdefault(signal, {"n": 0, "uncorrected": 0})
    # An entry read in place from a 0.x file was never counted, so there may be nothing to take back.
    counts["n"] = max(0, counts["n"] + step)
    counts["uncorrected"] = min(counts["n"], max(0, counts["uncorrected"] + step * (not entry["was_corrected"])))
    ledger["context_reliability"][signal] = signal_reliability(counts["uncorrected"], counts["n"])


def _adapt(ledger: Ledger) -> None:
    """Adapts the threshold at each change while the count is a multiple of ten, so the tenth counts once settled."""
    if ledger["resolution_count"] % _ADAPT_EVERY == 0:
        ledger["adaptive_threshold"] = adapted_threshold(ledger["resolutions"]) / 100
