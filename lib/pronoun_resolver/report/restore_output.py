"""What `restore.py` shows: the list of losses, what came back, and how a copy differs."""

from __future__ import annotations

import difflib
import os
import stat
import time
from collections.abc import Iterator
from datetime import date, datetime, timezone
from typing import TYPE_CHECKING, NamedTuple

from ..client.switches import switched_off_by
from ..copies.index import DAMAGED_PREFIX
from ..copies.layout import OBJECTS
from ..copies.projects import moved
from ..copies.records import FileCopy, Loss, StoredTurn
from ..copies.store import Store, content_hash
from ..guard.wording import by_folder, counted, few_of, series, shown_path, size_in_words
from ..restore.lost_turns import LostWork, losses_of
from ..restore.plan import Step
from ..workspace.contents import content_of, is_binary
from .canvas import WIDTH, fitted

if TYPE_CHECKING:
    from ..restore.turn_undo import NotUndone
    from ..runtime.fastjson import Json

_MOST_ROWS = 8
_MOST_STEPS = 40
_TIME_TO_SAVE_SECONDS = 1
_PARTIAL = "The copy is partial: there were more files than it could hold."
_DONE = {
    "create": "restored",
    "replace": "restored",
    "beside": "put beside",
    "present": "already there",
    "failed": "NOT restored",
}
_KINDS = ((False, False), (False, True), (True, True))  # whether a step failed, and whether it has a remark
_PLANNED = {
    **_DONE,
    "create": "would restore",
    "replace": "would restore",
    "beside": "would put beside",
    "failed": "can't restore",
}


class Restored(NamedTuple):
    """What a restore did, or would do. `undo` is the id under which whatever it replaced is stored."""

    turns: list[StoredTurn]
    steps: list[Step]
    undo: str
    remarks: list[str]
    is_dry_run: bool
    is_by_name: bool


def listing_lines(
    turns: list[tuple[StoredTurn, str]], work: LostWork, command: str, *, is_whole_turn: bool
) -> list[str]:
    notes = [f"The record of {name} can't be read: {cause}." for name, cause in work.store.unreadable.items()]
    if any(name.startswith(DAMAGED_PREFIX) for name in work.store.names("")):
        notes.append(f"The store's index was damaged, so some copies may be only in {work.store.path(OBJECTS)}.")
    if switch := switched_off_by("guard") or switched_off_by("copies"):
        notes.append(f"Copies are switched off by {switch}, so no new ones are taken.")
    by_name = f"Any file's earlier versions:  {command} FILE"
    if not turns:
        others = [
            f"Copies of lost work exist for {shown_path(project, os.sep * 2)}; run this there."
            for project in work.other_projects[:3]
        ]
        deed = "changed unsaved work" if is_whole_turn else "destroyed anything"
        return [f"No turn has {deed} in this project in the last 7 days.", by_name, *others, *notes]
    last, option = work.last(is_whole_turn=is_whole_turn), " --turn" if is_whole_turn else ""
    lines = [f"{'Unsaved work that turns changed' if is_whole_turn else 'What turns destroyed'}, newest first:"]
    for turn, prompt in turns:
        heading = _heading(turn, prompt, is_last=last is not None and turn.id == last.id)
        lines += ["", heading, *_rows(turn, losses_of(turn, is_whole_turn=is_whole_turn))]
    lines += ["", f"{counted(work.unlisted, 'more turn')}; --all lists them."] if work.unlisted else []
    example = (last or turns[0][0]).id
    return [*lines, "", f"To get a turn's work back:    {command} {example}{option}", by_name, *notes]


def listing_json(turns: list[tuple[StoredTurn, str]], *, is_whole_turn: bool) -> Json:
    rows = [
        {
            "id": turn.id,
            "time": json_time(turn.started),
            "kind": turn.kind,
            "project": turn.project,
            "prompt": prompt or None,
            "partial": turn.is_partial,
            "restores": turn.restores,
            "lost": list(map(_loss_json, losses_of(turn, is_whole_turn=is_whole_turn))),
        }
        for turn, prompt in turns
    ]
    return {"turns": rows}


def steps_lines(result: Restored, project: str, command: str) -> list[str]:
    """Lists the steps. Whatever didn't simply come back is listed too, however many plain ones there are."""
    turn, verbs = result.turns[0], _PLANNED if result.is_dry_run else _DONE
    width = max((len(verbs[step.way]) for step in result.steps), default=0) + 2
    groups = [[step for step in result.steps if (step.way == "failed", bool(step.remark)) == kind] for kind in _KINDS]
    source = f"the copy of {when(max(step.loss.copied for step in result.steps))}" if result.is_by_name else ""
    lines = [f"From {source or f'{turn.id}, {when(turn.started)}'}:"]
    for group in groups:
        lines += [f"  {verbs[step.way]:<{width}}{_step(step, turn.project, project)}" for step in group[:_MOST_STEPS]]
        lines += [f"  and {len(group) - _MOST_STEPS:,} more; --json lists all"] if group[_MOST_STEPS:] else []
    lines += (
        [f"The project has moved, and is now {shown_path(project, os.sep * 2)}."] if project != turn.project else []
    )
    lines += _remarks(result)
    if result.is_dry_run:
        return [*lines, "Nothing was changed."]
    return [
        *lines,
        *([f"What this replaced was copied first. To undo: {command} {result.undo}"] if result.undo else []),
    ]


def steps_json(result: Restored) -> Json:
    rows = [
        {**_loss_json(step.loss), "result": step.way, "to": step.target or None, "remark": step.remark or None}
        for step in result.steps
    ]
    return {
        "id": result.turns[0].id,
        "dry_run": result.is_dry_run,
        "partial": result.turns[0].is_partial and not result.is_by_name,
        "undo": result.undo or None,
        "things": rows,
        "remarks": _remarks(result),
    }


def left_out_lines(losses: list[Loss], project: str) -> list[str]:
    names = few_of(by_folder([_name(loss, project) for loss in losses]))
    return [f"Left out, as locks, empty files and tools' state come back only by name: {names}."] if losses else []


def not_undone_lines(rest: NotUndone, project: str) -> list[str]:
    clean, new = (few_of(by_folder([shown_path(path, project) for path in paths])) for paths in rest[:2])
    parts = [
        f"edits to files that were clean{clean and f' ({clean}; git has them)'}",
        f"new files{new and f' ({new})'}",
        f"commits{f' (it made {rest.commits:,})' if rest.commits else ''}",
    ]
    return [f"This doesn't undo {series(parts)}."]


def difference_lines(store: Store, turn: StoredTurn, losses: list[Loss], project: str) -> Iterator[str]:
    """Yields each copy's difference from the disk. A line with a + is one that a restore would bring back."""
    for loss in losses:
        name = _name(loss, turn.project)
        if loss.file is None:
            yield f"{name}: see `git show {loss.commit[:12]}`"
        else:
            yield from map(_printable, _difference(store, loss.file, moved(loss.name, turn.project, project), name))


def _remarks(result: Restored) -> list[str]:
    partial = [_PARTIAL] if result.turns[0].is_partial and not result.is_by_name else []
    return [*partial, *_dialog_lines(result), *result.remarks]


def _dialog_lines(result: Restored) -> list[str]:
    """Warns of a copy that was taken before a dialog. No hook runs between the Yes and the command."""
    moments = {step.loss.copied for step in result.steps if step.loss.file and step.way != "failed"}
    for turn in result.turns:
        for copy in turn.copies:
            if (
                copy.is_held
                and copy.time in moments
                and (turn.ended or time.time()) - copy.time > _TIME_TO_SAVE_SECONDS
            ):
                taken = f"The copy was taken as the dialog opened, {when(copy.time)}."
                return [f"{taken} If you saved a file while it was open, its copy is older than that save."]
    return []


def _difference(store: Store, file: FileCopy, path: str, name: str) -> list[str]:
    copy, now = store.content(file), content_of(path)
    if copy is None:
        return [f"{name}: no copy was kept"]
    if content_hash(store.content_path(file.content)) != file.content:
        return [f"{name}: its copy is damaged"]
    if is_binary(copy + now):
        return [f"{name}: binary, or too large to compare"]
    old, new = (text.decode("utf-8", "replace").splitlines() for text in (now, copy))
    rows = difflib.unified_diff(old, new, f"{name} (now)", f"{name} (copy)", lineterm="")
    return list(rows) or [f"{name}: no line differs"]


def _heading(turn: StoredTurn, prompt: str, *, is_last: bool) -> str:
    marks = [mark for mark, holds in (("last", is_last), ("restored", turn.restores)) if holds]
    marked = f"  ({', '.join(marks)})" if marks else ""
    start = f"{turn.id}  {when(turn.started)}{marked}  "
    if turn.kind == "restore":
        return f"{start}a restore; restore this to undo it"
    return (start + (f'"{fitted(prompt, WIDTH - len(start) - 2)}"' if prompt else "")).rstrip()


def _rows(turn: StoredTurn, losses: list[Loss]) -> list[str]:
    """Lists a turn's losses, the real ones first. Of very many files, those in one folder are counted together."""
    real = [loss for loss in losses if not loss.is_minor]
    rows = [(loss.fate, f"{_name(loss, turn.project)} ({_detail(loss)})") for loss in real]
    if len(real) > _MOST_ROWS:
        rows = []
        for fate in dict.fromkeys(loss.fate for loss in real):
            names = [_name(loss, turn.project) for loss in real if loss.fate == fate]
            rows += [(fate, name) for name in by_folder(names)]
    lines = [f"  {fate:<11}{text}" for fate, text in rows[:_MOST_ROWS]]
    lines += [f"  and {len(rows) - _MOST_ROWS:,} more; --dry-run lists them"] if rows[_MOST_ROWS:] else []
    if minor := [_name(loss, turn.project) for loss in losses if loss.is_minor]:
        lines.append("  " + f"{'minor':<11}" + fitted(", ".join(by_folder(minor)), WIDTH - 13))
    return [*lines, *([f"  {_PARTIAL}"] if turn.is_partial else [])]


def _name(loss: Loss, project: str) -> str:
    if loss.file:
        return shown_path(loss.name, project)
    return _printable(f"{loss.name}: {loss.words[0][:40]}" if loss.words else f"branch {loss.name}")


def _detail(loss: Loss) -> str:
    if loss.file is None:
        return counted(loss.lines, "commit") if loss.kind == "branch" and loss.lines else loss.commit[:7]
    if not loss.file.content:
        return f"NO COPY: {loss.file.note}"
    if not stat.S_ISREG(loss.file.mode):
        return "a link" if stat.S_ISLNK(loss.file.mode) else "a folder"
    amount = size_in_words(loss.file.size)
    if loss.lines and loss.fate == "discarded":
        amount = counted(loss.lines, "line") + (" of yours" if loss.is_the_persons else "")
    return ", ".join(filter(None, (amount, "as staged" if loss.kind == "staged" else "", loss.file.note)))


def _step(step: Step, old_project: str, project: str) -> str:
    name = _name(step.loss, old_project)
    if step.way == "failed":
        return f"{name}: {step.remark}"
    target = shown_path(step.target, project) if step.loss.file else step.target
    place = f" as {target}" if step.target != moved(step.loss.name, old_project, project) else ""
    return f"{name}{place} ({_detail(step.loss)}){'; ' + step.remark if step.remark else ''}"


def _loss_json(loss: Loss) -> Json:
    return {
        "kind": loss.kind,
        "name": loss.name,
        "fate": loss.fate,
        "size": loss.file.size if loss.file else None,
        "lines": loss.lines,
        "yours": loss.is_the_persons,
        "minor": loss.is_minor,
        "has_copy": loss.has_copy,
    }


def json_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def when(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds)
    day = {0: "today", 1: "yesterday"}.get((date.today() - moment.date()).days, f"{moment:%a %d %b}")
    return f"{day} {moment:%H:%M}"


def _printable(text: str) -> str:
    return "".join(mark if mark.isprintable() or mark == "\t" else "?" for mark in text)
