"""What `stats.py --list` shows: each loss, hold and correction behind the report's counts."""

from __future__ import annotations

import os
import time

from ..guard.wording import by_folder, counted, shown_path
from ..runtime.clock import seconds_of
from ..runtime.fastjson import Json
from .canvas import WIDTH, Canvas, fitted
from .work_saved import ANSWERS

_TIME_WIDTH = 16
_PROJECT_WIDTH = 16
_LABEL_WIDTH = 11
_MEANS = {"words": "in words", "refusal": "a No to a hold"}
_AFTER = {"flagged": ", after a flagged prompt", "clear": ", after a clear prompt", "unknown": ""}
_NOT_FOUND = "  (not found in any transcript)"


def evidence_lines(evidence: Json, canvas: Canvas) -> list[str]:
    sections = (
        ("turns", "Turns that destroyed something or were restored (restore.py ID gives it back)", _turn),
        ("holds", "Held calls", _hold),
        ("corrections", "Corrections", _correction),
    )
    lines = []
    for key, title, describe in sections:
        if evidence[key]:
            rows = [line for row in evidence[key] for line in describe(row, canvas)]
            lines += [canvas.paint(title, "bold"), *rows, ""]
    return lines or ["No loss, hold or correction to list.", ""]


def _turn(turn: Json, canvas: Canvas) -> list[str]:
    marks = [turn["id"]]
    marks += [counted(turn["restores"], "restore")] if turn["restores"] else []
    marks += [] if turn["fully_copied"] else ["not fully copied"]
    names: dict[str, list[str]] = {}
    for loss in turn["lost"]:
        name = f"branch {loss['name']}" if loss["kind"] == "branch" else shown_path(loss["name"], turn["project"])
        names.setdefault(loss["fate"], []).append(name)
    lost = {fate: ", ".join(by_folder(paths)) for fate, paths in names.items()}
    heading = _heading(turn["time"], os.path.basename(turn["project"]), ", ".join(marks), canvas)
    return [heading, *_details({"prompt": turn["prompt"], **lost})]


def _hold(hold: Json, canvas: Canvas) -> list[str]:
    heading = _heading(hold["time"], hold["project"], f"rule {hold['rule']}, {ANSWERS[hold['answer']]}", canvas)
    return [heading, *(_details({"prompt": hold["prompt"], "command": hold["command"]}) or [_NOT_FOUND])]


def _correction(correction: Json, canvas: Canvas) -> list[str]:
    verdict = _MEANS[correction["by"]] + _AFTER[correction["after"]]
    details = {"prompt": correction["prompt"], "refused": correction["command"], "you said": correction["words"]}
    return [_heading(correction["time"], correction["project"], verdict, canvas), *(_details(details) or [_NOT_FOUND])]


def _heading(moment: str, project: str | None, verdict: str, canvas: Canvas) -> str:
    place = f"{_local(moment):<{_TIME_WIDTH}}  {fitted(project or '?', _PROJECT_WIDTH):<{_PROJECT_WIDTH}}  "
    return canvas.paint(place, "dim") + canvas.paint(fitted(verdict, WIDTH - _TIME_WIDTH - _PROJECT_WIDTH - 4), "plain")


def _details(texts: dict[str, str | None]) -> list[str]:
    return [
        f"  {fitted(label, _LABEL_WIDTH - 1):<{_LABEL_WIDTH}}{fitted(text, WIDTH - _LABEL_WIDTH - 2)}"
        for label, text in texts.items()
        if text
    ]


def _local(moment: str) -> str:
    seconds = seconds_of(moment)
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds)) if seconds > 0 else fitted(moment, _TIME_WIDTH)
