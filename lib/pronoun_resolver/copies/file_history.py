"""Looks a file up by its path: every version that the store has, whoever lost it and whenever."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from typing import NamedTuple

from ..workspace.paths import status_of
from .records import Copy, FileCopy, Loss, decode_file
from .store import Store, content_hash, decode_files

_ID_LENGTH = 7
_WITH_ITS_LAST_COPY = """
SELECT content, versions.record, kind, time, turn FROM versions JOIN spans ON version = versions.id JOIN copies
ON copies.id = (SELECT max(id) FROM copies WHERE timeline = spans.timeline AND id >= since AND id < until)
WHERE path = ? AND kind IN ('file', 'staged')"""
_BELOW = "path > ? AND path < ?"


class StoredVersion(NamedTuple):
    """One content of a file. `seen` is the time of the last copy that saw it, and `turn` is the id of its turn."""

    path: str
    file: FileCopy
    seen: float
    turn: str
    is_staged: bool = False

    @property
    def id(self) -> str:
        return self.file.content[:_ID_LENGTH]

    def as_loss(self) -> Loss:
        return Loss("staged" if self.is_staged else "file", self.path, "edited", self.seen, self.file)


def versions_of(store: Store, path: str) -> list[StoredVersion]:
    """Returns the versions, newest first. A content may recur, and a version that was only listed has none."""
    rows = store.index.rows(_WITH_ITS_LAST_COPY, os.fsencode(path))
    files = decode_files([row[0] for row in rows], [row[1] for row in rows])
    seen = [StoredVersion(path, file, row[3], row[4], row[2] == "staged") for row, file in zip(rows, files) if file]
    in_losses = _in_losses(store, path, {one.file.content for one in seen})
    return sorted((*seen, *in_losses), key=lambda one: (-one.seen, one.is_staged))


def paths_below(store: Store, folder: str) -> list[str]:
    of_files = f"SELECT path FROM versions WHERE {_BELOW} UNION SELECT path FROM losses WHERE {_BELOW}"
    paths = store.index.column(of_files, *_bounds(folder), *_bounds(folder))
    return list(map(os.fsdecode, paths))


def unchanged_below(store: Store, folder: str) -> set[str]:
    """Returns the files below the folder that are as their newest version says, without reading any."""
    newest = f"SELECT content, record, path, max(id) FROM versions WHERE {_BELOW} AND kind = 'file' GROUP BY path"
    rows = store.index.rows(newest, *_bounds(folder))
    files = zip((os.fsdecode(row[2]) for row in rows), decode_files([row[0] for row in rows], [row[1] for row in rows]))
    return {path for path, file in files if file and (status := status_of(path)) and file.is_as_on_disk(status)}


def files_in_copy(store: Store, copy: Copy, *, paths: list[str] | None = None, below: str = "") -> dict[str, FileCopy]:
    """Returns what one copy saw at these paths, or below that folder."""
    place = f"path IN ({', '.join('?' * len(paths))})" if paths else _BELOW
    values = list(map(os.fsencode, paths)) if paths else _bounds(below)
    # The + keeps SQLite from walking the whole timeline.
    in_the_copy = "kind = 'file' AND +timeline = ? AND since <= ? AND until > ?"
    spans = store.spans(f"{place} AND {in_the_copy}", *values, copy.timeline, copy.id, copy.id)
    return {span.path: span.file for span in spans}


def has_content(path: str, file: FileCopy) -> bool:
    """Tells whether what is at the path is of the same type as the copy, and has its bytes."""
    status = status_of(path)
    if status is None or not file.is_same_type(status):
        return False
    return file.is_folder or (status.st_size == file.size and content_hash(path) == file.content)


def _in_losses(store: Store, path: str, seen: set[str]) -> list[StoredVersion]:
    """Returns what turns lost and restores replaced, and what turns changed if no copy has seen it any more."""
    rows = store.index.rows("SELECT turn, list, content, record FROM losses WHERE path = ?", os.fsencode(path))
    versions = []
    for turn_id, which, content, record in rows:
        if not content or (which == "changed" and content in seen):
            continue
        with suppress(ValueError, TypeError, LookupError):
            loss = json.loads(record)
            file = decode_file(loss["file"])
            versions.append(StoredVersion(path, file, float(loss["copied"]), turn_id, loss["kind"] == "staged"))
    return versions


def _bounds(folder: str) -> list[bytes]:
    start = os.fsencode(os.path.join(folder, ""))
    return [start, start[:-1] + bytes([start[-1] + 1])]
