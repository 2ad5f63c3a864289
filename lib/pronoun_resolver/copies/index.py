"""The SQLite database that holds the store's records. Its faults are raised as OSError."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any

from ..runtime.regular_file import open_descriptor
from .layout import INDEX, NO_LOCKS
from .records import NEWER, SCHEMA_VERSION

try:
    import sqlite3
except ImportError:  # a Python that was built by hand may lack it, and the guard must still hold
    HAS_SQLITE = False
else:
    HAS_SQLITE = True

STILL_THERE = 1 << 62  # the end of a span that the latest copy has seen
DAMAGED_PREFIX = f"{INDEX}.damaged-"
TABLES = ("totals", "turns", "copies", "versions", "spans", "losses", "imported")

# A `record` is JSON, which schemas/copies.schema.json describes. Paths are bytes, since a name need not be UTF-8.
# The copies of one project form a timeline. A span says that those from `since` up to `until` saw a version,
# so a copy writes rows only for what has changed since the one before it.
_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
BEGIN;
CREATE TABLE totals (content_bytes INTEGER, swept REAL, bytes_after_sweep INTEGER);
INSERT INTO totals VALUES (0, 0, 0);
CREATE TABLE turns (
    id TEXT PRIMARY KEY, session TEXT, project BLOB, project_id TEXT, kind TEXT, mark TEXT,
    started REAL, active REAL, ended REAL, seen_ahead REAL, record TEXT
);
CREATE INDEX turns_by_session ON turns (session, mark);
CREATE INDEX turns_by_project ON turns (project, project_id);
CREATE INDEX turns_by_time ON turns (active);
CREATE INDEX running_turns ON turns (ended) WHERE ended IS NULL;
CREATE TABLE copies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, turn TEXT, timeline INTEGER, time REAL, call TEXT, is_held INTEGER,
    branch TEXT, record TEXT, named TEXT
);
CREATE INDEX copies_by_turn ON copies (turn);
CREATE INDEX copies_by_timeline ON copies (timeline, id);
CREATE TABLE versions (id INTEGER PRIMARY KEY, kind TEXT, path BLOB, content TEXT, record TEXT);
CREATE INDEX versions_by_path ON versions (path, kind);
CREATE INDEX versions_by_content ON versions (content);
CREATE TABLE spans (
    timeline INTEGER, until INTEGER, version INTEGER, since INTEGER, PRIMARY KEY (timeline, until, version)
) WITHOUT ROWID;
CREATE INDEX spans_by_version ON spans (version);
CREATE TABLE losses (id INTEGER PRIMARY KEY AUTOINCREMENT, turn TEXT, list TEXT, path BLOB, content TEXT, record TEXT);
CREATE INDEX losses_by_turn ON losses (turn, list);
CREATE INDEX losses_by_path ON losses (path);
CREATE INDEX losses_by_content ON losses (content);
CREATE TABLE imported (name TEXT PRIMARY KEY, modified_ns INTEGER);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
# New rows take the ids of those that were lost, so no span may reach for them.
_AFTER_A_REBUILD = """
DELETE FROM spans WHERE version NOT IN (SELECT id FROM versions) OR since > (SELECT coalesce(max(id), 0) FROM copies);
UPDATE OR REPLACE spans SET until = (SELECT max(id) + 1 FROM copies) WHERE until > (SELECT max(id) FROM copies);
"""
_BUSY_SECONDS = 1.5
_BATCH = 500


class DamagedIndexError(OSError):
    pass


class Index:
    """Opens the database at the first question. One that doesn't exist yet has no rows."""

    def __init__(self, directory: str) -> None:
        self.path = f"{directory}/{INDEX}"
        self._connection: sqlite3.Connection | None = None

    def __del__(self) -> None:
        self.close()

    def close(self) -> None:
        """Closes the database, and drops what was not committed."""
        if self._connection:
            self._connection.close()
        self._connection = None

    def rows(self, statement: str, *values: object) -> list[Any]:
        with self._faults():
            connection = self._connection or self._open()
            return connection.execute(statement, values).fetchall() if connection else []

    def column(self, statement: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(statement, *values)]

    def each_row(self, table: str, columns: str) -> Iterator[Any]:
        """Yields each row's id and these columns. It reads in short batches, since a reader keeps a commit waiting."""
        last = 0
        while batch := self.rows(f"SELECT id, {columns} FROM {table} WHERE id > ? ORDER BY id LIMIT ?", last, _BATCH):
            yield from batch
            last = batch[-1][0]

    def newest_id(self, table: str) -> int:
        return sum(self.column(f"SELECT coalesce(max(id), 0) FROM {table}"))

    def insert(self, table: str, *values: object) -> int:
        """Adds a row to a table whose first column is its id, and returns that id."""
        with self._faults():
            statement = f"INSERT INTO {table} VALUES (NULL{', ?' * len(values)})"
            return (self._connection and self._connection.execute(statement, values).lastrowid) or 0

    def for_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with self._faults():
            if self._connection:
                self._connection.executemany(statement, rows)

    def open_for_writing(self) -> None:
        """Opens the database anew, and makes it if need be. The caller holds the store's lock."""
        self.close()
        os.close(open_descriptor(self.path, os.O_RDWR | os.O_CREAT))
        with self._faults():
            if not self._open():
                self._connection = _connect(self.path)
                self._connection.executescript(_SCHEMA)

    def open_in_memory(self) -> None:
        """Goes on with a private copy of the database, so that a read-only store can take in older records."""
        with self._faults():
            memory = sqlite3.connect(":memory:", isolation_level=None)
            if stored := self._connection or self._open():
                stored.backup(memory)
            else:
                memory.executescript(_SCHEMA)
        self.close()
        self._connection = memory

    def rebuild(self) -> None:
        """Moves a damaged database aside, and makes a new one of the rows that can still be read."""
        self.close()
        with suppress(FileNotFoundError):
            os.unlink(draft := f"{self.path}.new")
        os.close(open_descriptor(draft, os.O_RDWR | os.O_CREAT))
        with self._faults(), closing(sqlite3.connect(self.path)) as damaged, closing(_connect(draft)) as new:
            new.executescript(_SCHEMA)
            new.execute("BEGIN")
            for table in TABLES[1:]:
                with suppress(sqlite3.Error):
                    for row in damaged.execute(f"SELECT * FROM {table}"):
                        new.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
            new.executescript(_AFTER_A_REBUILD)
        os.replace(self.path, os.path.join(os.path.dirname(self.path), f"{DAMAGED_PREFIX}{time.time_ns()}"))
        os.replace(draft, self.path)

    def _open(self) -> sqlite3.Connection | None:
        if not os.path.isfile(self.path):
            return None
        self._connection = _connect(self.path)
        version = None
        try:
            (version,) = self._connection.execute("PRAGMA user_version").fetchone()
        finally:
            if version != SCHEMA_VERSION:
                self.close()
        if version > SCHEMA_VERSION:
            raise OSError(f"{self.path} can't be read: {NEWER}")
        return self._connection

    @contextmanager
    def _faults(self) -> Iterator[None]:
        if not HAS_SQLITE:
            raise OSError("this Python lacks sqlite3, which the copies need; run install.sh with one that has it")
        try:
            yield
        except sqlite3.Error as error:
            if type(error) is sqlite3.DatabaseError:  # its subclasses are for a busy, full or read-only disk
                raise DamagedIndexError(f"{self.path} is damaged") from None
            raise OSError(f"{self.path}: {error}") from None


def _connect(path: str) -> sqlite3.Connection:
    has_locks = not os.path.exists(os.path.join(os.path.dirname(path), NO_LOCKS))
    name = path if has_locks else f"file:{''.join(f'%{byte:02x}' for byte in os.fsencode(path))}?vfs=unix-dotfile"
    connection = sqlite3.connect(name, timeout=_BUSY_SECONDS, isolation_level=None, uri=not has_locks)
    connection.execute("PRAGMA secure_delete = ON")  # a forgotten path must not linger in a free page
    connection.execute("PRAGMA cache_spill = OFF")  # a long copy then keeps no reader out
    connection.execute("PRAGMA synchronous = NORMAL")
    return connection
