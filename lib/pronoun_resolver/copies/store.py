"""Reads the store: its turns, their copies and the contents. Readers don't take the store's lock."""

from __future__ import annotations

import hashlib
import json
import os
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from ..runtime.regular_file import open_to_read
from ..workspace.contents import content_of
from .index import Index
from .layout import OBJECTS, note_path
from .records import DAMAGED, GIVEN_UP, SCHEMA_VERSION, Copy, FileCopy, Named, Snapshot, StoredTurn, Taken, decode_turn

# Besides files, a copy sees what is staged, where a repository's refs stand, and packs of commits.
Kind = Literal["file", "staged", "refs", "pack"]

COPY_COLUMNS = "copies.id, copies.timeline, copies.time, copies.call, copies.is_held, copies.branch"
_RECORDS = (*((table, "record") for table in ("turns", "copies", "versions", "losses")), ("copies", "named"))
_CHUNK = 1 << 20


class Span(NamedTuple):
    """A version, and the ids between which a timeline's copies saw it."""

    version: int
    kind: Kind
    path: str
    file: FileCopy
    timeline: int
    since: int
    until: int

    def places_among(self, copy_ids: list[int]) -> range:
        return range(bisect_left(copy_ids, self.since), bisect_left(copy_ids, self.until))


class Store:
    def __init__(self, directory: str) -> None:
        self.directory = directory
        self.index = Index(directory)
        self.unreadable: dict[str, str] = {}  # the turns that were passed over, each with the cause
        self.newest_unreadable = 0.0
        self.elsewhere: dict[str, str] = {}  # contents that a read-only store has only in its older format
        self._named_elsewhere: dict[tuple[str, float], set[tuple[str, str]]] = {}

    def path(self, *parts: str) -> str:
        return "/".join((self.directory, *parts))

    def names(self, folder: str) -> list[str]:
        try:
            return sorted(os.listdir(self.path(folder)))
        except (FileNotFoundError, NotADirectoryError):
            return []

    def content_path(self, content: str) -> str:
        return self.elsewhere.get(content) or self.path(OBJECTS, os.path.basename(content))

    def content(self, file: FileCopy) -> bytes | None:
        """Returns a copy's bytes for comparing, or None if the store doesn't have them."""
        path = self.content_path(file.content)
        return content_of(path) if os.path.isfile(path) else None

    def turns(self, condition: str = "1", *values: object) -> Iterator[StoredTurn]:
        """Yields the turns whose rows meet an SQL condition, newest first. Each is read when it is asked for."""
        ids = self.index.column(f"SELECT id FROM turns WHERE {condition} ORDER BY started DESC", *values)
        return filter(None, map(self.turn, ids))

    def turn(self, turn_id: str) -> StoredTurn | None:
        """Returns None if there is no such turn, or if its record can't be read."""
        row = self.index.rows("SELECT record, project_id, started FROM turns WHERE id = ?", turn_id)
        for record, project_id, started in row:
            copies = self.index.rows(f"SELECT {COPY_COLUMNS} FROM copies WHERE turn = ? ORDER BY id", turn_id)
            try:
                turn = decode_turn(json.loads(record), self._losses(turn_id, "lost"), self._losses(turn_id, "changed"))
            except (ValueError, TypeError, LookupError):
                self.pass_over(turn_id, DAMAGED, started)
                return None
            return turn._replace(copies=tuple(Copy(*copy) for copy in copies), project_id=project_id)
        return None

    def _losses(self, turn_id: str, which: str) -> list[Any]:
        losses = []
        rows = self.index.rows("SELECT record, content FROM losses WHERE turn = ? AND list = ?", turn_id, which)
        for record, content in rows:
            losses.append(loss := json.loads(record))
            if not content and "file" in loss and loss["file"]["content"]:
                loss["file"].update(content="", note=GIVEN_UP)
        return losses

    def pass_over(self, turn_id: str, cause: str, moment: float) -> None:
        self.unreadable[turn_id] = cause
        self.newest_unreadable = max(self.newest_unreadable, moment)

    def spans(self, condition: str, *values: object) -> list[Span]:
        """Returns the spans that meet an SQL condition, which may also speak of their versions."""
        columns = "content, record, id, kind, path, timeline, since, until"
        rows = self.index.rows(f"SELECT {columns} FROM spans JOIN versions ON id = version WHERE {condition}", *values)
        files = decode_files([row[0] for row in rows], [row[1] for row in rows])
        return [
            Span(version, kind, os.fsdecode(path), file, timeline, since, until)
            for (_, _, version, kind, path, timeline, since, until), file in zip(rows, files)
            if file
        ]

    def spans_seen_by(self, timeline: int, copy_ids: list[int], condition: str = "1") -> list[Span]:
        """Returns the spans that hold any of these copies, whose ids are in order."""
        around = self.spans(
            f"timeline = ? AND until > ? AND since <= ? AND {condition}", timeline, copy_ids[0], copy_ids[-1]
        )
        return [span for span in around if span.places_among(copy_ids)]

    def taken(self, copies: Sequence[Copy], kind: Kind | None = None) -> Taken:
        """Returns what the copies hold. To keep a long turn quick, a file is only in the first and last that saw it."""
        snapshots = {copy.id: snapshot for copy in copies if (snapshot := self._outline(copy))}
        readable = [copy for copy in copies if copy.id in snapshots]
        refs: dict[str, dict[str, str]] = {}
        for timeline, ids in ids_by_timeline(readable).items():
            for span in self.spans_seen_by(timeline, ids, f"kind = '{kind}'" if kind else "1"):
                places = span.places_among(ids)
                for place in (places[0], places[-1]) if span.kind == "file" else places:
                    self._add(span, snapshots[ids[place]], refs)
        return [(copy, snapshots[copy.id]) for copy in readable]

    def _outline(self, copy: Copy) -> Snapshot | None:
        """Returns the copy's snapshot without its versions, or None if its record is gone or damaged."""
        with suppress(ValueError, TypeError, LookupError, AttributeError):
            record, named = map(
                json.loads, self.index.rows("SELECT record, named FROM copies WHERE id = ?", copy.id)[0]
            )
            named = {name: Named(**fields) for name, fields in named.items()}
            return Snapshot(files={}, staged={}, refs={}, packs={}, named=named, **record)
        return None

    def _add(self, span: Span, snapshot: Snapshot, known_refs: dict[str, dict[str, str]]) -> None:
        if span.kind == "refs":
            if span.file.content not in known_refs:
                known_refs[span.file.content] = _read_object(self.content_path(span.file.content))
            snapshot.refs.setdefault(span.file.root, {}).update(known_refs[span.file.content])
        elif span.kind == "pack":
            snapshot.packs[span.path] = span.file.content
        else:
            (snapshot.files if span.kind == "file" else snapshot.staged)[span.path] = span.file

    def was_named_elsewhere(self, name: str, how: str, session: str, since: float) -> bool:
        """Tells whether a call of another conversation has been about to do that to a path or commit since then."""
        if (session, since) not in self._named_elsewhere:
            later = "FROM turns JOIN copies ON turn = turns.id WHERE active >= ?1 AND time >= ?1"
            records = self.index.column(f"SELECT named {later} AND session != ?2", since, session)
            named = (item for record in records for item in json.loads(record).items())
            self._named_elsewhere[session, since] = {(one, Named(**fields).how) for one, fields in named}
        return (name, how) in self._named_elsewhere[session, since]

    def records(self) -> Iterator[tuple[str, Any]]:
        """Yields each row's place, and its JSON as schemas/copies.schema.json describes it."""
        for table, column in _RECORDS:
            for row_id, text in self.index.rows(f"SELECT id, {column} FROM {table}"):
                document = None
                with suppress(ValueError):
                    document = {"schema_version": SCHEMA_VERSION, f"{table}.{column}": json.loads(text)}
                yield f"{table} {row_id}: ", document

    def note(self, key: str, subject: str) -> dict[str, Any]:
        return _read_object(note_path(self.directory, key, subject))

    def counted_size(self) -> int:
        """Returns the bytes in use as the index has counted them, which is quick."""
        return sum(self.index.column("SELECT content_bytes FROM totals")) + self.index_size()

    def index_size(self) -> int:
        return os.path.getsize(self.index.path) if os.path.exists(self.index.path) else 0

    def size(self) -> int:
        """Returns the bytes in use, by looking at every file. A content that both formats have counts once."""
        size = 0
        for folder, _, names in os.walk(self.directory):
            for name in names:
                with suppress(FileNotFoundError):
                    status = os.lstat(os.path.join(folder, name))
                    size += on_disk(status.st_size) // status.st_nlink
        return size


def ids_by_timeline(copies: Iterable[Copy]) -> dict[int, list[int]]:
    """Returns the ids of the copies, in order, for each of their timelines."""
    ids: dict[int, list[int]] = {}
    for copy in sorted(copies):
        ids.setdefault(copy.timeline, []).append(copy.id)
    return ids


def decode_files(contents: list[str], records: list[str]) -> list[FileCopy | None]:
    """Returns the file of each version's row, or None for a damaged one. Parsing them together is much quicker."""
    try:
        files = [FileCopy(content, **one) for content, one in zip(contents, json.loads(f"[{','.join(records)}]"))]
    except (ValueError, TypeError):
        if len(records) == 1:
            return [None]
        return [decode_files([content], [record])[0] for content, record in zip(contents, records)]
    return [file if file.content or file.note else file.without_content() for file in files]


def _read_object(path: str) -> dict[str, Any]:
    try:
        with open_to_read(path) as file:
            found = json.load(file)
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}


def on_disk(size: int) -> int:
    """Returns the room that a file takes: whole blocks, and a place in its folder."""
    return -(-size // 4096) * 4096 + 128


def chunks_of(path: str) -> Iterator[bytes]:
    """Yields a file's bytes, or a link's target."""
    if os.path.islink(path):
        yield os.fsencode(os.readlink(path))
        return
    with open_to_read(path) as file:
        while chunk := file.read(_CHUNK):
            yield chunk


def content_hash(path: str) -> str:
    """Returns the name that the store would give a file's or a link's content, or "" if it can't be read."""
    digest = hashlib.sha256()
    try:
        for chunk in chunks_of(path):
            digest.update(chunk)
    except OSError:
        return ""
    return digest.hexdigest()
