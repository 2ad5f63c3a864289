"""Which files git's ways to discard would reach."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator

from ..shell.effects import Clean, Discard, RemoveCheckout
from .contents import are_alike, content_of, has_conflict_marks, is_blob
from .git import main_checkout
from .paths import is_inside
from .risk import How, Risk
from .tree import Change, Tree
from .unsaved import Rank, Unsaved, Workspace


def file_risk(unsaved: Unsaved, how: How, *, keeps_index: bool = True) -> Iterator[Risk]:
    """Yields the file's risk, unless git has all of it: staged where the index stays, or not changed after all."""
    change = unsaved.change
    if change and not _has_work(unsaved.path, change, keeps_index):
        return
    base = (change.staged if keeps_index else change.committed) if change else ""
    has_staged_work = change is not None and change.is_staged and not keeps_index
    is_spare = not has_staged_work and _is_in_main_checkout_too(unsaved)
    yield Risk(
        "change" if base else "file",
        unsaved.path,
        how,
        root=unsaved.root,
        base=base,
        is_disposable=unsaved.is_disposable or is_spare or os.path.islink(unsaved.path),
        is_junk=unsaved.rank == Rank.JUNK,
    )


def _is_in_main_checkout_too(unsaved: Unsaved) -> bool:
    main = unsaved.root and main_checkout(unsaved.root)
    return bool(main) and are_alike(unsaved.path, main + unsaved.path[len(unsaved.root) :])


def _has_work(path: str, change: Change, keeps_index: bool) -> bool:
    """Tells whether a changed file holds anything that git lacks."""
    if change.is_hidden:
        return not is_blob(path, change.staged)
    if change.is_conflict:  # one that nobody has resolved yet is git's own doing
        return not has_conflict_marks(content_of(path))
    return change.is_unstaged or not keeps_index


def discarded(workspace: Workspace, tree: Tree, effect: Discard) -> Iterator[Risk]:
    if effect.scope == "submodules":
        for inner in filter(None, map(workspace.tree, tree.submodules)):
            yield from discarded(workspace, inner, Discard(inner.root, revision="HEAD")) if inner is not tree else ()
        return
    for path in _reached(tree, effect):
        for unsaved in workspace.unsaved(path):
            for risk in file_risk(unsaved, "discard", keeps_index=not effect.revision):
                yield risk._replace(is_deleted=effect.deletes or risk.kind == "file")


def _reached(tree: Tree, effect: Discard) -> list[str]:
    """Returns the changed files that a discard reaches, and the untracked ones whose names the revision has."""
    git, listing = tree.git, ("ls-files", "-z", "--full-name")
    if effect.scope == "conflicts":
        resolved = git.ask(*listing, "--resolve-undo").split("\0")[:-1]
        conflicts = [path for path, change in tree.changes.items() if change.is_conflict]
        return [*conflicts, *{git.path(line.partition("\t")[2]) for line in resolved}]
    named: Iterable[str] = (
        git.paths(*listing, "--", *effect.pathspecs, cwd=effect.cwd) if effect.pathspecs else tree.changes
    )
    reached = [path for path in named if path in tree.changes]
    if effect.revision and not effect.revision.startswith("-") and not effect.deletes:
        missing = ("diff-index", "--cached", "-z", "--name-only", "--diff-filter=D", effect.revision)
        reached += git.paths(*missing, "--", *effect.pathspecs, cwd=effect.cwd)
    return reached


def cleaned(
    workspace: Workspace, tree: Tree, effect: Clean, history_in: Callable[[str], Iterator[Risk]]
) -> Iterator[Risk]:
    for path in _untracked(tree, effect):
        is_folder = os.path.isdir(path) and not os.path.islink(path)
        for unsaved in workspace.unsaved(path) if effect.takes_folders or not is_folder else ():
            is_nested = unsaved.root not in ("", tree.root)
            is_ignored = tree.is_ignored(unsaved.path)
            is_taken = effect.takes in ("both", "ignored" if is_ignored else "untracked")
            if is_taken and (effect.takes_repositories or not is_nested):
                yield from file_risk(unsaved, "discard", keeps_index=False)
        if effect.takes_folders and effect.takes_repositories:
            yield from history_in(path)


def _untracked(tree: Tree, effect: Clean) -> list[str]:
    """Returns the outermost untracked things among the pathspecs, ignored or not."""
    options = [f"--exclude={pattern}" for pattern in effect.excludes]
    if effect.takes == "untracked":
        options.append("--exclude-standard")
    # Without --directory git lists each file, which an exception or a pattern needs, and a large folder makes slow.
    if not effect.takes_folders or not (effect.excludes or any("*" in one for one in effect.pathspecs)):
        options.append("--directory")
    listing = tree.git.ask(
        "ls-files", "-z", "--full-name", "--others", *options, "--", *effect.pathspecs, cwd=effect.cwd
    )
    return [tree.git.path(name) for name in listing.split("\0") if name]


def removed_checkouts(tree: Tree, effect: RemoveCheckout) -> list[str]:
    """Returns the worktrees or submodules that go. Git also takes the last part of a worktree's path for its name."""
    rows = tree.git.ask("worktree", "list", "--porcelain").splitlines()
    worktrees = [os.path.realpath(row.partition(" ")[2]) for row in rows if row.startswith("worktree ")][1:]
    if not effect.name:
        return worktrees
    path = os.path.realpath(os.path.join(effect.cwd, effect.name))
    named = [folder for folder in worktrees if folder == path or folder.endswith(os.sep + effect.name)]
    return named or [folder for folder in tree.submodules if is_inside(folder, path)]
