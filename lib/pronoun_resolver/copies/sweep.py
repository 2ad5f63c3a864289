"""Deletes what is old, what nothing refers to, and what must give way to the cap.

It reads without the store's lock and takes it only for short steps, so no guarded call waits for a sweep.
"""

from __future__ import annotations

import os
import time
from contextlib import suppress

from ..storage.locks import LockedFile
from .dialogs import last_sign_of_life
from .eviction import drop_oldest_records, make_room
from .forget import delete_turn, delete_versions
from .free_space import is_room_needed
from .index import DAMAGED_PREFIX, DamagedIndexError
from .layout import INCOMING, KEPT_SECONDS, MARKS, NOTES, OBJECTS, OUTGOING, RECENT, SWEEP_LOCK
from .old_format import delete_old_files, import_into_memory, import_old_turns
from .store import Store, on_disk
from .writer import in_steps, remove, step

_SECONDS_BETWEEN_SWEEPS = 3600
_SECONDS_TO_IMPORT = 5
_CLOCK_SLACK_SECONDS = 3600

# A turn that is dated ahead of the clock expires a week after we first saw that, and not at once: the clock may be
# what is wrong.
_EXPIRED = "(active < ?1 OR (active > ?2 AND seen_ahead < ?1))"
_NEWLY_AHEAD = "active > ? AND seen_ahead IS NULL"
_SEEN_BY_NO_COPY = "NOT EXISTS (SELECT 1 FROM copies WHERE timeline = spans.timeline AND id >= since AND id < until)"


def sweep_if_due(store: Store) -> None:
    """Does all the store's upkeep. It is for a process in the background."""
    with LockedFile(store.path(SWEEP_LOCK), 0) as lock:
        if lock.is_held:
            import_old_turns(store)
            delete_old_files(store)
            if store.names(INCOMING) or store.names(OUTGOING) or _is_overdue(store) or is_room_needed(store):
                sweep(store)


def bring_up_to_date(store: Store) -> None:
    """Takes in older records and lets old copies expire, for a command. A read-only store stays as it is."""
    if not os.path.isdir(store.directory):
        return
    try:
        import_old_turns(store, _SECONDS_TO_IMPORT)
        delete_old_files(store)
        if _has_expired_turns(store):
            with LockedFile(store.path(SWEEP_LOCK), 0) as lock:
                if lock.is_held:
                    sweep(store)
    except OSError:
        with suppress(OSError):  # whoever reads the store next meets the same fault, and reports it
            import_into_memory(store, _SECONDS_TO_IMPORT)


def sweep(store: Store) -> None:
    try:
        _expire_turns(store)
        _delete_unseen_versions(store)
        while drop_oldest_records(store):
            _delete_unseen_versions(store)
        make_room(store, _count_contents(store))
        _delete_litter(store)
    except DamagedIndexError:
        with step(store):
            raise  # so that the writer rebuilds it
    with step(store) as writer:
        writer.index.rows("UPDATE totals SET swept = ?, bytes_after_sweep = ?", time.time(), store.counted_size())


def _is_overdue(store: Store) -> bool:
    try:
        swept = store.index.column("SELECT swept FROM totals")
    except DamagedIndexError:
        return True
    return any(abs(time.time() - moment) > _SECONDS_BETWEEN_SWEEPS for moment in swept) or _has_turns_ahead(store)


def _limits() -> tuple[float, float]:
    """Returns the earliest and the latest time that a turn should have."""
    return time.time() - KEPT_SECONDS, time.time() + _CLOCK_SLACK_SECONDS


def _has_turns_ahead(store: Store) -> bool:
    return bool(store.index.rows(f"SELECT 1 FROM turns WHERE {_NEWLY_AHEAD} LIMIT 1", _limits()[1]))


def _has_expired_turns(store: Store) -> bool:
    has_old_turns = bool(store.index.rows(f"SELECT 1 FROM turns WHERE {_EXPIRED} LIMIT 1", *_limits()))
    return (has_old_turns and _is_overdue(store)) or _has_turns_ahead(store)


def _expire_turns(store: Store) -> None:
    oldest, latest = _limits()
    written = min(time.time(), os.path.getmtime(store.index.path)) if store.index_size() else time.time()
    with step(store) as writer:
        writer.index.rows(f"UPDATE turns SET seen_ahead = ? WHERE {_NEWLY_AHEAD}", written, latest)
    running = store.turns(f"{_EXPIRED} AND ended IS NULL", oldest, latest)
    waiting = {turn.id for turn in running if oldest <= last_sign_of_life(turn) <= latest}
    expired = [
        one
        for one in store.index.column(f"SELECT id FROM turns WHERE {_EXPIRED}", oldest, latest)
        if one not in waiting
    ]
    for writer, turn_id in in_steps(store, expired):
        if writer.index.rows(f"SELECT 1 FROM turns WHERE {_EXPIRED} AND id = ?3", oldest, latest, turn_id):
            delete_turn(writer, turn_id)


def _delete_unseen_versions(store: Store) -> None:
    """Deletes the versions that only the copies of deleted turns had seen."""
    has_dead_span = f"EXISTS (SELECT 1 FROM spans WHERE version = versions.id AND {_SEEN_BY_NO_COPY})"
    rows = store.index.each_row("versions", has_dead_span)
    for writer, version in in_steps(store, [version for version, is_dead in rows if is_dead]):
        writer.index.rows(f"DELETE FROM spans WHERE version = ? AND {_SEEN_BY_NO_COPY}", version)
        if not writer.index.rows("SELECT 1 FROM spans WHERE version = ?", version):
            delete_versions(writer, [version])


def _count_contents(store: Store) -> dict[str, int]:
    """Corrects the count of bytes, deletes the contents that no row names, and returns the sizes of the others."""
    (counted,) = store.index.column("SELECT content_bytes FROM totals")
    sizes = {}
    with os.scandir(store.path(OBJECTS)) as entries:
        for entry in entries:
            with suppress(FileNotFoundError):
                sizes[entry.name] = on_disk(entry.stat(follow_symlinks=False).st_size)
    with step(store) as writer:
        writer.index.rows("UPDATE totals SET content_bytes = content_bytes + ?", sum(sizes.values()) - counted)
    unused = set(sizes)
    for table in ("versions", "losses"):
        unused.difference_update(content for _, content in store.index.each_row(table, "content"))
    if not _damaged_indexes(store):  # or else these may be all that is left of somebody's work
        for writer, content in in_steps(store, list(unused)):
            writer.release([content])
            del sizes[content]
    return sizes


def _damaged_indexes(store: Store) -> list[str]:
    return [name for name in store.names("") if name.startswith(DAMAGED_PREFIX)]


def _delete_litter(store: Store) -> None:
    for name in store.names(OUTGOING):
        remove(store.path(OUTGOING, name))
    for name in _damaged_indexes(store):
        if abs(time.time() - int(name.removeprefix(DAMAGED_PREFIX)) / 1e9) > KEPT_SECONDS:
            remove(store.path(name))
    for name in store.names(NOTES):
        with suppress(FileNotFoundError):
            if abs(time.time() - os.lstat(store.path(NOTES, name)).st_mtime) > KEPT_SECONDS:
                os.unlink(store.path(NOTES, name))
    with step(store) as writer:
        for mark in store.names(MARKS):
            if not store.index.rows("SELECT 1 FROM turns WHERE session = ? AND mark = ?", mark.partition("-")[0], mark):
                remove(store.path(MARKS, mark))
        recent = store.note(RECENT, "lost").get("turns", [])
        if (
            left := [one for one in recent if store.index.rows("SELECT 1 FROM turns WHERE id = ?", one["id"])]
        ) != recent:
            writer.note(RECENT, "lost", {"turns": left})
