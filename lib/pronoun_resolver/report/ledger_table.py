"""Ledger entries, each with the prompt that it belongs to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..text.labels import one_line
from .canvas import WIDTH, Canvas, fitted

if TYPE_CHECKING:
    from ..learning.entry import Entry
    from ..review.transcripts import Origin

WHAT_CLAUDE_DID = {"green": "acted", "yellow": "assumed", "red": "asked", "black": "asked first"}
_LONGEST_ID = 40
_LONGEST_LABEL = 120
_PROJECT_WIDTH = 24


def entries_lines(entries: list[tuple[Entry, Origin | None]], canvas: Canvas) -> list[str]:
    if not entries:
        return []
    id_width = max(len(one_line(entry["id"], _LONGEST_ID)) for entry, _ in entries)

    def row(entry_id: str, day: str, deed: str, corrected: str, meaning: str) -> str:
        return f"{entry_id:<{id_width}}  {day:<10}  {deed:<13}{corrected:<11}{meaning}"

    lines = [canvas.paint(row("Id", "Date", "Claude", "Corrected", "Word -> taken to mean"), "bold")]
    for entry, origin in entries:
        entry_id, day = one_line(entry["id"], _LONGEST_ID), one_line(entry["timestamp"], 10)
        meaning = one_line(f"{entry['pronoun']} -> {entry['resolved_to'] or '?'}", _LONGEST_LABEL)
        lines.append(row(entry_id, day, _deed(entry), "yes" if entry["was_corrected"] else "no", meaning))
        if origin:
            lines.append("  " + fitted(f"in {fitted(origin.project, _PROJECT_WIDTH)}: {origin.prompt}", WIDTH - 2))
    return lines


def _deed(entry: Entry) -> str:
    """Says what Claude did. An open entry's tier is only the hook's suggestion."""
    if entry.get("state") == "open":
        return "(still open)"
    if entry["tier_used"]:
        return WHAT_CLAUDE_DID[entry["tier_used"]]
    # The hook settles an entry without a tier when every call of the reply was refused.
    return "was stopped" if entry.get("source") == "hook" else "(not known)"
