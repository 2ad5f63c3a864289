"""Finds what a command's effects would destroy, by looking at the files and asking git."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from ..shell import effects
from .git import GitError, repository_root
from .git_risks import cleaned, discarded, file_risk, removed_checkouts
from .names import is_tool_folder
from .paths import is_inside
from .ref_risks import RefRisks
from .risk import How, Risk
from .tree import Tree
from .unsaved import Rank, Workspace

MOST_FILES = 20_000

_SAVING = ("stash", "commit")
_TAKES = ("staged", "changes", "untracked", "ignored")
_GIT_LOSSES = (effects.Discard, effects.Clean, effects.DropRef, effects.RemoveCheckout, effects.ForcePush)


def risks_of(actions: list[effects.Action], workspace: Workspace) -> list[Risk]:
    """Returns each thing once. What couldn't be looked through in time, or holds too many files, is "unseen"."""
    steps = _Steps(workspace)
    found: dict[tuple[str, str, tuple[str, ...]], Risk] = {}
    for number, (operation, as_typed) in enumerate(actions):
        effect = _as_on_disk(as_typed, workspace.spelled)
        if len(found) >= MOST_FILES and isinstance(effect, effects.Remove):
            remaining = [one.path for _, one in actions[number:] if isinstance(one, effects.Remove)]
            return [*found.values(), Risk("unseen", os.path.commonpath(remaining), "remove", operation)]
        for risk in _bounded(steps.risks(effect), effect, MOST_FILES - len(found)):
            key = (risk.kind, risk.name, risk.commits[:1] or (*risk.words[:1], risk.file))
            if key not in found or found[key].is_saved or found[key].how == "edit":
                found[key] = risk._replace(operation=operation)
    return list(found.values())


def remote_risk(effect: effects.Remote) -> Risk:
    is_routine = effect.is_routine
    return Risk("remote", effect.name, "remove", words=(effect.kind,), is_disposable=is_routine, is_junk=is_routine)


def _as_on_disk(effect: effects.Effect, spelled: Callable[[str], str]) -> effects.Effect:
    """Returns the effect with its paths as the disk has them, whatever letter case or accents the command used."""
    if isinstance(effect, (effects.Remove, effects.Overwrite)):
        return effect._replace(path=spelled(effect.path))
    if isinstance(effect, effects.Move):
        return effect._replace(source=spelled(effect.source), target=spelled(effect.target))
    if isinstance(effect, effects.GIT_EFFECTS):
        return effect._replace(cwd=spelled(effect.cwd))
    return effect


def _bounded(risks: Iterator[Risk], effect: effects.Effect, most: int) -> Iterator[Risk]:
    try:
        yield from islice(risks, max(1, most))
        is_whole = next(risks, None) is None
    except (TimeoutError, GitError):
        is_whole = False
    if not is_whole:
        yield from _unseen(effect)


def _unseen(effect: effects.Effect) -> Iterator[Risk]:
    """Yields the place that the effect reaches, if it can destroy anything there."""
    if isinstance(effect, effects.Remove):
        is_junk = is_tool_folder(os.path.basename(effect.path)) and repository_root(effect.path) != effect.path
        yield Risk("unseen", effect.path, "remove", is_disposable=is_junk, is_junk=is_junk)
    elif isinstance(effect, effects.Overwrite):
        yield Risk("unseen", effect.path, "edit" if effect.how == "edit" else "overwrite")
    elif isinstance(effect, _GIT_LOSSES) and not (isinstance(effect, effects.DropRef) and effect.keeps_files):
        yield Risk("unseen", os.path.realpath(effect.cwd), "discard")


class _Steps:
    """Takes a command's effects in order, since an earlier step changes what a later one would lose."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._store = workspace.store
        self._moves: list[effects.Move] = []
        self._saves: list[tuple[Tree, effects.Save]] = []
        self._uncommitted: dict[str, effects.DropRef] = {}  # by repository: a reset that left its work in the files
        self._refs: dict[str, RefRisks] = {}

    def risks(self, effect: effects.Effect) -> Iterator[Risk]:
        if isinstance(effect, effects.Remove):
            yield from self._removed(effect)
        elif isinstance(effect, effects.Overwrite):
            yield from self._overwritten(effect)
        elif isinstance(effect, effects.Move):
            self._moves.append(effect)
        elif isinstance(effect, effects.Remote):
            yield self._remote(effect)
        elif isinstance(effect, effects.Unknown):
            yield from [Risk("unseen", effect.folder, "remove")] if effect.is_unfinished else ()
        elif tree := self._workspace.tree(os.path.realpath(effect.cwd)):
            is_temporary = self._workspace.is_temporary(tree.root)
            for risk in self._through_git(tree, effect):
                risk = risk._replace(root=risk.root or tree.root)
                yield risk._replace(is_disposable=True, is_junk=True) if is_temporary else risk
        elif repository_root(effect.cwd) and isinstance(effect, (effects.Discard, effects.Clean, effects.DropRef)):
            raise GitError(f"git fails in {effect.cwd}")

    def _remote(self, effect: effects.Remote) -> Risk:
        """Returns the thing, with its file if the call's copy will hold that, or as saved if git has all of it."""
        risk = remote_risk(effect)
        if not os.path.isfile(effect.file):
            return risk
        with suppress(OSError):  # a slow git may cost the promise of a copy, but never the hold
            file = os.path.realpath(self._workspace.spelled(effect.file))
            if unsaved := next(self._workspace.unsaved(file), None):
                return risk if unsaved.rank == Rank.JUNK else risk._replace(file=file)
            tree = self._workspace.tree(os.path.dirname(file))
            # Git lacks the rows in a log, and those of a file that an earlier step moves here.
            if tree and tree.tracks(file) and not os.path.lexists(f"{file}-wal") and not self._moves:
                return risk._replace(is_saved=True)
        return risk

    def _through_git(self, tree: Tree, effect: effects.GitEffect) -> Iterator[Risk]:
        refs = self._refs.setdefault(tree.root, RefRisks(tree.git))
        if isinstance(effect, effects.Save):
            self._saves.append((tree, effect))
            if effect.how in _SAVING:
                self._uncommitted.pop(tree.root, None)
        elif isinstance(effect, effects.KeepRef):
            refs.keep(effect.name)
        elif isinstance(effect, effects.Switch):
            refs.switch(effect.branch)
        elif isinstance(effect, effects.ForcePush):
            yield from refs.overwritten(effect)
        elif isinstance(effect, effects.DropRef) and effect.keeps_files:
            self._uncommitted[tree.root] = effect
        elif isinstance(effect, effects.DropRef):
            yield from self._dropped(tree, effect, refs)
        elif isinstance(effect, effects.RemoveCheckout):
            yield from self._removed_checkouts(tree, effect)
        elif isinstance(effect, effects.Clean):
            yield from map(self._marked, cleaned(self._workspace, tree, effect, self._history))
        else:
            yield from self._discarded(tree, effect)

    def _removed(self, effect: effects.Remove) -> Iterator[Risk]:
        is_folder = os.path.isdir(effect.path) and not os.path.islink(effect.path)
        if is_folder and not effect.is_recursive:
            return
        if os.path.isdir(self._store) and (is_inside(effect.path, self._store) or is_inside(self._store, effect.path)):
            yield Risk("remote", "", "remove", words=("store",))
        moved_there = [move.source for move in self._moves if is_inside(move.target, effect.path)]
        for path in (effect.path, *moved_there):
            if os.path.lexists(path) and not is_inside(path, self._store) and not self._was_moved(path, effect.path):
                yield from map(self._marked, self._lost_with(path))

    def _lost_with(self, path: str) -> Iterator[Risk]:
        """Yields what goes with the path. If a whole repository goes, its staged work and its history go too."""
        if os.path.basename(path) != ".git":
            for unsaved in self._workspace.unsaved(path):
                is_whole_repository = bool(unsaved.root) and is_inside(unsaved.root, path)
                how: How = "discard" if is_whole_repository else "remove"
                yield from file_risk(unsaved, how, keeps_index=not is_whole_repository)
        else:
            self._workspace.tree(os.path.dirname(path))  # so that `_history` finds it
        yield from self._history(path)

    def _history(self, removed: str) -> Iterator[Risk]:
        """Yields the repositories that a look has come upon inside a folder."""
        for root, tree in list(self._workspace.trees.items()):
            folder = os.path.join(root, ".git")
            if is_inside(folder, removed) and os.path.isdir(folder):
                is_saved = tree is not None and not RefRisks(tree.git).has_unpushed_work()
                yield Risk(
                    "history", root if is_inside(root, removed) else folder, "discard", "", root, is_saved=is_saved
                )

    def _overwritten(self, effect: effects.Overwrite) -> Iterator[Risk]:
        path = os.path.realpath(effect.path)
        if effect.how != "append" and os.path.isfile(path) and not self._was_moved(path):
            how: How = "edit" if effect.how == "edit" else "discard" if effect.how == "revert" else "overwrite"
            for unsaved in self._workspace.unsaved(path):
                yield from (self._marked(risk._replace(is_deleted=False)) for risk in file_risk(unsaved, how))

    def _was_moved(self, path: str, removed: str = "\0") -> bool:
        """Tells whether an earlier step moves it out of harm's way."""
        return any(is_inside(path, move.source) and not is_inside(move.target, removed) for move in self._moves)

    def _removed_checkouts(self, tree: Tree, effect: effects.RemoveCheckout) -> Iterator[Risk]:
        for folder in removed_checkouts(tree, effect):
            checkout = self._workspace.tree(folder)
            if effect.is_forced or not (checkout and (checkout.changes or checkout.untracked.reaches(folder))):
                yield from (risk._replace(how="discard") for risk in self._lost_with(folder))
                if checkout and folder not in tree.submodules:
                    yield from (risk._replace(root=folder) for risk in RefRisks(checkout.git).left_behind())

    def _discarded(self, tree: Tree, effect: effects.Discard) -> Iterator[Risk]:
        if effect.may_be_branch and tree.git.commit(effect.pathspecs[0]):
            self._refs[tree.root].switch(effect.pathspecs[0])
            if not effect.is_forced:
                return
            effect = effects.Discard(effect.cwd, revision=effect.pathspecs[0])
        if not effect.revision and any(save.how == "unstage" for _, save in self._saves):
            effect = effect._replace(revision="HEAD")
        ways = _SAVING if effect.revision else (*_SAVING, "stage")  # this discard goes back to the index
        yield from (self._marked(risk, ways) for risk in discarded(self._workspace, tree, effect))
        is_of_everything = effect.scope == "files" and effect.pathspecs in ((), (".",), (":/",))
        if effect.revision and is_of_everything and (reset := self._uncommitted.pop(tree.root, None)):
            yield from self._refs[tree.root].dropped(reset)
        if effect.revision and not effect.pathspecs:  # git now tracks what was staged, and so removes it
            yield from map(self._marked, self._taken_by("stage", tree))

    def _dropped(self, tree: Tree, effect: effects.DropRef, refs: RefRisks) -> Iterator[Risk]:
        """Yields what goes with a stash or a ref, and the files in it if an earlier step made it."""
        if effect.kind == "stash" and effect.name in ("", "stash@{0}") and (taken := self._undo("stash", tree)):
            yield from (risk._replace(is_saved=refs.is_kept("stash@{0}")) for risk in taken)
            if effect.name:
                return
        elif effect.name == "HEAD" and effect.replacement.startswith("HEAD"):
            yield from self._undo("commit", tree)
        yield from refs.dropped(effect)

    def _undo(self, how: str, tree: Tree) -> list[Risk]:
        taken = self._taken_by(how, tree)
        self._saves = [(other, save) for other, save in self._saves if other is not tree or save.how != how]
        return taken

    def _taken_by(self, how: str, tree: Tree) -> list[Risk]:
        if not any(save.how == how for _, save in self._saves):
            return []
        everything = self._workspace.unsaved(tree.root)
        risks = (risk for unsaved in everything for risk in file_risk(unsaved, "discard", keeps_index=False))
        return [risk for risk in risks if self._is_taken(risk, (how,))]

    def _marked(self, risk: Risk, ways: Iterable[str] = _SAVING) -> Risk:
        return risk._replace(is_saved=True) if self._is_taken(risk, ways) else risk

    def _is_taken(self, risk: Risk, ways: Iterable[str]) -> bool:
        """Tells whether an earlier step of one of these kinds takes the file in."""
        is_staged = False
        for tree, save in self._saves if risk.kind in ("file", "change") else ():
            if tree.root != risk.root:
                continue
            is_named = not save.paths or any(is_inside(risk.name, path) for path in save.paths)
            needs = "staged" if is_staged else _needed(tree, risk.name)
            is_taken = is_named and save.how != "unstage" and _TAKES.index(save.takes) >= _TAKES.index(needs)
            if is_taken and save.how in ways:
                return True
            is_staged = is_staged or (is_taken and save.how == "stage")
        return False


def _needed(tree: Tree, path: str) -> str:
    """Returns how much a stash, a commit or `git add` must take, to take this file whole."""
    if path in tree.changes:
        change = tree.changes[path]
        return "ignored" if change.is_hidden else "changes" if change.is_unstaged else "staged"
    return "ignored" if tree.is_ignored(path) else "untracked"
