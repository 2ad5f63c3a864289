"""Puts things back. It deletes nothing, and copies whatever it replaces before it does."""

from __future__ import annotations

import hashlib
import os
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from ..copies.file_copy import copy_file
from ..copies.layout import RECENT
from ..copies.open_turns import new_turn
from ..copies.records import FileCopy, Loss, StoredTurn
from ..copies.store import Store, chunks_of
from ..copies.survey import CALL_LIMITS
from ..copies.writer import Writer, private, remove
from ..storage.atomic_files import rename_over
from ..workspace.paths import is_inside
from .plan import Destination, Step, beside, obstacle_above, plan
from .write_refs import ref_plan, restore_ref

_DRAFT = ".pronoun-resolver-draft"
_SECONDS_TO_COPY = 600
_PATIENCE = 10
_UNCOPIED = "what is there now could not be copied first"
_READ_ONLY = "the store can't be written from here, but /pronoun-resolver --restore can replace the file"


def restore(
    store: Store, parts: list[tuple[StoredTurn, list[Loss]]], destination: Destination
) -> tuple[list[Step], str]:
    """Returns the steps as they turned out, and the id under which whatever was replaced can be had back.

    The plan is made under the lock, which keeps a sweep away. If the store can't be written, nothing is replaced.
    """
    with ExitStack() as stack:
        writer = None
        with suppress(OSError):
            writer = None if store.elsewhere else stack.enter_context(Writer(store, _PATIENCE))
        prepared, undo = _with_copies_of_the_replaced(writer, parts[0][0], plan(store, parts, destination))
        # Stashes are listed newest first, and a database before its side files. Both are written the other way round.
        backwards = [_carried_out(store, step, replaced) for step, replaced in reversed(prepared)]
        done = [_with_final_name(step) for step in reversed(backwards)]
        with suppress(OSError):  # the record is only for lists and hints
            if writer and not destination.folder:
                for turn, _ in parts:
                    _record_the_restore(writer, turn.id, done)
            stack.close()
    return done, undo


def _with_copies_of_the_replaced(
    writer: Writer | None, turn: StoredTurn, steps: list[Step]
) -> tuple[list[tuple[Step, Loss | None]], str]:
    """Stores what the steps would replace, as a new turn's losses. Returns each step with its loss, and that id."""
    if writer and any(step.way == "replace" for step in steps):
        writer.ceiling += CALL_LIMITS.total
        with suppress(OSError):
            prepared = [_with_copy_of_the_replaced(writer, step) for step in steps]
            if not (replaced := tuple(loss for _, loss in prepared if loss)):
                return prepared, ""
            undo = new_turn(writer.store, turn.session, turn.project, "")
            writer.save(undo._replace(kind="restore", ended=time.time(), lost=replaced))
            writer.commit()
            return prepared, undo.id
    return [(_not_replacing(step, _UNCOPIED if writer else _READ_ONLY), None) for step in steps], ""


def _record_the_restore(writer: Writer, turn_id: str, steps: list[Step]) -> None:
    """Counts it, and stops the prompt hook from offering a turn of which everything is back."""
    turn = writer.store.turn(turn_id)
    if turn is None or turn.ended is None:
        return
    recorded = {(loss.name, loss.content) for loss in (*turn.lost, *turn.changed)}
    if any(step.way not in ("present", "failed") and (step.loss.name, step.loss.content) in recorded for step in steps):
        writer.save(turn._replace(restores=turn.restores + 1, restored=time.time()))
    back = {step.loss.name for step in steps if step.way != "failed"}
    recent = writer.store.note(RECENT, "lost").get("turns", [])
    if back.issuperset(loss.name for loss in turn.real_losses) and any(one["id"] == turn_id for one in recent):
        writer.note(RECENT, "lost", {"turns": [one for one in recent if one["id"] != turn_id]})


def _with_final_name(step: Step) -> Step:
    """Gives a ref's step its name. A stash's number is known only when all are back."""
    if step.loss.file is None and step.way != "failed":
        return step._replace(target=ref_plan(step.loss)[1])
    return step


def _with_copy_of_the_replaced(writer: Writer, step: Step) -> tuple[Step, Loss | None]:
    file = step.loss.file
    if step.way != "replace" or file is None:
        return step, None
    try:
        copy = copy_file(writer, step.target, time.monotonic() + _SECONDS_TO_COPY)
    except OSError:
        return _not_replacing(step, _UNCOPIED), None
    return step, Loss("file", step.target, "replaced", time.time(), copy, (file.size, file.modified_ns))


def _not_replacing(step: Step, remark: str) -> Step:
    if step.way != "replace" or step.loss.file is None:
        return step
    return beside(step.loss, step.loss.file, step.target, remark)


def _carried_out(store: Store, step: Step, replaced: Loss | None) -> Step:
    if step.way in ("present", "failed"):
        return step
    try:
        if step.loss.file is None:
            restore_ref(store, step.loss)
        else:
            _write(store.content_path(step.loss.file.content), step.loss.file, step.target, replaced)
    except (OSError, ValueError) as error:
        return step._replace(way="failed", remark=getattr(error, "strerror", None) or str(error))
    return step


def _write(source: str, file: FileCopy, target: str, replaced: Loss | None) -> None:
    """Writes the file through a draft. That has one name, so the next restore clears up after a killed one."""
    if obstacle := obstacle_above(target):
        raise ValueError(f"{obstacle} is no longer a folder; run that again")
    if file.private_folder and is_inside(target, file.private_folder):
        os.makedirs(file.private_folder, 0o700, exist_ok=True)
    if file.is_folder:
        os.makedirs(target, stat.S_IMODE(file.mode) | stat.S_IRWXU, exist_ok=True)
        return
    os.makedirs(os.path.dirname(target), exist_ok=True)
    draft = os.path.join(os.path.dirname(target), _DRAFT)
    try:
        remove(draft)
        _draft(source, file, draft)
        if not _is_as_planned(target, replaced):
            raise ValueError("it changed during the restore; run that again")
        rename_over(draft, target)
    finally:
        remove(draft)


def _is_as_planned(target: str, replaced: Loss | None) -> bool:
    if replaced and replaced.file:
        return replaced.file.is_as_on_disk(os.lstat(target))
    return not os.path.lexists(target)


def _draft(source: str, file: FileCopy, draft: str) -> None:
    if stat.S_ISLNK(file.mode):
        os.symlink(os.fsdecode(b"".join(_checked_chunks(source, file.content))), draft)
    else:
        with open(draft, "xb", opener=private) as output:
            output.writelines(_checked_chunks(source, file.content))
        os.chmod(draft, stat.S_IMODE(file.mode))
    if not stat.S_ISLNK(file.mode) or os.utime in os.supports_follow_symlinks:
        os.utime(draft, ns=(time.time_ns(), file.modified_ns), follow_symlinks=not stat.S_ISLNK(file.mode))


def _checked_chunks(source: str, content: str) -> Iterator[bytes]:
    """Yields a copy's bytes, and then raises ValueError if they don't have its hash."""
    digest = hashlib.sha256()
    for chunk in chunks_of(source):
        digest.update(chunk)
        yield chunk
    if digest.hexdigest() != content:
        raise ValueError("its copy is damaged")
