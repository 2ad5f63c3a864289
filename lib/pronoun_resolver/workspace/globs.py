"""A project's own `keep` and `disposable` globs."""

from __future__ import annotations

import json
import os
from fnmatch import fnmatchcase
from typing import NamedTuple
from unicodedata import normalize

from ..runtime.regular_file import open_to_read
from .paths import is_inside

SETTINGS_FILE = ".claude/pronoun-resolver.json"
_LISTS = ("keep", "disposable")


class Globs(NamedTuple):
    """`problem` says why the file was ignored."""

    root: str = ""
    keep: tuple[str, ...] = ()
    disposable: tuple[str, ...] = ()
    problem: str = ""

    def keeping(self, path: str) -> str:
        """Returns the `keep` glob that matches the path or a folder above it, or ""."""
        return self._matching(self.keep, path)

    def is_disposable(self, path: str) -> bool:
        return bool(self._matching(self.disposable, path))

    def _matching(self, globs: tuple[str, ...], path: str) -> str:
        if not globs or not is_inside(path, self.root):
            return ""
        parts = _parts(path[len(self.root) :].replace(os.sep, "/"))
        return next((glob for glob in globs if _matches(_parts(glob), parts)), "")


def read_globs(*folders: str) -> Globs:
    """Reads the file in the first of these folders that has one."""
    for folder in folders:
        if folder and os.path.lexists(path := os.path.join(folder, SETTINGS_FILE)):
            try:
                return Globs(folder, *_lists(path))
            except (OSError, ValueError, RecursionError) as error:
                return Globs(problem=f"{path} is ignored: {error}")
    return Globs()


def _lists(path: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    with open_to_read(path) as file:
        try:
            settings = json.loads(file.read())
        except ValueError as error:
            raise ValueError(f"it is not valid JSON ({error})") from None
    if not isinstance(settings, dict):
        raise ValueError("it must be a JSON object")
    for key, globs in settings.items():
        if key not in (*_LISTS, "$schema"):
            raise ValueError(f'it has the key "{key}", and only "keep" and "disposable" are known')
        if key in _LISTS and not (isinstance(globs, list) and all(isinstance(one, str) and one for one in globs)):
            raise ValueError(f'"{key}" must be a list of globs')
    return tuple(settings.get("keep", ())), tuple(settings.get("disposable", ()))


def _parts(path: str) -> list[str]:
    """A keyboard and a disk may spell an accent in different ways."""
    return [part for part in normalize("NFC", path).split("/") if part.strip(".")]


def _matches(pattern: list[str], parts: list[str]) -> bool:
    """A pattern that is used up has matched a folder above the path, or the path itself."""
    if not pattern:
        return True
    if pattern[0] == "**":
        return any(_matches(pattern[1:], parts[skipped:]) for skipped in range(len(parts) + 1))
    return bool(parts) and fnmatchcase(parts[0], pattern[0]) and _matches(pattern[1:], parts[1:])
