"""For `--turn`: tells the turn's own edits from another writer's, and finds what it can't undo."""

from __future__ import annotations

import time
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..client.transcript_activity import TranscriptActivity
from ..conversation.activity import Activity
from ..copies.projects import moved
from ..copies.records import Loss, StoredTurn
from ..copies.store import Store
from ..workspace.contents import difference
from ..workspace.git import Git, history_folder
from ..workspace.paths import status_of
from ..workspace.risks import MOST_FILES
from ..workspace.unsaved import Workspace

_SECONDS = 5
_RECORDING_SECONDS = 1  # the client records an edit a moment after it has written the file
_TICK_SECONDS = 0.02


class NotUndone(NamedTuple):
    """What a turn did that no copy from its start can take back."""

    were_clean: list[str]
    new_files: list[str]
    commits: int


def sparing_other_writers(store: Store, turn: StoredTurn, losses: list[Loss], project: str) -> list[Loss]:
    """Marks the files that somebody else wrote in during the turn, so that a restore leaves them alone.

    With no record of the assistant's work, all count as the turn's. `project` is where its project is now.
    """
    with suppress(OSError, ValueError), TranscriptActivity(turn.transcript) as activity:
        if activity.prompt_id() is not None:
            spared = {loss for loss in losses if _has_another_writer(store, turn, loss, activity, project)}
            return [loss._replace(left=None) if loss in spared else loss for loss in losses]
    return losses


def not_undone(store: Store, turn: StoredTurn) -> NotUndone:
    deadline = time.monotonic() + _SECONDS
    were_clean: list[str] = []
    new_files: list[str] = []
    commits = 0
    for copy, start in store.taken(turn.copies[:1]):
        with suppress(OSError):
            for found in islice(Workspace(turn.project, deadline, store.directory).unsaved(turn.project), MOST_FILES):
                status = status_of(found.path)
                is_of_the_turn = status is not None and copy.time <= status.st_ctime <= (turn.ended or time.time())
                if is_of_the_turn and found.path not in start.files and not found.is_disposable:
                    (were_clean if found.change and found.change.committed else new_files).append(found.path)
        with suppress(OSError):
            before = [f"^{commit}" for commit in start.refs.get(history_folder(turn.project), {}).values()]
            during = ("--branches", f"--since=@{int(turn.started)}", f"--until=@{int(turn.ended or time.time()) + 1}")
            commits = len(
                Git(turn.project, deadline)
                .ask("rev-list", "--ignore-missing", *during, "--stdin", lines=before)
                .split()
            )
    return NotUndone(sorted(were_clean), sorted(new_files), commits)


def _has_another_writer(store: Store, turn: StoredTurn, loss: Loss, activity: Activity, project: str) -> bool:
    """Tells whether the file changed at a moment that no edit or command of the assistant's accounts for."""
    status = status_of(moved(loss.name, turn.project, project))
    if loss.file is None or status is None:
        return False
    ended = turn.ended or time.time()
    calls = [
        call
        for call in activity.calls(turn.started - _RECORDING_SECONDS)
        if call.start <= ended and not call.was_refused
    ]

    def ran_between(start: float, end: float) -> bool:
        return any(call.start - _TICK_SECONDS <= end and start <= (call.end or ended) for call in calls)

    known, since = store.content(loss.file), turn.started
    edits = [edit for edit in activity.edits(loss.name) if turn.started <= edit.time <= ended]
    for edit in edits:
        is_unexpected = (
            known is not None and edit.before is not None and difference(known, edit.before.encode("utf-8", "replace"))
        )
        if is_unexpected and not ran_between(since, edit.time):
            return True
        known, since = None if edit.after is None else edit.after.encode("utf-8", "replace"), edit.time
    written = status.st_mtime if status.st_mtime >= turn.started else status.st_ctime  # a move keeps the first
    is_of_an_edit = bool(edits) and written <= edits[-1].time + _TICK_SECONDS
    return not is_of_an_edit and not ran_between(written, written)
