"""The report, as lines for one screen."""

from __future__ import annotations

from collections.abc import Mapping

from ..guard.wording import counted
from ..runtime.fastjson import Json
from ..text.labels import one_line
from .canvas import FEWEST_FOR_A_SHARE, NO_BREAK, Canvas, percent, side_by_side
from .evidence_list import evidence_lines
from .ledger_table import WHAT_CLAUDE_DID
from .work_saved import saved_lines

_HEIGHT = 24
_LONGEST_PROBLEM = 500
_MOST_SIGNALS = 4
_STATUS_NOTES = {
    "learning": "it adapts after 10 acted-on references",
    "cautious": "raised, after frequent corrections",
    "calibrated": "few corrections were heard",
    "steady": "no change needed",
}
_WORDINGS = {
    "goal": '"I want"',
    "capability": '"can you"',
    "value": '"should"',
    "confirmation": '"you\'re right"',
    "challenge": '"you\'re wrong"',
    "self_reference": '"who are you"',
}
_TONES = {"healthy": "positive", "stable": "neutral", "variable": "mixed", "strained": "negative"}
_CAVEAT = '"Uncorrected" is not "right": many wrong guesses pass without a word.'


def report_lines(report: Json, canvas: Canvas) -> list[str]:
    top = [_title(report, canvas), *saved_lines(report, canvas)]
    if report["scanned"] or report["resolutions"]:
        rest = _prompts(report, canvas)
    else:
        rest = [*(_corrections(report, canvas) if report["corrections_by"]["refusal"] else ()), *_first_steps(report)]
    rest += _trouble(report, canvas)
    gap = [""] if len(top) + len(rest) < _HEIGHT else []
    listed = evidence_lines(report["evidence"], canvas) if "evidence" in report else []
    return [*listed, *top, *gap, *rest]


def _title(report: Json, canvas: Canvas) -> str:
    period = f"last {report['since']}" if report["since"] else "all time"
    title = canvas.paint(f"pronoun-resolver, {period}", "bold")
    hint = canvas.paint("(--list shows each loss, hold and correction)", "dim")
    return title if "evidence" in report else f"{title} {hint}"


def _prompts(report: Json, canvas: Canvas) -> list[str]:
    types = canvas.bar_chart(f"{report['scanned']:,} scanned, {_flagged(report)}", report["types"])
    tiers = canvas.bar_chart(f"Suggested tier: {counted(report['questions_suggested'], 'question')}", report["tiers"])
    return [
        *side_by_side([*types, *_days(report, canvas)], tiers),
        *side_by_side(_uncorrected(report, canvas), _reliability(report, canvas)),
        canvas.paint(_CAVEAT, "dim"),
        *_corrections(report, canvas),
        *canvas.field("Threshold", f"{report['threshold']:.2f}, {report['status']}: {_STATUS_NOTES[report['status']]}"),
        *canvas.field("Prompts like", _listed(report["identity"], _WORDINGS) or '"I want" or "can you": none yet'),
        *canvas.field("Word tone", _tone(report["session_health"])),
        *canvas.field("Hook time", _hook_time(report["hook_ms"])),
    ]


def _first_steps(report: Json) -> list[str]:
    if report["since"]:
        return ["No prompts in this period. Try a longer one, or leave out --since."]
    return [
        'No prompts scanned yet. Restart Claude Code and type a prompt such as "fix it".',
        "  bin/stats.py --history   shows what your past sessions would have flagged",
        "  ./install.sh --check     finds the cause if this report stays empty",
    ]


def _flagged(report: Json) -> str:
    share = percent(report["flagged"], report["scanned"])
    return f"{report['flagged']:,} flagged" + (f" ({share})" if share else "")


def _corrections(report: Json, canvas: Canvas) -> list[str]:
    after, refusals = report["corrections_after"], report["corrections_by"]["refusal"]
    unknown = f", {after['unknown']:,} from 1.0" if after["unknown"] else ""
    counts = f"{after['flagged']:,} after a flagged prompt, {after['clear']:,} after another{unknown}"
    note = f"{refusals:,} of them by a No to a hold; --history counts only words" if refusals else ""
    return [*canvas.field("Corrections", counts), *canvas.field("", note)]


def _uncorrected(report: Json, canvas: Canvas) -> list[str]:
    lines = [canvas.paint("Uncorrected, after Claude...", "bold")]
    for tier, row in report["uncorrected_by_tier"].items():
        if share := percent(row["uncorrected"], row["n"]):
            figure = f"{canvas.bar(row['uncorrected'] / row['n'], 9, tier)} {share:>4} n={row['n']:,}"
        else:
            figure = f"{row['uncorrected']} of {row['n']}" if row["n"] else "none yet"
        lines.append(f"  {WHAT_CLAUDE_DID[tier]:<12}{figure}")
    return lines


def _days(report: Json, canvas: Canvas) -> list[str]:
    counts = [day["scanned"] for day in report["days"]]
    return [f"{canvas.paint(f'Last {len(counts)} days', 'bold')} {canvas.sparkline(counts)} {sum(counts):>9,}"]


def _reliability(report: Json, canvas: Canvas) -> list[str]:
    known = [(signal, row) for signal, row in report["reliability"].items() if row["n"] >= FEWEST_FOR_A_SHARE]
    rows = [
        f"  {signal:<19}{canvas.bar(row['reliability'], 4)} {row['reliability']:.2f} n={row['n']:,}"
        for signal, row in sorted(known, key=lambda item: -item[1]["n"])[:_MOST_SIGNALS]
    ]
    return [canvas.paint("Reliability by signal", "bold"), *(rows or [f"  shown from n={FEWEST_FOR_A_SHARE}"])]


def _tone(counts: Mapping[str, int]) -> str:
    listed = _listed(counts, _TONES)
    return f'{listed} ("error" counts as negative)' if counts["strained"] else listed or "no conversation read yet"


def _hook_time(times: Json) -> str:
    if times["median"] is None:
        return "not measured yet"
    return f"median {times['median']} ms, 95th percentile {times['p95']} ms"


def _trouble(report: Json, canvas: Canvas) -> list[str]:
    fault = report["last_error"]
    notes = [f"last error {fault['type']} at {fault['place']}, {fault['ts']}"] if fault else []
    notes += [
        one_line(report[key], _LONGEST_PROBLEM)
        for key in ("ledger_problem", "store_problem", "project_problem")
        if report[key]
    ]
    if report["unreadable_lines"]:
        notes.append(f"{counted(report['unreadable_lines'], 'unreadable analytics line')} skipped")
    return canvas.field("Trouble", "; ".join(notes))


def _listed(counts: Mapping[str, int], names: Mapping[str, str]) -> str:
    ordered = sorted(counts.items(), key=lambda item: -item[1])
    return ", ".join(f"{names[key]} {count:,}".replace(" ", NO_BREAK) for key, count in ordered if count)
