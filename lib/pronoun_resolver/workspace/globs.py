"""A project's own `keep` and `disposable` globs."""

from __future__ import annotations

import json
import os
from fnmatch import fnmatchcase
from functools import cache, reduce
from glob import escape
from typing import NamedTuple
from unicodedata import normalize

from ..client.places import PROJECT_FILE
from ..runtime.regular_file import open_to_read
from .paths import is_inside

_LISTS = ("keep", "disposable")

_Pattern = tuple[str, ...]  # the parts of a glob that are still to be matched; with none left, it has matched


class GlobMatch:
    """How far the globs have matched a path, so that a walk can go on from it one name at a time."""

    def __init__(self, keep: set[_Pattern], disposable: set[_Pattern]) -> None:
        self._keep, self._disposable = keep, disposable
        self.is_kept, self.is_disposable = () in keep, () in disposable
        self.may_keep = bool(keep)  # the path itself, or something below it

    def below(self, name: str, *, is_foreign: bool = False) -> GlobMatch:
        """Goes one name further. Any name may turn up in a foreign folder, so a `keep` glob must name that folder."""
        if not self._keep and not self._disposable:
            return self
        keep = _advanced(self._keep, name)
        return GlobMatch(keep - self._keep if is_foreign else keep, _advanced(self._disposable, name))


class Globs(NamedTuple):
    """`problem` says why the file was ignored."""

    root: str = ""
    keep: tuple[str, ...] = ()
    disposable: tuple[str, ...] = ()
    problem: str = ""

    def keeping(self, path: str) -> str:
        """Returns the `keep` glob that matches the path or a folder above it, or ""."""
        return next((glob for glob in self.keep if self._matches(_keep_pattern(glob), path)), "")

    def is_disposable(self, path: str) -> bool:
        return any(self._matches(_pattern(glob), path) for glob in self.disposable)

    def match(self, path: str) -> GlobMatch:
        """Returns how far the globs match a path, which may also lie above their root."""
        root = _parts(escape(self.root).replace(os.sep, "/"))
        keep = {root + _keep_pattern(glob) for glob in self.keep}
        disposable = {root + _pattern(glob) for glob in self.disposable}
        return reduce(GlobMatch.below, _parts(path.replace(os.sep, "/")), GlobMatch(keep, disposable))

    def _matches(self, pattern: _Pattern, path: str) -> bool:
        names = _parts(path[len(self.root) :].replace(os.sep, "/"))
        return is_inside(path, self.root) and () in reduce(_advanced, names, {pattern})


def read_globs(*folders: str) -> Globs:
    """Reads the file in the first of these folders that has one."""
    for folder in folders:
        if folder and os.path.lexists(path := os.path.join(folder, PROJECT_FILE)):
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


def _parts(path: str) -> tuple[str, ...]:
    """Splits a path or a glob, in one form of accents, since a keyboard and a disk may differ in that."""
    return tuple(part for part in normalize("NFC", path).split("/") if part.strip("."))


@cache
def _pattern(glob: str) -> _Pattern:
    """Returns the glob's parts, less a final `**`: to match a folder is to match all that is in it."""
    parts = _parts(glob)
    return _pattern("/".join(parts[:-1])) if parts[-1:] == ("**",) else parts


def _keep_pattern(glob: str) -> _Pattern:
    """Returns the parts of a `keep` glob. One with no slash matches in any folder."""
    return _pattern(glob if "/" in glob else f"**/{glob}")


def _advanced(patterns: set[_Pattern], name: str) -> set[_Pattern]:
    """Returns what is left of the patterns after one more name of a path."""
    name, left = normalize("NFC", name), set()
    for pattern in patterns:
        rest = pattern
        while rest[:1] == ("**",):
            left.add(rest)
            rest = rest[1:]
        if not rest or fnmatchcase(name, rest[0]):
            left.add(rest[1:])
    return left
