"""Merges another ledger, archive, analytics or holds file into the data directory. Doing it twice adds nothing."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from ..learning.entries import merge, update
from ..runtime import fastjson
from ..runtime.regular_file import open_to_read
from ..text.decoding import decode
from .archive import all_entries, archived_entries
from .atomic_files import append_lines
from .data_paths import ANALYTICS, HOLDS
from .jsonl import read_objects
from .ledger import LedgerFile, parse_ledger

if TYPE_CHECKING:
    from ..learning.entry import Entry, Ledger
    from ..runtime.fastjson import Json

_BATCH = 10_000


def log_name(path: Path) -> str | None:
    """Returns the name of our file that takes this file's lines, or None for a ledger or an archive."""
    first = _first_object(path)
    return None if "ts" not in first else HOLDS if "event" in first else ANALYTICS


def read_entries(path: Path) -> list[Entry]:
    """Returns the entries of a ledger or an archive. Raises ValueError if the file is neither."""
    if "prompt_hash" in _first_object(path) and path.suffix == ".jsonl":
        return list(archived_entries(path))
    with open_to_read(str(path)) as file:
        return list(parse_ledger(decode(file.read()))["resolutions"])


def import_entries(directory: str, entries: list[Entry]) -> int:
    """Merges entries into the ledger, and returns how many were new."""
    added = []

    def apply(ledger: Ledger) -> None:
        known_ids = {entry["id"] for entry in all_entries(directory, ledger)}
        # A copy that was cut short leaves an archive whose entries no ledger has counted.
        ledger["resolution_count"] = max(ledger["resolution_count"], len(known_ids))
        _take_later_outcomes(ledger, entries)
        added.append(merge(ledger, entries, known_ids))

    LedgerFile(directory).change(apply)
    return added[0]


def import_lines(directory: str, source: Path, name: str) -> int:
    """Appends the lines that our file lacks, and returns how many. Two equal lines count as two."""
    target = Path(directory, name)
    if target.exists() and target.samefile(source):
        return 0
    present = Counter(hash(fastjson.dumps(record)) for record in read_objects(str(target)) if record)
    added = 0
    batch: list[str] = []
    for record in read_objects(str(source)):
        if not record or "ts" not in record:
            continue
        line = fastjson.dumps(record)
        if present[hash(line)]:
            present[hash(line)] -= 1
            continue
        added += 1
        batch.append(f"{line}\n")
        if len(batch) == _BATCH:
            append_lines(target.as_posix(), "".join(batch).encode())
            batch.clear()
    if batch:
        append_lines(target.as_posix(), "".join(batch).encode())
    return added


def _take_later_outcomes(ledger: Ledger, entries: list[Entry]) -> None:
    """Updates each entry that has been settled or corrected in the other ledger since it was copied from there."""
    live = {entry["id"]: entry for entry in ledger["resolutions"]}
    for entry in entries:
        if entry["id"] in live and _progress(entry) > _progress(live[entry["id"]]):
            update(ledger, entry["id"], entry)


def _progress(entry: Entry) -> tuple[bool, bool]:
    return entry["was_corrected"], entry.get("state") != "open"


def _first_object(path: Path) -> Json:
    return next(filter(None, read_objects(str(path))), {})
