"""Opens a path only if it is a regular file: a FIFO or a device would hang the hook."""

from __future__ import annotations

from .system import REGULAR, TYPE_BITS, syscalls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_FLAGS = getattr(syscalls, "O_NONBLOCK", 0) | getattr(syscalls, "O_BINARY", 0)


def open_descriptor(path: str, flags: int) -> int:
    """Opens a regular file, and refuses any other kind. A file that this creates is private to the user."""
    descriptor = syscalls.open(path, flags | _FLAGS, 0o600)
    if syscalls.fstat(descriptor).st_mode & TYPE_BITS != REGULAR:
        syscalls.close(descriptor)
        raise OSError(f"not a regular file: {path}")
    return descriptor


def open_to_read(path: str) -> BinaryIO:
    return open(open_descriptor(path, syscalls.O_RDONLY), "rb")
