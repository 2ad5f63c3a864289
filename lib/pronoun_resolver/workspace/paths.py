"""Compares absolute paths, and says what is at one."""

from __future__ import annotations

import os
from collections.abc import Iterable

from ..runtime.system import stat_of


def is_inside(path: str, folder: str) -> bool:
    """Tells whether the path is the folder or lies below it."""
    return path == folder or path.startswith(folder if folder.endswith(os.sep) else folder + os.sep)


def nearest(path: str, folders: Iterable[str]) -> str:
    """Returns the deepest of the folders that holds the path, or ""."""
    return max((folder for folder in folders if folder and is_inside(path, folder)), key=len, default="")


def home_folder() -> str:
    return os.path.realpath(os.path.expanduser("~"))


def mode_of(path: str) -> int:
    """Returns the type and permissions of what is at the path, not following a link, or 0 if nothing is."""
    return stat_of(path, follow_symlinks=False).st_mode


def status_of(path: str) -> os.stat_result | None:
    """Returns what is at the path, not following a link, or None."""
    status = stat_of(path, follow_symlinks=False)
    return status if status.st_mode else None
