"""Names and amounts as people write them, and as the reason and the notice show them."""

from __future__ import annotations

import os
import re

from ..text.labels import one_line
from ..workspace.paths import home_folder, is_inside

MOST_NAMES = 3
_LONGEST_NAME = 60


def shown_path(path: str, folder: str) -> str:
    """Returns the path as the person would write it in that folder, safe for a terminal."""
    if is_inside(path, folder) and path != folder:
        path = os.path.relpath(path, folder)
    elif is_inside(path, home := home_folder()):
        path = f"~{path[len(home) :]}"
    return "".join(mark if mark.isprintable() else "?" for mark in path)


def mentions(text: str, name: str) -> bool:
    """Tells whether the text has that name, and not only as a part of a longer word."""
    return bool(name) and name in text and re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-])", text) is not None


def short(name: str) -> str:
    return one_line(name if len(name) <= _LONGEST_NAME else f"...{name[3 - _LONGEST_NAME :]}", _LONGEST_NAME)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def series(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def few_of(names: list[str]) -> str:
    rest = len(names[MOST_NAMES:])
    return series([*names[:MOST_NAMES], *([f"{rest:,} more"] if rest else [])])


def by_folder(paths: list[str]) -> list[str]:
    """Names a few files one by one. Of more, those that share a folder are counted under it, after the lone ones."""
    if len(paths) <= MOST_NAMES:
        return list(map(short, paths))
    groups: dict[str, list[str]] = {}
    for path in paths:
        parts = path.split(os.sep)
        groups.setdefault(os.sep.join(parts[: 2 if parts[0] in ("~", "") else 1]), []).append(path)
    ordered = sorted(groups.values(), key=lambda group: len(group) > 1)
    return [
        short(one[0]) if len(one) == 1 else f"{len(one):,} files in {short(os.path.commonpath(one))}/"
        for one in ordered
    ]


def size_in_words(size: int) -> str:
    for unit, name in ((1e9, "GB"), (1e6, "MB"), (1e3, "KB")):
        if size >= unit:
            return f"{size / unit:.{1 if size < 10 * unit else 0}f} {name}"
    return counted(size, "byte")
