"""Ends a turn: compares its copies with the disk, and records what went."""

from __future__ import annotations

import os
import time
from contextlib import suppress

from ..copies.comparing import compare
from ..copies.records import Loss, Turn
from ..copies.store import Store
from ..copies.turns import close_turn
from ..copies.writer import Writer
from .notes import note_the_end

_SECONDS = 7.0


def outcome(store: Store, turn: Turn, *, is_late: bool, seconds: float = _SECONDS) -> Turn:
    """Returns the turn with its losses and its notice. It writes nothing, and reads the transcript only if it must."""
    deadline = time.monotonic() + seconds
    found = compare(store, turn, deadline)
    turn = turn._replace(changed=tuple(found.changed), is_partial=found.is_partial)
    if not found.suspects and not (is_late and found.changed):
        return turn

    from ..client.activity import written_activity
    from .settling import settled

    with written_activity(turn.transcript, lambda activity: is_late or activity.has_last_word()) as activity:
        return settled(turn, found, store, activity, deadline, is_late=is_late)


def is_awaiting_a_call(store: Store, turn: Turn) -> bool:
    """Tells whether a call's target is still untouched, and there is nothing yet to tell the person."""
    snapshots = filter(None, (store.snapshot(copy.snapshot) for copy in turn.copies if copy.call))
    targets = ((path, one.files[path]) for one in snapshots for path in one.named if path in one.files)
    is_pending = any(os.path.lexists(path) and file.is_as_on_disk(os.lstat(path)) for path, file in targets)
    return is_pending and not outcome(store, turn, is_late=False).notice


def end_turn(store: Store, mark: str, *, is_late: bool, is_told: bool, seconds: float = _SECONDS) -> str:
    """Returns the turn's notice. With `is_told` the caller shows it, and nobody gets it again."""
    deadline = time.monotonic() + seconds
    turn = store.marked_turn(mark)
    if turn is None:
        return ""
    if turn.ended is None:
        turn = outcome(store, turn, is_late=is_late, seconds=seconds)._replace(ended=time.time())
        if seconds < _SECONDS and time.monotonic() > deadline:
            return ""  # git's answers may be missing, so this is left to a hook that has more time
    with Writer(store, patience=seconds / 3) as writer:
        stored = store.marked_turn(mark)
        if stored is None:  # a hook that is registered twice got there first
            return ""
        if stored.ended is not None:
            close_turn(writer, mark, stored, is_told=is_told)
            return stored.notice
        writer.in_use.add(turn.id)
        turn = _with_packs(writer, turn, deadline)
        close_turn(writer, mark, turn, is_told=is_told)
        with suppress(OSError):  # the notes are only hints, and this notice will not come again
            note_the_end(writer, turn, is_late=is_late)
    return turn.notice


def _with_packs(writer: Writer, turn: Turn, deadline: float) -> Turn:
    """Commits that no call was seen to drop are still in git, but only until it prunes them."""
    packs: dict[str, str] = {}
    for loss in (*turn.lost, *turn.changed):
        is_wanted = loss.commit and not loss.pack and loss.commit not in packs
        if is_wanted and time.monotonic() < deadline:
            from ..copies.reading import copy_lost_commits

            with suppress(OSError):
                packs[loss.commit] = copy_lost_commits(writer, loss)

    def packed(losses: tuple[Loss, ...]) -> tuple[Loss, ...]:
        return tuple(loss._replace(pack=loss.pack or packs.get(loss.commit, "")) for loss in losses)

    return turn._replace(lost=packed(turn.lost), changed=packed(turn.changed))
