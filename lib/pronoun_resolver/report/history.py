"""The replay of past transcripts, and the prompts behind its counts."""

from __future__ import annotations

from ..guard.wording import counted
from ..runtime.fastjson import Json
from .canvas import WIDTH, Canvas, fitted, side_by_side, with_share

_MOST_WORDS = 8
_PROJECT_WIDTH = 18


def history_lines(history: Json, canvas: Canvas) -> list[str]:
    title = canvas.paint("pronoun-resolver, your history", "bold")
    if not history["scanned"]:
        return [title, "No typed prompts were found. Name a folder of transcripts: --history DIR"]
    corrections = (
        f"{with_share(history['corrected'], history['flagged'])} after a flagged prompt, "
        f"{with_share(history['corrected_when_clear'], history['scanned'] - history['flagged'])} after another"
    )
    skipped = counted(history["unreadable_files"], "unreadable file") if history["unreadable_files"] else ""
    hint = "" if "prompts" in history else " --list shows the prompts."
    return [
        *(line for prompt in history.get("prompts", ()) for line in _evidence(prompt, canvas)),
        *([""] if history.get("prompts") else ()),
        f"{title}: {counted(history['scanned'], 'prompt')} in {counted(history['transcripts'], 'transcript')}",
        "",
        *side_by_side(
            canvas.bar_chart("Words that would be flagged", dict(list(history["words"].items())[:_MOST_WORDS])),
            [*canvas.bar_chart("Suggested tier", history["tiers"]), *canvas.bar_chart("By type", history["types"])],
        ),
        "",
        *canvas.field("Flagged", with_share(history["flagged"], history["scanned"])),
        *canvas.field("At risk", f"{history['destructive']:,} would delete or revert something unnamed"),
        *canvas.field("Corrections", corrections),
        *canvas.field("", "Only words count here; --stats also counts a No to a held guess."),
        *canvas.field("", _remarks(history["corrected_by_remark"])),
        *canvas.field("Skipped", skipped),
        "",
        canvas.paint(f"A replay only: nothing was stored or changed.{hint}", "dim"),
    ]


def _remarks(count: int) -> str:
    """Describes the corrections typed when rejecting a call. The hook sees only some, so the report may have fewer."""
    limit = "--stats counts that only after a flagged prompt, and once you have typed another."
    return f"{count:,} came with a rejected call: {limit}" if count else ""


def _evidence(prompt: Json, canvas: Canvas) -> list[str]:
    flags = f"flagged {','.join(prompt['words'])}" if prompt["words"] else ""
    marks = (name for name in ("destructive", "correction", "corrected") if prompt[name])
    verdict = ", ".join(filter(None, (prompt["tier"], *marks, flags)))
    place = f"{fitted(prompt['time'][:10], 10):<10}  {fitted(prompt['project'], _PROJECT_WIDTH):<{_PROJECT_WIDTH}}  "
    return [
        canvas.paint(place, "dim")
        + canvas.paint(fitted(verdict, WIDTH - 14 - _PROJECT_WIDTH), prompt["tier"] or "plain"),
        f"  {fitted(prompt['prompt'], WIDTH - 2)}",
    ]
