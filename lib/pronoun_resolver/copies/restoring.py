"""Puts things back. It deletes nothing, and copies whatever it replaces before it does."""

from __future__ import annotations

import hashlib
import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Literal, NamedTuple

from ..runtime.regular_file import open_to_read
from ..storage.files import rename_over
from ..workspace.paths import is_inside
from .reading import copy_file
from .records import FileCopy, Loss, Turn
from .restoring_refs import ref_plan, restore_ref
from .store import Store, content_hash
from .turns import new_turn
from .writer import Writer

Way = Literal["create", "replace", "beside", "present", "failed"]

_SECONDS_TO_COPY = 600
_CHUNK = 1 << 20


class Step(NamedTuple):
    """How one thing comes back. `target` is a path or a ref's name, and `remark` says why it isn't the old one."""

    loss: Loss
    way: Way
    target: str = ""
    remark: str = ""


def plan(store: Store, turn: Turn, losses: list[Loss], elsewhere: str = "") -> list[Step]:
    """Works out the steps, and changes nothing. With `elsewhere`, the files go below that folder."""
    files = {loss.name for loss in losses if loss.kind != "staged"}
    steps = []
    for loss in losses:
        if loss.file is None:
            way, target, remark = ref_plan(loss) if not elsewhere else ("failed", "", "only files can go elsewhere")
            steps.append(Step(loss, way, target, remark))
        elif not loss.file.content:
            steps.append(Step(loss, "failed", remark=f"no copy was kept: {loss.file.note}"))
        elif not os.path.isfile(store.content_path(loss.file.content, turn.id)):
            steps.append(Step(loss, "failed", remark="its copy is no longer in the store"))
        elif loss.kind == "staged" and loss.name in files:
            steps.append(
                _beside(loss, loss.file, _placed(loss.name, turn, elsewhere), "this is what was staged", "staged")
            )
        else:
            steps.append(_file_step(loss, loss.file, _placed(loss.name, turn, elsewhere), turn))
    return steps


def restore(writer: Writer, turn: Turn, steps: list[Step]) -> tuple[list[Step], str]:
    """Returns the steps as they turned out, and the id under which whatever was replaced can be had back."""
    writer.in_use.add(turn.id)
    undo = new_turn(writer.store, turn.session, turn.project, "")._replace(kind="restore", ended=time.time())
    prepared = [_with_copy_of_the_replaced(writer, step) for step in steps]
    replaced = tuple(loss for _, loss in prepared if loss)
    if replaced:
        writer.save(undo._replace(lost=replaced))
    done = [_carried_out(writer.store, turn, step, loss) for step, loss in prepared]
    if turn.ended is not None and any(step.way not in ("present", "failed") for step in done):
        with suppress(OSError):  # the count is only for the report
            writer.save(turn._replace(restores=turn.restores + 1))
    return done, undo.id if replaced else ""


def _placed(path: str, turn: Turn, elsewhere: str) -> str:
    if not elsewhere:
        return path
    inner = os.path.relpath(path, turn.project) if is_inside(path, turn.project) else os.path.splitdrive(path)[1]
    return os.path.join(elsewhere, inner.lstrip(os.sep))


def _file_step(loss: Loss, file: FileCopy, path: str, turn: Turn) -> Step:
    if obstacle := _obstacle(os.path.dirname(path)):
        return Step(loss, "failed", remark=f"{obstacle} is no longer a folder; use --to DIR")
    if not os.path.lexists(path):
        return Step(loss, "create", path)
    if _has_content(path, file):
        return Step(loss, "present", path)
    status = os.lstat(path)
    is_as_left = loss.left == (status.st_size, status.st_mtime_ns) or any(
        other.file and other.name == path and _has_content(path, other.file) for other in (*turn.lost, *turn.changed)
    )
    if path == loss.name and is_as_left and (stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode)):
        return (
            Step(loss, "replace", path) if not stat.S_ISDIR(file.mode) else _beside(loss, file, path, "a file is there")
        )
    return _beside(loss, file, path, "it has changed since" if path == loss.name else "another file is there")


def _obstacle(folder: str) -> str:
    """Returns the link or file that stands where a parent folder was. Writing through it could land anywhere."""
    while folder != os.path.dirname(folder):
        if os.path.islink(folder) or (os.path.lexists(folder) and not os.path.isdir(folder)):
            return folder
        folder = os.path.dirname(folder)
    return ""


def _beside(loss: Loss, file: FileCopy, path: str, remark: str, word: str = "restored") -> Step:
    """The name keeps its ending, so that git ignores the copy if it ignores the original."""
    if obstacle := _obstacle(os.path.dirname(path)):
        return Step(loss, "failed", remark=f"{obstacle} is no longer a folder; use --to DIR")
    stem, ending = os.path.splitext(path)
    names = (f"{stem}.{word}{'' if number == 1 else f'-{number}'}{ending}" for number in count(1))
    target = next(name for name in names if not os.path.lexists(name) or _has_content(name, file))
    return Step(loss, "present" if os.path.lexists(target) else "beside", target, remark)


def _has_content(path: str, file: FileCopy) -> bool:
    status = os.lstat(path)
    if stat.S_IFMT(status.st_mode) != stat.S_IFMT(file.mode):
        return False
    return stat.S_ISDIR(file.mode) or (status.st_size == file.size and content_hash(path) == file.content)


def _with_copy_of_the_replaced(writer: Writer, step: Step) -> tuple[Step, Loss | None]:
    file = step.loss.file
    if step.way != "replace" or file is None:
        return step, None
    try:
        copy = copy_file(writer, step.target, time.monotonic() + _SECONDS_TO_COPY)
    except OSError:
        return _beside(step.loss, file, step.target, "what is there now could not be copied first"), None
    return step, Loss("file", step.target, "replaced", time.time(), copy, (file.size, file.modified_ns))


def _carried_out(store: Store, turn: Turn, step: Step, replaced: Loss | None) -> Step:
    if step.way in ("present", "failed"):
        return step
    try:
        if step.loss.file is None:
            return step._replace(target=restore_ref(store, step.loss))
        _write(store.content_path(step.loss.file.content, turn.id), step.loss.file, step.target, replaced)
    except (OSError, ValueError) as error:
        return step._replace(way="failed", remark=getattr(error, "strerror", None) or str(error))
    return step


def _write(source: str, file: FileCopy, target: str, replaced: Loss | None) -> None:
    """The draft has one name, so the next restore clears up after a killed one."""
    os.makedirs(target if stat.S_ISDIR(file.mode) else os.path.dirname(target), exist_ok=True)
    if stat.S_ISDIR(file.mode):
        return
    draft = os.path.join(os.path.dirname(target), ".pronoun-resolver-draft")
    try:
        _remove(draft)
        _draft(source, file, draft)
        is_free = (
            replaced.file.is_as_on_disk(os.lstat(target)) if replaced and replaced.file else not os.path.lexists(target)
        )
        if not is_free:
            raise ValueError("it changed during the restore; run that again")
        rename_over(draft, target)
    finally:
        _remove(draft)


def _draft(source: str, file: FileCopy, draft: str) -> None:
    if stat.S_ISLNK(file.mode):
        os.symlink(os.fsdecode(b"".join(checked_chunks(source, file.content))), draft)
    else:
        with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as output:
            output.writelines(checked_chunks(source, file.content))
        os.chmod(draft, stat.S_IMODE(file.mode))
    if not stat.S_ISLNK(file.mode) or os.utime in os.supports_follow_symlinks:
        os.utime(draft, ns=(time.time_ns(), file.modified_ns), follow_symlinks=not stat.S_ISLNK(file.mode))


def checked_chunks(source: str, content: str) -> Iterator[bytes]:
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
