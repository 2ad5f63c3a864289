"""Opens a path only if it is a regular file: a FIFO or a device would hang the hook."""

from __future__ import annotations

import os
import stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_FLAGS = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


def open_descriptor(path: str, flags: int) -> int:
    """A file that this creates is private to the user."""
    descriptor = os.open(path, flags | _FLAGS, 0o600)
    if not stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.close(descriptor)
        raise OSError(f"not a regular file: {path}")
    return descriptor


def open_to_read(path: str) -> BinaryIO:
    return open(open_descriptor(path, os.O_RDONLY), "rb")
