"""The project, its added folders and their repositories, as one hook sees them."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator
from functools import cached_property

from .cloud import is_in_the_cloud
from .disk_names import Speller
from .git import Git, GitError, repository_root
from .globs import read_globs
from .names import is_tool_folder
from .paths import home_folder, is_inside, mode_of, nearest
from .tree import Tree
from .walk import Rank, Unsaved, Walk

__all__ = ["Rank", "Unsaved", "Workspace", "everything_in", "project_root"]


def project_root(folder: str) -> str:
    """Returns the repository around the folder, unless that is a whole home folder, or else the folder itself."""
    folder = os.path.realpath(folder)
    root = repository_root(folder)
    return folder if not root or is_inside(home_folder(), root) else root


class Workspace:
    """The disk as one hook sees it. Every method may raise TimeoutError once the deadline has passed."""

    def __init__(self, started_in: str, deadline: float, store: str, added: Iterable[str] = ()) -> None:
        self.started_in = os.path.realpath(started_in)
        self.project = project_root(started_in)
        self.added = [os.path.realpath(folder) for folder in added]
        self.home = home_folder()
        self.spelled = Speller((self.project, self.home, *self.added)).spelled
        self.globs = read_globs(self.started_in, self.project)
        self.deadline = deadline
        self.store = os.path.realpath(store)
        self.trees: dict[str, Tree | None] = {}
        temporary = (os.environ.get("TMPDIR"), os.environ.get("TEMP"), "/tmp", "/var/tmp")
        self._temporary = [os.path.realpath(folder) for folder in temporary if folder]
        self._roots: dict[str, str] = {}

    def allow_until(self, deadline: float) -> None:
        self.deadline = self._walk.deadline = deadline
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

    def contains(self, path: str) -> bool:
        """Tells whether the path is in the project, or in a folder that the person added to it."""
        return bool(nearest(path, (self.project, *self.added)))

    def is_too_wide(self, folder: str) -> bool:
        """Tells whether the folder holds a whole home folder, or all temporary files."""
        return any(is_inside(wide, folder) for wide in (self.home, *self._temporary))

    def is_temporary(self, path: str) -> bool:
        """Tells whether the path is in a temporary folder. A project or a home never is, wherever it lies."""
        valued = (self.project, self.home, *(folder for folder in self.added if not self.is_too_wide(folder)))
        if any(is_inside(folder, path) for folder in valued):
            return False
        return len(nearest(path, self._temporary)) > len(nearest(path, valued))

    def unsaved(self, top: str) -> Iterator[Unsaved]:
        """Yields what git lacks at or below that path."""
        if not self.is_temporary(top):
            yield from filter(None, self._walk.steps(top))
        elif os.path.lexists(top):
            yield Unsaved(Rank.JUNK, top)

    def walk(self, *skipped: str) -> Walk:
        """Returns a walk that stays out of the store and of these folders."""
        bases = (self.project, self.home, *self.added)
        return Walk(self.tree, self.globs, bases, {self.store, *skipped}, self.deadline)

    @cached_property
    def _walk(self) -> Walk:
        return self.walk()


def everything_in(top: str, *, with_tool_folders: bool = False) -> Iterator[str]:
    """Yields every file, link, and empty or unlistable folder below a folder, whether git has it or not."""
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        try:
            names = [] if is_in_the_cloud(os.lstat(folder)) else sorted(os.listdir(folder))
        except PermissionError:
            names = []
        except OSError:
            continue
        yield from () if names else (folder,)
        inner = []
        for name in names:
            mode = mode_of(path := os.path.join(folder, name))
            if stat.S_ISREG(mode) or stat.S_ISLNK(mode):  # a socket or a FIFO holds nothing
                yield path
            elif stat.S_ISDIR(mode) and (with_tool_folders or not is_tool_folder(name)):
                inner.append(path)
        waiting += reversed(inner)
