"""Walks over what git can't give back. A file costs no system call, since it inherits what is known of its folder."""

from __future__ import annotations

import os
import stat
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from enum import IntEnum
from itertools import islice
from typing import NamedTuple, Optional

from . import names
from .cloud import is_in_the_cloud
from .disk_names import as_git_lists, is_inside_on_disk
from .globs import GlobMatch, Globs
from .paths import is_inside, mode_of, nearest
from .tree import Change, Listing, Tree

_BATCH = 64  # of a folder's entries, after which its subfolders have their turn
_MOST_UNLISTED = 1_000
_DEEPEST = 200  # each level takes two frames of Python's stack


class Rank(IntEnum):
    """What a thing is worth, as the order of copying. JUNK is copied only when a hold names it."""

    CHANGED = 0
    UNTRACKED = 1
    IGNORED = 2
    DISPOSABLE = 3
    JUNK = 4


class Unsaved(NamedTuple):
    """A file or link that git lacks, or a folder that is junk or unlisted. `root` is its working repository."""

    rank: Rank
    path: str
    root: str = ""
    change: Change | None = None
    is_secret: bool = False
    is_unlisted: bool = False  # a folder that can't be listed, or was not listed to its end

    @property
    def is_disposable(self) -> bool:
        return self.rank >= Rank.DISPOSABLE


# None is a step that found nothing, so that a caller can bound the work too.
Steps = Iterator[Optional[Unsaved]]
_Entry = tuple[str, bool]  # a name, and whether it is a folder's


class _Folder(NamedTuple):
    """What a folder hands down to the things in it."""

    path: str
    tree: Tree | None
    match: GlobMatch
    is_secret: bool
    is_ignored: bool = False
    is_output: bool = False
    is_junk: bool = False

    @property
    def root(self) -> str:
        return self.tree.root if self.tree else ""


class Walk:
    """Only the names below a repository or one of the `bases` say that a thing is disposable."""

    def __init__(
        self,
        tree_of: Callable[[str], Tree | None],
        globs: Globs,
        bases: Collection[str],
        skipped: Collection[str],
        deadline: float,
    ) -> None:
        self._tree_of = tree_of
        self._globs = globs
        self._bases = bases
        self._skipped = skipped
        self.deadline = deadline
        self._known: dict[str, _Folder] = {}
        self._unfinished: dict[tuple[str, Listing | None], _Folder] = {}

    def steps(self, top: str) -> Steps:
        """Yields what git lacks at or below the path: changed files first, and then from each folder in turn, so that
        a large one can't crowd out the rest. Raises TimeoutError after the deadline."""
        self._check_time()
        mode = mode_of(top)
        if stat.S_ISDIR(mode):
            yield from self._from(self._folder_at(top))
        elif stat.S_ISREG(mode) or stat.S_ISLNK(mode):
            folder, name = self._folder_at(os.path.dirname(top)), os.path.basename(top)
            if folder.tree and top in folder.tree.changes:
                yield self._changed(folder.tree, top)
            elif not (folder.tree and folder.tree.tracks(top)):
                yield _file(folder, top, name, folder.tree is not None and folder.tree.is_ignored(top))

    def unlisted(self) -> list[Unsaved]:
        """Returns the folders that the steps so far have come upon, but not listed to their end."""
        folders = {folder.path: folder for folder in self._unfinished.values() if not folder.is_junk}
        shallow_first = sorted(folders.values(), key=lambda folder: folder.path.count(os.sep))
        return [_unlisted(folder) for folder in shallow_first[:_MOST_UNLISTED]]

    def _from(self, top: _Folder) -> Steps:
        """Walks a folder at which the look begins, or a repository that it comes upon."""
        tree = top.tree
        if tree is None or not tree.describes(top.path):
            yield from self._inside(top, None, 0)
            return
        listings = (tree.untracked, tree.ignored)
        inner = [self._folder_at(path) for path in tree.submodules if is_inside(path, top.path) and path != top.path]
        walks = [self._begun(top, listing, 0) for listing in listings if listing.reaches(top.path)]
        walks += [self._begun(folder, None, 0) for folder in inner]
        self._unfinished[top.path, None] = top
        for path in tree.changes:
            if is_inside_on_disk(path, top.path) and not nearest(path, self._skipped):
                mode = mode_of(path)
                yield self._changed(tree, path) if stat.S_ISREG(mode) or stat.S_ISLNK(mode) else None
        del self._unfinished[top.path, None]
        yield from _in_turn(deque(walks))

    def _begun(self, folder: _Folder, listing: Listing | None, depth: int) -> Steps:
        """Returns the folder's walk. Until that has run, the folder counts as unlisted."""
        self._unfinished[folder.path, listing] = folder
        return self._inside(folder, listing, depth)

    def _inside(self, folder: _Folder, listing: Listing | None, depth: int) -> Steps:
        """Walks what one of git's listings has in the folder, or without one all that is there."""
        key = (folder.path, listing)
        self._unfinished[key] = folder
        waiting: deque[Steps] = deque()
        yield None
        if folder.path in self._skipped:
            pass
        elif listing is None and folder.path == folder.root:
            del self._unfinished[key]
            waiting.append(self._from(folder))
        elif folder.is_junk and not (listing and folder.tree and folder.tree.tracks(folder.path)):
            yield Unsaved(Rank.JUNK, folder.path, folder.root)
            if folder.match.may_keep:
                yield from self._entries(folder, listing, depth, waiting)
            elif folder.is_output:
                waiting.extend(self._begun(inner, None, depth + 1) for inner in self._repositories_in(folder))
        else:
            yield from self._entries(folder, listing, depth, waiting)
        self._unfinished.pop(key, None)
        yield from _in_turn(waiting)

    def _entries(self, folder: _Folder, listing: Listing | None, depth: int, waiting: deque[Steps]) -> Steps:
        """Yields the folder's own files, and adds the walks of its subfolders to those that are waiting."""
        prefix = os.path.join(folder.path, "")
        is_ignored = folder.is_ignored or (folder.tree is not None and listing is folder.tree.ignored)
        is_searched = folder.is_junk and not listing  # for kept files alone
        entries = listing.entries(folder.path) if listing else _entries_on_disk(folder.path, depth)
        try:
            while batch := list(islice(entries, _BATCH)):
                self._check_time()
                for name, is_folder in batch:
                    if not is_folder:
                        found = _file(folder, prefix + name, name, is_ignored)
                        yield None if is_searched and found.is_disposable else found
                    elif name != ".git":
                        inner = self._entered(folder, name)
                        is_listed = listing and not listing.has_whole(inner.path) and inner.tree is folder.tree
                        waiting.append(self._begun(inner, listing if is_listed else None, depth + 1))
                yield from islice(_in_turn(waiting), _BATCH) if len(batch) == _BATCH else ()
        except (FileNotFoundError, NotADirectoryError):
            return
        except TimeoutError:
            raise
        except OSError:  # `sudo` may remove what we can't list
            yield _unlisted(folder)

    def _repositories_in(self, folder: _Folder) -> list[_Folder]:
        """Returns the repositories directly in an output folder, such as a clone in `tmp`. They are no junk."""
        try:
            entries = list(islice(_entries_on_disk(folder.path, 0), _BATCH))
        except OSError:
            return []
        inner = (self._entered(folder, name) for name, is_folder in entries if is_folder)
        return [one for one in inner if one.tree is not folder.tree]

    def _folder_at(self, path: str) -> _Folder:
        if path not in self._known:
            tree = self._tree_of(path)
            base = nearest(path, (*self._bases, tree.root if tree else "")) or os.path.splitdrive(path)[0] + os.sep
            folder = self._base(base, tree)
            for name in filter(None, path[len(base) :].split(os.sep)):
                folder = self._entered(folder, name)
            self._known[path] = folder
        return self._known[path]

    def _base(self, path: str, tree: Tree | None) -> _Folder:
        is_ignored = tree is not None and tree.is_ignored(path)
        return _Folder(path, tree, self._globs.match(path), names.is_in_secret_folder(path), is_ignored)

    def _entered(self, outer: _Folder, name: str) -> _Folder:
        """Returns what is known of a subfolder. A repository starts afresh, whatever it is called."""
        path, tree = os.path.join(outer.path, name), outer.tree
        if os.path.lexists(os.path.join(path, ".git")) and (own := self._tree_of(path)):
            return self._base(path, own)
        is_ignored_itself = tree is not None and tree.ignored.has_whole(path)
        is_ignored = outer.is_ignored or is_ignored_itself
        is_environment = os.path.lexists(os.path.join(path, "pyvenv.cfg")) and not (tree and tree.tracks(path))
        match = outer.match.below(name, is_foreign=is_environment or names.is_foreign_folder(name))
        is_output = outer.is_output or match.is_disposable or names.is_output_folder(name, is_ignored=is_ignored_itself)
        is_for_tools = is_environment or names.is_tool_folder(name) or names.is_vcs_folder(name)
        is_junk = not match.is_kept and (outer.is_junk or is_for_tools or (is_output and is_ignored))
        is_secret = outer.is_secret or names.is_in_secret_folder(name)
        return _Folder(path, tree, match, is_secret, is_ignored, is_output, is_junk)

    def _changed(self, tree: Tree, path: str) -> Unsaved:
        """Ranks a tracked file by its own name and the project's globs, and never by its folder's name."""
        is_disposable = names.is_disposable_file(os.path.basename(path)) or self._globs.is_disposable(path)
        rank = Rank.DISPOSABLE if is_disposable and not self._globs.keeping(path) else Rank.CHANGED
        return Unsaved(rank, path, tree.root, tree.changes[path], names.is_secret(path))

    def _check_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise TimeoutError("looking through the files took too long")


def _file(folder: _Folder, path: str, name: str, is_ignored: bool) -> Unsaved:
    match = folder.match.below(name)
    if match.is_kept or not (
        folder.is_junk or folder.is_output or match.is_disposable or names.is_disposable_file(name)
    ):
        rank = Rank.IGNORED if is_ignored else Rank.UNTRACKED
    else:
        rank = Rank.JUNK if folder.is_junk or is_ignored or names.is_vcs_state_or_lock(path) else Rank.DISPOSABLE
    return Unsaved(rank, path, folder.root, None, names.is_secret_name(name, is_among_secrets=folder.is_secret))


def _unlisted(folder: _Folder) -> Unsaved:
    work = Rank.IGNORED if folder.is_ignored else Rank.UNTRACKED
    rank = Rank.JUNK if folder.is_junk else Rank.DISPOSABLE if folder.is_output else work
    return Unsaved(rank, folder.path, folder.root, is_unlisted=True)


def _in_turn(waiting: deque[Steps]) -> Steps:
    """Takes one step of each walk, round and round. If it is left off, the walks that remain are still waiting."""
    while waiting:
        for step in waiting[0]:
            waiting.rotate(-1)
            yield step
            break
        else:
            waiting.popleft()


def _entries_on_disk(folder: str, depth: int) -> Iterator[_Entry]:
    """Yields a folder's files, links and folders. A large one is read in growing parts, and never stays open."""
    if depth > _DEEPEST or is_in_the_cloud(os.lstat(folder)):
        raise OSError(f"{folder} is not to be listed")
    seen: set[str] = set()
    most = _BATCH
    while True:
        with os.scandir(folder) as listing:
            read = list(islice(listing, most))
        yield from sorted(_typed(entry for entry in read if entry.name not in seen))
        if len(read) < most:
            return
        seen.update(entry.name for entry in read)
        most *= 6


def _typed(entries: Iterable[os.DirEntry[str]]) -> Iterator[_Entry]:
    """Leaves out sockets, FIFOs and devices, which hold nothing."""
    for entry in entries:
        if entry.is_file(follow_symlinks=False) or entry.is_symlink():
            yield as_git_lists(entry.name), False
        elif entry.is_dir(follow_symlinks=False):
            yield as_git_lists(entry.name), True
