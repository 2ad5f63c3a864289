"""Lets only one of two hooks handle a prompt, when the skill is registered twice."""

from __future__ import annotations

from ..runtime.system import syscalls
from .atomic_files import SEEK_SET
from .data_paths import SEEN
from .locks import LockedFile

_PATIENCE = 0.2
_REMEMBERED = 128


def claim(directory: str, key: str, name: str = SEEN) -> bool:
    """Returns True to the first caller with this key. The file of that name remembers the latest keys."""
    line = f"{key}\n".encode()  # keys have one length, so the file never needs to shrink
    with LockedFile(f"{directory}/{name}", _PATIENCE) as file:
        recent = syscalls.read(file.descriptor, len(line) * _REMEMBERED)
        if line in recent:
            return False
        syscalls.lseek(file.descriptor, 0, SEEK_SET)
        syscalls.write(file.descriptor, line + recent[: len(line) * (_REMEMBERED - 1)])
    return True
