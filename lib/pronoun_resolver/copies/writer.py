"""Writes to the store under its lock, and keeps it under its cap."""

from __future__ import annotations

import hashlib
import json
import os
import time
from collections.abc import Iterable
from contextlib import suppress

from ..storage.directory import make_data_directory
from ..storage.files import rename_over
from ..storage.locks import LockedFile
from .layout import CONTENTS, DRAFTS, FOLDERS, LOCK, NOTES, OPEN, SECRETS, TURNS, USAGE
from .records import Turn, encoded
from .store import Store, on_disk, record_name

CAP = 1_000_000_000
LEFT_FREE = 1 << 30
# Contents stop this far short of either limit, so that there is always room to record what they are.
ROOM_FOR_RECORDS = 30_000_000

_RESERVED_AT_ONCE = 1 << 20
_SECONDS_BETWEEN_SWEEPS = 3600


class NoRoomError(OSError):
    pass


class Writer:
    """Use it as a context manager. Raises TimeoutError if another process keeps the lock.

    The count of bytes in use is raised on disk before they are written, so a kill can only leave it too high.
    """

    def __init__(self, store: Store, patience: float) -> None:
        self.store = store
        self.in_use: set[str] = set()  # the contents and turns that this process needs, which a sweep must leave
        self.may_drop_losses = False
        self._patience = patience
        self._used = self._counted = 0  # in fact, and in the file
        self._checked = 0  # the disk was found to have room for so much
        self._swept = 0.0
        self._is_full_for: set[bool] = set()  # the values of `may_drop_losses` with which a sweep has failed
        self._is_disk_full = False

    def __enter__(self) -> Writer:
        self._make_folders()
        self._lock = LockedFile(self.store.path(LOCK), self._patience)
        try:
            if not self._lock.is_held:
                raise TimeoutError(f"another process is using {self.store.directory}")
            for name in self.store.names(DRAFTS):
                os.unlink(self.store.path(DRAFTS, name))
            self._read_usage()
        except BaseException:
            self._lock.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):  # then the count stays too high until the next sweep
            if self._counted != self._used:
                self._write_usage(self._used)
        self._lock.close()

    def put(self, chunks: Iterable[bytes], *, secret_of: str = "") -> tuple[str, int]:
        """Stores a content, and returns its hash and size. A secret is kept apart, in the folder of that turn."""
        digest, size, counted = hashlib.sha256(), 0, 0
        draft = self.store.path(DRAFTS, "content")
        try:
            with open(draft, "wb", opener=_private) as file:
                for chunk in chunks:
                    size += len(chunk)
                    counted += self._take(on_disk(size) - counted, ROOM_FOR_RECORDS)
                    digest.update(chunk)
                    file.write(chunk)
            folder = self.store.path(SECRETS, secret_of) if secret_of else self.store.path(CONTENTS)
            os.makedirs(folder, 0o700, exist_ok=True)
            is_new = not os.path.lexists(target := f"{folder}/{digest.hexdigest()}")
            rename_over(draft, target)  # over an old one too, which may be damaged
        except BaseException:
            self._used -= counted
            with suppress(OSError):
                os.unlink(draft)
            raise
        self._used -= 0 if is_new else counted
        self.in_use.add(digest.hexdigest())
        return digest.hexdigest(), size

    def put_record(self, data: bytes) -> str:
        name = hashlib.sha256(data).hexdigest()
        self._publish(data, CONTENTS, name)
        self.in_use.add(name)
        return name

    def save(self, turn: Turn) -> None:
        self.in_use.add(turn.id)
        self._publish(encoded(turn), TURNS, record_name(turn))

    def mark(self, name: str, turn: Turn) -> None:
        self._publish(record_name(turn).encode(), OPEN, name)

    def note(self, key: str, subject: str, facts: dict[str, object]) -> None:
        self._publish(json.dumps(facts).encode(), NOTES, f"{key}.{subject}")

    def remove(self, *parts: str) -> None:
        with suppress(FileNotFoundError):
            size = os.lstat(self.store.path(*parts)).st_size
            os.unlink(self.store.path(*parts))
            self._used = max(0, self._used - on_disk(size))

    def settle_secrets(self, turn: Turn) -> None:
        """Keeps the copies of the secrets that the turn touched, and drops the others."""
        needed = {loss.file.content for loss in (*turn.lost, *turn.changed) if loss.file}
        for name in self.store.names(f"{SECRETS}/{turn.id}"):
            if name in needed:
                rename_over(self.store.path(SECRETS, turn.id, name), self.store.path(CONTENTS, name))
            else:
                self.remove(SECRETS, turn.id, name)
        with suppress(FileNotFoundError):
            os.rmdir(self.store.path(SECRETS, turn.id))

    def sweep_if_due(self) -> None:
        if abs(time.time() - self._swept) > _SECONDS_BETWEEN_SWEEPS:
            self.sweep()

    def sweep(self, *, down_to: int = CAP, losses_down_to: int = CAP) -> None:
        from .expiry import sweep

        sweep(self.store, self.in_use, down_to, losses_down_to)
        self._used, self._swept = self.store.size(), time.time()
        self._write_usage(self._used)

    def _publish(self, data: bytes, *parts: str) -> None:
        self._take(on_disk(len(data)), 0)
        path = self.store.path(*parts)
        replaced = on_disk(os.lstat(path).st_size) if os.path.lexists(path) else 0
        self._write(data, path)
        self._used -= replaced

    def _write(self, data: bytes, path: str) -> None:
        with open(draft := self.store.path(DRAFTS, "record"), "wb", opener=_private) as file:
            file.write(data)
        rename_over(draft, path)

    def _take(self, size: int, margin: int) -> int:
        """Counts bytes that are about to be written. Raises NoRoomError if no sweep makes room for them."""
        if self._used + size > CAP - margin:
            self._make_room(size + margin)
        if margin and self._used + size > self._checked:
            # Only contents must leave the disk its free gigabyte. A record is small, and makes them usable.
            self._leave_the_disk_free(size + _RESERVED_AT_ONCE)
            self._checked = self._used + size + _RESERVED_AT_ONCE
        if self._used + size > self._counted:
            self._write_usage(self._used + size + _RESERVED_AT_ONCE)
        self._used += size
        return size

    def _leave_the_disk_free(self, size: int) -> None:
        """Precautions give way first, but only if that could be enough."""
        lacking = LEFT_FREE + size - _free_bytes(self.store.directory)
        if 0 < lacking < self._used and not self._is_disk_full:
            self.sweep(down_to=self._used - lacking - CAP // 10)
            lacking = LEFT_FREE + size - _free_bytes(self.store.directory)
        if lacking > 0:
            self._is_disk_full = True
            raise NoRoomError("the disk is nearly full")

    def _make_room(self, size: int) -> None:
        """A real loss gives way only to the copy of something that a call is about to destroy."""
        if self.may_drop_losses not in self._is_full_for:
            self.sweep(down_to=CAP - size - CAP // 10, losses_down_to=CAP - size if self.may_drop_losses else CAP)
        if self._used + size > CAP:
            self._is_full_for.add(self.may_drop_losses)
            raise NoRoomError("the store is full")

    def _make_folders(self) -> None:
        if not os.path.isdir(self.store.path(FOLDERS[-1])):
            make_data_directory(os.path.dirname(self.store.directory))
            os.makedirs(self.store.directory, 0o700, exist_ok=True)
            with open(self.store.path(".gitignore"), "wb", opener=_private) as file:
                file.write(b"*\n")
        for folder in FOLDERS:
            os.makedirs(self.store.path(folder), 0o700, exist_ok=True)

    def _read_usage(self) -> None:
        try:
            used, swept = self.store.read(USAGE).split()
            self._used = self._counted = int(used)
            self._swept = float(swept)
        except (OSError, ValueError):
            self._used = self.store.size()

    def _write_usage(self, reserved: int) -> None:
        self._write(f"{reserved} {self._swept:.0f}\n".encode(), self.store.path(USAGE))
        self._counted = reserved


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _free_bytes(folder: str) -> int:
    if hasattr(os, "statvfs"):  # `shutil` costs a hook several milliseconds
        disk = os.statvfs(folder)
        return disk.f_bavail * disk.f_frsize

    import shutil

    return shutil.disk_usage(folder).free
