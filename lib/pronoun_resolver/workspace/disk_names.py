"""Finds the name under which a disk keeps a file, where it ignores letter case or the form of accents."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import cache
from unicodedata import normalize

from .cloud import is_in_the_cloud
from .paths import is_inside

_GIT_COMPOSES_ACCENTS = sys.platform == "darwin"


class Speller:
    """Spells paths as git would list them. The `known` folders keep the spelling that they have."""

    def __init__(self, known: tuple[str, ...]) -> None:
        self._known = known
        self._names_in = cache(_names_in)
        self.spelled = cache(self._spelled)

    def _spelled(self, path: str) -> str:
        folder, name = os.path.split(path)
        if not name or path in self._known:
            return path
        folder = self.spelled(folder)
        variants = {name.swapcase(), normalize("NFC", name), normalize("NFD", name)} - {name}
        if os.path.lexists(path) and any(os.path.lexists(os.path.join(folder, one)) for one in variants):
            on_disk = self._names_in(folder).get(_folded(name), [name])
            name = name if name in on_disk else on_disk[0]
        return os.path.join(folder, as_git_lists(name))


def as_git_lists(name: str) -> str:
    return normalize("NFC", name) if _GIT_COMPOSES_ACCENTS else name


def is_inside_on_disk(path: str, folder: str) -> bool:
    """Tells whether the path lies in the folder under any spelling. Git's index keeps the one from before a rename."""
    if is_inside(path, folder):
        return True
    rest = path.split(os.sep)[folder.count(os.sep) + 1 :]
    return is_inside(_folded(path), _folded(folder)) and _is_same(os.path.join(folder, *rest), path)


def _is_same(one: str, other: str) -> bool:
    try:
        return os.path.samestat(os.lstat(one), os.lstat(other))
    except OSError:
        return False


def _names_in(folder: str) -> dict[str, list[str]]:
    """Returns a folder's names, by their folded form."""
    names: dict[str, list[str]] = {}
    with suppress(OSError):
        for name in () if is_in_the_cloud(os.lstat(folder)) else os.listdir(folder):
            names.setdefault(_folded(name), []).append(name)
    return names


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()
