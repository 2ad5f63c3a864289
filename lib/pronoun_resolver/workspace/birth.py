"""When a file was made, which its other times don't tell: an archive keeps old ones, and an append renews them."""

from __future__ import annotations

import os
import struct
import sys
from functools import lru_cache
from typing import Any

# Of Linux's statx(2), which Python doesn't offer.
_AT_FDCWD, _AT_SYMLINK_NOFOLLOW, _STATX_BTIME = -100, 0x100, 0x800
_STATX_SIZE, _BTIME_OFFSET = 256, 80


def birth_time(path: str) -> float | None:
    """Returns when the file was made, or None where the system or the disk doesn't record it."""
    if sys.platform != "linux":
        status = os.lstat(path)
        return getattr(status, "st_birthtime", status.st_ctime if sys.platform == "win32" else None)
    statx, buffer = _statx()
    if statx is None or statx(_AT_FDCWD, os.fsencode(path), _AT_SYMLINK_NOFOLLOW, _STATX_BTIME, buffer):
        return None
    seconds, nanoseconds = struct.unpack_from("qI", buffer, _BTIME_OFFSET)
    return seconds + nanoseconds / 1e9 if struct.unpack_from("I", buffer)[0] & _STATX_BTIME and seconds else None


@lru_cache(maxsize=1)
def _statx() -> tuple[Any, Any]:
    try:
        import ctypes

        return ctypes.CDLL(None).statx, ctypes.create_string_buffer(_STATX_SIZE)
    except (ImportError, OSError, AttributeError):
        return None, None
