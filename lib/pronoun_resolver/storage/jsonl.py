"""Streams the objects of a JSON Lines data file."""

from __future__ import annotations

from collections.abc import Iterator

from ..runtime import fastjson
from ..runtime.fastjson import Json
from ..runtime.regular_file import open_to_read

_LONGEST_LINE = 1 << 16


def read_objects(path: str) -> Iterator[Json | None]:
    """Yields each line's object, or None if it holds none. A blank line or a missing file yields nothing."""
    try:
        file = open_to_read(path)
    except FileNotFoundError:
        return
    with file:
        rest = b""
        while chunk := file.read(_LONGEST_LINE):
            # We write ASCII, so dropping zero bytes also reads a file resaved as UTF-16 and appended to since.
            *lines, rest = (rest[-_LONGEST_LINE:] + chunk.replace(b"\0", b"").replace(b"\r", b"\n")).split(b"\n")
            yield from _parse(lines)
        yield from _parse([rest])


def _parse(lines: list[bytes]) -> Iterator[Json | None]:
    for line in lines:
        if text := line.strip(b"\xef\xbb\xbf\xff\xfe \t"):
            try:
                value = fastjson.loads(text.decode("utf-8", "replace"))
            except ValueError:
                value = None
            yield value if isinstance(value, dict) else None
