"""Compares absolute paths by their text."""

from __future__ import annotations

import os
from collections.abc import Iterable


def is_inside(path: str, folder: str) -> bool:
    """The folder itself counts."""
    return path == folder or path.startswith(folder if folder.endswith(os.sep) else folder + os.sep)


def nearest(path: str, folders: Iterable[str]) -> str:
    """Returns the deepest of the folders that holds the path, or ""."""
    return max((folder for folder in folders if folder and is_inside(path, folder)), key=len, default="")


def home_folder() -> str:
    return os.path.realpath(os.path.expanduser("~"))
