"""Chooses what a restore brings back without being named. Stale state and placeholders would only be in the way."""

from __future__ import annotations

import os
import stat

from ..copies.databases import main_file
from ..copies.records import Loss
from ..workspace.names import is_vcs_folder, is_vcs_state_or_lock

_LOCK_ENDINGS = (".lock", ".lck", ".pid")
_LARGEST_LOCK = 128  # a lock holds a process id at most, where a package manager's "lock file" is long


def worth_restoring(losses: list[Loss]) -> list[Loss]:
    """Returns the losses but locks, another version control system's state, and empty files whose folder is there."""
    work = [loss for loss in losses if loss.file is None or not (_is_state(loss) or _is_empty(loss))]
    names = {loss.name for loss in work}
    lost_folders = {
        _outermost_missing(os.path.dirname(loss.name)) for loss in losses if loss.call or loss.name in names
    }
    lost_folders.discard("")

    def comes_back(loss: Loss) -> bool:
        if loss.name in names:  # a database's side file comes only with it, unless it is missed itself
            return not loss.is_minor or main_file(loss.name) in names or not os.path.lexists(main_file(loss.name))
        if _is_lock(loss):
            return False
        holder = os.path.dirname(_vcs_folder_of(loss.name) or loss.name)
        is_a_named_folder = bool(loss.call and loss.file and loss.file.is_folder)
        return is_a_named_folder or _outermost_missing(holder) in lost_folders

    return list(filter(comes_back, losses))


def _is_state(loss: Loss) -> bool:
    return is_vcs_state_or_lock(loss.name) or _is_lock(loss)


def _is_lock(loss: Loss) -> bool:
    is_small = loss.file is not None and loss.file.size <= _LARGEST_LOCK and not loss.file.base
    is_of_git = f"{os.sep}.git{os.sep}" in loss.name
    return loss.name.endswith(_LOCK_ENDINGS) and (is_of_git or is_small)


def _is_empty(loss: Loss) -> bool:
    return loss.file is not None and (loss.file.is_folder or (stat.S_ISREG(loss.file.mode) and not loss.file.size))


def _vcs_folder_of(path: str) -> str:
    while path != os.path.dirname(path):
        if is_vcs_folder(os.path.basename(path)):
            return path
        path = os.path.dirname(path)
    return ""


def _outermost_missing(folder: str) -> str:
    """Returns the highest folder at or above this one that doesn't exist, or ""."""
    missing = ""
    while not os.path.lexists(folder) and folder != missing:
        missing, folder = folder, os.path.dirname(folder)
    return missing
