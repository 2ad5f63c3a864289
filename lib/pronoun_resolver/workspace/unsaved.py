"""Finds what git can't give back, the most valuable first."""

from __future__ import annotations

import heapq
import os
import stat
import time
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from .git import Git, GitError, repository_root
from .globs import read_globs
from .names import is_disposable_file, is_output_folder, is_tool_folder
from .paths import home_folder, is_inside, nearest
from .tree import Change, Tree


class Rank(IntEnum):
    """The order of copying. JUNK is copied only when a hold names it, and a folder of it is not looked into."""

    CHANGED = 0
    UNTRACKED = 1
    IGNORED = 2
    DISPOSABLE = 3
    JUNK = 4


class Unsaved(NamedTuple):
    """A file or link that git lacks, or a folder that is junk or unreadable. `root` is its working repository."""

    rank: Rank
    depth: int
    path: str
    root: str = ""
    change: Change | None = None

    @property
    def is_disposable(self) -> bool:
        return self.rank >= Rank.DISPOSABLE


def rank_of(*, is_disposable: bool, is_ignored: bool) -> Rank:
    if is_disposable:
        return Rank.DISPOSABLE
    return Rank.IGNORED if is_ignored else Rank.UNTRACKED


def project_root(folder: str) -> str:
    """Returns the repository around the folder, unless that is a whole home folder, or else the folder itself."""
    folder = os.path.realpath(folder)
    root = repository_root(folder)
    return folder if not root or is_inside(home_folder(), root) else root


class Workspace:
    """The disk as one hook sees it. Every method may raise TimeoutError once the deadline has passed."""

    def __init__(self, started_in: str, deadline: float, store: str) -> None:
        self.started_in = os.path.realpath(started_in)
        self.project = project_root(started_in)
        self.home = home_folder()
        self.globs = read_globs(self.started_in, self.project)
        self.deadline = deadline
        self.store = os.path.realpath(store)
        self.trees: dict[str, Tree | None] = {}
        temporary = (os.environ.get("TMPDIR"), os.environ.get("TEMP"), "/tmp", "/var/tmp")
        self._temporary = [os.path.realpath(folder) for folder in temporary if folder]
        self._roots: dict[str, str] = {}

    def allow_until(self, deadline: float) -> None:
        self.deadline = deadline
        for tree in filter(None, self.trees.values()):
            tree.git.deadline = deadline

    def tree(self, folder: str) -> Tree | None:
        """Returns the repository around the folder. A folder on which git fails has none."""
        if folder not in self._roots:
            self._roots[folder] = repository_root(folder)
        root = self._roots[folder]
        if root and root not in self.trees:
            try:
                self.trees[root] = Tree(Git(root, self.deadline))
            except GitError:
                self.trees[root] = None
        return self.trees.get(root)

    def is_too_wide(self, folder: str) -> bool:
        """Tells whether the folder holds a whole home folder, or all temporary files."""
        return any(is_inside(wide, folder) for wide in (self.home, *self._temporary))

    def is_temporary(self, path: str) -> bool:
        """A project or a home is never temporary, wherever it lies."""
        valued = (self.project, self.home)
        if any(is_inside(folder, path) for folder in valued):
            return False
        return len(nearest(path, self._temporary)) > len(nearest(path, valued))

    def unsaved(self, top: str) -> Iterator[Unsaved]:
        """Yields what git lacks at or below that path. Within a rank the shallow come first, so that one large folder
        can't crowd out the rest."""
        waiting = self._starts(top)
        heapq.heapify(waiting)
        while waiting:
            if time.monotonic() > self.deadline:
                raise TimeoutError(f"looking through {top} took too long")
            found = heapq.heappop(waiting)
            mode = _mode(found.path)
            if stat.S_ISDIR(mode) and found.rank != Rank.JUNK:
                try:
                    for inner in self._inside(found):
                        heapq.heappush(waiting, inner)
                except TimeoutError:
                    raise
                except OSError:  # `sudo` may remove what we can't list
                    yield found
            elif stat.S_ISREG(mode) or stat.S_ISLNK(mode) or stat.S_ISDIR(mode):
                yield found

    def _starts(self, top: str) -> list[Unsaved]:
        if self.is_temporary(top):
            return [Unsaved(Rank.JUNK, 0, top)]
        tree = self.tree(top if stat.S_ISDIR(_mode(top)) else os.path.dirname(top))
        if tree is None or tree.is_untracked(top) or tree.is_ignored(top):
            return [self._untracked(top, tree)]
        return self._listed(tree, top) if stat.S_ISDIR(_mode(top)) else self._changed(tree, top)

    def _inside(self, folder: Unsaved) -> list[Unsaved]:
        if is_inside(folder.path, self.store):
            return []
        if os.path.lexists(os.path.join(folder.path, ".git")) and (tree := self.tree(folder.path)):
            return self._listed(tree, folder.path)
        try:
            names = os.listdir(folder.path)
        except (FileNotFoundError, NotADirectoryError):
            return []
        tree = self.trees.get(folder.root)
        return [self._untracked(os.path.join(folder.path, name), tree) for name in names if name != ".git"]

    def _listed(self, tree: Tree, top: str) -> list[Unsaved]:
        changed = (found for path in tree.changes if is_inside(path, top) for found in self._changed(tree, path))
        submodules = (Unsaved(Rank.CHANGED, 0, path) for path in tree.submodules if is_inside(path, top))
        others = (path for path in tree.untracked | tree.ignored if is_inside(path, top))
        outermost = (path for path in others if not tree.is_untracked(os.path.dirname(path)))
        return [*changed, *submodules, *(self._untracked(path, tree) for path in outermost)]

    def _changed(self, tree: Tree, path: str) -> list[Unsaved]:
        """A tracked file is never disposable for its folder's name."""
        if path not in tree.changes or stat.S_ISDIR(_mode(path)):
            return []
        is_disposable = is_disposable_file(os.path.basename(path)) or self.globs.is_disposable(path)
        return [Unsaved(Rank.DISPOSABLE if is_disposable else Rank.CHANGED, 0, path, tree.root, tree.changes[path])]

    def _untracked(self, path: str, tree: Tree | None) -> Unsaved:
        """Only the names below the repository, the project or the home say that a thing is disposable."""
        root = tree.root if tree else ""
        names = path[len(nearest(path, (root, self.project, self.home))) :].split(os.sep)[1:]
        is_folder = stat.S_ISDIR(_mode(path))
        folders = names if is_folder else names[:-1]
        is_ignored = tree is not None and tree.is_ignored(path)
        ignored_as = os.path.basename(tree.ignored_with(path)) if tree else ""
        is_disposable = (
            any(is_output_folder(name, is_ignored=name == ignored_as) for name in folders)
            or (not is_folder and is_disposable_file(os.path.basename(path)))
            or self.globs.is_disposable(path)
        )
        if any(map(is_tool_folder, folders)) or (is_disposable and is_ignored):
            rank = Rank.JUNK
        else:
            rank = rank_of(is_disposable=is_disposable, is_ignored=is_ignored)
        return Unsaved(rank, len(names), path, root)


def everything_in(top: str, *, with_tool_folders: bool = False) -> Iterator[str]:
    """Yields every file, link, and empty or unreadable folder below a folder, whether git has it or not."""
    faults: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=faults.append):
        for path in (os.path.join(folder, name) for name in sorted(files + folders)):
            if stat.S_IFMT(_mode(path)) in (stat.S_IFREG, stat.S_IFLNK):  # a socket or a FIFO holds nothing
                yield path
        if not folders and not files:
            yield folder
        folders[:] = sorted(name for name in folders if with_tool_folders or not is_tool_folder(name))
    yield from (fault.filename for fault in faults if isinstance(fault, PermissionError))


def _mode(path: str) -> int:
    try:
        return os.lstat(path).st_mode
    except (OSError, ValueError):
        return 0
