"""Carries the data from one install to the next, and deletes it on request."""

from __future__ import annotations

import shutil
from contextlib import suppress
from pathlib import Path

from ..storage.files import make_data_directory, unused_name
from ..storage.importing import import_analytics, import_entries, read_entries
from ..storage.ledger import LedgerFile
from ..storage.paths import ANALYTICS, ARCHIVE, DATA_PREFIXES, FAULT, IGNORE_RULES, LEDGER, LEDGER_LOCK, SEEN

_DISPOSABLE = (LEDGER_LOCK, SEEN, FAULT, f"{LEDGER}.tmp")


def data_files(directory: Path) -> list[Path]:
    return sorted(
        path for path in directory.glob("pronoun-*") if path.name.startswith(DATA_PREFIXES) and path.is_file()
    )


def carry_over(source: Path, target: Path) -> None:
    """Moves what the target lacks and merges the rest. A source goes only once its content has arrived."""
    if not data_files(source) or source.resolve() == target.resolve():
        return
    make_data_directory(str(target))
    can_move_ledger = not (target / LEDGER).exists() and not (target / ARCHIVE).exists()
    for path in data_files(source):
        is_ledger = path.name in (LEDGER, ARCHIVE)
        if path.name in _DISPOSABLE:
            path.unlink()
        elif path.name == ANALYTICS and (target / ANALYTICS).exists():
            import_analytics(str(target), path)
            path.unlink()
        elif is_ledger and not can_move_ledger and _merged(path, target):
            path.unlink()
        else:
            name = f"{path.name}.unmerged" if is_ledger and not can_move_ledger else path.name
            shutil.move(path, unused_name(str(target / name)))
    remove_if_unused(source)


def upgrade_in_place(directory: Path) -> None:
    """0.x left its files readable by all, and the oldest kept prompt text."""
    for path in data_files(directory):
        path.chmod(0o600)
    file = LedgerFile(str(directory))
    with suppress(ValueError):  # damaged or newer: `--check` says so, and the file stays as it is
        if file.mentions("resolutions") and not file.mentions("schema_version") and file.read():
            file.change(lambda _: None)


def purge(directory: Path) -> None:
    for path in data_files(directory):
        path.unlink()
    remove_if_unused(directory)


def remove_if_unused(directory: Path) -> None:
    ignore = directory / ".gitignore"
    if not data_files(directory) and ignore.is_file() and ignore.read_bytes() == IGNORE_RULES:
        ignore.unlink()
    with suppress(OSError):  # it holds something else
        directory.rmdir()


def _merged(path: Path, target: Path) -> bool:
    try:
        import_entries(str(target), read_entries(path))
    except ValueError:
        return False
    return True
