"""`stats.py`: the report, and the replay of past transcripts."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..client.places import transcripts_directory
from ..learning.document import NewerLedgerError, empty_ledger
from ..learning.entry import DamagedLedgerError
from ..report.canvas import Canvas
from ..report.history import history_lines
from ..report.terminal import report_lines
from ..review.pending import caught_up
from ..review.replay import Replay
from ..review.summary import Activity, holds_summary, learning_summary
from ..review.transcripts import Sessions, find_transcripts
from ..runtime.clock import timestamp
from ..storage.archive import all_entries
from ..storage.faults import last_fault
from ..storage.jsonl import read_objects
from ..storage.ledger import LedgerFile
from ..storage.paths import ANALYTICS, data_directory
from .common import Parser, UsageError, run

if TYPE_CHECKING:
    from ..runtime.fastjson import Json

_SECONDS = {"h": 3600, "d": 86400, "w": 7 * 86400}


def main(arguments: Sequence[str]) -> int:
    return run("stats.py", lambda: _stats(arguments))


def _stats(arguments: Sequence[str]) -> int:
    parser = Parser(prog="stats.py", description="What the hook has seen and learned.")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--since", metavar="PERIOD", help="only the last 12h, 7d, 4w ...")
    parser.add_argument(
        "--history", nargs="?", const="", metavar="DIR", help="replay past transcripts, read-only (default: your own)"
    )
    parser.add_argument("--list", action="store_true", help="with --history: also the prompts behind the counts")
    options = parser.parse_args(arguments)
    if options.list and options.history is None:
        raise UsageError("--list goes with --history")
    since = "" if options.since is None else _start_of(options.since)
    is_report = options.history is None
    figures = {
        "since": options.since,
        **(_report(since) if is_report else _history(options.history, since, options.list)),
    }
    render = report_lines if is_report else history_lines
    print(json.dumps(figures, indent=2) if options.json else "\n".join(render(figures, Canvas.of(sys.stdout))))
    return 0


def _start_of(period: str) -> str:
    match = re.fullmatch(r"([0-9]{1,6})([hdw])", period.lower())
    if not match:
        raise UsageError(f"--since takes a number and h, d or w, such as 7d, not {period!r}")
    return timestamp(int(match[1]) * _SECONDS[match[2]])


def _report(since: str) -> Json:
    directory = data_directory()
    activity = Activity(since)
    for record in read_objects(str(Path(directory, ANALYTICS))):
        activity.add(record)
    try:
        ledger, problem = LedgerFile(directory).read(), None
    except (DamagedLedgerError, NewerLedgerError) as error:
        ledger, problem = empty_ledger(), f"the ledger was not read: {error}"
    holds, refusals = caught_up(directory, ledger, Sessions())
    for was_flagged in refusals:
        activity.add_refusal(was_flagged=was_flagged)
    learned = learning_summary(ledger, all_entries(directory, ledger), since)
    return {
        **activity.as_json(),
        **learned,
        "holds": holds_summary(holds, since),
        "ledger_problem": problem,
        "last_error": last_fault(directory),
    }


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
