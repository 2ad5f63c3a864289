"""Lets only one of two hooks handle a prompt, when the skill is registered twice."""

from __future__ import annotations

from ..runtime.system import syscalls
from .files import SEEK_SET
from .locks import LockedFile
from .paths import SEEN

_PATIENCE = 0.2
_REMEMBERED = 128


def claim(directory: str, key: str) -> bool:
    """True for the first caller with this key. Keys have one length, so the file never needs to shrink."""
    line = f"{key}\n".encode()
    with LockedFile(f"{directory}/{SEEN}", _PATIENCE) as file:
        recent = syscalls.read(file.descriptor, len(line) * _REMEMBERED)
        if line in recent:
            return False
        syscalls.lseek(file.descriptor, 0, SEEK_SET)
        syscalls.write(file.descriptor, line + recent[: len(line) * (_REMEMBERED - 1)])
    return True
