"""Gathers the report's figures from the data files and the store."""

from __future__ import annotations

from pathlib import Path

from ..copies.store import Store
from ..learning.document import NewerLedgerError, empty_ledger
from ..learning.entry import DamagedLedgerError
from ..runtime.fastjson import Json
from ..storage.archive import all_entries
from ..storage.data_paths import ANALYTICS, data_directory, store_directory
from ..storage.faults import last_fault
from ..storage.jsonl import read_objects
from ..storage.ledger import LedgerFile
from .evidence import evidence
from .hold_counts import holds_by_rule, holds_summary, joined
from .project_file import settings_problem
from .recorded_corrections import old_refusal_times
from .store_counts import SavedWork
from .summary import PromptCounts, learning_summary
from .transcripts import Sessions
from .unrecorded_answers import with_unrecorded_answers


def report_figures(since: str, *, with_evidence: bool) -> Json:
    directory, sessions = data_directory(), Sessions()
    try:
        ledger, ledger_problem = LedgerFile(directory).read(), None
    except (DamagedLedgerError, NewerLedgerError) as error:
        ledger, ledger_problem = empty_ledger(), f"the ledger was not read: {error}"
    hold_lines, unrecorded = with_unrecorded_answers(directory, ledger, sessions)
    all_holds = joined(hold_lines)
    holds = [hold for hold in all_holds if hold.line["ts"] >= since]

    counts = PromptCounts(since, old_refusal_times(all_holds), keeps_corrections=with_evidence)
    for record in read_objects(str(Path(directory, ANALYTICS))):
        counts.add(record)
    for correction in unrecorded:
        counts.add_correction(correction)

    saved = SavedWork(Store(store_directory()), since)
    figures = {
        "work_saved": saved.as_json(),
        "holds": holds_summary(holds),
        "holds_by_rule": holds_by_rule(holds),
        **counts.as_json(),
        **learning_summary(ledger, all_entries(directory, ledger), since),
        "ledger_problem": ledger_problem,
        "store_problem": saved.problem,
        "project_problem": settings_problem(),
        "last_error": last_fault(directory),
    }
    if with_evidence:
        figures["evidence"] = evidence(saved.turns, holds, counts.corrections, sessions)
    return figures
