"""Finds the stashes and commits that a turn left out of reach."""

from __future__ import annotations

import os
from collections.abc import Iterator

from ..workspace.git import Git
from ..workspace.refs import (
    BRANCHES,
    DETACHED,
    REMOTES,
    STASHES,
    commits_only_in,
    file_changes,
    is_in_commit,
    is_in_files,
    read_refs,
    stash_words,
    stashed_changes,
)
from .records import Copy, Loss, Snapshot, Taken

_MOST_TIPS = 6


def compare_refs(taken: Taken, deadline: float) -> tuple[list[Loss], list[Loss]]:
    """Returns those that look destroyed, and all that the turn began with, such as a commit that it amended."""
    lost: list[Loss] = []
    changed: list[Loss] = []
    for history in {history for _, snapshot in taken for history in snapshot.refs}:
        try:
            for loss, is_destroyed, was_there in _Repository(Git(history, deadline, is_history=True), taken).gone():
                if is_destroyed:
                    lost.append(loss._replace(is_minor=not was_there))
                if was_there:
                    changed.append(loss)
        except OSError:  # the repository has gone, or git is too slow; the files are compared all the same
            continue
    return lost, changed


class _Repository:
    def __init__(self, git: Git, taken: Taken) -> None:
        self._git = git
        self._taken = [(copy, snapshot) for copy, snapshot in taken if git.root in snapshot.refs]
        self._first = self._taken[0][1].refs[git.root]
        self._now = read_refs(git)

    def gone(self) -> Iterator[tuple[Loss, bool, bool]]:
        """Yields each loss, whether it looks destroyed, and whether the turn began with it."""
        still_there = set(self._now.values())
        left: dict[str, tuple[str, Copy, Snapshot]] = {}
        for copy, snapshot in self._taken:
            refs = sorted(snapshot.refs[self._git.root].items(), key=lambda ref: ref[0].startswith(BRANCHES))
            left.update((commit, (ref, copy, snapshot)) for ref, commit in refs if commit not in still_there)
        if not left:
            return
        lines = [*left, *(f"^{commit}" for commit in still_there)]
        out_of_reach = set(self._git.ask("rev-list", "--ignore-missing", "--stdin", lines=lines).split())
        for commit, (ref, copy, snapshot) in left.items():
            was_pruned = commit in snapshot.named and not self._git.commit(commit)
            if commit in out_of_reach or was_pruned:
                own = commits_only_in(self._git, commit, still_there)
                was_there = commit in self._first.values() or not set(self._first.values()).isdisjoint(own)
                looks_destroyed = self._is_destroyed(ref, commit, snapshot)
                is_destroyed = looks_destroyed and (was_pruned or not self._lives_on(ref, own))
                yield self._loss(ref, commit, copy, snapshot)._replace(lines=len(own)), is_destroyed, was_there

    def _is_destroyed(self, ref: str, commit: str, snapshot: Snapshot) -> bool:
        """With no call that named it, a stash was popped, and a branch that moved sideways was rebased or amended."""
        if commit in snapshot.named:
            return snapshot.how(commit) != "saved"
        was_pushed = any(
            other.startswith(REMOTES) and tip == commit for other, tip in snapshot.refs[self._git.root].items()
        )
        if was_pushed or not ref.startswith((BRANCHES, DETACHED)):
            return False
        return ref not in self._now or not commits_only_in(self._git, self._now[ref], [commit])

    def _lives_on(self, ref: str, commits: list[str]) -> bool:
        """Tells whether the work is in the files or in a new commit, as after a soft reset or a cherry-pick."""
        if ref.startswith(STASHES):
            changes = stashed_changes(self._git, commits[0])
        else:
            changes = file_changes(self._git, f"{commits[-1]}^", commits[0])
        roots = {folder for _, snapshot in self._taken for folder in snapshot.folders if os.path.isdir(folder)}
        new = [commit for commit in dict.fromkeys(self._now.values()) if commit not in self._first.values()]
        in_commit = (is_in_commit(self._git, changes, commit) for commit in new[:_MOST_TIPS])
        return any(is_in_files(root, changes) for root in roots) or any(in_commit)

    def _loss(self, ref: str, commit: str, copy: Copy, snapshot: Snapshot) -> Loss:
        is_named = commit in snapshot.named
        stashes = [name for name in snapshot.refs[self._git.root] if name.startswith(STASHES)]
        name = _shown_name(ref, stashes)
        return Loss(
            "stash" if ref in stashes else "branch",
            name,
            "discarded" if ref in self._now or name == "HEAD" else "deleted",
            copy.time,
            history=self._git.root,
            commit=commit,
            pack=snapshot.packs.get(self._git.root, "") if is_named else "",
            call=copy.call if is_named else "",
            operation=snapshot.named[commit].operation if is_named else "",
            how=snapshot.how(commit),
            words=stash_words(self._git, commit, stashes.index(ref), len(stashes)) if ref in stashes else (),
        )


def _shown_name(ref: str, stashes: list[str]) -> str:
    if ref in stashes:
        return f"stash@{{{stashes.index(ref)}}}"
    return "HEAD" if ref.startswith(DETACHED) else ref.split("/", 2)[-1]
