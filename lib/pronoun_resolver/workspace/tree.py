"""What git says about one working tree, asked once."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from .git import Git

_STATUS = (
    "status", "--porcelain=v2", "-z", "--no-renames", "--untracked-files=normal", "--ignored=matching",
    "--ignore-submodules=all",
)  # fmt: skip
# In `ls-files -v`, a lower-case letter or an S marks a file that `git status` was told not to look at.
_HIDDEN_OR_SUBMODULE = re.compile(rb"\0(?:[a-zS] \d+|. (160000)) (\w+) \d\t([^\0]*)")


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


class Tree:
    """Paths are absolute. An untracked or ignored folder stands for all that is in it. Raises GitError."""

    def __init__(self, git: Git) -> None:
        self.git = git
        self.root = git.root
        self.changes: dict[str, Change] = {}
        self.untracked: set[str] = set()
        self.ignored: set[str] = set()
        self.submodules: list[str] = []
        status = git.start(*git.without_filters, *_STATUS)
        try:
            self._read_index(git.finish(git.start("ls-files", "-z", "-v", "--stage")))
        finally:
            output = git.finish(status)
        for line in os.fsdecode(output).split("\0")[:-1]:
            self._read_status(line)

    def _read_index(self, listing: bytes) -> None:
        for is_submodule, blob, name in _HIDDEN_OR_SUBMODULE.findall(b"\0" + listing):
            path = self.git.path(os.fsdecode(name))
            if is_submodule:
                self.submodules.append(path)
            elif os.path.isfile(path):
                self.changes[path] = Change(blob.decode(), blob.decode(), is_unstaged=True, is_hidden=True)

    def _read_status(self, line: str) -> None:
        if line[0] in "?!":
            (self.untracked if line[0] == "?" else self.ignored).add(self.git.path(line[2:]))
        elif line[0] == "1":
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
        return bool(self.ignored_with(path))

    def ignored_with(self, path: str) -> str:
        """Returns the file or folder whose pattern makes git ignore the path, or ""."""
        return self._listed_above(path, self.ignored)

    def is_untracked(self, path: str) -> bool:
        """Git's own folder counts as untracked, since git can't give back a hook or a setting from it."""
        own_folder = os.path.join(self.root, ".git")
        return bool(self._listed_above(path, self.untracked) or self._listed_above(path, {own_folder}))

    def _listed_above(self, path: str, listed: set[str]) -> str:
        while len(path) > len(self.root) and path not in listed:
            path = os.path.dirname(path)
        return path if path in listed else ""


def _blob(blob: str) -> str:
    return blob if blob.strip("0") else ""
