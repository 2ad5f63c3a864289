"""The top of the report: the work that was saved, and the calls that were held."""

from __future__ import annotations

from ..guard.wording import counted, size_in_words
from ..review.hold_counts import NO_RULE
from ..runtime.fastjson import Json
from .canvas import Canvas

ANSWERS = {
    "refused": "refused by you",
    "allowed": "allowed by you",
    "denied": "denied, not by you",
    "unattended": "stopped unasked",
    "unanswered": "no answer seen",
}
_LABEL = 24
_CELL = 8


def saved_lines(report: Json, canvas: Canvas) -> list[str]:
    return [*canvas.field("Work saved", _work(report["work_saved"])), *_holds(report, canvas)]


def _work(saved: Json) -> str:
    gaps = f" ({saved['turns_not_fully_copied']:,} not fully copied)" if saved["turns_not_fully_copied"] else ""
    size = "" if saved["store_bytes"] is None else f"{size_in_words(saved['store_bytes'])}, "
    turns = f"{counted(saved['turns'], 'turn')} destroyed something{gaps}"
    return f"{turns}, {counted(saved['restores'], 'restore')} ({size}kept {saved['kept_days']} days)"


def _holds(report: Json, canvas: Canvas) -> list[str]:
    """Lays out a column for each rule, and a row for each answer that was given."""
    if not report["holds"]["held"]:
        return canvas.field("Guard", "0 calls held")
    rules = {rule: counts for rule, counts in report["holds_by_rule"].items() if rule != NO_RULE or counts["held"]}
    title = f"{counted(report['holds']['held'], 'call')} held, by rule"
    names = _cells([*rules, "all"])
    lines = [canvas.paint(title.ljust(_LABEL), "bold") + names]
    for answer, label in ANSWERS.items():
        counts = [one[answer] for one in rules.values()]
        if any(counts):
            lines.append(f"  {label}".ljust(_LABEL) + _cells([f"{count:,}" for count in (*counts, sum(counts))]))
    return lines


def _cells(texts: list[str]) -> str:
    return "".join(f" {text}".rjust(_CELL) for text in texts)
