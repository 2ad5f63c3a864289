"""The ledger as a JSON document: its empty form, and the checks that a stored one must pass."""

from __future__ import annotations

from ..resolution.cutoffs import BASE_THRESHOLD, TIERS
from .entry import DamagedLedgerError, is_share

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..runtime.fastjson import Json
    from .entry import Ledger

SCHEMA_VERSION = 1


class NewerLedgerError(ValueError):
    pass


def empty_ledger() -> Ledger:
    return {
        "schema_version": SCHEMA_VERSION,
        "resolution_count": 0,
        "adaptive_threshold": BASE_THRESHOLD / 100,
        "context_reliability": {},
        "signal_counts": {},
        "resolutions": [],
    }


def checked_ledger(document: object) -> Ledger:
    """Returns the document in today's format, with any unknown keys kept."""
    if not isinstance(document, dict):
        raise DamagedLedgerError("it is not a JSON object")
    version = document.get("schema_version")
    if isinstance(version, (int, float)) and version > SCHEMA_VERSION:
        raise NewerLedgerError(f"its schema_version {version} is newer than this release reads")
    entries = document.get("resolutions")
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise DamagedLedgerError("resolutions is not a list of objects")
    ledger: Any = {**empty_ledger(), **document, "schema_version": SCHEMA_VERSION}
    if version is None or not all("id" in entry for entry in entries):
        from .legacy import upgraded_entries

        ledger.pop("version", None)
        ledger["resolutions"] = upgraded_entries(entries)
    for name, holds in (
        ("resolution_count", _is_count(ledger["resolution_count"])),
        ("adaptive_threshold", is_share(ledger["adaptive_threshold"])),
        ("context_reliability", _is_table(ledger["context_reliability"], counts=False)),
        ("signal_counts", _is_table(ledger["signal_counts"], counts=True)),
        ("resolutions", all(map(is_entry, ledger["resolutions"]))),
    ):
        if not holds:
            raise DamagedLedgerError(f"{name} is malformed")
    ledger["resolution_count"] = max(ledger["resolution_count"], len(entries))
    checked: Ledger = ledger
    return checked


def is_entry(entry: Json) -> bool:
    try:
        # Joining fails on anything but text, and is quicker than five checks on each of 200 entries.
        "".join((entry["id"], entry["timestamp"], entry["pronoun"], entry["prompt_hash"], entry["resolved_to"]))
        return (
            (entry["tier_used"] in TIERS or entry["tier_used"] is None)
            and (entry["confidence"] is None or 0 <= entry["confidence"] <= 1)
            and isinstance(entry["was_corrected"], bool)
        )
    except (KeyError, TypeError):
        return False


def _is_count(value: object) -> bool:
    return isinstance(value, int) and value >= 0


def _is_table(table: object, *, counts: bool) -> bool:
    if not isinstance(table, dict):
        return False
    if not counts:
        return all(map(is_share, table.values()))
    return all(
        isinstance(row, dict) and _is_count(row.get("n")) and _is_count(row.get("uncorrected"))
        for row in table.values()
    )
