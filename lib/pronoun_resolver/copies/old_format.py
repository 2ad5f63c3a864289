"""Takes in what format 1 stored: a JSON record of each turn, and a whole listing for each copy.

Those files stay until none has been written for a day, since a hook of that release may still run in a conversation.
"""

from __future__ import annotations

import hashlib
import json
import math
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ..runtime.regular_file import open_to_read
from ..workspace.names import is_secret
from .forget import delete_names
from .layout import KEPT_SECONDS, OLD_CONTENTS, OLD_MARKS, OLD_NAMES, OLD_SECRETS, OLD_TURNS, open_marks
from .projects import project_id
from .records import DAMAGED, NEWER, FileCopy, Loss, Named, Snapshot, StoredTurn, decode_file, decode_turn
from .store import Store
from .timeline import Timeline
from .writer import CAP, Writer, remove, save_rows, step

_QUIET_SECONDS = 86400
_PATIENCE = 1.0
_NOT_KEPT = "its copy is no longer in the store"


def import_old_turns(store: Store, seconds: float = math.inf) -> None:
    """Imports the records that are new or have changed. Once the time is up, only their losses are taken for now."""
    deadline = time.monotonic() + seconds
    for name in _waiting(store):
        with step(store) as writer:
            _import(writer, name, with_copies=time.monotonic() < deadline)


def import_into_memory(store: Store, seconds: float) -> None:
    """Does the same for a store that can't be written, and for this process only."""
    deadline = time.monotonic() + seconds
    if waiting := _waiting(store):
        store.index.open_in_memory()
    for name in waiting:
        _import(_MemoryWriter(store, 0), name, with_copies=time.monotonic() < deadline)


def import_marked_turns(store: Store, session: str) -> None:
    """Imports a conversation's open turns, and makes them this release's to end."""
    with Writer(store, _PATIENCE) as writer:
        marks = open_marks(store.directory, session, (OLD_MARKS,))
        for mark in marks:
            with suppress(FileNotFoundError):
                name = os.path.basename(_read(store.path(OLD_MARKS, mark)).decode("ascii", "replace"))
                if turn := _import(writer, name, with_copies=True):
                    writer.save(turn._replace(mark=mark))
        writer.commit()
        for mark in marks:
            remove(store.path(OLD_MARKS, mark))


def delete_old_files(store: Store, *, is_urgent: bool = False) -> None:
    """Deletes the files of format 1 once all are imported, and either nothing writes them or their room is needed."""
    if not any(os.path.lexists(store.path(name)) for name in OLD_NAMES):
        return
    is_urgent = is_urgent or store.size() > CAP
    with Writer(store, _PATIENCE):
        ages = {name: abs(time.time() - written / 1e9) for name, written in _written(store).items()}
        is_whole = all(ages.get(name, 0) > KEPT_SECONDS for name in _waiting(store))
        if is_whole and (is_urgent or all(age > _QUIET_SECONDS for age in ages.values())):
            delete_names(store.directory, (OLD_MARKS, OLD_TURNS))
    if not os.path.lexists(store.path(OLD_TURNS)):  # the contents are many, so the lock is not kept for them
        delete_names(store.directory, OLD_NAMES)


class _MemoryWriter(Writer):
    def adopt(self, path: str) -> None:
        self.store.elsewhere[os.path.basename(path)] = path

    def put_record(self, data: bytes) -> tuple[str, int]:
        return "", len(data)


def _written(store: Store) -> dict[str, int]:
    written = {}
    for name in store.names(OLD_TURNS):
        with suppress(FileNotFoundError):
            written[name] = os.lstat(store.path(OLD_TURNS, name)).st_mtime_ns
    return written


def _waiting(store: Store) -> list[str]:
    """Returns the records that the index doesn't have as they are now, newest first."""
    written = _written(store)
    imported = dict(store.index.rows("SELECT name, modified_ns FROM imported")) if written else {}
    return sorted((name for name in written if imported.get(name) != written[name]), key=lambda name: -written[name])


def _import(writer: Writer, name: str, *, with_copies: bool) -> StoredTurn | None:
    store = writer.store
    written = time.time_ns()
    try:
        written = os.lstat(path := store.path(OLD_TURNS, name)).st_mtime_ns
        fields = _fields(_read(path))
        copies = [
            (float(copy["time"]), copy["snapshot"], str(copy.get("call", ""))) for copy in fields.pop("copies", ())
        ]
        lost, changed = fields.pop("lost", []), fields.pop("changed", [])
        turn = decode_turn(fields, lost, changed)
    except FileNotFoundError:
        return None
    except (OSError, ValueError, TypeError, LookupError, AttributeError) as error:
        store.pass_over(
            name.removesuffix(".json").rpartition("-")[2], NEWER if str(error) == NEWER else DAMAGED, written / 1e9
        )
        return None
    turn = _Importer(writer, turn).imported(copies if with_copies or turn.ended is None else [])
    save_rows(store, turn)
    # A record can't be later than its file, whatever the clock said.
    store.index.rows("UPDATE turns SET seen_ahead = ? WHERE id = ?", min(written / 1e9, time.time()), turn.id)
    if with_copies:
        store.index.rows("INSERT OR REPLACE INTO imported VALUES (?, ?)", name, written)
    return turn


class _Importer:
    def __init__(self, writer: Writer, turn: StoredTurn) -> None:
        self._writer = writer
        self._store = writer.store
        self._turn = turn
        self._has: dict[str, bool] = {}

    def imported(self, copies: list[tuple[float, str, str]]) -> StoredTurn:
        """Returns the turn, with all that was imported of it before, since an old sweep slims its record."""
        earlier = self._store.turn(self._turn.id) or self._turn._replace(lost=(), changed=())
        turn = self._turn._replace(project_id=project_id(self._turn.project), copies=earlier.copies, mark=earlier.mark)
        timeline = Timeline(self._writer, turn.project, "format 1")
        promised = self._store.note(turn.session, "held").get("call")
        for moment, name, call in copies:
            if not turn.copy_at(moment) and (snapshot := self._snapshot(name)):
                copy = timeline.add(turn.id, snapshot, moment, call, is_held=call == promised)
                turn = turn._replace(copies=(*turn.copies, copy))
        lost = (loss._replace(is_told=bool(turn.notice) and not loss.is_minor) for loss in turn.lost)
        return turn._replace(
            lost=self._merged(earlier.lost, lost),
            changed=self._merged(earlier.changed, turn.changed),
            is_partial=turn.is_partial or len(turn.copies) < len(copies),
        )

    def _merged(self, earlier: Iterable[Loss], later: Iterable[Loss]) -> tuple[Loss, ...]:
        losses = {(loss.kind, loss.name, loss.commit, loss.copied): loss for loss in (*earlier, *later)}
        for loss in losses.values():
            self._adopt(loss.content)
        return tuple(losses.values())

    def _snapshot(self, name: str) -> Snapshot | None:
        """Returns None if it is missing or damaged."""
        with suppress(OSError, ValueError, TypeError, LookupError, AttributeError):
            data = _read(self._store.path(OLD_CONTENTS, os.path.basename(name)))
            if hashlib.sha256(data).hexdigest() == name:
                fields = _fields(data)
                for key in ("files", "staged"):
                    fields[key] = {path: self._file(path, decode_file(file)) for path, file in fields[key].items()}
                fields["named"] = {path: Named(**named) for path, named in fields["named"].items()}
                fields["packs"] = {history: pack for history, pack in fields["packs"].items() if self._adopt(pack)}
                return Snapshot(**fields)
        return None

    def _file(self, path: str, file: FileCopy) -> FileCopy:
        if file.content and not self._adopt(file.content):
            return file._replace(content="", note=_NOT_KEPT)
        return file._replace(is_secret=True) if self._turn.ended is None and is_secret(path) else file

    def _adopt(self, content: str) -> bool:
        """Takes in a content, and tells whether there was one. A secret's lay apart while its turn ran."""
        if content not in self._has:
            places = (self._store.path(OLD_CONTENTS, content), self._store.path(OLD_SECRETS, self._turn.id, content))
            if path := next(filter(os.path.isfile, places), ""):
                self._writer.adopt(path)
            self._has[content] = bool(path)
        return self._has[content]


def _read(path: str) -> bytes:
    with open_to_read(path) as file:
        return file.read()


def _fields(data: bytes) -> Any:
    fields = json.loads(data)
    if (version := fields.pop("schema_version")) != 1:
        raise ValueError(NEWER if version > 1 else DAMAGED)
    return fields
