"""Tells when the store is short of room, and has it swept in the background."""

from __future__ import annotations

import os
import sys

from . import writer
from .store import Store

# As shares of the cap. The room above the first is for the next turn's copy.
_NEARLY_FULL, _AFTER_A_SWEEP, _WORTH_A_SWEEP = 0.9, 0.85, 0.005


def is_room_needed(store: Store) -> bool:
    """Tells whether a sweep should give up copies. One that has just done its best is not repeated."""
    size = store.counted_size()
    is_over = size > writer.CAP or writer.free_bytes(store.directory) < writer.LEFT_FREE + _WORTH_A_SWEEP * writer.CAP
    return is_over or (size > _NEARLY_FULL * writer.CAP and _has_grown(store))


def size_to_aim_at(store: Store) -> float:
    """Returns the size down to which copies that are no real loss are given up."""
    size = store.counted_size()
    lacking = writer.LEFT_FREE + _WORTH_A_SWEEP * writer.CAP - writer.free_bytes(store.directory)
    for_the_disk = size - lacking - (1 - _NEARLY_FULL) * writer.CAP if 0 < lacking < size else size
    return min(for_the_disk, _AFTER_A_SWEEP * writer.CAP if size > _NEARLY_FULL * writer.CAP else size)


def sweep_if_overfull(store: Store, *, only_if_grown: bool) -> None:
    """Starts a sweep that outlives this hook, if the store is over its cap."""
    if store.counted_size() > writer.CAP and (not only_if_grown or _has_grown(store)):
        start_sweep()


def start_sweep() -> None:
    import subprocess

    script = os.path.join(os.path.dirname(os.path.abspath(sys.argv[0])), "turn.py")
    nothing = subprocess.DEVNULL
    command = [sys.executable, "-I", "-S", "-X", "utf8", script, "--sweep"]
    subprocess.Popen(command, cwd=os.sep, stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True)


def _has_grown(store: Store) -> bool:
    after_sweep = sum(store.index.column("SELECT bytes_after_sweep FROM totals"))
    return bool(store.counted_size() > after_sweep + _WORTH_A_SWEEP * writer.CAP)
