"""What `restore.py` shows: the list of losses, what came back, and how a copy differs."""

from __future__ import annotations

import difflib
import os
import stat
from collections.abc import Iterator
from datetime import date, datetime, timezone
from typing import TYPE_CHECKING

from ..client.switches import switched_off_by
from ..copies.planning import Step
from ..copies.records import FileCopy, Loss, Turn
from ..copies.store import Store, content_hash
from ..guard.wording import by_folder, counted, shown_path, size_in_words
from ..review.lost import LostWork, losses_of
from ..workspace.lines import content_of, is_binary
from .canvas import WIDTH, fitted

if TYPE_CHECKING:
    from ..runtime.fastjson import Json

_MOST_ROWS = 8
_MOST_STEPS = 40
_PARTIAL = "The copy is partial: there were more files than it could hold."
_DONE = {
    "create": "restored",
    "replace": "restored",
    "beside": "put beside",
    "present": "already there",
    "failed": "NOT restored",
}
_PLANNED = {
    **_DONE,
    "create": "would restore",
    "replace": "would restore",
    "beside": "would put beside",
    "failed": "can't restore",
}


def listing_lines(turns: list[tuple[Turn, str]], work: LostWork, command: str, *, is_whole_turn: bool) -> list[str]:
    notes = [f"The record {name} can't be read: {cause}." for name, cause in work.store.unreadable.items()]
    if switch := switched_off_by("guard") or switched_off_by("copies"):
        notes.append(f"Copies are switched off by {switch}, so no new ones are taken.")
    edits = [f"To undo edits as well, see: {command} --turn"] if work.has_edits and not is_whole_turn else []
    if not turns:
        others = [
            f"Copies of lost work exist for {shown_path(project, os.sep * 2)}; run this there."
            for project in work.other_projects[:3]
        ]
        deed = "changed unsaved work" if is_whole_turn else "destroyed anything"
        return [f"No turn has {deed} in this project in the last 7 days.", *edits, *others, *notes]
    last, option = work.last(is_whole_turn=is_whole_turn), " --turn" if is_whole_turn else ""
    lines = [f"{'Unsaved work that turns changed' if is_whole_turn else 'What turns destroyed'}, newest first:"]
    for turn, prompt in turns:
        lines += [
            "",
            _heading(turn, prompt, is_last=turn is last),
            *_rows(turn, losses_of(turn, is_whole_turn=is_whole_turn)),
        ]
    lines += ["", f"{counted(work.unlisted, 'more turn')}; --json lists all."] if work.unlisted else []
    lines += ["", *([f"To get the last one back:  {command} last{option}"] if last else [])]
    return [*lines, f"Another, or only some:     {command} ID [PATH ...]{option}", *edits, *notes]


def listing_json(turns: list[tuple[Turn, str]], *, is_whole_turn: bool) -> Json:
    rows = [
        {
            "id": turn.id,
            "time": datetime.fromtimestamp(turn.started, timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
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


def steps_lines(turn: Turn, steps: list[Step], undo: str, *, is_dry_run: bool) -> list[str]:
    """Whatever didn't simply come back is always listed, however many files there are."""
    verbs = _PLANNED if is_dry_run else _DONE
    width = max(len(verbs[step.way]) for step in steps) + 2
    plain = [step for step in steps if not step.remark]
    shown = [*plain[:_MOST_STEPS], *(step for step in steps if step.remark)]
    lines = [f"From {turn.id}, {_when(turn.started)}:"]
    lines += [f"  {verbs[step.way]:<{width}}{_step(step, turn.project)}" for step in shown]
    lines += [f"  and {len(plain) - _MOST_STEPS:,} more; --json lists all"] if plain[_MOST_STEPS:] else []
    lines += [_PARTIAL] if turn.is_partial else []
    if is_dry_run:
        return [*lines, "Nothing was changed."]
    return [*lines, *([f"What this replaced was copied first. To undo: {undo}"] if undo else [])]


def steps_json(turn: Turn, steps: list[Step], undo: str, *, is_dry_run: bool) -> Json:
    rows = [
        {**_loss_json(step.loss), "result": step.way, "to": step.target or None, "remark": step.remark or None}
        for step in steps
    ]
    return {"id": turn.id, "dry_run": is_dry_run, "partial": turn.is_partial, "undo": undo or None, "things": rows}


def difference_lines(store: Store, turn: Turn, losses: list[Loss]) -> Iterator[str]:
    """A line with a + is one that a restore would bring back."""
    for loss in losses:
        name = _name(loss, turn.project)
        if loss.file is None:
            yield f"{name}: see `git show {loss.commit[:12]}`"
        else:
            yield from map(_printable, _difference(store, turn, loss.file, loss.name, name))


def _difference(store: Store, turn: Turn, file: FileCopy, path: str, name: str) -> list[str]:
    copy, now = store.content(file, turn.id), content_of(path)
    if copy is None:
        return [f"{name}: no copy was kept"]
    if content_hash(store.content_path(file.content, turn.id)) != file.content:
        return [f"{name}: its copy is damaged"]
    if is_binary(copy + now):
        return [f"{name}: binary, or too large to compare"]
    old, new = (text.decode("utf-8", "replace").splitlines() for text in (now, copy))
    rows = difflib.unified_diff(old, new, f"{name} (now)", f"{name} (copy)", lineterm="")
    return list(rows) or [f"{name}: no line differs"]


def _heading(turn: Turn, prompt: str, *, is_last: bool) -> str:
    marks = [mark for mark, holds in (("last", is_last), ("restored", turn.restores)) if holds]
    marked = f"  ({', '.join(marks)})" if marks else ""
    start = f"{turn.id}  {_when(turn.started)}{marked}  "
    if turn.kind == "restore":
        return f"{start}a restore; restore this to undo it"
    return (start + (f'"{fitted(prompt, WIDTH - len(start) - 2)}"' if prompt else "")).rstrip()


def _rows(turn: Turn, losses: list[Loss]) -> list[str]:
    """What matters comes first. Of very many files, those in one folder are counted together."""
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


def _step(step: Step, project: str) -> str:
    name = _name(step.loss, project)
    if step.way == "failed":
        return f"{name}: {step.remark}"
    target = shown_path(step.target, project) if step.loss.file else step.target
    place = f" as {target}" if step.target != step.loss.name else ""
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


def _when(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds)
    day = {0: "today", 1: "yesterday"}.get((date.today() - moment.date()).days, f"{moment:%a %d %b}")
    return f"{day} {moment:%H:%M}"


def _printable(text: str) -> str:
    return "".join(mark if mark.isprintable() or mark == "\t" else "?" for mark in text)
