"""Appends and atomic replacements of private files."""

from __future__ import annotations

import time

from ..runtime.regular_file import open_descriptor
from ..runtime.system import syscalls
from .locks import LockedFile

SEEK_SET, SEEK_END = 0, 2
_RENAME_RETRIES, _RENAME_PAUSE = 30, 0.01
_APPEND_PATIENCE = 0.1


def append_lines(path: str, lines: bytes) -> None:
    """Appends on a fresh line, so that a torn line before it costs only itself."""
    with LockedFile(path, _APPEND_PATIENCE, syscalls.O_APPEND) as file:
        if size := syscalls.lseek(file.descriptor, 0, SEEK_END):
            syscalls.lseek(file.descriptor, size - 1, SEEK_SET)
            if syscalls.read(file.descriptor, 1) != b"\n":
                lines = b"\n" + lines
        while lines:
            lines = lines[syscalls.write(file.descriptor, lines) :]


def replace_file(path: str, content: bytes, *, is_locked: bool = False) -> None:
    """Replaces the file atomically. Under a lock the draft has one name, so kills leave no litter."""
    draft = f"{path}.tmp" if is_locked else f"{path}.{syscalls.getpid()}.tmp"
    descriptor = open_descriptor(draft, syscalls.O_WRONLY | syscalls.O_CREAT | syscalls.O_TRUNC)
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
        rename_over(draft, path)
    except OSError:
        syscalls.unlink(draft)
        raise


def unused_name(path: str) -> str:
    """Returns the path, or the first numbered one that is free."""
    import os

    number, name = 1, path
    while os.path.lexists(name):
        number += 1
        name = f"{path}-{number}"
    return name


def rename_over(source: str, target: str) -> None:
    """Renames over the target, and tries again while Windows refuses because a reader has either file open."""
    for _ in range(_RENAME_RETRIES):
        try:
            return syscalls.replace(source, target)
        except PermissionError:
            time.sleep(_RENAME_PAUSE)
    return syscalls.replace(source, target)
