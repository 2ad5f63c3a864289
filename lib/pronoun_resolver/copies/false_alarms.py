"""Clears the suspected losses whose work is still there: in the file, in git, or under another name."""

from __future__ import annotations

import math
import os
import time
from contextlib import suppress
from functools import cached_property
from itertools import islice

from ..workspace.contents import content_of, difference, is_blob, line_count, missing_work
from ..workspace.git import Blob, Git, history_folder
from ..workspace.paths import is_inside
from ..workspace.refs import STASHES, read_refs
from ..workspace.risks import MOST_FILES
from ..workspace.unsaved import Rank, Workspace
from .records import Loss, StoredTurn, Taken, Version
from .store import Store, content_hash

_MOST_TIPS = 12


def without_survivors(
    suspects: list[tuple[Version, Loss]], store: Store, turn: StoredTurn, taken: Taken, deadline: float
) -> list[Loss]:
    in_git = _versions_in_git([version for version, _ in suspects], taken, deadline)
    moves = _Moves(store, turn, taken, deadline)
    replaced = {loss.name for _, loss in suspects if loss.left}
    first_lost = {version.path: version.step for version, _ in reversed(suspects)}
    losses = []
    for version, loss in suspects:
        base, *blobs = in_git.get(version, [Blob()])
        staged = taken[version.step][1].staged.get(version.path)
        if staged and blobs and blobs[0].id == staged.blob and loss.kind != "staged":  # only what was unstaged went
            base, loss = blobs[0], loss._replace(kind="change", file=version.file._replace(base=staged.blob))
        if _is_in_git(store, version, [base, *blobs]):
            continue
        lines = _missing_lines(store, version, base, blobs)
        if lines is None and loss.fate != "trimmed":  # of which only the order or a repeated line may have gone
            continue
        if loss.left is not None:
            aside = moves.set_aside_as(version)
            if not aside or aside in replaced:  # a restore of that file must bring this one back too
                losses.append(loss._replace(lines=lines or 0))
            continue
        target = moves.target(version)
        if target in replaced:  # restoring that file would take this one's content away
            losses.append(loss._replace(fate="moved", is_minor=True, moved_to=target))
        elif not target or (first_lost.get(target, math.inf) <= version.step and not os.path.lexists(target)):
            losses.append(loss._replace(lines=lines or 0))  # or it was moved over another file, and then went too
    return losses


def _is_in_git(store: Store, version: Version, blobs: list[Blob]) -> bool:
    ids = {blob.id for blob in blobs if blob.id and version.file.content}
    return any(is_blob(store.content_path(version.file.content), one) for one in ids)


def _missing_lines(store: Store, version: Version, base: Blob, blobs: list[Blob]) -> int | None:
    """Returns how many lines of a change are nowhere now, or None if all of the work is somewhere."""
    others = [blob.content for blob in blobs if blob.id]
    others += [content_of(version.path)] if os.path.lexists(version.path) else []
    if not others:
        return 0
    if (content := store.content(version.file)) is None:
        return None if any(blob.id and blob.id != base.id for blob in blobs) else 0
    missing = min((missing_work(base.content, content, other) for other in others), key=len)
    return line_count(missing) if missing and difference(base.content, content) else None


def _versions_in_git(versions: list[Version], taken: Taken, deadline: float) -> dict[Version, list[Blob]]:
    """Returns each version's base, and then its path's blobs in the index, in HEAD, in new commits and in stashes."""
    found = {}
    for root in {version.file.root for version in versions if version.file.root}:
        git, inside = Git(root, deadline), [version for version in versions if version.file.root == root]
        with suppress(OSError):  # the repository has gone, or git is too slow
            places = [":0", "HEAD", *_tips(root, taken, deadline)]
            names = []
            for version in inside:
                names += [version.file.base, *(f"{place}:{git.name(version.path)}" for place in places)]
            blobs = iter(git.blobs(names))
            found.update({version: list(islice(blobs, len(places) + 1)) for version in inside})
    return found


def _tips(root: str, taken: Taken, deadline: float) -> list[str]:
    history = history_folder(root)
    old = set(taken[0][1].refs.get(history, {}).values())
    refs = read_refs(Git(history, deadline, is_history=True))
    stashes = [commit for ref, commit in refs.items() if ref.startswith(STASHES)][:_MOST_TIPS]
    new = [commit for commit in dict.fromkeys(refs.values()) if commit not in old and commit not in stashes]
    return [*new[:_MOST_TIPS], *stashes, *(f"{commit}^3" for commit in stashes)]


class _Moves:
    """A file counts as moved if a call moved it, or if its content has turned up under a new name."""

    def __init__(self, store: Store, turn: StoredTurn, taken: Taken, deadline: float) -> None:
        self._store = store
        self._project = turn.project
        self._taken = taken
        self._deadline = deadline
        self._hashes: dict[str, str] = {}

    def target(self, version: Version) -> str:
        return self._by_a_call(version) or (self._by_content(version) if version.file.size else "")

    def set_aside_as(self, version: Version) -> str:
        """Returns where a call moved a file whose name is in use again, if its content is still there."""
        path = self._by_a_call(version)
        return path if path and version.file.content and content_hash(path) == version.file.content else ""

    def _by_a_call(self, version: Version) -> str:
        snapshot = self._taken[version.step][1]
        last_to_arrive = {target: source for source, target in snapshot.moves.items()}
        for target, source in last_to_arrive.items() if snapshot.how(version.path) != "remove" else ():
            path = target + version.path[len(source) :]
            was_copied_there = any(path in later.files for _, later in self._taken[version.step + 1 :])
            if is_inside(version.path, source) and (os.path.lexists(path) or was_copied_there):
                return path
        return ""

    def _by_content(self, version: Version) -> str:
        for path, inode in self._new_files.get(version.file.size, ()):
            if time.monotonic() > self._deadline:
                break
            is_same_file = inode == version.file.inode and os.lstat(path).st_mtime_ns == version.file.modified_ns
            if not is_same_file and path not in self._hashes:
                self._hashes[path] = content_hash(path) if version.file.content else "unread"
            if is_same_file or self._hashes[path] == version.file.content:
                return path
        return ""

    @cached_property
    def _new_files(self) -> dict[int, list[tuple[str, int]]]:
        """The project's unsaved files that aren't as the turn found them, by size, each with its inode."""
        by_size: dict[int, list[tuple[str, int]]] = {}
        workspace = Workspace(self._project, self._deadline, self._store.directory)
        if workspace.is_too_wide(self._project):
            return by_size
        with suppress(OSError):
            for found in islice(workspace.unsaved(self._project), MOST_FILES):
                status = os.lstat(found.path)
                if found.rank != Rank.JUNK and self._is_new(found.path, status):
                    by_size.setdefault(status.st_size, []).append((found.path, status.st_ino))
        return by_size

    def _is_new(self, path: str, status: os.stat_result) -> bool:
        """A partial copy leaves out old files too, so then the file's own time must tell."""
        copy, snapshot = self._taken[0]
        if snapshot.is_partial and status.st_ctime < copy.time:
            return False
        return path not in snapshot.files or not snapshot.files[path].is_as_on_disk(status)
