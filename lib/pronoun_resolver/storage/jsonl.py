"""Streams the objects of a JSON Lines data file."""

from __future__ import annotations

from collections.abc import Iterator

from ..runtime import fastjson
from ..runtime.fastjson import Json
from ..runtime.regular_file import open_to_read

_LONGEST_LINE = 1 << 16


def read_objects(path: str) -> Iterator[Json | None]:
    """None for a line that holds no object; nothing for a blank line or a missing file."""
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
