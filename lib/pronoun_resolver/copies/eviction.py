"""Gives up copies to make room: those of least worth first, and among equals the largest."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from enum import IntEnum

from ..workspace.paths import status_of
from . import writer as limits
from .free_space import size_to_aim_at
from .records import StoredTurn
from .store import Store, decode_files, ids_by_timeline
from .writer import Writer, in_steps

# As shares of the cap.
_LARGE, _MOST_FOR_RECORDS, _MOST_FOR_THE_LATEST = 0.001, 0.25, 0.53


class Worth(IntEnum):
    SURVIVES = 0  # the file is as it was copied, or is large and has not shrunk by half
    EXPECTED = 1  # the assistant made it, or the person ordered it gone
    UNEXPLAINED = 2  # an earlier version, or a file that went with no turn to blame
    PASSING = 3  # a running turn wrote it and has replaced it again
    LOST = 4
    JUST_LOST = 5  # in the latest turn that lost anything: the person may be about to ask for it
    NEEDED = 6  # a running turn can't tell yet whether it is lost


def make_room(store: Store, sizes: dict[str, int]) -> None:
    """Gives up contents, whose sizes are given, until the store fits."""
    aim = size_to_aim_at(store)
    if store.counted_size() <= aim:
        return
    newest = [store.index.newest_id(table) for table in ("copies", "losses")]
    worths = _worths(store, sizes)
    # What a running turn needs may overfill the store for a while, but never pushes out a real loss.
    needed = sum(size for content, size in sizes.items() if worths[content] == Worth.NEEDED)
    needed += max(0, store.index_size() - int(_MOST_FOR_RECORDS * limits.CAP))
    size, given_up = store.counted_size(), []
    for content in sorted(sizes, key=lambda one: (worths[one], -sizes[one])):
        worth = worths[content]
        if size > (aim if worth < Worth.PASSING else limits.CAP + (needed if worth >= Worth.LOST else 0)):
            given_up.append(content)
            size -= sizes[content]
    for writer, content in in_steps(store, [content for content in given_up if worths[content] < Worth.NEEDED]):
        if not _is_newly_needed(writer, content, newest):
            writer.index.rows("UPDATE versions SET content = '' WHERE content = ?", content)
            writer.index.rows("UPDATE losses SET content = '' WHERE content = ?", content)
            writer.release([content])


def _is_newly_needed(writer: Writer, content: str, newest: list[int]) -> bool:
    """Tells whether a copy or a loss has come to name the content since its worth was judged."""
    in_a_new_copy = """SELECT 1 FROM versions JOIN spans ON version = versions.id WHERE content = ?1
        AND EXISTS (SELECT 1 FROM copies WHERE timeline = spans.timeline AND id > ?2 AND id >= since AND id < until)"""
    in_a_new_loss = "SELECT 1 FROM losses WHERE content = ?1 AND id > ?3"
    return bool(writer.index.rows(f"{in_a_new_copy} UNION ALL {in_a_new_loss} LIMIT 1", content, *newest))


def _worths(store: Store, sizes: dict[str, int]) -> dict[str, Worth]:
    worths = dict.fromkeys(sizes, Worth.UNEXPLAINED)
    for _, kind, path, content, record in store.index.each_row("versions", "kind, path, content, record"):
        if content in worths and (kind == "refs" or (kind == "file" and _survives(os.fsdecode(path), record))):
            worths[content] = Worth.SURVIVES
    _add_losses(store, worths, sizes)
    for turn in store.turns("ended IS NULL"):
        for content, worth in _of_a_running_turn(store, turn).items():
            worths[content] = max(worth, worths.get(content, worth))
    return worths


def _survives(path: str, record: str) -> bool:
    file, status = decode_files([""], [record])[0], status_of(path)
    if file is None or status is None:
        return False
    return file.is_as_on_disk(status) or _LARGE * limits.CAP < file.size <= 2 * status.st_size


def _add_losses(store: Store, worths: dict[str, Worth], sizes: dict[str, int]) -> None:
    """What a restore replaced counts as lost, since the restore promised that it can be undone."""
    restores = set(store.index.column("SELECT id FROM turns WHERE kind = 'restore'"))
    lost: dict[str, list[str]] = {}
    for _, turn_id, which, content, record in store.index.each_row("losses", "turn, list, content, record"):
        if which != "lost" or content not in worths:
            continue
        if turn_id in restores or _was_told(record):
            worths[content] = Worth.LOST
            lost.setdefault(turn_id, []).append(content)
        elif worths[content] < Worth.LOST:
            worths[content] = Worth.EXPECTED if sizes[content] > _LARGE * limits.CAP else Worth.UNEXPLAINED
    by_time = store.index.column("SELECT id FROM turns WHERE kind = 'turn' ORDER BY active DESC")
    room = _MOST_FOR_THE_LATEST * limits.CAP
    for content in sorted(next((lost[turn_id] for turn_id in by_time if turn_id in lost), []), key=sizes.__getitem__):
        if (room := room - sizes[content]) >= 0:
            worths[content] = Worth.JUST_LOST


def _was_told(record: str) -> bool:
    """A record that can't be read may be of a real loss."""
    with suppress(ValueError, AttributeError):
        return bool(json.loads(record).get("is_told"))
    return True


def _of_a_running_turn(store: Store, turn: StoredTurn) -> dict[str, Worth]:
    worths: dict[str, Worth] = {}
    promised = {copy.id for copy in turn.copies if copy.is_held}
    for timeline, ids in ids_by_timeline(turn.copies).items():
        for span in store.spans_seen_by(timeline, ids):
            is_promised = any(span.since <= copy < span.until for copy in promised)
            is_large_and_new = span.file.size > _LARGE * limits.CAP and span.file.modified_ns / 1e9 > turn.started
            status = status_of(span.path)
            was_replaced = span.kind == "file" and status is not None and not span.file.is_as_on_disk(status)
            worth = Worth.PASSING if is_large_and_new and was_replaced and not is_promised else Worth.NEEDED
            worths[span.file.content] = max(worth, worths.get(span.file.content, worth))
    return worths


def drop_oldest_records(store: Store) -> bool:
    """Drops the copies of the older half of the turns, but not their losses, if the records take too much room.

    Returns whether there were any to drop.
    """
    if store.index_size() <= _MOST_FOR_RECORDS * limits.CAP:
        return False
    with_copies = "ended IS NOT NULL AND EXISTS (SELECT 1 FROM copies WHERE turn = turns.id)"
    turns = store.index.column(f"SELECT id FROM turns WHERE {with_copies} ORDER BY active")
    for writer, turn_id in in_steps(store, turns[: len(turns) // 2]):
        writer.release(writer.index.column("SELECT content FROM losses WHERE turn = ?", turn_id))
        writer.index.rows("DELETE FROM copies WHERE turn = ?", turn_id)
        writer.index.rows("DELETE FROM losses WHERE turn = ? AND list = 'changed'", turn_id)
    return len(turns) > 1
