"""The system calls that the hook needs. `os` adds paths and `environ` to them, for a fifth of a start-up."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING or sys.platform == "win32":
    import os as syscalls
else:
    import posix as syscalls

__all__ = ["syscalls"]  # offered although it is imported

TYPE_BITS, REGULAR, DIRECTORY = 0o170000, 0o100000, 0o040000


def getenv(name: str) -> str:
    """Returns the variable's value, or ""."""
    if loaded := sys.modules.get("os"):
        return str(loaded.environ.get(name, ""))
    at_start_up: dict[bytes, bytes] = vars(syscalls)["environ"]
    return at_start_up.get(name.encode(), b"").decode(sys.getfilesystemencoding(), "surrogateescape")


def exists(path: str) -> bool:
    try:
        return syscalls.access(path, syscalls.F_OK)
    except ValueError:  # a zero byte or a lone surrogate
        return False


def absolute(path: str) -> str:
    """Returns the absolute path, with `~` expanded and `/` between its parts on any system."""
    if path.startswith("/") and "/.." not in path:
        return path.rstrip("/") or "/"
    import os.path

    return os.path.abspath(os.path.expanduser(path)).replace(os.sep, "/")


def parent(path: str) -> str:
    """Returns the folder above an absolute path, or "" at the top."""
    return path.rpartition("/")[0]


def file_type(path: str) -> int:
    """Returns REGULAR, DIRECTORY or another type, without following a last link, or 0 if nothing is there."""
    return stat_of(path, follow_symlinks=False).st_mode & TYPE_BITS


def stat_of(path: str, *, follow_symlinks: bool = True) -> syscalls.stat_result:
    """Returns a file's status, which is all zeros if there is none."""
    try:
        return syscalls.stat(path, follow_symlinks=follow_symlinks)
    except (OSError, ValueError):
        return syscalls.stat_result((0,) * 10)
