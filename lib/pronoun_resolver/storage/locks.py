"""Locks: on a file while it is changed, and on a data folder while it is written to or moved."""

from __future__ import annotations

import sys
import time

from ..runtime.regular_file import open_descriptor
from ..runtime.system import parent, syscalls
from .directory import make_data_directory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MARKER_SUFFIX = ".held"

_POLL_SECONDS = 0.004
_STALE_SECONDS = 3  # the client ends a hook after 2


class LockedFile:
    """An open file under the system's lock, which ends with the process, or else under a marker file."""

    __slots__ = ("_marker", "_path", "descriptor", "is_held")

    def __init__(self, path: str, patience: float, flags: int = 0) -> None:
        """`is_held` is False if the lock was still taken after `patience` seconds."""
        try:
            self.descriptor = open_descriptor(path, syscalls.O_RDWR | flags)
        except FileNotFoundError:
            make_data_directory(parent(path))
            self.descriptor = open_descriptor(path, syscalls.O_RDWR | syscalls.O_CREAT | flags)
        self._path = path
        self._marker = ""
        self.is_held = _keep_trying(self._try_lock, patience)

    def __enter__(self) -> LockedFile:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        syscalls.close(self.descriptor)
        if self._marker:
            _remove_marker(self._marker, older_than=None)

    def _try_lock(self) -> bool:
        try:
            _system_lock(self.descriptor)
        except (BlockingIOError, PermissionError):  # busy, as POSIX and Windows say it
            return False
        except OSError:  # no locks on this disk, as on some network homes
            return self._try_marker(self._path + MARKER_SUFFIX)
        return True

    def _try_marker(self, marker: str) -> bool:
        try:
            syscalls.close(open_descriptor(marker, syscalls.O_WRONLY | syscalls.O_CREAT | syscalls.O_EXCL))
        except FileExistsError:
            _remove_marker(marker, older_than=_STALE_SECONDS)
            return False
        self._marker = marker
        return True


class FolderLock:
    """A lock that writers share and a move has alone. It is on the folder itself, so it creates nothing."""

    __slots__ = ("_descriptor", "_is_shared", "_path", "is_busy")

    def __init__(self, path: str, patience: float, *, is_shared: bool) -> None:
        """`is_busy` is True if the other side still had the lock after `patience` seconds."""
        self._path = path
        self._is_shared = is_shared
        self._descriptor: int | None = None
        self.is_busy = not _keep_trying(self._try_lock, patience)

    def __enter__(self) -> FolderLock:
        return self

    def __exit__(self, *_: object) -> None:
        if self._descriptor is not None:
            syscalls.close(self._descriptor)

    def _try_lock(self) -> bool:
        if sys.platform == "win32":  # it can't lock a folder
            return True
        import fcntl

        try:
            if self._descriptor is None:
                self._descriptor = syscalls.open(self._path, syscalls.O_RDONLY | syscalls.O_DIRECTORY)
            fcntl.flock(self._descriptor, (fcntl.LOCK_SH if self._is_shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError:  # no such folder, or no locks on this disk, so there is nobody to wait for
            return True
        return True


def _keep_trying(attempt: Callable[[], bool], patience: float) -> bool:
    deadline = time.monotonic() + patience
    while not attempt():
        if time.monotonic() >= deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True


def _remove_marker(marker: str, older_than: float | None) -> None:
    try:
        if older_than is None or abs(time.time() - syscalls.stat(marker).st_mtime) > older_than:
            syscalls.unlink(marker)
    except FileNotFoundError:
        return


def _system_lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
