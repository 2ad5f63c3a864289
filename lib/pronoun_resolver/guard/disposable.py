"""What nobody misses: build output, caches, logs, lock files, and what lies in a temporary folder."""

from __future__ import annotations

import os
import re

from ..patterns.commands import DISPOSABLE_ENDINGS, DISPOSABLE_FILES, DISPOSABLE_FOLDERS

_ROTATED_LOG = re.compile(r"\.log\.\d+(\.gz)?$")


def is_inside(path: str, folder: str) -> bool:
    """The folder itself counts."""
    return path == folder or path.startswith(os.path.join(folder, ""))


def is_disposable_name(name: str, *, is_folder: bool) -> bool:
    if name.endswith(DISPOSABLE_ENDINGS):
        return True
    return name in DISPOSABLE_FOLDERS if is_folder else name in DISPOSABLE_FILES or bool(_ROTATED_LOG.search(name))


class Places:
    """A project or a home is never temporary or build output, wherever it lies."""

    def __init__(self, project: str) -> None:
        self.home = os.path.realpath(os.path.expanduser("~"))
        self._valued = [os.path.realpath(project), self.home]
        temporary = (os.environ.get("TMPDIR"), os.environ.get("TEMP"), "/tmp", "/var/tmp")
        self._temporary = [os.path.realpath(folder) for folder in temporary if folder]

    def is_temporary(self, path: str) -> bool:
        if any(is_inside(folder, path) for folder in self._valued):
            return False
        return len(_nearest(path, self._temporary)) > len(_nearest(path, self._valued))

    def is_disposable(self, path: str, root: str) -> bool:
        """By the names below its repository, or else below the project or the home."""
        *folders, name = path[len(_nearest(path, [root, *self._valued])) :].split(os.sep)
        is_in_one = any(is_disposable_name(folder, is_folder=True) for folder in folders)
        return is_in_one or is_disposable_name(name, is_folder=name in DISPOSABLE_FOLDERS and os.path.isdir(path))


def _nearest(path: str, folders: list[str]) -> str:
    return max((folder for folder in folders if folder and is_inside(path, folder)), key=len, default="")
