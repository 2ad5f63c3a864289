"""Which files in a folder are ours, by their exact names."""

from __future__ import annotations

import re
from pathlib import Path

from .data_paths import ARCHIVE, COPIED_FROM, FAULT, LEDGER, LEDGER_LOCK, RECORDS, SEEN, TOLD_OF_COPIES, WARNED
from .locks import MARKER_SUFFIX


def _any_of(*names: str) -> str:
    return f"({'|'.join(map(re.escape, names))})"


_SET_ASIDE = _any_of(LEDGER, ARCHIVE) + r"\.(damaged-\d{4}-\d\d-\d\dT\d{6}Z|unmerged)(-\d+)*"
_BOOKKEEPING = _any_of(LEDGER_LOCK, SEEN, FAULT, COPIED_FROM, TOLD_OF_COPIES, WARNED)
_KEPT = f"({_any_of(*RECORDS)}|{_SET_ASIDE})"
_OURS = rf"({_KEPT}|{_BOOKKEEPING})((\.\d+)?\.tmp|{re.escape(MARKER_SUFFIX)})?"


def data_files(directory: Path) -> list[Path]:
    """Returns our files in the folder, without links, which lead to data that lives elsewhere."""
    found = (path for path in directory.glob("pronoun-*") if re.fullmatch(_OURS, path.name))
    return sorted(path for path in found if path.is_file() and not path.is_symlink())


def is_set_aside(path: Path) -> bool:
    """Returns whether this is an unreadable ledger or archive that was kept for the person to mend."""
    return bool(re.fullmatch(_SET_ASIDE, path.name))
