"""Compares contents line by line, to tell how much work a change holds and whether that work is still there."""

from __future__ import annotations

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterable

from ..runtime.regular_file import open_to_read
from .cloud import is_in_the_cloud

LARGEST_COMPARED = 2 << 20
TOO_LARGE = b"\0too large to compare"
# This stands for a change that has no lines to show: to a binary or large file, or to white space alone.
OPAQUE = "~"

_CHUNK = 1 << 20
_LARGEST_HASHED = 50 << 20
_SHA256_DIGITS = 64
_WORD = re.compile(rb"\w+")
_LFS_POINTER = re.compile(rb"\noid sha256:(\w{64})\nsize (\d+)")


def content_of(path: str) -> bytes:
    """Returns a file's bytes for comparing: none if it can't be read, and TOO_LARGE for a large or a cloud one."""
    try:
        if os.path.islink(path):
            return os.fsencode(os.readlink(path))
        if is_in_the_cloud(os.stat(path)):
            return TOO_LARGE
        with open_to_read(path) as file:
            return file.read() if os.fstat(file.fileno()).st_size <= LARGEST_COMPARED else TOO_LARGE
    except OSError:
        return b""


def blob_id(path: str, algorithm: str = "sha1") -> str:
    """Returns the id that git would give the file's bytes, or "" if it can't be read."""
    return _digest(path, algorithm, as_blob=True)


def is_blob(path: str, blob: str) -> bool:
    """Tells whether the file has the content of that blob, with the line endings that `core.autocrlf` gives or not."""
    algorithm = "sha256" if len(blob) == _SHA256_DIGITS else "sha1"
    if blob_id(path, algorithm) == blob:
        return True
    text = content_of(path).replace(b"\r\n", b"\n")
    return hashlib.new(algorithm, b"blob %d\0%s" % (len(text), text), usedforsecurity=False).hexdigest() == blob


def is_lfs_object(path: str, pointer: bytes) -> bool:
    """Tells whether the file has the content that a pointer of Git LFS stands for."""
    found = _LFS_POINTER.search(pointer)
    if not found or not os.path.isfile(path) or os.path.getsize(path) != int(found[2]):
        return False
    return _digest(path, "sha256") == found[1].decode()


def are_alike(one: str, other: str) -> bool:
    """Tells whether two files have the same content. Very large ones would take too long, and count as different."""
    sizes = {os.path.getsize(path) if os.path.isfile(path) else -1 for path in (one, other)}
    if len(sizes) > 1 or not 0 <= sizes.pop() <= _LARGEST_HASHED:
        return False
    return _digest(one, "sha256") == _digest(other, "sha256") != ""


def _digest(path: str, algorithm: str, *, as_blob: bool = False) -> str:
    try:
        if is_in_the_cloud(status := os.stat(path)):
            return ""
        digest = hashlib.new(algorithm, b"blob %d\0" % status.st_size if as_blob else b"", usedforsecurity=False)
        with open_to_read(path) as file:
            while chunk := file.read(_CHUNK):
                digest.update(chunk)
    except OSError:
        return ""
    return digest.hexdigest()


def is_binary(content: bytes) -> bool:
    return b"\0" in content


def has_conflict_marks(content: bytes) -> bool:
    return b"\n<<<<<<< " in b"\n" + content


def difference(old: bytes, new: bytes) -> set[str]:
    """Returns the lines that were added and removed, each after a + or -. Indentation and blank lines don't count."""
    if old != TOO_LARGE and old.replace(b"\r\n", b"\n") == new.replace(b"\r\n", b"\n"):
        return set()
    if is_binary(old) or is_binary(new):
        return {OPAQUE}
    before, after = _lines(old), _lines(new)
    return {f"+{line}" for line in after - before} | {f"-{line}" for line in before - after} or {OPAQUE}


def added_lines(old: bytes, new: bytes) -> str:
    """Returns the lines that the new content has and the old one lacks."""
    return "\n".join(_lines(new) - _lines(old))


def missing_work(base: bytes, version: bytes, other: bytes) -> set[str]:
    """Returns the part of the work that `version` adds to `base` which `other` doesn't have."""
    if not difference(version, other):
        return set()
    return difference(base, version) - (difference(base, other) - {OPAQUE})


def keeps_every_line(old: bytes, new: bytes) -> bool:
    """Tells whether the new content has all the lines of the old one, in their order."""
    remaining = iter(new.splitlines())
    return TOO_LARGE not in (old, new) and all(line in remaining for line in old.splitlines())


def keeps_most_words(old: bytes, new: bytes) -> bool:
    """Tells whether the new content has at least half of the old one's distinct words."""
    words = set(_WORD.findall(old))
    return 2 * len(words.intersection(_WORD.findall(new))) >= len(words)


def line_count(lines: Iterable[str]) -> int:
    """Counts the lines of a difference. One that was changed is both removed and added, and counts once."""
    marks = Counter(line[0] for line in lines)
    return max(marks["+"], marks["-"])


def _lines(content: bytes) -> Counter[str]:
    return Counter(filter(None, map(str.strip, content.decode("utf-8", "replace").split("\n"))))
