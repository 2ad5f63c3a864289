"""Deletes copies before their time: those that the person asks to be rid of, and those of untouched secrets."""

from __future__ import annotations

import hashlib
import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress

from .databases import all_parts
from .dialogs import ABANDONED_SECONDS
from .index import DAMAGED_PREFIX
from .layout import FOLDERS, INDEX, LABELS, LOCK, NO_LOCKS, OLD_NAMES, OLD_SECRETS, RECENT, SWEEP_LOCK
from .records import StoredTurn
from .store import Span, Store, content_hash, ids_by_timeline
from .writer import Writer, remove

_EMPTY = hashlib.sha256().hexdigest()  # it gives nothing away, and many files share it
_SEEN_BY_ANOTHER = """SELECT 1 FROM spans WHERE version = ? AND EXISTS (
    SELECT 1 FROM turns CROSS JOIN copies ON turn = turns.id
    WHERE ended IS NULL AND turn != ? AND active > ?
    AND copies.timeline = spans.timeline AND copies.id >= since AND copies.id < until
)"""


def drop_untouched_secrets(writer: Writer, turn: StoredTurn) -> None:
    """Deletes the copies of the secrets that a turn left as they were, unless a dialog or another turn needs them."""
    needed = {loss.content for loss in (*turn.lost, *turn.changed)}
    needed.update(_named_contents(writer.store, turn) if turn.ended is None else ())
    for timeline, ids in ids_by_timeline(turn.copies).items():
        secrets = writer.store.spans_seen_by(timeline, ids, """content != '' AND instr(record, '"is_secret":true')""")
        untouched = [span for span in secrets if span.file.content not in needed and _is_untouched(span)]
        promised = _promised(writer.store, turn.id) if untouched else {}
        for span in untouched:
            # An abandoned turn needs only what it was promised, or two would spare a secret for each other.
            active_since = 0 if span.file.content in promised else time.time() - ABANDONED_SECONDS
            if not writer.index.rows(_SEEN_BY_ANOTHER, span.version, turn.id, active_since):
                delete_versions(writer, [span.version])
    if os.path.isdir(folder := writer.store.path(OLD_SECRETS, turn.id)):
        shutil.rmtree(folder)


def forget_turn(writer: Writer, turn: StoredTurn) -> set[str]:
    """Deletes a turn, and every version up to then of what it destroyed. Returns what still needs some."""
    contents = {loss.content for loss in (*turn.lost, *turn.changed)}
    for path in {loss.name for loss in turn.lost if loss.file}:
        until_then = "path = ? AND since <= (SELECT max(id) FROM copies WHERE time <= ?)"
        contents.update(
            span.file.content for span in writer.store.spans(until_then, os.fsencode(path), turn.last_active)
        )
    if turn.ended is not None:  # a running turn goes on, and its dialog may have promised a copy
        delete_turn(writer, turn.id)
    paths = [os.fsencode(loss.name) for loss in turn.lost if loss.file]
    for content in contents:  # to an earlier turn that only edited the file, this was just an earlier version
        rows = ((content, path, turn.started) for path in paths if content)
        earlier = "turn IN (SELECT id FROM turns WHERE started < ?)"
        writer.index.for_each(
            f"DELETE FROM losses WHERE content = ? AND path = ? AND list = 'changed' AND {earlier}", rows
        )
    _stop_offering(writer, [loss.name for loss in turn.lost], turn.id)
    return _delete_contents(writer, contents, {os.fsencode(loss.name) for loss in (*turn.lost, *turn.changed)}, turn.id)


def forget_paths(writer: Writer, paths: list[str], spared: set[str]) -> set[str]:
    """Deletes every version of these files but the `spared` contents. Returns the turns and files that need some."""
    contents: set[str] = set()
    for path in map(os.fsencode, paths):
        stored = "SELECT content FROM versions WHERE path = ?1 UNION SELECT content FROM losses WHERE path = ?1"
        own = set(writer.index.column(stored, path)) - spared
        writer.index.for_each("DELETE FROM losses WHERE path = ? AND content = ?", ((path, one) for one in own))
        contents |= own
    _stop_offering(writer, paths)
    needed_by = _delete_contents(writer, contents, set(map(os.fsencode, paths)))
    spared = spared.union(_promised(writer.store))
    for path in map(os.fsencode, paths):
        rows = writer.index.rows("SELECT id, content FROM versions WHERE path = ?", path)
        delete_versions(writer, [version for version, content in rows if content not in spared])
    return needed_by


def delete_turn(writer: Writer, turn_id: str) -> None:
    """Deletes a turn's rows. The versions that only its copies saw are left to the sweep."""
    writer.release(writer.index.column("SELECT content FROM losses WHERE turn = ?", turn_id))
    writer.release_mark(turn_id)
    for table, key in (("losses", "turn"), ("copies", "turn"), ("turns", "id")):
        writer.index.rows(f"DELETE FROM {table} WHERE {key} = ?", turn_id)


def delete_versions(writer: Writer, versions: Iterable[int]) -> None:
    for version in versions:
        writer.release(writer.index.column("SELECT content FROM versions WHERE id = ?", version))
        writer.index.rows("DELETE FROM spans WHERE version = ?", version)
        writer.index.rows("DELETE FROM versions WHERE id = ?", version)


def delete_names(directory: str, names: Iterable[str]) -> None:
    for path in (os.path.join(directory, name) for name in names):
        if os.path.isdir(path):
            shutil.rmtree(path)
        else:
            remove(path)


def empty_store(directory: str) -> None:
    """Deletes every copy and record, of every format. The caller holds the lock, and has no index open."""
    indexes = sorted(name for name in os.listdir(directory) if name.startswith((INDEX, DAMAGED_PREFIX)))
    delete_names(directory, (*OLD_NAMES, *reversed(indexes), *FOLDERS))


def delete_store(directory: str) -> None:
    """Deletes what is ours, by exact names."""
    empty_store(directory)
    delete_names(directory, (*LABELS, LOCK, SWEEP_LOCK, NO_LOCKS))
    with suppress(OSError):  # it holds something else
        os.rmdir(directory)


def _is_untouched(span: Span) -> bool:
    """Tells whether the file still has this content. What was staged and isn't among the turn's changes still is."""
    return span.kind == "staged" or content_hash(span.path) == span.file.content


def _delete_contents(writer: Writer, contents: set[str], paths: set[bytes], forgotten_turn: str = "") -> set[str]:
    """Deletes all versions that have these contents. Returns the turns and the other files whose need spared some."""
    promised = _promised(writer.store, forgotten_turn)
    needed_by = set()
    for content in filter(None, contents):
        versions = writer.index.rows("SELECT id, path, kind FROM versions WHERE content = ?", content)
        others = {os.fsdecode(path) for _, path, kind in versions if kind == "file" and path not in paths}
        turns = {*writer.index.column("SELECT turn FROM losses WHERE content = ?", content), *promised.get(content, ())}
        needs = turns or {path for path in others if content_hash(path) != content}
        needed_by |= needs if content != _EMPTY else set()
        if not turns:
            delete_versions(writer, [version for version, path, _ in versions if not needs or path in paths])
            writer.release([content])
    return needed_by


def _promised(store: Store, forgotten_turn: str = "") -> dict[str, set[str]]:
    """Returns the contents that running turns' calls have named, each with its turns."""
    promised: dict[str, set[str]] = {}
    for turn in store.turns("ended IS NULL AND id != ?", forgotten_turn):
        for content in _named_contents(store, turn):
            promised.setdefault(content, set()).add(turn.id)
    return promised


def _named_contents(store: Store, turn: StoredTurn) -> set[str]:
    """Returns the contents that the turn's calls were about to destroy."""
    snapshots = [snapshot for _, snapshot in store.taken(turn.copies)]
    named = {part for snapshot in snapshots for name in snapshot.named for part in all_parts(name)}
    files = (file for one in snapshots for path, file in (*one.files.items(), *one.staged.items()) if path in named)
    return {*(file.content for file in files), *(pack for one in snapshots for pack in one.packs.values())} - {""}


def _stop_offering(writer: Writer, paths: list[str], turn_id: str = "") -> None:
    """Takes these files out of the note from which the prompt hook names losses."""
    turns = [one for one in writer.store.note(RECENT, "lost").get("turns", []) if one["id"] != turn_id]
    for one in turns if not turn_id else ():
        one["names"] = [name for name in one["names"] if _full_path(name, one["project"]) not in paths]
    writer.note(RECENT, "lost", {"turns": [one for one in turns if one["names"]]})


def _full_path(shown: str, project: str) -> str:
    return os.path.join(project, os.path.expanduser(shown))
