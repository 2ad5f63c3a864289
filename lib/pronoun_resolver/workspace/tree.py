"""What git says about one working tree, asked once."""

from __future__ import annotations

import os
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain, repeat
from typing import NamedTuple

from .contents import is_lfs_object
from .git import Git
from .names import may_encrypt

_STATUS = (
    "status", "--porcelain=v2", "-z", "--no-renames", "--untracked-files=all", "--ignored=matching",
    "--ignore-submodules=all",
)  # fmt: skip
# In `ls-files -v`, a lower-case letter or an S marks a file that `git status` was told not to look at.
_HIDDEN_OR_SUBMODULE = re.compile(rb"\0(?:[a-zS] \d+|. (160000)) (\w+) \d\t([^\0]*)")
_TRACKED_NAME = re.compile(r"\t([^\0]*)")


class Change(NamedTuple):
    """A tracked file that differs. `committed` and `staged` are its blobs in HEAD and in the index, or ""."""

    committed: str
    staged: str
    is_unstaged: bool
    is_conflict: bool = False
    is_hidden: bool = False  # git was told to assume it unchanged, so it may not differ at all
    staged_mode: int = 0o100644

    @property
    def is_staged(self) -> bool:
        return bool(self.staged) and self.staged != self.committed


class Listing:
    """The untracked or the ignored things that git lists, by folder. A folder that it lists stands for all in it."""

    def __init__(self, git: Git, names: list[str]) -> None:
        self._root = git.root
        self._files: dict[str, list[str]] = {}
        self._subfolders: dict[str, list[str]] = {}
        self._whole: set[str] = set()
        self._file_sets: dict[str, set[str]] = {}
        by_folder = defaultdict(list)
        for name in names:
            folder, _, file = name.rpartition("/")
            by_folder[folder].append(file)
        for folder, files in by_folder.items():
            path = git.path(folder) if folder else git.root
            self._add_folder(path)
            if files == [""]:
                self._whole.add(path)
            else:
                self._files[path] = files

    def _add_folder(self, path: str) -> None:
        """Enters the folder under its parent, and so on up to a folder that is there already."""
        name = ""
        while True:
            is_new = path not in self._subfolders
            self._subfolders.setdefault(path, []).extend([name] if name else ())
            if not is_new or path == self._root:
                return
            path, name = os.path.split(path)

    def entries(self, folder: str) -> Iterator[tuple[str, bool]]:
        """Yields the names in a folder, each with whether it is a subfolder's. Those come first."""
        subfolders, files = self._subfolders.get(folder, ()), self._files.get(folder, ())
        return chain(zip(subfolders, repeat(True)), zip(files, repeat(False)))

    def reaches(self, folder: str) -> bool:
        """Tells whether git lists something below the folder."""
        return folder in self._subfolders and folder not in self._whole

    def has_whole(self, folder: str) -> bool:
        return folder in self._whole

    def has(self, path: str) -> bool:
        """Tells whether git lists the path, or a folder above it."""
        folder, name = os.path.split(path)
        if folder not in self._file_sets:
            self._file_sets[folder] = set(self._files.get(folder, ()))
        while len(path) > len(self._root) and path not in self._whole:
            path = os.path.dirname(path)
        return path in self._whole or name in self._file_sets[folder]


class Tree:
    """A working tree's changed, untracked and ignored things, by absolute path. Raises GitError."""

    def __init__(self, git: Git) -> None:
        self.git = git
        self.root = git.root
        self.changes: dict[str, Change] = {}
        self.submodules: list[str] = []
        status = git.start(*git.without_filters, *_STATUS)
        try:
            self._index = git.finish(git.start("ls-files", "-z", "-v", "--stage"))
            self._read_index(self._index)
        finally:
            output = git.finish(status)
        # Git prints the changes, then the untracked things, then the ignored ones.
        rest, *ignored = f"\0{os.fsdecode(output)}"[:-1].split("\0! ")
        rest, *untracked = rest.split("\0? ")
        self.untracked, self.ignored = Listing(git, untracked), Listing(git, ignored)
        for line in rest.split("\0")[1:]:
            self._read_status(line)
        if "lfs" in git.filters and b".gitattributes\0" in self._index:
            self._drop_touched_lfs_files()

    def _drop_touched_lfs_files(self) -> None:
        """Takes back the changes that git sees only because, without its filter, it compares a file with a pointer."""
        differing = [path for path, change in self.changes.items() if change.is_unstaged and not change.is_conflict]
        paths = [path for path, driver in self.git.filters_of(differing) if driver == "lfs"]
        for path, pointer in zip(paths, self.git.blobs([self.changes[path].staged for path in paths])):
            if is_lfs_object(path, pointer.content) and (change := self.changes.pop(path)).is_staged:
                self.changes[path] = change._replace(is_unstaged=False)

    def _read_index(self, listing: bytes) -> None:
        for is_submodule, blob, name in _HIDDEN_OR_SUBMODULE.findall(b"\0" + listing):
            path = self.git.path(os.fsdecode(name))
            if is_submodule:
                self.submodules.append(path)
            elif os.path.isfile(path):
                self.changes[path] = Change(blob.decode(), blob.decode(), is_unstaged=True, is_hidden=True)

    def _read_status(self, line: str) -> None:
        if line[0] == "1":
            self._read_change(line)
        elif line[0] == "u":
            *_, ours, _theirs, name = line.split(" ", 10)
            self.changes[self.git.path(name)] = Change(_blob(ours), _blob(ours), is_unstaged=True, is_conflict=True)

    def _read_change(self, line: str) -> None:
        _, letters, _, _, mode, _, committed, staged, name = line.split(" ", 8)
        in_index, in_files = letters[0], letters[1]
        if in_index == "D":  # a file that is there all the same is listed as untracked too
            return
        staged = "" if in_files == "A" else staged  # `git add -N` stages no content
        change = Change(_blob(committed), _blob(staged), is_unstaged=in_files != ".", staged_mode=int(mode, 8))
        self.changes[self.git.path(name)] = change

    def is_ignored(self, path: str) -> bool:
        return self.ignored.has(path)

    def tracks(self, path: str) -> bool:
        """Tells whether the index has the file, or a file below the folder."""
        if self.untracked.has(path) or self.ignored.has(path):
            return False
        name, tracked = self.git.name(path), self._tracked
        as_file, as_folder = bisect_left(tracked, name), bisect_left(tracked, f"{name}/")
        is_folder = any(one.startswith(f"{name}/") for one in tracked[as_folder : as_folder + 1])
        return is_folder or tracked[as_file : as_file + 1] == [name]

    def describes(self, folder: str) -> bool:
        """Tells whether git's status covers the folder file by file. What it has never heard of is not saved."""
        is_listed = folder == self.root or self.untracked.reaches(folder) or self.ignored.reaches(folder)
        return is_listed or (folder not in self.submodules and self.tracks(folder))

    @property
    def may_encrypt(self) -> bool:
        return any(map(may_encrypt, self.git.filters))

    def encrypted(self, paths: Collection[str]) -> list[str]:
        """Returns those of the paths that go through a filter which may encrypt them."""
        drivers = set(filter(may_encrypt, self.git.filters))
        return [path for path, driver in self.git.filters_of(paths) if driver in drivers]

    @cached_property
    def _tracked(self) -> list[str]:
        return sorted(_TRACKED_NAME.findall(os.fsdecode(self._index)))


def _blob(blob: str) -> str:
    return blob if blob.strip("0") else ""
