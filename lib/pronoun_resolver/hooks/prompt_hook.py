"""The prompt hook. It prints before it stores."""

from __future__ import annotations

import time

from ..advice import advise
from ..client.prompts import is_typed
from ..copies.layout import open_marks
from ..patterns.references import LOSS_PAIRS, LOSS_WORDS
from ..runtime import fastjson
from ..runtime.clock import timestamp
from ..runtime.digests import short_hash
from ..runtime.system import exists
from ..storage.analytics import analytics_record
from ..storage.atomic_files import append_lines
from ..storage.data_paths import ANALYTICS, HOLDS, directory_for_writing, store_directory
from ..storage.directory import make_data_directory
from ..storage.ledger import LedgerFile
from ..storage.seen import claim
from ..text.prose import count_words
from .project_warning import project_warning
from .runner import answer, ignore_faults, run_hook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..advice import Advice
    from ..client.payload import Payload
    from ..learning.calibration import Calibration
    from ..learning.entry import Entry, Ledger
    from ..learning.holds import HoldLine

# The client gives up after 2 seconds.
_ANALYSIS_SECONDS = 1.5
_LOCK_SECONDS = 1.3
_ENDING_SECONDS = 0.9


def main() -> None:
    run_hook(_handle, _ANALYSIS_SECONDS, "processor")


def _handle(payload: Payload) -> None:
    # Start-up is all processor time, and is over before any clock of ours can start.
    started = time.perf_counter() - time.process_time()
    prompt = payload.prompt
    if not payload.is_prompt_event:
        return
    if not is_typed(prompt):
        _answer("", _late_notice(payload))
        return
    directory = directory_for_writing()
    with ignore_faults():
        make_data_directory(directory)
        if payload.prompt_id and not claim(directory, short_hash(payload.session_id, payload.prompt_id, prompt)):
            return
    ledger = LedgerFile(directory)
    session = short_hash(payload.session_id) if payload.session_id else None
    waiting = _open_entries(ledger, session)
    try:
        advice = advise(
            prompt,
            lambda: payload.conversation().turns(),
            lambda: _calibration(ledger),
            has_attachment=payload.has_attachment,
            has_history=bool(waiting),
            always_read=bool(waiting),
        )
    except Exception:
        _answer("", _late_notice(payload))  # a loss is told even if the words can't be read
        raise
    refused = _refused_holds(directory, payload, session)
    notice = _late_notice(payload)
    with ignore_faults():
        notice = f"{notice}\n{project_warning(directory, payload.session_id, payload.cwd)}".strip()
    with ignore_faults():
        _add_facts(advice, payload, directory, refused)
    _answer(advice.output, notice)
    is_refusal = bool(refused) and _has_wrong_guess(refused)
    is_correction = is_refusal or bool(advice.correction)
    if waiting or advice.flagged:
        with ignore_faults():
            is_correction |= _keep_ledger(ledger, waiting, payload, advice, session, is_correction=is_correction)
    record = analytics_record(advice, timestamp(), count_words(prompt))
    record["correction"] = is_correction
    if is_refusal and not advice.correction:
        record["refusal"] = True
    record["follows_flag"] = bool(waiting) and not waiting[-1].get("followed")
    record["hook_ms"] = round((time.perf_counter() - started) * 1000, 1)
    append_lines(f"{directory}/{ANALYTICS}", f"{fastjson.dumps(record)}\n".encode())


def _open_entries(ledger: LedgerFile, session: str | None) -> list[Entry]:
    with ignore_faults():
        if session and ledger.mentions(session):
            from ..learning.entries import open_entries

            return open_entries(ledger.read(), session)
    return []


def _calibration(ledger: LedgerFile) -> Calibration:
    from ..learning.calibration import Calibration

    with ignore_faults():
        return Calibration(ledger.read())
    return Calibration()


def _refused_holds(directory: str, payload: Payload, session: str | None) -> list[HoldLine]:
    """Records how the person answered this session's held calls, and returns those that they refused."""
    if not (session and payload.transcript_path and exists(f"{directory}/{HOLDS}")):
        return []
    with ignore_faults():
        from ..learning.holds import holds_answered
        from ..storage.holds_file import answers_to, append_holds, recent_holds

        lines = recent_holds(directory, session)
        answers = answers_to(lines, payload.transcript_path)
        append_holds(directory, answers)
        return holds_answered(lines, answers, "refused")
    return []


def _has_wrong_guess(refused: list[HoldLine]) -> bool:
    from ..learning.holds import is_wrong_guess

    return any(map(is_wrong_guess, refused))


def _late_notice(payload: Payload) -> str:
    """After Esc or a No the client runs no Stop hook, so the next prompt ends that turn and says what went."""
    session = short_hash(payload.session_id)
    marks = open_marks(store_directory(), session)
    own = short_hash(payload.prompt_id) if marks and payload.prompt_id else " "
    if all(mark.endswith(own) for mark in marks):
        return ""
    with ignore_faults():
        from ..aftermath.turn_end import tell_of_the_last_turn
        from ..copies.announcement import introduction
        from ..copies.store import Store

        notice = tell_of_the_last_turn(Store(store_directory()), session, f"{session}-{own}", _ENDING_SECONDS)
        return "\n".join(filter(None, (notice, introduction())))
    return ""


def _add_facts(advice: Advice, payload: Payload, directory: str, refused: list[HoldLine]) -> None:
    missed, words = None, advice.prose.words
    if not (LOSS_WORDS.isdisjoint(words) and LOSS_PAIRS.isdisjoint(zip(words, words[1:]))):
        from ..detection.missed_work import find_missed_work

        missed = find_missed_work(advice.prose)
    if not (missed or refused or advice.correction or advice.takes_back):
        return

    from .disk_facts import DiskFacts

    session = short_hash(payload.session_id)
    facts = DiskFacts(store_directory(), session, payload.cwd, lambda key: claim(directory, short_hash(session, key)))
    advice.facts += map(facts.held, refused[-1:])
    objects = bool(advice.correction) or (advice.takes_back and advice.destructive)
    if line := facts.restore(missed, objects_to_last_turn=objects):
        advice.facts.append(line)
    if advice.takes_back:
        turns = payload.conversation().turns()
        advice.own_work = facts.own_work(turns[-1].files if turns else [])


def _answer(for_the_model: str, for_the_person: str) -> None:
    if for_the_person:
        from ..client.tool_calls import message

        answer(message(for_the_person, for_the_model))
    else:
        answer(for_the_model)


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

        with ignore_faults():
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
