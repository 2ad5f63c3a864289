"""The lines of a transcript, from either end, in bounded memory."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

_CHUNK = 1 << 16
_KEPT_END = 1 << 18  # of a longer line, only this much of each end is kept


def lines_forward(file: BinaryIO, limit: float = float("inf")) -> Iterator[bytes]:
    """From the file's position up to the offset `limit`."""
    while file.tell() < limit and (line := file.readline(2 * _KEPT_END)):
        if line.endswith(b"\n") or len(line) < 2 * _KEPT_END:
            yield line
            continue
        tail = line
        while not tail.endswith(b"\n") and file.tell() < limit and (more := file.readline(_KEPT_END)):
            tail = tail[-_KEPT_END:] + more
        yield _spliced(line[:_KEPT_END], tail[-_KEPT_END:])


def lines_backward(file: BinaryIO, size: int, limit: int) -> Iterator[tuple[int, bytes]]:
    """(offset, line) from the end of the file back to the offset `limit`."""
    line_end = chunk_start = size
    while chunk_start > limit:
        chunk_end, chunk_start = chunk_start, max(0, chunk_start - _CHUNK)
        chunk = _read(file, chunk_start, chunk_end)
        at = len(chunk)
        while (at := chunk.rfind(b"\n", 0, at)) >= 0:
            start = chunk_start + at + 1
            yield (
                start,
                chunk[at + 1 : line_end - chunk_start] if line_end <= chunk_end else _line(file, start, line_end),
            )
            line_end = start - 1
    if chunk_start == 0:
        yield 0, _line(file, 0, line_end)


def _read(file: BinaryIO, start: int, end: int) -> bytes:
    file.seek(start)
    return file.read(end - start)


def _line(file: BinaryIO, start: int, end: int) -> bytes:
    if end - start <= 2 * _KEPT_END:
        return _read(file, start, end)
    return _spliced(_read(file, start, start + _KEPT_END), _read(file, end - _KEPT_END, end))


def _spliced(head: bytes, tail: bytes) -> bytes:
    """A huge record is huge for one string, an image or a file, so its two ends still make valid JSON."""
    without_cut_escape = (head[:-6] + head[-6:].partition(b"\\")[0]).rstrip(b"\\")
    return without_cut_escape + tail.lstrip(b"\\").removeprefix(b'"')
