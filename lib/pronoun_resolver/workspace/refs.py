"""Where branches, stashes and detached heads stand, and whether their work is anywhere else."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from .contents import content_of, missing_work
from .git import Blob, Git

BRANCHES, REMOTES, STASHES, DETACHED = "refs/heads/", "refs/remotes/", "stashes/", "detached/"

_DETACHED_HEAD = re.compile(r"^HEAD (\w+)\ndetached$", re.MULTILINE)
_NEWEST = ("latest", "last", "newest", "top", "recent")
_MOST_COMPARED = 300


class FileChange(NamedTuple):
    """What some commits do to one file. `name` is its path in the repository."""

    name: str
    old: Blob
    new: Blob


def read_refs(history: Git) -> dict[str, str]:
    """Returns each ref's commit. A stash is listed by its id, since its number changes, with the newest first."""
    listing = history.start("worktree", "list", "--porcelain")  # which runs beside the next question
    try:
        rows = history.ask("for-each-ref", "--format=%(refname) %(objectname)").splitlines()
    finally:
        worktrees = os.fsdecode(history.finish(listing, may_fail=True))
    refs = {name: commit for name, _, commit in (row.rpartition(" ") for row in rows)}
    if refs.pop("refs/stash", None):
        stashes = history.ask("log", "-g", "--no-patch", "--format=%H", "refs/stash", "--", may_fail=True).split()
        refs.update((STASHES + commit, commit) for commit in stashes)
    refs.update((DETACHED + commit, commit) for commit in _DETACHED_HEAD.findall(worktrees))
    return refs


def stash_words(git: Git, commit: str, number: int, count: int) -> tuple[str, ...]:
    """Returns a stash's message, and the words for its place among so many."""
    message = git.ask("log", "-1", "--no-patch", "--format=%s", commit, "--", may_fail=True).strip()
    return (message, *(() if number else _NEWEST), *(("oldest",) if number == count - 1 else ()))


def commits_only_in(git: Git, tip: str, others: Iterable[str]) -> list[str]:
    """Returns the commits that the tip reaches and none of the others does, newest first."""
    excluded = (f"^{commit}" for commit in others)
    return git.ask("rev-list", "--topo-order", "--ignore-missing", "--stdin", lines=[tip, *excluded]).split()


def file_changes(git: Git, start: str, tip: str) -> list[FileChange] | None:
    """Returns what changes between two commits, or None if that is too much to compare. `start` may not exist."""
    start = git.commit(start) or git.ask("hash-object", "-t", "tree", "--stdin").strip()
    fields = git.ask("diff-tree", "-r", "-z", "--no-renames", start, tip, "--").split("\0")[:-1]
    if len(fields) > 2 * _MOST_COMPARED:
        return None
    blobs = git.blobs([blob for header in fields[::2] for blob in header.split()[2:4]])
    return [FileChange(*change) for change in zip(fields[1::2], blobs[::2], blobs[1::2])]


def stashed_changes(git: Git, stash: str) -> list[FileChange] | None:
    """Returns what a stash changes, with the untracked files that it keeps in a third parent."""
    tracked = file_changes(git, f"{stash}^", stash)
    untracked = file_changes(git, "", f"{stash}^3") if git.commit(f"{stash}^3") else []
    return None if tracked is None or untracked is None else tracked + untracked


def is_in_commit(git: Git, changes: list[FileChange] | None, commit: str) -> bool:
    """Tells whether a commit holds that work, as it does after a rebase, a cherry-pick or a squash."""
    if changes is None:
        return False
    theirs = git.blobs([f"{commit}:{change.name}" for change in changes])
    return all(
        blob.id == change.new.id or not missing_work(change.old.content, change.new.content, blob.content)
        for change, blob in zip(changes, theirs)
    )


def is_in_files(root: str, changes: list[FileChange] | None) -> bool:
    """Tells whether a working tree holds that work, as it does after a stash is applied."""
    return changes is not None and not any(
        missing_work(change.old.content, change.new.content, content_of(os.path.join(root, change.name)))
        for change in changes
    )
