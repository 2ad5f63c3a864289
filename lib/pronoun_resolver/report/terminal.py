"""The report and the history replay, as lines for one screen."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

from .canvas import WIDTH, Canvas, counted, percent, side_by_side

if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..runtime.fastjson import Json

_NO_BREAK = "\xa0"  # keeps a name and its count on one line
_STATUS_NOTES = {
    "learning": "it adapts after 10 acted-on references",
    "cautious": "raised, after frequent corrections",
    "calibrated": "over 90% of green went uncorrected",
    "steady": "no change needed",
}


def report_lines(report: Json, canvas: Canvas) -> list[str]:
    period = f"last {report['since']}" if report["since"] else "all time"
    title = canvas.paint(f"pronoun-resolver, {period}", "bold")
    if not report["scanned"] and not report["resolutions"]:
        return [title, *_first_steps(report), *_trouble(report, canvas)]
    return [
        f"{title}: {_headline(report)}",
        "",
        *side_by_side(
            canvas.bar_chart("Flagged by type", report["types"]), canvas.bar_chart("Suggested tier", report["tiers"])
        ),
        "",
        *side_by_side([*_uncorrected(report, canvas), *_days(report, canvas)], _reliability(report, canvas)),
        "",
        *_field(
            "Threshold", f"{report['threshold']:.2f}, {report['status']}: {_STATUS_NOTES[report['status']]}", canvas
        ),
        *_field("Identity", _listed(report["identity"]) or "no markers yet", canvas),
        *_field("Health", _health(report), canvas),
        *_field("Hook time", _hook_time(report["hook_ms"]), canvas),
        *_trouble(report, canvas),
    ]


def history_lines(history: Json, canvas: Canvas) -> list[str]:
    title = canvas.paint("pronoun-resolver, your history", "bold")
    if not history["scanned"]:
        return [title, "No typed prompts were found. Name a folder of transcripts: stats.py --history DIR"]
    clear = history["scanned"] - history["flagged"]
    rates = (
        f"after {percent(history['corrected'], history['flagged'])} of flagged prompts ({history['corrected']:,}) and "
        f"{percent(history['corrected_when_clear'], clear)} of the rest ({history['corrected_when_clear']:,})"
    )
    return [
        f"{title}: {counted(history['scanned'], 'prompt')} in {counted(history['transcripts'], 'transcript')}",
        "",
        *side_by_side(
            canvas.bar_chart("Words that would be flagged", dict(list(history["words"].items())[:8])),
            [*canvas.bar_chart("Suggested tier", history["tiers"]), *canvas.bar_chart("By type", history["types"])],
        ),
        "",
        *_field("Flagged", f"{history['flagged']:,} ({percent(history['flagged'], history['scanned'])})", canvas),
        *_field("At risk", f"{history['destructive']:,} deleted or reverted something unnamed", canvas),
        *_field("Corrected", rates, canvas),
        *(
            _field("Skipped", counted(history["unreadable_files"], "unreadable file"), canvas)
            if history["unreadable_files"]
            else ()
        ),
        "",
        canvas.paint("A replay only: nothing was stored or changed.", "dim"),
    ]


def _first_steps(report: Json) -> list[str]:
    if report["since"]:
        return ["No prompts in this period. Try a longer one, or leave out --since."]
    return [
        'No prompts scanned yet. Restart Claude Code and type a prompt such as "fix it".',
        "  bin/stats.py --history   shows what your past sessions would have flagged",
        "  ./install.sh --check     finds the cause if this report stays empty",
    ]


def _headline(report: Json) -> str:
    flagged = f"{report['flagged']:,} flagged ({percent(report['flagged'], report['scanned'])})"
    return f"{report['scanned']:,} scanned, {flagged}"


def _uncorrected(report: Json, canvas: Canvas) -> list[str]:
    lines = [canvas.paint("Uncorrected, by what Claude did", "bold")]
    for tier, row in report["uncorrected_by_tier"].items():
        bar = canvas.bar(row["uncorrected"] / (row["n"] or 1), 10, tier)
        lines.append(f"  {tier:<11}{bar} {percent(row['uncorrected'], row['n']):>4} n={row['n']:,}")
    return lines


def _days(report: Json, canvas: Canvas) -> list[str]:
    lines = [canvas.paint(f"Last {len(report['days'])} days", "bold")]
    for name in ("scanned", "flagged"):
        counts = [day[name] for day in report["days"]]
        lines.append(f"  {name:<11}{canvas.sparkline(counts)} {sum(counts):>9,}")
    return lines


def _reliability(report: Json, canvas: Canvas) -> list[str]:
    rows = [
        f"  {signal:<19}{canvas.bar(row['reliability'], 4)} {row['reliability']:.2f} n={row['n']:,}"
        for signal, row in report["reliability"].items()
    ]
    return [canvas.paint("Reliability by signal", "bold"), *(rows or ["  none credited yet"])]


def _health(report: Json) -> str:
    if report["mean_ic_score"] is None:
        return "no conversation read yet"
    return f"{_listed(report['session_health'])}; score {report['mean_ic_score']:.2f}"


def _hook_time(times: Json) -> str:
    return (
        "not measured yet"
        if times["median"] is None
        else f"median {times['median']} ms, 95th percentile {times['p95']} ms"
    )


def _trouble(report: Json, canvas: Canvas) -> list[str]:
    lines = []
    if fault := report["last_error"]:
        lines += _field("Last error", f"{fault['type']} at {fault['place']}, {fault['ts']}", canvas)
    warnings = [report["ledger_problem"]] if report["ledger_problem"] else []
    if report["unreadable_lines"]:
        warnings.append(f"{counted(report['unreadable_lines'], 'unreadable analytics line')} skipped")
    return [*lines, *_field("Warning", "; ".join(warnings), canvas)]


def _listed(counts: Mapping[str, int]) -> str:
    ordered = sorted(counts.items(), key=lambda item: -item[1])
    return ", ".join(f"{name.replace('_', '-')}{_NO_BREAK}{count:,}" for name, count in ordered if count)


def _field(name: str, text: str, canvas: Canvas) -> list[str]:
    wrapped = textwrap.wrap(text, WIDTH - 13, break_on_hyphens=False)
    labels = [canvas.paint(f"{name:<13}", "bold"), *[" " * 13] * len(wrapped)]
    return [label + line.replace(_NO_BREAK, " ") for label, line in zip(labels, wrapped)]
