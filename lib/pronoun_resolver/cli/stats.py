"""`stats.py`: the report, and the replay of past transcripts."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from ..client.places import transcripts_directory
from ..copies.store import Store
from ..copies.sweep import bring_up_to_date
from ..report.canvas import Canvas
from ..report.history import history_lines
from ..report.terminal import report_lines
from ..review.figures import report_figures
from ..review.replay import Replay
from ..review.transcripts import find_transcripts
from ..runtime.clock import timestamp
from ..runtime.fastjson import Json
from ..storage.data_paths import store_directory
from .common import Parser, UsageError, run

_SECONDS = {"h": 3600, "d": 86400, "w": 7 * 86400}


def main(arguments: Sequence[str]) -> int:
    return run("stats.py", lambda: _stats(arguments))


def _stats(arguments: Sequence[str]) -> int:
    bring_up_to_date(Store(store_directory()))
    parser = Parser(prog="stats.py", description="The work that was saved, and what the hooks have seen.")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--since", metavar="PERIOD", help="only the last 12h, 7d, 4w ...")
    parser.add_argument(
        "--history", nargs="?", const="", metavar="DIR", help="replay past transcripts, read-only (default: your own)"
    )
    parser.add_argument("--list", action="store_true", help="also list what stands behind the counts")
    options = parser.parse_args(arguments)
    since = "" if options.since is None else _start_of(options.since)
    render: Callable[[Json, Canvas], list[str]]
    if options.history is None:
        found, render = report_figures(since, with_evidence=options.list), report_lines
    else:
        found, render = _history(options.history, since, options.list), history_lines
    figures = {"since": options.since, **found}
    print(json.dumps(figures, indent=2) if options.json else "\n".join(render(figures, Canvas.of(sys.stdout))))
    return 0


def _start_of(period: str) -> str:
    match = re.fullmatch(r"([0-9]{1,6})([hdw])", period.lower())
    if not match:
        raise UsageError(f"--since takes a number and h, d or w, such as 7d, not {period!r}")
    return timestamp(int(match[1]) * _SECONDS[match[2]])


def _history(place: str, since: str, with_evidence: bool) -> Json:
    if place and not Path(place).exists():
        raise UsageError(f"--history: {place} does not exist")
    transcripts = find_transcripts(Path(place or transcripts_directory()))
    progress = _Progress(sum(path.stat().st_size for path in transcripts))
    replay = Replay(since, progress.advance, with_evidence=with_evidence)
    try:
        for path in transcripts:
            replay.add_transcript(path)
    finally:
        progress.clear()
    return replay.as_json()


class _Progress:
    """A bar on standard error, if that is a terminal."""

    def __init__(self, total: int) -> None:
        self._total = total or 1
        self._done = 0
        self._shown = ""
        self._is_visible = sys.stderr.isatty()

    def advance(self, size: int) -> None:
        self._done += size
        share = min(1, self._done / self._total)
        if self._is_visible and f"{share:4.0%}" != self._shown:
            self._shown = f"{share:4.0%}"
            bar = Canvas.of(sys.stderr).bar(share, 40)
            print(f"\rReading transcripts {bar} {self._shown}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            print(f"\r{' ' * 70}\r", end="", file=sys.stderr, flush=True)
