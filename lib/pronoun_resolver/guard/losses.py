"""What each kind of destruction would lose, found by looking at the files and asking git."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from itertools import takewhile

from ..patterns.commands import DISPOSABLE_IF_IGNORED
from .destruction import Destruction
from .disposable import Places, is_disposable_name, is_inside
from .git import Git, repository_root
from .loss import Loss
from .refs import branch_losses, has_unpushed_commits, stash_losses

_BATCH = 500
_SECONDS_KEPT_FOR_GIT = 0.5
_UNMERGED = ("DD", "AU", "UD", "UA", "DU", "AA", "UU")


class Losses:
    def __init__(self, places: Places, deadline: float) -> None:
        self._places = places
        self._deadline = deadline
        self._trees: dict[str, Git] = {}

    def git(self, root: str) -> Git:
        return self._trees.setdefault(root, Git(root, self._deadline))

    def of(self, destruction: Destruction) -> Iterator[Loss]:
        """One at a time, since a folder may hold very many."""
        effect, arguments = destruction.effect, destruction.arguments
        if effect == "remove":
            # In batches, so that a hold needn't wait for the rest of a long list.
            for start in takewhile(lambda _: self._has_time(), range(0, len(arguments.operands), _BATCH)):
                paths = [_real(destruction.cwd, word) for word in arguments.operands[start : start + _BATCH] if word]
                yield from self._removed(paths, with_folders=arguments.has("-r -R --recursive"))
            return
        cwd = os.path.realpath(destruction.cwd) if effect != "unseen" else ""
        if not (os.path.isdir(cwd) and (root := repository_root(cwd))) or self._places.is_temporary(root):
            return
        git = self.git(root)
        if effect in ("drop-stash", "clear-stashes"):
            yield from stash_losses(git, None if effect == "clear-stashes" else (arguments.operands or ["0"])[0])
        elif effect == "delete-branch":
            yield from branch_losses(git, arguments.operands)
        elif effect == "remove-worktree":
            yield from self._removed([_worktree(git, cwd, word) for word in arguments.operands], with_folders=True)
        elif effect == "clean":
            yield from self._cleaned(git, cwd, destruction)
        elif scope := _discarded(git, cwd, destruction):
            yield from self._changes(git, git.changes(scope[0], cwd), scope[1], is_deleted=effect == "git-rm")

    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline - _SECONDS_KEPT_FOR_GIT

    def _changes(self, git: Git, changes: list[tuple[str, str]], base: str, *, is_deleted: bool) -> Iterator[Loss]:
        for status, name in changes:
            path = os.path.join(git.root, *name.split("/"))
            is_lost = status not in _UNMERGED and (status[1] in "MTA" or (bool(base) and status[0] in "MTA"))
            is_generated = is_disposable_name(os.path.basename(path), is_folder=False) or "dist" in name.split("/")[:-1]
            if is_lost and not is_generated and os.path.isfile(path) and not os.path.islink(path):
                is_new = status[1] == "A" or (bool(base) and status[0] == "A")
                yield Loss("file" if is_new else "change", path, git.root, base, is_deleted=is_deleted or is_new)

    def _cleaned(self, git: Git, cwd: str, destruction: Destruction) -> Iterator[Loss]:
        arguments = destruction.arguments
        options = ["--others", *(f"--exclude={pattern}" for pattern in arguments.values("-e --exclude"))]
        if arguments.has("-X"):
            options += ["--ignored", "--exclude-standard"]
        elif not arguments.has("-x"):
            options.append("--exclude-standard")
        enters_folders = arguments.has("-d") or bool(arguments.operands)
        # Where ignored files go too, a whole folder goes, and is quicker walked than listed.
        by_folder = arguments.has("-x -X") and not arguments.has("-e --exclude")
        names = git.files(
            [*options, *(["--directory"] if by_folder or not enters_folders else [])], arguments.operands, cwd
        )
        for name in names:
            path = os.path.join(git.root, *name.rstrip("/").split("/"))
            if not name.endswith("/"):
                if not self._places.is_disposable(path, git.root) and not os.path.islink(path):
                    yield Loss("file", path, git.root)
            elif (
                enters_folders
                and not os.path.lexists(os.path.join(path, ".git"))
                and not self._places.is_disposable(path, git.root)
            ):
                yield from self._untracked(path, git.root, set())

    def _removed(self, paths: list[str], *, with_folders: bool) -> Iterator[Loss]:
        by_root: dict[str, list[str]] = {}
        roots: dict[str, str] = {}
        for path in paths:
            is_folder = os.path.isdir(path)
            if (
                os.path.islink(path)
                or not (with_folders if is_folder else os.path.isfile(path))
                or self._places.is_temporary(path)
            ):
                continue
            folder = path if is_folder else os.path.dirname(path)
            root = roots[folder] = roots[folder] if folder in roots else repository_root(folder)
            if not self._places.is_disposable(path, root):
                by_root.setdefault(root, []).append(path)
        for root, inside in by_root.items():
            yield from self._removed_from(root, inside)

    def _removed_from(self, root: str, paths: list[str]) -> Iterator[Loss]:
        tracked: set[str] = set()
        if root:
            git, store = self.git(root), os.path.join(root, ".git")
            loses_store = os.path.isdir(store) and (root in paths or store in paths)
            if loses_store and has_unpushed_commits(git):
                yield Loss("history", store, root)
            if not (paths := [path for path in paths if not is_inside(path, store)]):
                return
            tracked = {os.path.join(root, name.replace("/", os.sep)) for name in git.files([], git.literal(paths))}
            changes = git.changes(git.literal(paths)) if tracked else []
            # The index keeps what is staged, unless it goes too.
            yield from self._changes(git, changes, "HEAD" if root in paths else "", is_deleted=True)
        for path in paths:
            if os.path.isdir(path):
                yield from self._untracked(path, root, tracked)
            elif path not in tracked and not self._is_ignored_output(os.path.dirname(path), root):
                yield Loss("file", path, root)

    def _untracked(self, top: str, root: str, tracked: set[str]) -> Iterator[Loss]:
        waiting = [top]
        while waiting:
            folder = waiting.pop()
            if folder != root and os.path.lexists(os.path.join(folder, ".git")):
                yield from self._removed_from(folder, [folder])
            elif os.access(folder, os.R_OK) and not self._is_ignored_output(folder, root):
                with os.scandir(folder) as entries:
                    for entry in sorted(entries, key=lambda one: one.name):
                        is_folder = entry.is_dir(follow_symlinks=False)
                        if (
                            entry.path in tracked
                            or entry.name == ".git"
                            or is_disposable_name(entry.name, is_folder=is_folder)
                        ):
                            continue
                        if is_folder:
                            waiting.append(entry.path)
                        elif entry.is_file(follow_symlinks=False):
                            yield Loss("file", entry.path, root)

    def _is_ignored_output(self, folder: str, root: str) -> bool:
        """A folder such as `out` or `tmp` is build output where git ignores it."""
        parts = folder[len(root) :].split(os.sep) if root else []
        count = next((at for at, part in enumerate(parts, 1) if part in DISPOSABLE_IF_IGNORED), 0)
        return bool(count) and self.git(root).is_ignored(root + os.sep.join(parts[:count]))


def _real(cwd: str, word: str) -> str:
    """Through every link but the last, which is what `rm` would remove; with a closing slash, through that too."""
    folder, name = os.path.split(os.path.join(cwd, word))
    return os.path.normpath(os.path.join(os.path.realpath(folder), name))


def _worktree(git: Git, cwd: str, word: str) -> str:
    """Git also takes the last part of a worktree's path."""
    listed = [
        line[9:] for line in git.ask("worktree", "list", "--porcelain").splitlines() if line.startswith("worktree ")
    ]
    path = os.path.realpath(os.path.join(cwd, word))
    return next(
        (os.path.realpath(one) for one in listed[1:] if os.path.realpath(one) == path or one.endswith(f"/{word}")), ""
    )


def _discarded(git: Git, cwd: str, destruction: Destruction) -> tuple[list[str], str] | None:
    """The pathspecs whose changes go, and "HEAD" if the staged ones go too. None if nothing does."""
    arguments, operands = destruction.arguments, destruction.arguments.operands
    if destruction.effect == "discard-all":
        return [], "HEAD"
    if destruction.effect == "git-rm":
        return (operands, "HEAD") if operands else None
    if destruction.effect == "restore":
        is_staged = arguments.has("-S --staged")
        touches_files = arguments.has("-W --worktree") or not is_staged
        return (operands, "HEAD" if is_staged else "") if operands and touches_files else None
    paths = arguments.after_dashes
    if paths is None:
        names_a_file = bool(operands) and (operands[0] == "." or not git.is_revision(operands[0]))
        is_file = names_a_file and (
            os.path.lexists(os.path.join(cwd, operands[0])) or any(mark in operands[0] for mark in "*?:")
        )
        paths = operands if is_file else operands[1:]
    if paths:
        return paths, "HEAD" if len(operands) > len(paths) else ""
    return ([], "HEAD") if arguments.has("-f --force") else None
