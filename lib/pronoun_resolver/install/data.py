"""Carries the data from one install to the next, and deletes it on request."""

from __future__ import annotations

import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..client.places import SKILL_NAME, config_directory, default_config_directory, skill_directory
from ..runtime.bundle import ROOT
from ..storage.atomic_files import append_lines, rename_over, unused_name
from ..storage.data_paths import (
    ANALYTICS,
    ARCHIVE,
    COPIED_FROM,
    HOLDS,
    LEDGER,
    data_directory,
    holds_records,
    shared_data_directory,
    skill_data_directory,
)
from ..storage.directory import ADDED_IGNORE_RULES, IGNORE_FILE, OWN_IGNORE_RULES, make_data_directory
from ..storage.inventory import data_files, is_set_aside
from ..storage.ledger import LedgerFile
from ..storage.locks import FolderLock, LockedFile
from ..storage.merge import import_entries, import_lines, read_entries
from .data_link import link_data
from .same_file import is_same

_PATIENCE = 10


def move_data(source: Path, target: Path) -> None:
    """Copies everything, turns the hooks away from the source, and only then deletes it.

    After a kill at any point the folder in use is whole, and the other merges into it at the next install.
    """
    if not data_files(source) or is_same(source, target):
        return
    if not os.access(source, os.W_OK):
        copy_data(source, target)
        return
    with _without_writers(source):
        _merge(source, target)
        if source != Path(shared_data_directory()):
            _retire_folder_in_skill()
        for path in data_files(source):
            if path.name != COPIED_FROM:
                path.unlink(missing_ok=True)
        remove_if_unused(source)


def move_and_link(source: Path, target: Path) -> None:
    """Moves the data out of a skill's folder. The link comes at once, as a 1.0 hook writes there until replaced."""
    move_data(source, target)
    if not data_files(source):
        link_data(source, target, [])


def copy_data(source: Path, target: Path) -> None:
    """Copies the data of a folder that is read-only or shared with another profile, and notes that it did."""
    if not is_same(source, target):
        with _without_writers(source):
            _merge(source, target)
            append_lines(str(_copied_note()), bytes(source.resolve()) + b"\n")


def copied_folders() -> list[Path]:
    lines = _copied_note().read_bytes().splitlines() if _copied_note().is_file() else []
    return [Path(os.fsdecode(line)) for line in lines if line]


def was_copied(source: Path) -> bool:
    return any(is_same(source, folder) for folder in copied_folders())


def stray_folders() -> list[Path]:
    """Returns the folders with records that the report doesn't count, and that an install would gather."""
    in_use = Path(data_directory())
    folders = [Path(place) for place in (skill_data_directory(), shared_data_directory()) if holds_records(place)]
    return [folder for folder in folders if not is_same(folder, in_use) and not was_copied(folder)]


def own_folders() -> list[Path]:
    """Returns the folder in use, and the strays that no other profile uses."""
    in_skill = Path(skill_data_directory())
    is_shared = serves_another_profile(Path(skill_directory()))
    strays = [folder for folder in stray_folders() if not (is_shared and folder == in_skill)]
    return [Path(data_directory()), *strays]


def known_folders() -> list[Path]:
    """Returns each folder that this profile knows may hold data, whoever's it is."""
    folders = (*own_folders(), *copied_folders(), Path(skill_data_directory()), ROOT / ".claude")
    return list(dict.fromkeys(Path(os.path.realpath(folder)) for folder in folders))


def serves_another_profile(skill: Path) -> bool:
    """Returns whether this is the default profile's skill directory while we run for another profile."""
    default = Path(default_config_directory())
    return not is_same(Path(config_directory()), default) and is_same(skill, default / "skills" / SKILL_NAME)


def upgrade_in_place(directory: Path) -> None:
    """Makes 0.x's files private, and drops the prompt text that the oldest kept."""
    make_data_directory(str(directory))
    for path in data_files(directory):
        with suppress(FileNotFoundError):  # a hook's draft, renamed since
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


@contextmanager
def _without_writers(folder: Path) -> Iterator[None]:
    """Waits for the hooks that are writing to the folder, and keeps others out of it."""
    with FolderLock(str(folder), _PATIENCE, is_shared=False) as lock:
        if lock.is_busy:
            raise TimeoutError(f"another process is still writing to {folder}; run install.sh again")
        yield


def _copied_note() -> Path:
    return Path(shared_data_directory(), COPIED_FROM)


def _retire_folder_in_skill() -> None:
    """Creates the note of copied folders, after which data in the skill's folder is no longer used."""
    LockedFile(str(_copied_note()), 0).close()


def _merge(source: Path, target: Path) -> None:
    """Adds the source's data to the target, to which hooks may be writing."""
    make_data_directory(str(target))
    ledgers = [path for name in (ARCHIVE, LEDGER) if (path := source / name) in data_files(source)]
    if ledgers and not _copied_whole(ledgers, target):
        for path in ledgers:
            if not _merged_entries(path, target):
                _set_aside(path, target / f"{path.name}.unmerged")
    for path in data_files(source):
        if path.name in (ANALYTICS, HOLDS):
            import_lines(str(target), path, path.name)
        elif is_set_aside(path):
            _set_aside(path, target / path.name)


def _copied_whole(ledgers: list[Path], target: Path) -> bool:
    """Copies the files unless the target has others. A copy keeps the threshold and totals, which a merge works out."""
    with LedgerFile(str(target)).lock(_PATIENCE):
        if any(_differs(path, target / path.name) for path in ledgers):
            return False
        for path in ledgers:
            _copy(path, target / path.name)
    return True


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
