"""The prompt hook. It prints before it stores."""

from __future__ import annotations

import time

from ..advice import advise
from ..client.prompts import is_typed
from ..runtime import fastjson
from ..runtime.clock import timestamp
from ..runtime.digests import short_hash
from ..runtime.system import exists
from ..storage.analytics import analytics_record
from ..storage.directory import make_data_directory
from ..storage.files import append_lines
from ..storage.ledger import LedgerFile
from ..storage.paths import ANALYTICS, HOLDS, directory_for_writing
from ..storage.seen import claim
from ..text.prose import count_words
from .runner import Tolerated, answer, run_hook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..advice import Advice
    from ..client.payload import Payload
    from ..learning.calibration import Calibration
    from ..learning.entry import Entry, Ledger

# The client gives up after 2 seconds.
_ANALYSIS_SECONDS = 1.5
_LOCK_SECONDS = 1.3


def main() -> None:
    run_hook(_handle, _ANALYSIS_SECONDS, "processor")


def _handle(payload: Payload) -> None:
    # Start-up is all processor time, and is over before any clock of ours can start.
    started = time.perf_counter() - time.process_time()
    prompt = payload.prompt
    if not payload.is_prompt_event or not is_typed(prompt):
        return
    directory = directory_for_writing()
    with Tolerated():
        make_data_directory(directory)
        if payload.prompt_id and not claim(directory, short_hash(payload.session_id, payload.prompt_id, prompt)):
            return
    ledger = LedgerFile(directory)
    session = short_hash(payload.session_id) if payload.session_id else None
    waiting = _open_entries(ledger, session)
    advice = advise(
        prompt,
        lambda: payload.conversation().turns(),
        lambda: _calibration(ledger),
        has_attachment=payload.has_attachment,
        has_history=bool(waiting),
        always_read=bool(waiting),
    )
    answer(advice.output)
    is_correction = _note_answers(directory, payload, session) or bool(advice.correction)
    if waiting or advice.flagged:
        with Tolerated():
            is_correction |= _keep_ledger(ledger, waiting, payload, advice, session, is_correction=is_correction)
    record = analytics_record(advice, timestamp(), count_words(prompt))
    record["correction"] = is_correction
    record["follows_flag"] = bool(waiting) and not waiting[-1].get("followed")
    record["hook_ms"] = round((time.perf_counter() - started) * 1000, 1)
    append_lines(f"{directory}/{ANALYTICS}", f"{fastjson.dumps(record)}\n".encode())


def _open_entries(ledger: LedgerFile, session: str | None) -> list[Entry]:
    with Tolerated():
        if session and ledger.mentions(session):
            from ..learning.entries import open_entries

            return open_entries(ledger.read(), session)
    return []


def _calibration(ledger: LedgerFile) -> Calibration:
    from ..learning.calibration import Calibration

    with Tolerated():
        return Calibration(ledger.read())
    return Calibration()


def _note_answers(directory: str, payload: Payload, session: str | None) -> bool:
    """Records how the person answered this session's held calls. True if they refused one, which is a correction."""
    if not (session and payload.transcript_path and exists(f"{directory}/{HOLDS}")):
        return False
    with Tolerated():
        from ..storage.holds import answers_to, append_holds, recent_holds

        answers = answers_to(recent_holds(directory, session), payload.transcript_path)
        append_holds(directory, answers)
        return any(line["event"] == "refused" for line in answers)
    return False


def _keep_ledger(
    file: LedgerFile,
    waiting: list[Entry],
    payload: Payload,
    advice: Advice,
    session: str | None,
    *,
    is_correction: bool,
) -> bool:
    """Settles the session's open entries and opens this prompt's. True if an entry was corrected."""
    from ..learning import entries
    from ..learning.entry import opened_entry

    conversation = payload.conversation()
    changes: dict[str, Entry] = {}
    if waiting:
        from ..learning.settlement import settlements

        with Tolerated():
            changes = settlements(waiting, conversation, is_correction=is_correction)

    def apply(ledger: Ledger) -> None:
        for entry_id, change in changes.items():
            entries.update(ledger, entry_id, change)
        if advice.flagged and advice.request and advice.suggestion:
            place = conversation.position()
            entries.add(ledger, opened_entry(payload.prompt, advice.request.word, advice.suggestion, session, place))

    if changes or advice.flagged:
        file.change(apply, _LOCK_SECONDS)
    return any("was_corrected" in change for change in changes.values())
