"""Searches a transcript once, however often it is asked. A file of bookmarks keeps offsets, and never any words."""

from __future__ import annotations

import json
import time
from binascii import crc32
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from ..runtime.regular_file import open_descriptor, open_to_read
from .transcript_lines import lines_backward

_CHECKED_BYTES = 512


class Bookmarks(NamedTuple):
    """The lines from `start` up to `end` have been searched. `check` tells whether it is still the same transcript."""

    start: int = 0
    end: int = 0
    check: int = 0
    offsets: tuple[int, ...] = ()


def find_lines(
    file: BinaryIO, end: int, is_wanted: Callable[[int, bytes], bool], bookmarks_path: str, deadline: float
) -> list[int]:
    """Returns the offsets of the wanted lines before `end`, in order. The latest lines are searched first.

    What is left at the deadline is searched the next time. With no `bookmarks_path`, nothing is remembered.
    """
    known = _read(bookmarks_path, file)
    end, _ = next(lines_backward(file, end, 0))  # the last line may be half written
    start, found = _search(file, end, known.end, is_wanted, deadline)
    found += known.offsets
    is_joined = start <= known.end or not known.end
    if start <= known.end:
        start, earlier = _search(file, known.start, 0, is_wanted, deadline)
        found += earlier
    if is_joined and (start, end) != (known.start, known.end) and end >= known.end:
        with suppress(OSError), open(bookmarks_path, "w", opener=open_descriptor, encoding="ascii") as output:
            json.dump(Bookmarks(start, end, _check(file, end), tuple(found)), output)
    return sorted(offset for offset in found if offset < end)


def _search(
    file: BinaryIO, end: int, start: int, is_wanted: Callable[[int, bytes], bool], deadline: float
) -> tuple[int, list[int]]:
    """Searches backwards from `end`. Returns the offset that it got to, and those of the wanted lines."""
    reached, found = end, []
    for offset, line in lines_backward(file, end, max(0, start - 1)):
        if offset < start or time.monotonic() > deadline:
            break
        found += [offset] if line and is_wanted(offset, line) else []
        reached = offset
    return reached, found


def _read(path: str, file: BinaryIO) -> Bookmarks:
    with suppress(OSError, ValueError, TypeError), open_to_read(path) as stored:
        start, end, check, offsets = json.load(stored)
        if check == _check(file, end):
            return Bookmarks(int(start), int(end), check, tuple(map(int, offsets)))
    return Bookmarks()


def _check(file: BinaryIO, end: int) -> int:
    file.seek(max(0, end - _CHECKED_BYTES))
    return crc32(file.read(min(end, _CHECKED_BYTES)))
