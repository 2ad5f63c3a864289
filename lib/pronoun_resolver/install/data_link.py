"""Keeps `.claude/` in the skill's directory a working path to the data, as earlier releases promised."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ..storage.data_paths import RECORDS
from .same_file import is_same


def link_data(path: Path, home: Path, former_homes: list[Path]) -> None:
    """Links the path to the data, unless the clone is read-only or another profile's link is there."""
    with suppress(OSError):
        unlink_data(path, former_homes)
        if not path.exists():
            path.symlink_to(home, target_is_directory=True)
        elif not path.is_symlink() and not is_same(path, home):  # the person has other files in that folder
            for name in RECORDS:
                (path / name).symlink_to(home / name)


def unlink_data(path: Path, homes: list[Path]) -> None:
    """Removes the links that lead to one of these folders, or to none."""
    links = [path] if path.is_symlink() else [path / name for name in RECORDS]
    for link in filter(Path.is_symlink, links):
        folder = link.readlink() if link == path else link.readlink().parent
        if not (link.parent / folder).exists() or any(is_same(link.parent / folder, home) for home in homes):
            with suppress(PermissionError):
                link.unlink()
