"""Deletes what is old, what nothing refers to, and what must give way to the cap. The caller holds the lock."""

from __future__ import annotations

import os
import re
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from ..storage.files import replace_file
from .layout import CONTENTS, DRAFTS, FILES, FOLDERS, NOTES, OPEN, RECENT, SECRETS, TURNS, note_path
from .records import Turn, encoded
from .store import Store, on_disk, record_name

KEPT_SECONDS = 7 * 86400

# By text, so that a record which is damaged, or is from a newer release, still keeps its contents.
_HASH = re.compile(rb"\b[0-9a-f]{64}\b")
_SNAPSHOT = re.compile(rb'"snapshot": ?"([0-9a-f]{64})"')


def sweep(store: Store, in_use: set[str], down_to: int, losses_down_to: int) -> None:
    """Gives up precautions, oldest first, until the store is `down_to` so many bytes. Real losses go last."""
    _expire(store, in_use)
    contents = _Contents(store, in_use)
    turns = [turn for turn in store.turns() if turn.ended is not None and turn.id not in in_use]
    for slimmed, is_loss in _sacrifices(turns):
        if contents.size <= (losses_down_to if is_loss else down_to):
            continue
        contents.replace(slimmed)


def forget(store: Store, turn: Turn) -> set[str]:
    """Deletes a turn's record and its contents. Returns the ids of the turns that still need some of those."""
    for path in (note_path(store.directory, RECENT, "lost"), store.path(TURNS, record_name(turn))):
        with suppress(FileNotFoundError):
            os.unlink(path)
    # Other turns' precautions may hold the same contents, which would then outlive the wish to be rid of them.
    own = _restorable(turn)
    shared = {other.id: own & _restorable(other) for other in store.turns()}
    for content in own.difference(*shared.values()):
        with suppress(FileNotFoundError):
            os.unlink(store.path(CONTENTS, content))
    return {other for other, contents in shared.items() if contents}


def _restorable(turn: Turn) -> set[str]:
    return {loss.file.content for loss in (*turn.lost, *turn.changed) if loss.file and loss.file.content}


def empty_store(directory: str) -> None:
    for name in FOLDERS:
        if os.path.isdir(path := os.path.join(directory, name)):
            shutil.rmtree(path)
            os.mkdir(path, 0o700)


def delete_store(directory: str) -> None:
    """Deletes what is ours, by exact names."""
    for name in FOLDERS:
        if os.path.isdir(path := os.path.join(directory, name)):
            shutil.rmtree(path)
    for name in FILES:
        with suppress(FileNotFoundError):
            os.unlink(os.path.join(directory, name))
    with suppress(OSError):  # it holds something else
        os.rmdir(directory)


def _sacrifices(turns: list[Turn]) -> Iterator[tuple[Turn, bool]]:
    """Yields each turn with less in it, in the order of least regret, and whether a real loss is given up."""
    yield from ((turn._replace(copies=()), False) for turn in turns if turn.copies)
    for turn in turns:
        if turn.changed or len(turn.real_losses) < len(turn.lost) or not turn.lost:
            yield turn._replace(copies=(), changed=(), lost=tuple(turn.real_losses)), False
    yield from ((turn._replace(copies=(), changed=(), lost=()), True) for turn in turns if turn.real_losses)


def _last_active(store: Store, name: str, turn: Turn | None) -> float:
    """A record that can't be read goes by its file's time."""
    if turn is None:
        return os.lstat(store.path(TURNS, name)).st_mtime
    return turn.last_active


def _expire(store: Store, in_use: set[str]) -> None:
    oldest = time.time() - KEPT_SECONDS
    for name in store.names(TURNS):
        turn = store.turn(name)
        if _last_active(store, name, turn) < oldest and not (turn and turn.id in in_use):
            os.unlink(store.path(TURNS, name))
    for name in store.names(NOTES):
        if os.lstat(store.path(NOTES, name)).st_mtime < oldest:
            os.unlink(store.path(NOTES, name))
    for name in store.names(OPEN):
        if store.marked_turn(name) is None:
            os.unlink(store.path(OPEN, name))
    running = {turn.id for turn in map(store.marked_turn, store.names(OPEN)) if turn}
    for name in set(store.names(SECRETS)) - running - in_use:
        shutil.rmtree(store.path(SECRETS, name))


class _Contents:
    """Counts the references to each content, and deletes one when its last reference goes."""

    def __init__(self, store: Store, in_use: set[str]) -> None:
        self._store = store
        self._inside: dict[bytes, frozenset[bytes]] = {}
        self._references = Counter(name.encode() for name in in_use)
        for name in store.names(TURNS):
            self._references.update(self._referred_to(name))
        for name in store.names(CONTENTS):
            if not self._references[name.encode()]:
                os.unlink(store.path(CONTENTS, name))
        self.size = store.size()

    def replace(self, turn: Turn) -> None:
        """Stores the slimmer record, and only then deletes the contents that the old one alone referred to."""
        name = record_name(turn)
        if not os.path.exists(path := self._store.path(TURNS, name)):
            return
        before = self._referred_to(name)
        self.size -= on_disk(os.lstat(path).st_size)
        if turn.lost or turn.changed:
            replace_file(draft := self._store.path(DRAFTS, "slimmed"), encoded(turn), is_locked=True)
            os.replace(draft, path)
            self.size += on_disk(os.lstat(path).st_size)
        else:
            os.unlink(path)
        for content in before - self._referred_to(name):
            self._references[content] -= 1
            if not self._references[content]:
                self._delete(self._store.path(CONTENTS, content.decode()))

    def _delete(self, path: str) -> None:
        with suppress(FileNotFoundError):
            self.size -= on_disk(os.lstat(path).st_size)
            os.unlink(path)

    def _referred_to(self, name: str) -> set[bytes]:
        record = self._read(TURNS, name)
        for snapshot in set(_SNAPSHOT.findall(record)) - set(self._inside):
            self._inside[snapshot] = frozenset(_HASH.findall(self._read(CONTENTS, snapshot.decode())))
        return set(_HASH.findall(record)).union(*(self._inside[snapshot] for snapshot in _SNAPSHOT.findall(record)))

    def _read(self, *parts: str) -> bytes:
        try:
            return self._store.read(*parts)
        except FileNotFoundError:
            return b""
