"""Blanks every stored label, and keeps the entries."""

from __future__ import annotations

import re
from pathlib import Path

from ..learning.entries import blank_labels
from .atomic_files import replace_file
from .data_paths import ARCHIVE, LEDGER
from .inventory import data_files
from .ledger import LedgerFile

# By text, because a torn line or a damaged file can't be parsed and may still hold a label.
_LABEL = re.compile(rb'("(?:resolved_to|label|original_prompt)"\s*:\s*")(?:[^"\\\n]|\\.)+')


def scrub(directory: str) -> int:
    """Blanks every label in the folder's files, and returns how many there were."""
    if not _ledger_files(Path(directory)):
        return 0
    file = LedgerFile(directory)
    counts: list[int] = []
    file.change(lambda ledger: counts.append(blank_labels(ledger)))
    with file.lock(10):
        for path in data_files(Path(directory)):
            if path.name.startswith((f"{LEDGER}.", ARCHIVE)) and path.exists():
                counts.append(_scrub_text(path))
    return sum(counts)


def holds_labels(directory: Path) -> bool:
    return any(_LABEL.search(_as_ascii(path)) for path in _ledger_files(directory))


def _ledger_files(directory: Path) -> list[Path]:
    return [path for path in data_files(directory) if path.name.startswith((LEDGER, ARCHIVE))]


def _as_ascii(path: Path) -> bytes:
    """Drops zero bytes, so that a file of ours that was resaved as UTF-16 reads as before."""
    return path.read_bytes().replace(b"\0", b"").lstrip(b"\xff\xfe")


def _scrub_text(path: Path) -> int:
    content, count = _LABEL.subn(rb"\1", _as_ascii(path))
    if count:
        replace_file(str(path), content, is_locked=True)
    return count
