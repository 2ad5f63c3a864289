"""Locked, atomic and private writes."""

from __future__ import annotations

import sys
import time

from ..runtime.regular_file import open_descriptor
from ..runtime.system import parent, syscalls
from .paths import IGNORE_RULES

SEEK_SET, SEEK_END = 0, 2
_POLL_SECONDS = 0.004
_APPEND_PATIENCE = 0.1


class LockedFile:
    """An open file under an exclusive lock, which the system releases if the process dies."""

    __slots__ = ("descriptor", "is_held")

    def __init__(self, path: str, patience: float, flags: int = 0) -> None:
        """`is_held` is False if the lock was still taken after `patience` seconds."""
        try:
            self.descriptor = open_descriptor(path, syscalls.O_RDWR | flags)
        except FileNotFoundError:
            make_data_directory(parent(path))
            self.descriptor = open_descriptor(path, syscalls.O_RDWR | syscalls.O_CREAT | flags)
        deadline = time.monotonic() + patience
        self.is_held = _try_lock(self.descriptor)
        while not self.is_held and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
            self.is_held = _try_lock(self.descriptor)

    def __enter__(self) -> LockedFile:
        return self

    def __exit__(self, *_: object) -> None:
        syscalls.close(self.descriptor)


def make_data_directory(directory: str) -> None:
    """Private, and ignored by git even inside someone's dotfiles repository."""
    import os

    os.makedirs(directory, 0o700, exist_ok=True)
    try:
        descriptor = open_descriptor(f"{directory}/.gitignore", syscalls.O_WRONLY | syscalls.O_CREAT | syscalls.O_EXCL)
    except FileExistsError:
        return
    with open(descriptor, "wb") as file:
        file.write(IGNORE_RULES)


def append_lines(path: str, lines: bytes) -> None:
    """Starts on a fresh line, so a torn line before it costs only itself."""
    with LockedFile(path, _APPEND_PATIENCE, syscalls.O_APPEND) as file:
        if size := syscalls.lseek(file.descriptor, 0, SEEK_END):
            syscalls.lseek(file.descriptor, size - 1, SEEK_SET)
            if syscalls.read(file.descriptor, 1) != b"\n":
                lines = b"\n" + lines
        while lines:
            lines = lines[syscalls.write(file.descriptor, lines) :]


def replace_file(path: str, content: bytes, *, is_locked: bool = False) -> None:
    """Readers see the old file or the new one. Under a lock the draft has one name, so kills leave no litter."""
    draft = f"{path}.tmp" if is_locked else f"{path}.{syscalls.getpid()}.tmp"
    descriptor = open_descriptor(draft, syscalls.O_WRONLY | syscalls.O_CREAT | syscalls.O_TRUNC)
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
        syscalls.replace(draft, path)
    except OSError:
        syscalls.unlink(draft)
        raise


def unused_name(path: str) -> str:
    """The path, or the first numbered one that is free."""
    import os

    number, name = 1, path
    while os.path.lexists(name):
        number += 1
        name = f"{path}-{number}"
    return name


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True
