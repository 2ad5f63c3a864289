"""Works out how each lost thing would come back. It changes nothing."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple

from ..workspace.git import Git
from ..workspace.names import is_secret
from ..workspace.paths import is_inside
from .records import FileCopy, Loss, Turn
from .restoring_refs import ref_plan
from .store import Store, content_hash

Way = Literal["create", "replace", "beside", "present", "failed"]

_SECONDS_FOR_GIT = 5


class Step(NamedTuple):
    """How one thing comes back. `target` is a path or a ref's name, and `remark` says why it isn't the old one."""

    loss: Loss
    way: Way
    target: str = ""
    remark: str = ""


def plan(store: Store, turn: Turn, losses: list[Loss], elsewhere: str = "") -> list[Step]:
    """With `elsewhere`, the files go below that folder."""
    planner = _Planner(store, turn, losses, elsewhere)
    return [planner.step(loss) for loss in losses]


def beside(loss: Loss, file: FileCopy, path: str, remark: str, word: str = "restored") -> Step:
    target = next(name for name in _names_beside(path, word) if not os.path.lexists(name) or _has_content(name, file))
    if file.is_ignored and is_secret(loss.name) and not _is_ignored(target, file.root):
        remark += "; git doesn't ignore this name, so take care not to commit it"
    return Step(loss, "present" if os.path.lexists(target) else "beside", target, remark)


def _is_ignored(path: str, root: str) -> bool:
    """Outside a working repository, nothing could commit it."""
    try:
        git = Git(root, time.monotonic() + _SECONDS_FOR_GIT)
        return not is_inside(path, root) or bool(git.ask("check-ignore", "--", path, may_fail=True))
    except OSError:
        return True


def obstacle_above(path: str) -> str:
    """Returns the link or file that stands where a parent folder was. Writing through it could land anywhere."""
    return next((folder for folder in _parents(path) if _is_no_folder(folder)), "")


class _Planner:
    def __init__(self, store: Store, turn: Turn, losses: list[Loss], elsewhere: str) -> None:
        self._store = store
        self._turn = turn
        self._elsewhere = elsewhere
        self._files: dict[str, list[FileCopy]] = {}  # the versions that are to come back, oldest first
        for loss in losses:
            if loss.file and loss.kind != "staged":
                self._files.setdefault(loss.name, []).append(loss.file)
        self._copies: dict[str, list[FileCopy]] = {}  # every version that the turn's record has of each path
        for loss in (*turn.lost, *turn.changed):
            if loss.file:
                self._copies.setdefault(loss.name, []).append(loss.file)
        # A file and a folder of one name may both have gone, one after the other. The file gets the name.
        self._coming = {self._placed(name) for name, files in self._files.items() if not stat.S_ISDIR(files[0].mode)}

    def step(self, loss: Loss) -> Step:
        if loss.file is None and self._elsewhere:
            return Step(loss, "failed", remark="only files can go elsewhere")
        if loss.file is None:
            return Step(loss, *ref_plan(loss))
        if not loss.file.content:
            return Step(loss, "failed", remark=f"no copy was kept: {loss.file.note}")
        if not os.path.isfile(self._store.content_path(loss.file.content, self._turn.id)):
            return Step(loss, "failed", remark="its copy is no longer in the store")
        wanted = self._placed(loss.name)
        path = self._around_obstacles(wanted)
        step = self._file_step(loss, loss.file, path)
        if path != wanted and step.way == "create":
            return step._replace(way="beside", remark="a link or a file stands where its folder was")
        return step

    def _placed(self, path: str) -> str:
        if not self._elsewhere:
            return path
        project = self._turn.project
        inner = os.path.relpath(path, project) if is_inside(path, project) else os.path.splitdrive(path)[1]
        return os.path.join(self._elsewhere, inner.lstrip(os.sep))

    def _around_obstacles(self, path: str) -> str:
        """Leads the path through a folder beside whatever stands in its way."""
        while obstacle := next(filter(self._is_in_the_way, _parents(path)), ""):
            folder = next(name for name in _names_beside(obstacle) if not self._is_in_the_way(name))
            path = folder + path[len(obstacle) :]
        return path

    def _is_in_the_way(self, folder: str) -> bool:
        return _is_no_folder(folder) if os.path.lexists(folder) else folder in self._coming

    def _file_step(self, loss: Loss, file: FileCopy, path: str) -> Step:
        is_taken = os.path.lexists(path)
        if loss.kind == "staged" and (is_taken or loss.name in self._files):  # the file itself was newer work
            return beside(loss, file, path, "this is what was staged", "staged")
        if loss.kind != "staged" and (earlier := self._files[loss.name].index(file)):
            return beside(loss, file, path, "the turn destroyed it more than once", f"version-{earlier + 1}")
        if not is_taken:
            return Step(loss, "create", path)
        if _has_content(path, file):
            return Step(loss, "present", path)
        if path != loss.name or stat.S_ISDIR(file.mode):
            return beside(loss, file, path, "another file is there")
        if self._is_as_the_turn_left_it(loss):
            return Step(loss, "replace", path)
        return beside(loss, file, path, "it has changed since")

    def _is_as_the_turn_left_it(self, loss: Loss) -> bool:
        """Tells whether nobody has changed the file since the turn, except by restoring that same turn."""
        status = os.lstat(loss.name)
        if not (stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode)):
            return False
        is_untouched = loss.left == (status.st_size, status.st_mtime_ns)
        return is_untouched or any(_has_content(loss.name, file) for file in self._copies[loss.name])


def _parents(path: str) -> list[str]:
    """Returns the folders above the path, the outermost first."""
    parents = []
    while (parent := os.path.dirname(path)) != path:
        parents.append(parent)
        path = parent
    return parents[::-1]


def _is_no_folder(path: str) -> bool:
    return os.path.lexists(path) and not stat.S_ISDIR(os.lstat(path).st_mode)


def _names_beside(path: str, word: str = "restored") -> Iterator[str]:
    """A name keeps its ending, so that git ignores the copy if it ignores the original."""
    stem, ending = os.path.splitext(path)
    yield f"{stem}.{word}{ending}"
    yield from (f"{stem}.{word}-{number}{ending}" for number in count(2))


def _has_content(path: str, file: FileCopy) -> bool:
    status = os.lstat(path)
    if stat.S_IFMT(status.st_mode) != stat.S_IFMT(file.mode):
        return False
    return stat.S_ISDIR(file.mode) or (status.st_size == file.size and content_hash(path) == file.content)
