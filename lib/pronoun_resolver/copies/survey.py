"""Lists what a copy should hold, the most needed first. It reads no file, so it needs no lock."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..shell import effects
from ..workspace.git import Git, GitError, history_folder, repository_root
from ..workspace.paths import is_inside
from ..workspace.refs import read_refs
from ..workspace.risk import Risk
from ..workspace.risks import MOST_FILES
from ..workspace.unsaved import Rank, Unsaved, Workspace, everything_in, rank_of


class Limits(NamedTuple):
    file: int
    total: int
    files: int


TURN_LIMITS = Limits(10 << 20, 100 << 20, 5_000)
CALL_LIMITS = Limits(500 << 20, 500 << 20, MOST_FILES)


class Survey:
    """`targets` are what a call would destroy, and `others` the rest of the unsaved work."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.risks: list[Risk] = []
        self.targets: dict[str, Unsaved] = {}
        self.others: dict[str, Unsaved] = {}
        self.limits = TURN_LIMITS  # for the others
        self.folders: list[str] = []  # those that were looked through whole
        self._begun: list[str] = []
        self.moves: dict[str, str] = {}
        self.refs: dict[str, dict[str, str]] = {}
        self.is_partial = False

    def add_project(self, cwd: str) -> None:
        """Adds the project's unsaved work, and that of another repository which the assistant has gone into."""
        self._add_folder(self.workspace.project)
        self._add_repository(cwd)
        self._read_refs()

    def add_call(self, actions: list[effects.Action], risks: list[Risk], cwd: str) -> None:
        """Where a target is unknown, any file may be one, and so the call's limits apply to all."""
        self.add_targets(risk for risk in risks if not risk.is_junk)
        self.is_partial |= any(risk.kind == "unseen" for risk in risks)
        found = [action.effect for action in actions]
        unknown = [effect.folder for effect in found if isinstance(effect, effects.Unknown)]
        self.limits = CALL_LIMITS if unknown else TURN_LIMITS
        self.moves = {effect.source: effect.target for effect in found if isinstance(effect, effects.Move)}
        self._add_folder(self.workspace.project)
        for folder in dict.fromkeys((*unknown, *self.moves)):
            self._add_folder(os.path.realpath(folder) if os.path.isabs(folder) else self.workspace.project)
        git_runs_in = [effect.cwd for effect in found if isinstance(effect, effects.GIT_EFFECTS)]
        for folder in dict.fromkeys((cwd, *git_runs_in)):
            self._add_repository(folder)
        self._read_refs()

    def add_targets(self, risks: Iterable[Risk]) -> None:
        """A repository's history comes last, so that a large one can't crowd out the files."""
        for risk in sorted(risks, key=lambda one: (one.is_disposable, one.kind == "history")):
            self.risks.append(risk)
            if risk.kind in ("file", "change", "history") or self._is_copied_whole(risk):
                for path in parts_of(risk):
                    if path not in self.targets or (risk.kind != "history" and not risk.is_disposable):
                        self.targets[path] = self._target(path, risk)
        self.is_partial |= len(self.targets) > MOST_FILES

    def covers(self, path: str) -> bool:
        """Tells whether the path is a target, or lies in a folder that was looked into, even if only in part."""
        return path in self.targets or any(is_inside(path, folder) for folder in self._begun)

    def _is_copied_whole(self, risk: Risk) -> bool:
        """If git was too slow to say what it lacks of a target, the target is copied as it is on the disk."""
        is_narrow = not is_inside(self.workspace.project, risk.name) and not self.workspace.is_too_wide(risk.name)
        return risk.kind == "unseen" and risk.how != "discard" and is_narrow and len(self.targets) < MOST_FILES

    def _target(self, path: str, risk: Risk) -> Unsaved:
        tree = self.workspace.trees.get(risk.root) if risk.kind != "history" else None
        is_disposable = risk.is_disposable or (risk.kind == "history" and risk.is_saved)
        rank = rank_of(is_disposable=is_disposable, is_ignored=tree is not None and tree.is_ignored(path))
        return Unsaved(rank, 0, path, tree.root, tree.changes.get(path)) if tree else Unsaved(rank, 0, path)

    def _add_repository(self, folder: str) -> None:
        if os.path.isdir(folder) and (root := repository_root(os.path.realpath(folder))):
            self._add_folder(root)

    def _add_folder(self, folder: str) -> None:
        is_done = any(is_inside(folder, done) for done in self.folders)
        if is_done or folder in self._begun or self.workspace.is_too_wide(folder):
            return
        self._begun.append(folder)
        if self._add_unsaved(folder):
            self.folders.append(folder)
        else:
            self.is_partial = True

    def _add_unsaved(self, folder: str) -> bool:
        """Returns whether it got to the end."""
        worthwhile = (found for found in self.workspace.unsaved(folder) if found.rank != Rank.JUNK)
        try:
            for found in islice(worthwhile, self.limits.files):
                self.others.setdefault(found.path, found)
            return next(worthwhile, None) is None
        except TimeoutError:
            return False

    def _read_refs(self) -> None:
        for history in {history_folder(root) for root, tree in self.workspace.trees.items() if tree}:
            with suppress(GitError, TimeoutError):
                self.refs[history] = read_refs(Git(history, self.workspace.deadline, is_history=True))


def parts_of(risk: Risk) -> Iterator[str]:
    """Yields the paths that make up a thing at risk, and one more than a copy may hold if there are that many."""
    if os.path.isdir(risk.name) and not os.path.islink(risk.name):
        yield from islice(everything_in(risk.name, with_tool_folders=risk.kind != "history"), MOST_FILES + 1)
    else:
        yield risk.name
