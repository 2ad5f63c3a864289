"""The prompt hook. It prints before it stores, and no fault gets out."""

from __future__ import annotations

import sys
import time

from .. import fastjson
from ..advice import advise
from ..clock import timestamp
from ..digests import short_hash
from ..report.model import hook_output
from ..report.records import analytics_record, opened_entry
from ..storage.files import append_lines
from ..storage.ledger import LedgerFile
from ..storage.paths import ANALYTICS, data_directory, off_switch
from ..storage.seen import claim
from ..system import calls
from ..text.origin import is_typed
from ..text.prose import count_words
from .payload import Payload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..advice import Advice
    from ..fastjson import Json
    from ..learning.calibration import Calibration

# The client gives up after 2 seconds.
_ANALYSIS_SECONDS = 1.5
_LOCK_SECONDS = 1.3


class OutOfTimeError(BaseException):
    """Not an Exception, so that no step on the way can swallow it."""


class _Tolerated:
    """Notes a step's fault and goes on with the next step."""

    def __enter__(self) -> None:
        return None

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> bool:
        if isinstance(error, Exception):
            _note(error)
        return isinstance(error, Exception)


def main() -> None:
    # Start-up is all processor time, and is over before any clock of ours can start.
    started = time.perf_counter() - time.process_time()
    try:
        _set_alarm(_ANALYSIS_SECONDS)
        _handle(started)
    except BaseException as error:
        _set_alarm(0)
        _note(error)


def _handle(started: float) -> None:
    payload = Payload(sys.stdin.buffer.read())
    prompt = payload.text("prompt")
    if not payload.is_prompt_event or not is_typed(prompt) or off_switch(payload.text("cwd") or _working_directory()):
        return
    directory = data_directory()
    with _Tolerated():
        session_id, prompt_id = payload.text("session_id"), payload.text("prompt_id")
        if prompt_id and not claim(directory, short_hash(session_id, prompt_id, prompt)):
            return
    ledger = LedgerFile(directory)
    session = short_hash(session_id) if session_id else None
    waiting = _open_entries(ledger, session)
    advice = advise(
        prompt,
        lambda: payload.conversation().turns(),
        lambda: _calibration(ledger),
        has_attachment=payload.has_attachment,
        has_history=bool(waiting),
        always_read=bool(waiting),
    )
    if output := hook_output(advice):
        with _Tolerated():
            calls.write(1, f"{output}\n".encode("utf-8", "replace"))
    _set_alarm(0)
    record = analytics_record(advice, timestamp(), count_words(prompt))
    if waiting or advice.flagged:
        with _Tolerated():
            record["correction"] |= _keep_ledger(ledger, waiting, payload, advice, session)
    record["hook_ms"] = round((time.perf_counter() - started) * 1000, 1)
    append_lines(f"{directory}/{ANALYTICS}", f"{fastjson.dumps(record)}\n".encode())


def _open_entries(ledger: LedgerFile, session: str | None) -> list[Json]:
    with _Tolerated():
        if session and ledger.mentions(session):
            from ..learning.entries import open_entries

            return open_entries(ledger.read(), session)
    return []


def _calibration(ledger: LedgerFile) -> Calibration:
    from ..learning.calibration import Calibration

    with _Tolerated():
        return Calibration(ledger.read())
    return Calibration()


def _keep_ledger(file: LedgerFile, waiting: list[Json], payload: Payload, advice: Advice, session: str | None) -> bool:
    """Settles the session's open entries and opens this prompt's. True if an entry was corrected."""
    from ..learning import entries

    conversation = payload.conversation()
    changes: dict[str, Json] = {}
    if waiting:
        from ..settlement import settlements

        with _Tolerated():
            changes = settlements(waiting, conversation, is_correction=bool(advice.correction))

    def apply(ledger: Json) -> None:
        for entry_id, change in changes.items():
            entries.update(ledger, entry_id, change)
        if advice.flagged:
            entries.add(ledger, opened_entry(payload.text("prompt"), advice, session, conversation.position()))

    if changes or advice.flagged:
        file.change(apply, _LOCK_SECONDS)
    return any("was_corrected" in change for change in changes.values())


def _working_directory() -> str:
    try:
        return calls.getcwd()
    except OSError:  # it was deleted
        return ""


def _set_alarm(seconds: float) -> None:
    """Gives up on an input too large to get through, by processor time. `signal` would import `enum`."""

    def give_up(*_: object) -> None:
        raise OutOfTimeError

    signals = __import__("_signal")
    if hasattr(signals, "setitimer"):
        signals.signal(signals.SIGPROF, give_up)
        signals.setitimer(signals.ITIMER_PROF, seconds)


def _note(error: BaseException) -> None:
    try:
        from ..storage.faults import note_fault

        if not off_switch(_working_directory()):
            note_fault(data_directory(), error)
    except Exception:  # the disk may be the fault
        return
