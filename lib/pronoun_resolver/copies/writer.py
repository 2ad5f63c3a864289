"""Changes the store, under its lock and in one transaction. It never sweeps: see sweep.py."""

from __future__ import annotations

import hashlib
import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from ..storage.atomic_files import rename_over
from ..storage.directory import make_data_directory
from ..storage.locks import MARKER_SUFFIX, LockedFile
from .index import DamagedIndexError
from .layout import FOLDERS, INCOMING, LABELS, LOCK, MARKS, NO_LOCKS, OUTGOING, note_path
from .records import StoredTurn, encoded
from .store import Store, on_disk

CAP = 1_000_000_000
LEFT_FREE = 1 << 30

_UNFINISHED = "unfinished"  # while this file exists, the contents may not be those that the index lists
_CHECKED_AT_ONCE = 1 << 20
_STALE_LOCK_SECONDS = 10
_STEP_SECONDS, _PAUSE_SECONDS, _STEP_PATIENCE = 0.008, 0.006, 10

_Thing = TypeVar("_Thing")


class NoRoomError(OSError):
    pass


class Writer:
    """Use it as a context manager. Raises TimeoutError if another process keeps the lock.

    A content is stored before the row that names it, and deleted after. So a kill leaves at worst a content too many.
    """

    def __init__(self, store: Store, patience: float) -> None:
        self.store = store
        self.index = store.index
        self.ceiling = CAP  # no content is added beyond so many bytes
        self._patience = patience
        self._size = self._added = 0  # of the store at the last commit, and of the contents since
        self._checked = 0  # the disk was found to have room for so many added bytes
        self._is_unfinished = False
        self._unused: set[str] = set()
        self._old_marks: set[str] = set()
        self._outgoing: list[str] = []

    def __enter__(self) -> Writer:
        is_new = not os.path.isdir(self.store.directory)
        self._make_folders()
        self._lock = LockedFile(self.store.path(LOCK), self._patience)
        try:
            if not self._lock.is_held:
                raise TimeoutError(f"another process is using {self.store.directory}")
            self._allow_for_a_disk_without_locks()
            self._open()
            if is_new:  # so there is nothing to sweep yet
                self.index.rows("UPDATE totals SET swept = ?", time.time())
        except BaseException:
            self.index.close()
            self._lock.close()
            raise
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        try:
            if isinstance(error, DamagedIndexError):
                self.index.rebuild()
            elif error is None:
                self.commit()
        finally:
            self.index.close()
            self._lock.close()
        for path in self._outgoing:  # a large file is slow to delete, so nobody waits for this
            remove(path)

    def commit(self) -> None:
        """Makes all changes so far last, and then deletes the contents that nothing names any more."""
        unused = [content for content in self._unused if self._is_unused(content)]
        for content in unused:
            self._note_unfinished()
            self._added -= self._stored_size(content)
        if self._added:
            self.index.rows("UPDATE totals SET content_bytes = max(0, content_bytes + ?)", self._added)
        self.index.rows("COMMIT")
        for content in unused:
            with suppress(FileNotFoundError):
                rename_over(self.store.content_path(content), outgoing := self.store.path(OUTGOING, content))
                self._outgoing.append(outgoing)
        for mark in self._old_marks:
            remove(self.store.path(MARKS, mark))
        if self._is_unfinished:
            remove(self.store.path(INCOMING, _UNFINISHED))
        self._begin()

    def put(self, chunks: Iterable[bytes], *, needs_room: bool = True) -> tuple[str, int]:
        """Stores a content, and returns its hash and size. It lasts only if a row names it. Raises NoRoomError."""
        self._note_unfinished()
        digest, size = hashlib.sha256(), 0
        draft = self.store.path(INCOMING, "content")
        try:
            with open(draft, "wb", opener=private) as file:
                for chunk in chunks:
                    size += len(chunk)
                    if needs_room:
                        self.check_room(size)
                    digest.update(chunk)
                    file.write(chunk)
            replaced = self._stored_size(content := digest.hexdigest())
            rename_over(draft, self.store.content_path(content))  # over an old one too, which may be damaged
        except BaseException:
            remove(draft)
            raise
        self._added += on_disk(size) - replaced
        self._unused.add(content)
        return content, size

    def put_record(self, data: bytes) -> tuple[str, int]:
        """Stores a small content that makes other copies usable, even in a full store."""
        content = hashlib.sha256(data).hexdigest()
        return (content, len(data)) if self._stored_size(content) else self.put([data], needs_room=False)

    def adopt(self, path: str) -> None:
        """Takes in a file that is named for its content, and leaves it where it is too."""
        content = os.path.basename(path)
        if os.path.isfile(path) and not self._stored_size(content):
            self._note_unfinished()
            try:
                os.link(path, self.store.content_path(content))
            except OSError:  # another disk, or one without hard links
                import shutil

                shutil.copy(path, draft := self.store.path(INCOMING, "content"))
                rename_over(draft, self.store.content_path(content))
            self._added += self._stored_size(content)

    def check_room(self, size: int) -> None:
        """Raises NoRoomError if one more content of this size would overfill the store or the disk."""
        added = self._added + on_disk(size)
        if self._size + added > self.ceiling:
            raise NoRoomError("the store is full")
        if added > self._checked:
            if free_bytes(self.store.directory) < LEFT_FREE + _CHECKED_AT_ONCE:
                raise NoRoomError("the disk is nearly full")
            self._checked = added + _CHECKED_AT_ONCE

    def release(self, contents: Iterable[str]) -> None:
        """Has the commit delete those of these contents that no row names."""
        self._unused.update(filter(None, contents))

    def release_mark(self, turn_id: str) -> None:
        """Has the commit delete the turn's mark."""
        self._old_marks.update(filter(None, self.index.column("SELECT mark FROM turns WHERE id = ?", turn_id)))

    def _is_unused(self, content: str) -> bool:
        named = "SELECT 1 FROM versions WHERE content = ?1 UNION ALL SELECT 1 FROM losses WHERE content = ?1 LIMIT 1"
        return not self.index.rows(named, content)

    def save(self, turn: StoredTurn) -> None:
        """Stores the turn, its mark and its losses. A `Timeline` stores its copies."""
        self.release_mark(turn.id)
        if turn.mark:
            self._old_marks.discard(turn.mark)
            open(self.store.path(MARKS, turn.mark), "wb", opener=private).close()
        self.release(self.index.column("SELECT content FROM losses WHERE turn = ?", turn.id))
        save_rows(self.store, turn)

    def note(self, key: str, subject: str, facts: dict[str, object]) -> None:
        with open(draft := self.store.path(INCOMING, "note"), "w", opener=private, encoding="utf-8") as file:
            json.dump(facts, file)
        rename_over(draft, note_path(self.store.directory, key, subject))

    def _open(self) -> None:
        try:
            self.index.open_for_writing()
            self._begin()
        except DamagedIndexError:
            self.index.rebuild()
            self.index.open_for_writing()
            self._begin()
        if os.path.exists(self.store.path(INCOMING, _UNFINISHED)):  # a writer was killed, so a sweep is due
            self.index.rows("UPDATE totals SET swept = 0")
            remove(self.store.path(INCOMING, "content"))
            self._is_unfinished = True

    def _begin(self) -> None:
        self.index.rows("BEGIN")
        self._size, self._added, self._checked, self._is_unfinished = self.store.counted_size(), 0, 0, False
        self._unused, self._old_marks = set(), set()

    def _note_unfinished(self) -> None:
        if not self._is_unfinished:
            open(self.store.path(INCOMING, _UNFINISHED), "wb", opener=private).close()
            self._is_unfinished = True

    def _stored_size(self, content: str) -> int:
        try:
            return on_disk(os.lstat(self.store.content_path(content)).st_size)
        except FileNotFoundError:
            return 0

    def _make_folders(self) -> None:
        if all(os.path.isdir(self.store.path(folder)) for folder in FOLDERS):
            return
        make_data_directory(os.path.dirname(self.store.directory))
        os.makedirs(self.store.directory, 0o700, exist_ok=True)
        for name, text in LABELS.items():
            with open(self.store.path(name), "wb", opener=private) as file:
                file.write(text)
        for folder in FOLDERS:
            os.makedirs(self.store.path(folder), 0o700, exist_ok=True)

    def _allow_for_a_disk_without_locks(self) -> None:
        """Has SQLite lock with a folder, and removes such a folder if a killed process left it."""
        if os.name == "posix" and os.path.exists(self.store.path(LOCK + MARKER_SUFFIX)):
            open(self.store.path(NO_LOCKS), "wb", opener=private).close()
            with suppress(FileNotFoundError):
                if time.time() - os.lstat(folder := f"{self.index.path}.lock").st_mtime > _STALE_LOCK_SECONDS:
                    os.rmdir(folder)


@contextmanager
def step(store: Store) -> Iterator[Writer]:
    """Gives a writer for one short step of a long job, and then leaves the lock free for a hook that waits for it."""
    with Writer(store, _STEP_PATIENCE) as writer:
        yield writer
    time.sleep(_PAUSE_SECONDS)


def in_steps(store: Store, things: list[_Thing]) -> Iterator[tuple[Writer, _Thing]]:
    """Yields each thing with a writer, and begins a new step whenever one has lasted a few milliseconds."""
    waiting = things[::-1]
    while waiting:
        with step(store) as writer:
            deadline = time.monotonic() + _STEP_SECONDS
            yield writer, waiting.pop()
            while waiting and time.monotonic() < deadline:
                yield writer, waiting.pop()


def save_rows(store: Store, turn: StoredTurn) -> None:
    """Writes a turn and its losses to the index."""
    record = encoded(turn._replace(copies=(), lost=(), changed=(), project_id=""))
    place = (turn.id, turn.session, os.fsencode(turn.project), turn.project_id, turn.kind, turn.mark)
    times = (turn.started, turn.last_active, turn.ended)
    store.index.rows("INSERT OR REPLACE INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)", *place, *times, record)
    store.index.rows("DELETE FROM losses WHERE turn = ?", turn.id)
    for which, losses in (("lost", turn.lost), ("changed", turn.changed)):
        rows = ((turn.id, which, os.fsencode(loss.name), loss.content, encoded(loss)) for loss in losses)
        store.index.for_each("INSERT INTO losses VALUES (NULL, ?, ?, ?, ?, ?)", rows)


def private(path: str, flags: int) -> int:
    """Opens a file, and makes a new one private to the user."""
    return os.open(path, flags, 0o600)


def remove(path: str) -> None:
    with suppress(FileNotFoundError):
        os.unlink(path)


def free_bytes(folder: str) -> int:
    if hasattr(os, "statvfs"):  # `shutil` costs a hook several milliseconds
        disk = os.statvfs(folder)
        return disk.f_bavail * disk.f_frsize

    import shutil

    return shutil.disk_usage(folder).free
