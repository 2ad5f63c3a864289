"""Ledger entries, each with the prompt that it belongs to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..text.labels import one_line
from .canvas import WIDTH, fitted

if TYPE_CHECKING:
    from ..learning.entry import Entry
    from ..review.transcripts import Origin

_LONGEST_ID = 40
_LONGEST_LABEL = 120
_PROJECT_WIDTH = 24


def entry_lines(entry: Entry, origin: Origin | None) -> list[str]:
    state = "corrected" if entry["was_corrected"] else "open" if entry.get("state") == "open" else ""
    day = one_line(entry["timestamp"], 10)
    head = f"{one_line(entry['id'], _LONGEST_ID)}  {day}  {entry['tier_used'] or '-':<7}{state:<10}"
    lines = [head + one_line(f"{entry['pronoun']} -> {entry['resolved_to'] or '?'}", _LONGEST_LABEL)]
    if origin:
        lines.append("  " + fitted(f"in {fitted(origin.project, _PROJECT_WIDTH)}: {origin.prompt}", WIDTH - 2))
    return lines
