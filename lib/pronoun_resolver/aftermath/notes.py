"""Leaves notes for the prompt hook, which can't afford to look at the disk or to ask git."""

from __future__ import annotations

import os
import time

from ..copies.layout import RECENT
from ..copies.records import Snapshot, StoredTurn
from ..copies.writer import Writer
from ..guard.wording import shown_path
from ..workspace.git import git_folder

_MOST_FILES = 50
_MOST_TURNS = 30


def note_the_start(writer: Writer, turn: StoredTurn, snapshot: Snapshot) -> None:
    """Notes the tracked files that hold the person's work: at first all that differ, and later what they save."""
    earlier = writer.store.note(turn.session, "work")
    known, ended = earlier.get("files", []), earlier.get("ended", 0)
    changed = {path: file for path, file in snapshot.files.items() if file.base and not file.is_disposable}
    is_theirs = (
        path
        for path, file in changed.items()
        if path in known or (ended is not None and file.modified_ns / 1e9 > ended)
    )
    reflog = os.path.join(git_folder(turn.project), "logs", "HEAD")
    facts = {
        "project": turn.project,
        "files": list(is_theirs)[:_MOST_FILES],
        "noted": time.time(),
        "reflog": reflog,
        "ended": None,
        "last_turn": earlier.get("last_turn", ""),
    }
    writer.note(turn.session, "work", facts)


def note_the_end(writer: Writer, turn: StoredTurn, *, is_late: bool) -> None:
    """Records the turn's losses for the prompt hook."""
    if work := writer.store.note(turn.session, "work"):
        gone = {loss.name for loss in turn.lost}
        files = [path for path in work.get("files", []) if path not in gone]
        ended = None if is_late else turn.ended  # after a late end, nobody knows when the assistant stopped writing
        writer.note(turn.session, "work", {**work, "files": files, "ended": ended, "last_turn": turn.id})
    if losses := [loss for loss in turn.real_losses if loss.has_copy]:
        names = [shown_path(loss.name, turn.project) if loss.file else loss.name for loss in losses[:_MOST_FILES]]
        latest = {"id": turn.id, "session": turn.session, "project": turn.project, "time": turn.ended, "names": names}
        earlier = [one for one in writer.store.note(RECENT, "lost").get("turns", []) if one["id"] != turn.id]
        writer.note(RECENT, "lost", {"turns": [*earlier, latest][-_MOST_TURNS:]})
