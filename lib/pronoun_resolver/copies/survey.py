"""Lists what a copy should hold, the most needed first. It reads no file, so it needs no lock."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..client.places import config_directory, default_config_directory
from ..shell import effects
from ..workspace.git import Git, GitError, history_folder, repository_root
from ..workspace.names import is_secret
from ..workspace.paths import is_inside, nearest
from ..workspace.refs import read_refs
from ..workspace.risk import Risk
from ..workspace.risks import MOST_FILES
from ..workspace.unsaved import Rank, Unsaved, Workspace, everything_in


class Limits(NamedTuple):
    file: int
    total: int
    files: int


TURN_LIMITS = Limits(10 << 20, 100 << 20, 5_000)
CALL_LIMITS = Limits(500 << 20, 500 << 20, MOST_FILES)
MOST_LISTED = 6_500  # more than a turn copies, so that the small files can be picked and the others' loss told
_STEPS_FOR_EACH = 3  # since a folder and a piece of junk take a step too


class Survey:
    """`targets` are what a call would destroy, and `others` the rest of the unsaved work."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.risks: list[Risk] = []
        self.targets: dict[str, Unsaved] = {}
        self.others: dict[str, Unsaved] = {}
        self.limits = TURN_LIMITS  # for the others
        self.folders: list[str] = []  # those that were looked through whole
        self.tops: list[str] = []
        self.moves: dict[str, str] = {}
        self.refs: dict[str, dict[str, str]] = {}
        self.is_partial = False
        self._clients_own = {os.path.realpath(folder) for folder in (config_directory(), default_config_directory())}

    def add_project(self, cwd: str) -> None:
        """Adds the unsaved work of the project, its added folders, and a repository that the assistant went into."""
        self._add_folders([self.workspace.project, *self.workspace.added, *_repositories_around([cwd])])

    def add_call(self, actions: list[effects.Action], risks: list[Risk], cwd: str) -> None:
        """Adds a call's targets, and the unsaved work wherever it acts."""
        self.add_targets(risk for risk in risks if not risk.is_junk)
        self.is_partial |= any(risk.kind == "unseen" for risk in risks)
        found = [action.effect for action in actions]
        unknown = [effect.folder for effect in found if isinstance(effect, effects.Unknown)]
        # Where a target is unknown, any file may be one.
        self.limits = CALL_LIMITS if unknown else TURN_LIMITS
        self.moves = {effect.source: effect.target for effect in found if isinstance(effect, effects.Move)}
        reached = [os.path.realpath(folder) for folder in (*unknown, *self.moves) if os.path.isabs(folder)]
        git_runs_in = [effect.cwd for effect in found if isinstance(effect, effects.GIT_EFFECTS)]
        repositories = _repositories_around([cwd, *git_runs_in])
        self._add_folders([self.workspace.project, *reached, *self.workspace.added, *repositories])

    def add_targets(self, risks: Iterable[Risk]) -> None:
        """Adds the things' files. A repository's history comes last, so that a large one can't crowd out the rest."""
        for risk in sorted(risks, key=lambda one: (one.is_disposable, one.kind == "history")):
            self.risks.append(risk)
            if risk.kind in ("file", "change", "history") or self._is_copied_whole(risk):
                for path in parts_of(risk):
                    if path not in self.targets or (risk.kind != "history" and not risk.is_disposable):
                        self.targets[path] = self._target(path, risk)
        self.is_partial |= len(self.targets) > MOST_FILES
        self._mark_encrypted(self.targets)

    def covers(self, path: str) -> bool:
        """Tells whether the path is a target, or lies in a folder that was looked into, even if only in part."""
        return path in self.targets or bool(nearest(path, self.tops) and not nearest(path, self._clients_own))

    def _is_copied_whole(self, risk: Risk) -> bool:
        """If git was too slow to say what it lacks of a target, the target is copied as it is on the disk."""
        is_narrow = not is_inside(self.workspace.project, risk.name) and not self.workspace.is_too_wide(risk.name)
        return risk.kind == "unseen" and risk.how != "discard" and is_narrow and len(self.targets) < MOST_FILES

    def _target(self, path: str, risk: Risk) -> Unsaved:
        tree = self.workspace.trees.get(risk.root) if risk.kind != "history" else None
        is_disposable = risk.is_disposable or (risk.kind == "history" and risk.is_saved)
        work = Rank.IGNORED if tree and tree.is_ignored(path) else Rank.UNTRACKED
        root, change = (tree.root, tree.changes.get(path)) if tree else ("", None)
        return Unsaved(Rank.DISPOSABLE if is_disposable else work, path, root, change, is_secret(path))

    def _add_folders(self, folders: list[str]) -> None:
        """Lists the folders. The first has its own room, so that a large project leaves some for the others."""
        tops = [folder for folder in dict.fromkeys(folders) if self._may_be_listed(folder)]
        self.tops += tops
        most = max(MOST_LISTED, self.limits.files)
        for top in tops:
            if not nearest(top, self.folders):
                self._add_folder(top, most if top == tops[0] else max(1, most // (len(tops) - 1)))
        self.others = dict(sorted(self.others.items(), key=lambda item: item[1].rank))
        self._mark_encrypted(self.others)
        self._read_refs()

    def _may_be_listed(self, folder: str) -> bool:
        is_barred = self.workspace.is_too_wide(folder) or self.workspace.is_temporary(folder)
        return not is_barred and not nearest(folder, self._clients_own)

    def _add_folder(self, top: str, room: int) -> None:
        walk = self.workspace.walk(*self._clients_own)
        steps = walk.steps(top)
        worthwhile = (found for found in islice(steps, _STEPS_FOR_EACH * room) if found and found.rank != Rank.JUNK)
        is_whole = False
        with suppress(TimeoutError):
            for found in islice(worthwhile, room):
                self.others[found.path] = found
            is_whole = not list(islice(steps, 1))
        if is_whole:
            self.folders.append(top)
        else:
            self.is_partial = True
            unlisted = walk.unlisted() or [Unsaved(Rank.UNTRACKED, top, is_unlisted=True)]
            self.others.update((one.path, one) for one in unlisted)

    def _mark_encrypted(self, listed: dict[str, Unsaved]) -> None:
        """Marks as secret the files that git may encrypt, and all of a repository's if it can't say which."""
        for root, tree in self.workspace.trees.items():
            if tree and tree.may_encrypt:
                paths = [path for path, found in listed.items() if found.root == root and not found.is_unlisted]
                with suppress(OSError):
                    paths = tree.encrypted(paths)
                listed.update((path, listed[path]._replace(is_secret=True)) for path in paths)

    def _read_refs(self) -> None:
        for history in {history_folder(root) for root, tree in self.workspace.trees.items() if tree}:
            with suppress(GitError, TimeoutError):
                self.refs[history] = read_refs(Git(history, self.workspace.deadline, is_history=True))


def _repositories_around(folders: list[str]) -> list[str]:
    existing = (os.path.realpath(folder) for folder in dict.fromkeys(folders) if os.path.isdir(folder))
    return list(filter(None, map(repository_root, existing)))


def parts_of(risk: Risk) -> Iterator[str]:
    """Yields the paths that make up a thing at risk, and one more than a copy may hold if there are that many."""
    if os.path.isdir(risk.name) and not os.path.islink(risk.name):
        yield from islice(everything_in(risk.name, with_tool_folders=risk.kind != "history"), MOST_FILES + 1)
    else:
        yield risk.name
