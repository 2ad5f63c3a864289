"""Carries the data from one install to the next, and deletes it on request."""

from __future__ import annotations

import filecmp
import os
import shutil
from contextlib import suppress
from pathlib import Path

from ..storage.directory import ADDED_IGNORE_RULES, IGNORE_FILE, OWN_IGNORE_RULES, make_data_directory
from ..storage.files import append_lines, rename_over, unused_name
from ..storage.importing import import_entries, import_lines, read_entries
from ..storage.inventory import data_files, is_set_aside
from ..storage.ledger import LedgerFile
from ..storage.paths import ANALYTICS, ARCHIVE, COPIED_FROM, HOLDS, LEDGER, shared_data_directory
from .paths import is_same


def move_data(source: Path, target: Path) -> None:
    """The source goes only once all of it has arrived, so a kill in between leaves a copy that merges to nothing."""
    if not data_files(source) or is_same(source, target):
        return
    if not os.access(source, os.W_OK):
        copy_data(source, target)
        return
    _merge(source, target)
    for path in data_files(source):
        if path.name != COPIED_FROM:
            path.unlink()
    remove_if_unused(source)


def copy_data(source: Path, target: Path) -> None:
    """For a folder that is read-only, or that another profile may use. It is noted, and from then on left alone."""
    if not is_same(source, target):
        _merge(source, target)
        append_lines(f"{shared_data_directory()}/{COPIED_FROM}", bytes(source.resolve()) + b"\n")


def was_copied(source: Path) -> bool:
    note = Path(shared_data_directory(), COPIED_FROM)
    return note.is_file() and any(is_same(source, Path(os.fsdecode(line))) for line in note.read_bytes().splitlines())


def upgrade_in_place(directory: Path) -> None:
    """0.x left its files readable by all, and the oldest kept prompt text."""
    make_data_directory(str(directory))
    for path in data_files(directory):
        path.chmod(0o600)
    file = LedgerFile(str(directory))
    with suppress(ValueError):  # damaged or newer: `--check` says so, and the file stays as it is
        if file.mentions("resolutions") and not file.mentions("schema_version") and file.read():
            file.change(lambda _: None)


def remove_if_unused(directory: Path) -> None:
    """Takes back our rules for git, and then the folder if nothing else is in it."""
    ignore = directory / IGNORE_FILE
    if not data_files(directory) and ignore.is_file():
        rules = ignore.read_bytes()
        if OWN_IGNORE_RULES.startswith(rules):
            ignore.unlink()
        elif ADDED_IGNORE_RULES in rules:
            ignore.write_bytes(rules.replace(ADDED_IGNORE_RULES, b""))
    with suppress(OSError):  # it holds something else
        directory.rmdir()


def _merge(source: Path, target: Path) -> None:
    make_data_directory(str(target))
    ledgers = [path for name in (ARCHIVE, LEDGER) if (path := source / name) in data_files(source)]
    # A whole copy keeps the threshold and the lifetime totals, which a merge works out anew.
    can_copy = not any(_differs(path, target / path.name) for path in ledgers)
    for path in ledgers:
        if can_copy:
            _copy(path, target / path.name)
        elif not _merged_entries(path, target):
            _set_aside(path, target / f"{path.name}.unmerged")
    for path in data_files(source):
        if path.name in (ANALYTICS, HOLDS) and _differs(path, target / path.name):
            import_lines(str(target), path, path.name)
        elif path.name in (ANALYTICS, HOLDS):
            _copy(path, target / path.name)
        elif is_set_aside(path):
            _set_aside(path, target / path.name)


def _differs(path: Path, other: Path) -> bool:
    return other.exists() and not filecmp.cmp(path, other, shallow=False)


def _copy(path: Path, target: Path) -> None:
    draft = Path(f"{target}.tmp")
    draft.touch(0o600)
    shutil.copyfile(path, draft)
    rename_over(str(draft), str(target))


def _set_aside(path: Path, target: Path) -> None:
    _copy(path, Path(unused_name(str(target))) if _differs(path, target) else target)


def _merged_entries(path: Path, target: Path) -> bool:
    try:
        import_entries(str(target), read_entries(path))
    except ValueError:
        return False
    return True
