"""Puts things back. It deletes nothing, and copies whatever it replaces before it does."""

from __future__ import annotations

import hashlib
import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress

from ..runtime.regular_file import open_to_read
from ..storage.files import rename_over
from ..workspace.paths import is_inside
from .layout import RECENT
from .planning import Step, beside, obstacle_above
from .reading import copy_file
from .records import FileCopy, Loss, Turn
from .restoring_refs import ref_plan, restore_ref
from .store import Store, record_name
from .turns import new_turn
from .writer import Writer

_DRAFT = ".pronoun-resolver-draft"
_SECONDS_TO_COPY = 600
_CHUNK = 1 << 20


def restore(writer: Writer, turn: Turn, steps: list[Step]) -> tuple[list[Step], str]:
    """Returns the steps as they turned out, and the id under which whatever was replaced can be had back."""
    writer.in_use.add(turn.id)
    undo = new_turn(writer.store, turn.session, turn.project, "")._replace(kind="restore", ended=time.time())
    prepared = [_with_copy_of_the_replaced(writer, step) for step in steps]
    replaced = tuple(loss for _, loss in prepared if loss)
    if replaced:
        writer.save(undo._replace(lost=replaced))
    # Stashes are listed newest first, and the one that comes back last lies on top.
    backwards = [_carried_out(writer.store, turn, step, loss) for step, loss in reversed(prepared)]
    done = [_with_final_name(step) for step in reversed(backwards)]
    if any(step.way not in ("present", "failed") for step in done):
        _count_restore(writer, turn)
    if {step.loss for step in done if step.way != "failed"}.issuperset(turn.real_losses):
        _stop_offering(writer, turn)
    return done, undo.id if replaced else ""


def _count_restore(writer: Writer, turn: Turn) -> None:
    """The record is read again, since a sweep may have slimmed or deleted it while we waited for the lock."""
    stored = writer.store.turn(record_name(turn))
    if stored and stored.ended is not None:
        with suppress(OSError):  # the count is only for the report
            writer.save(stored._replace(restores=stored.restores + 1))


def _stop_offering(writer: Writer, turn: Turn) -> None:
    """Once all of it is back, the prompt hook need not tell the model of this turn's copies."""
    recent = writer.store.note(RECENT, "lost").get("turns", [])
    if any(one["id"] == turn.id for one in recent):
        with suppress(OSError):
            writer.note(RECENT, "lost", {"turns": [one for one in recent if one["id"] != turn.id]})


def _with_final_name(step: Step) -> Step:
    """A stash's number is known only when all are back."""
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
        return beside(step.loss, file, step.target, "what is there now could not be copied first"), None
    return step, Loss("file", step.target, "replaced", time.time(), copy, (file.size, file.modified_ns))


def _carried_out(store: Store, turn: Turn, step: Step, replaced: Loss | None) -> Step:
    if step.way in ("present", "failed"):
        return step
    try:
        if step.loss.file is None:
            restore_ref(store, step.loss)
        else:
            _write(store.content_path(step.loss.file.content, turn.id), step.loss.file, step.target, replaced)
    except (OSError, ValueError) as error:
        return step._replace(way="failed", remark=getattr(error, "strerror", None) or str(error))
    return step


def _write(source: str, file: FileCopy, target: str, replaced: Loss | None) -> None:
    """The draft has one name, so the next restore clears up after a killed one."""
    if obstacle := obstacle_above(target):
        raise ValueError(f"{obstacle} is no longer a folder; run that again")
    if file.private_folder and is_inside(target, file.private_folder):
        os.makedirs(file.private_folder, 0o700, exist_ok=True)
    if stat.S_ISDIR(file.mode):
        os.makedirs(target, stat.S_IMODE(file.mode) | stat.S_IRWXU, exist_ok=True)
        return
    os.makedirs(os.path.dirname(target), exist_ok=True)
    draft = os.path.join(os.path.dirname(target), _DRAFT)
    try:
        _remove(draft)
        _draft(source, file, draft)
        if not _is_as_planned(target, replaced):
            raise ValueError("it changed during the restore; run that again")
        rename_over(draft, target)
    finally:
        _remove(draft)


def _is_as_planned(target: str, replaced: Loss | None) -> bool:
    if replaced and replaced.file:
        return replaced.file.is_as_on_disk(os.lstat(target))
    return not os.path.lexists(target)


def _draft(source: str, file: FileCopy, draft: str) -> None:
    if stat.S_ISLNK(file.mode):
        os.symlink(os.fsdecode(b"".join(_checked_chunks(source, file.content))), draft)
    else:
        with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as output:
            output.writelines(_checked_chunks(source, file.content))
        os.chmod(draft, stat.S_IMODE(file.mode))
    if not stat.S_ISLNK(file.mode) or os.utime in os.supports_follow_symlinks:
        os.utime(draft, ns=(time.time_ns(), file.modified_ns), follow_symlinks=not stat.S_ISLNK(file.mode))


def _checked_chunks(source: str, content: str) -> Iterator[bytes]:
    """Yields a copy's bytes, and then raises ValueError if they don't have its hash."""
    digest = hashlib.sha256()
    with open_to_read(source) as file:
        while chunk := file.read(_CHUNK):
            digest.update(chunk)
            yield chunk
    if digest.hexdigest() != content:
        raise ValueError("its copy is damaged")


def _remove(path: str) -> None:
    with suppress(FileNotFoundError):
        os.unlink(path)
