"""Reads the entries that have left the ledger."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, cast

from ..learning.document import is_entry
from .data_paths import ARCHIVE
from .jsonl import read_objects

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..learning.entry import Entry, Ledger

_REPEAT_WINDOW = 5000


def all_entries(directory: str, ledger: Ledger) -> Iterator[Entry]:
    """Yields the archived entries and then the live ones, each once, in flat memory."""
    live = {entry["id"] for entry in ledger["resolutions"]}
    recent: dict[str, None] = {}
    for entry in archived_entries(Path(directory, ARCHIVE)):
        if entry["id"] not in live and entry["id"] not in recent:
            recent[entry["id"]] = None
            if len(recent) > 2 * _REPEAT_WINDOW:
                recent = dict.fromkeys(list(recent)[_REPEAT_WINDOW:])
            yield entry
    yield from ledger["resolutions"]


def archived_entries(path: Path) -> Iterator[Entry]:
    return (cast("Entry", entry) for entry in read_objects(str(path)) if entry and is_entry(entry))
