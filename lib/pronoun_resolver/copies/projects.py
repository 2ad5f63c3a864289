"""Tells a project from another at the same path, and finds where it has moved to."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ..workspace.birth import birth_time
from ..workspace.contents import content_of
from ..workspace.git import Git, git_folder, history_folder
from ..workspace.paths import is_inside, status_of
from ..workspace.refs import BRANCHES
from .records import StoredTurn
from .store import Store, content_hash

_SECONDS_FOR_GIT = 2
_MOST_NEIGHBOURS = 1000


def project_id(project: str) -> str:
    """Returns what a rename keeps and a new project lacks: the inode and birth of the folder, and of its repository."""
    folders = filter(os.path.isdir, (project, git_folder(project)))
    return " ".join(f"{os.lstat(folder).st_ino}:{birth_time(folder) or ''}" for folder in folders)


def checked_out_branch(project: str) -> str:
    """Returns the branch's name, or "" for a detached head and outside a repository."""
    if os.path.isdir(os.path.join(git_folder(project), "reftable")):  # its HEAD file is only a placeholder
        try:
            head = Git(project, time.monotonic() + _SECONDS_FOR_GIT).ask("symbolic-ref", "-q", "HEAD", may_fail=True)
        except OSError:
            return ""
    else:
        head = content_of(os.path.join(git_folder(project), "HEAD")).decode("utf-8", "replace")
    return head.partition(BRANCHES)[2].strip()


def has_a_head(project: str) -> bool:
    """Tells whether a commit is checked out, which it is not in a missing or a broken repository."""
    with suppress(OSError):
        return bool(Git(project, time.monotonic() + _SECONDS_FOR_GIT).commit("HEAD"))
    return False


def present_place(store: Store, turn: StoredTurn, here: str) -> str:
    """Returns where the turn's project is now, or was if it is gone. Returns "" if another project has its path."""
    old = os.path.realpath(turn.project)
    if not turn.project_id or is_same_project(turn.project_id, project_id(old)):
        return old
    if here == old and _has_work_of(store, turn, here):  # as a new clone has
        return here
    for folder in _likely_places(store, turn, here):
        # With no birth time, the inode may only have been used again.
        is_the_same = is_same_project(turn.project_id, project_id(folder))
        if is_the_same and (birth_time(folder) or _has_work_of(store, turn, folder)):
            return folder
    if os.path.isdir(old) and os.listdir(old):
        return old if here != old and _has_work_of(store, turn, old) else ""
    # A move to another disk leaves nothing the same but the work.
    is_newer = os.path.isdir(here) and (birth_time(here) or 0) > turn.last_active
    return here if is_newer and _has_work_of(store, turn, here) else old


def is_same_project(one: str, other: str) -> bool:
    """Compares two ids: by their repositories if both have one, and else by their folders."""
    shared = list(zip(one.split(), other.split()))
    return bool(shared) and shared[-1][0] == shared[-1][1]


def moved(path: str, old: str, new: str) -> str:
    return new + path[len(old) :] if is_inside(path, old) else path


def _likely_places(store: Store, turn: StoredTurn, here: str) -> Iterator[str]:
    yield here
    yield from map(os.fsdecode, store.index.column("SELECT DISTINCT project FROM turns"))
    with suppress(OSError), os.scandir(os.path.dirname(turn.project)) as neighbours:
        yield from [entry.path for entry in islice(neighbours, _MOST_NEIGHBOURS) if not entry.is_symlink()]


def _has_work_of(store: Store, turn: StoredTurn, folder: str) -> bool:
    """Tells whether the folder has a commit or a file that the project had, as a new clone or a restored one does."""
    latest = next(store.turns("project = ? AND project_id = ?", os.fsencode(turn.project), turn.project_id), turn)
    files = {loss.name: loss.file for one in (turn, latest) for loss in one.lost if loss.file}
    commits: set[str] = set()
    for _, snapshot in store.taken(latest.copies[-1:] or turn.copies[-1:]):
        files.update(snapshot.files)
        commits.update(
            *(refs.values() for history, refs in snapshot.refs.items() if history == history_folder(turn.project))
        )
    for old_path, file in files.items():
        status = status_of(path := moved(old_path, turn.project, folder))
        is_alike = status is not None and (status.st_size, status.st_mtime_ns) == (file.size, file.modified_ns)
        if is_inside(path, folder) and file.size and is_alike and content_hash(path) == file.content:
            return True
    with suppress(OSError):
        found = Git(folder, time.monotonic() + _SECONDS_FOR_GIT).ask("cat-file", "--batch-check", lines=list(commits))
        return " commit " in found
    return False
