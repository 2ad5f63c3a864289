"""Ends a turn: compares its copies with the disk, and records what went."""

from __future__ import annotations

import os
import time
from contextlib import suppress

from ..copies.compare_files import compare
from ..copies.dialogs import ABANDONED_SECONDS, last_sign_of_life
from ..copies.free_space import sweep_if_overfull
from ..copies.layout import note_path
from ..copies.open_turns import close_turn, marked_turns, take_over_old_turns
from ..copies.records import Loss, StoredTurn
from ..copies.store import Store
from ..copies.writer import Writer
from .notes import note_the_end

_SECONDS = 7.0


def outcome(store: Store, turn: StoredTurn, *, is_late: bool, seconds: float = _SECONDS) -> StoredTurn:
    """Returns the turn with its losses and its notice. It saves nothing, and reads the transcript only if it must."""
    deadline = time.monotonic() + seconds
    found = compare(store, turn, deadline)
    turn = turn._replace(lost=(), notice="", changed=tuple(found.changed), is_partial=found.is_partial)
    if not found.suspects and not (is_late and found.changed):
        return turn

    from ..client.transcript_activity import written_activity
    from .classify_losses import classify_losses

    bookmarks = note_path(store.directory, turn.session, "keeps")
    with written_activity(turn.transcript, lambda activity: is_late or activity.has_last_word(), bookmarks) as activity:
        return classify_losses(turn, found, store, activity, deadline, is_late=is_late)


def is_awaiting_a_call(store: Store, turn: StoredTurn) -> bool:
    """Tells whether a call's target is still untouched, and there is nothing yet to tell the person."""
    snapshots = [snapshot for _, snapshot in store.taken(turn.copies)]
    named = {path for snapshot in snapshots for path in snapshot.named}
    targets = ((path, one.files[path]) for one in snapshots for path in named.intersection(one.files))
    is_pending = any(os.path.lexists(path) and file.is_as_on_disk(os.lstat(path)) for path, file in targets)
    return is_pending and not outcome(store, turn, is_late=False).notice


def end_turn(store: Store, turn: StoredTurn, *, is_late: bool, is_told: bool, seconds: float = _SECONDS) -> str:
    """Records what the turn lost, and returns its notice. With `is_told` the caller shows it, and nobody else will."""
    deadline = time.monotonic() + seconds
    is_running = turn.ended is None
    if is_running:
        ended = min(time.time(), last_sign_of_life(turn) + ABANDONED_SECONDS) if is_late else time.time()
        turn = outcome(store, turn, is_late=is_late, seconds=seconds)._replace(ended=ended)
        if seconds < _SECONDS and time.monotonic() > deadline:
            return ""  # git's answers may be missing, so this is left to a hook that has more time
    with Writer(store, patience=seconds / 3) as writer:
        stored = store.turn(turn.id)
        if stored is None or (
            stored.ended is not None and not stored.mark
        ):  # a hook that is registered twice got there first
            return ""
        if not is_told and stored.copies != turn.copies:  # it has come back to life
            return ""
        close_turn(writer, _with_packs(writer, turn, deadline), is_told=is_told)
        with suppress(OSError):  # the notes are only hints, and this notice will not come again
            if is_running:
                note_the_end(writer, turn, is_late=is_late)
    with suppress(OSError):
        sweep_if_overfull(store, only_if_grown=False)
    return turn.notice


def tell_of_the_last_turn(store: Store, session: str, own_mark: str, seconds: float) -> str:
    """Ends the conversation's latest turn that no Stop has ended, and returns its notice."""
    take_over_old_turns(store, session)
    earlier = (turn for turn in marked_turns(store, session) if turn.mark != own_mark)
    turn = next(earlier, None)
    return end_turn(store, turn, is_late=True, is_told=True, seconds=seconds) if turn else ""


def _with_packs(writer: Writer, turn: StoredTurn, deadline: float) -> StoredTurn:
    """Adds a pack to each loss of commits that no call was seen to drop. Git has them only until it prunes."""
    packs: dict[str, str] = {}
    for loss in (*turn.lost, *turn.changed):
        is_wanted = loss.commit and not loss.pack and loss.commit not in packs
        if is_wanted and time.monotonic() < deadline:
            from ..copies.file_copy import copy_lost_commits

            with suppress(OSError):
                packs[loss.commit] = copy_lost_commits(writer, loss)

    def packed(losses: tuple[Loss, ...]) -> tuple[Loss, ...]:
        return tuple(loss._replace(pack=loss.pack or packs.get(loss.commit, "")) for loss in losses)

    return turn._replace(lost=packed(turn.lost), changed=packed(turn.changed))
