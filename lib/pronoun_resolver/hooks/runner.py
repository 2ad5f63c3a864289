"""Runs a hook with a deadline, behind the off switch, so that no fault gets out."""

from __future__ import annotations

import sys

from ..client.payload import Payload
from ..runtime.fault_barrier import ignore_faults as ignore_faults
from ..runtime.system import syscalls
from ..storage.data_paths import directory_for_writing, off_switch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Literal

    Clock = Literal["processor", "wall"]

_TIMERS = {"processor": ("SIGPROF", "ITIMER_PROF"), "wall": ("SIGALRM", "ITIMER_REAL")}


class OutOfTimeError(BaseException):
    """Not an Exception, so that no step on the way can swallow it."""


def run_hook(handle: Callable[[Payload], None], seconds: float, clock: Clock) -> None:
    """A hook that only computes counts processor time, so that a busy machine doesn't silence it."""
    ignore_faults.note = _note
    try:
        _set_alarm(seconds, clock)
        payload = Payload(sys.stdin.buffer.read())
        if not off_switch(payload.cwd or _working_directory()):
            handle(payload)
        _lift_deadline()
    except BaseException as error:
        _lift_deadline()
        _note(error)


def answer(output: str) -> None:
    """Sends the client the hook's output. What the hook stores afterwards is not cut short by the deadline."""
    _lift_deadline()
    if output:
        with ignore_faults():
            syscalls.write(1, f"{output}\n".encode("utf-8", "replace"))


def _working_directory() -> str:
    try:
        return syscalls.getcwd()
    except OSError:  # it was deleted
        return ""


def _lift_deadline() -> None:
    _set_alarm(0, "processor")
    _set_alarm(0, "wall")


def _set_alarm(seconds: float, clock: Clock) -> None:
    def give_up(*_: object) -> None:
        raise OutOfTimeError

    signals = __import__("_signal")  # `signal` would import `enum`
    if hasattr(signals, "setitimer"):
        signal, timer = (getattr(signals, name) for name in _TIMERS[clock])
        if seconds:
            signals.signal(signal, give_up)
        signals.setitimer(timer, seconds)


def _note(error: BaseException) -> None:
    try:
        from ..storage.faults import note_fault

        if not off_switch(_working_directory()):
            note_fault(directory_for_writing(), error)
    except Exception:  # the disk may be the fault
        return
