"""Works out where each thing would come back, so that it harms nothing that is there. It changes nothing."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import count
from typing import Literal, NamedTuple

from ..copies.databases import all_parts, is_database, is_side_file_of_any, main_file, may_be_open
from ..copies.file_history import files_in_copy, has_content
from ..copies.projects import checked_out_branch, has_a_head, moved, present_place
from ..copies.records import FileCopy, Loss, StoredTurn
from ..copies.store import Store, content_hash
from ..workspace.git import Git
from ..workspace.names import is_secret
from ..workspace.paths import is_inside, mode_of
from .write_refs import ref_plan

Way = Literal["create", "replace", "beside", "present", "failed"]

_SECONDS_FOR_GIT = 5
# These say nothing of which repository it is. Even `git status` writes the index.
_NOT_HISTORY = ("hooks", "info", "config", "index")


class Step(NamedTuple):
    """How one thing comes back. `target` is a path or a ref's name, and `remark` says why it isn't the old one."""

    loss: Loss
    way: Way
    target: str = ""
    remark: str = ""


class Destination(NamedTuple):
    """`here` is the project that the command runs in. With `folder`, the files go below that instead."""

    here: str
    folder: str = ""
    may_replace_newer: bool = False  # the person chose this very version


def plan(store: Store, parts: list[tuple[StoredTurn, list[Loss]]], destination: Destination) -> list[Step]:
    """Returns the steps that bring back these losses, each of which is given with its turn."""
    steps = []
    planned: set[object] = set()
    for turn, losses in parts:
        planner = _Planner(store, turn, losses, destination, planned)
        steps += [step for loss in losses for step in planner.steps(loss)]
    return steps


def beside(
    loss: Loss, file: FileCopy, path: str, remark: str, word: str = "restored", planned: Container[object] = ()
) -> Step:
    names = (name for name in _names_beside(path, word) if name not in planned)
    target = next(name for name in names if _is_free(name) or has_content(name, file))
    if file.is_ignored and is_secret(loss.name) and not _is_ignored(target, file.root):
        remark += "; git doesn't ignore this name, so take care not to commit it"
    return Step(loss, "present" if os.path.lexists(target) else "beside", target, remark)


def obstacle_above(path: str) -> str:
    """Returns the link or file that stands where a parent folder was. Writing through it could land anywhere."""
    return next((folder for folder in _parents(path) if _is_no_folder(folder)), "")


class _Planner:
    def __init__(
        self, store: Store, turn: StoredTurn, losses: list[Loss], destination: Destination, planned: set[object]
    ) -> None:
        self._store = store
        self._turn = turn
        self._losses = losses
        self._destination = destination
        self._project = turn.project if destination.folder else present_place(store, turn, destination.here)
        self._branch = checked_out_branch(self._project) if self._project else ""
        self._files: dict[str, list[FileCopy]] = {}  # the versions that are to come back, oldest first
        for loss in losses:
            if loss.file and loss.kind != "staged":
                self._files.setdefault(loss.name, []).append(loss.file)
        self._recorded: dict[str, list[Loss]] = {}  # every version that the turn's record has of each path
        for loss in (*turn.lost, *turn.changed):
            self._recorded.setdefault(loss.name, []).append(loss)
        # If a file and a folder went from one path, one after the other, the file is restored there.
        self._coming = {self._placed(name) for name, files in self._files.items() if not files[0].is_folder}
        self._planned = planned  # the targets so far, and the databases and repositories that have their steps
        self._replaced_repositories = {_git_folder_of(loss.name) for loss in losses if self._conflicts(loss)} - {""}

    def steps(self, loss: Loss) -> list[Step]:
        if loss.file is None:
            return [self._ref_step(loss)]
        if (repository := _git_folder_of(loss.name)) in self._replaced_repositories:
            return self._repository_steps(loss, repository)
        if loss.kind != "staged" and (parts := self._database(loss, loss.file)):
            return self._database_steps(loss, parts)
        step = self._without_a_copy(loss, loss.file) or self._placed_step(loss, loss.file)
        if step.target in self._planned and step.way in ("create", "beside"):
            step = beside(loss, loss.file, step.target, "another version comes back there", planned=self._planned)
        self._planned.update([step.target] if step.target else [])
        return [step]

    def _ref_step(self, loss: Loss) -> Step:
        if self._destination.folder:
            return Step(loss, "failed", remark="only files can go elsewhere")
        if not self._project and is_inside(loss.history, self._turn.project):
            return Step(loss, "failed", remark="a different project is at that path now")
        loss = loss._replace(history=moved(loss.history, self._turn.project, self._project))
        return Step(loss, *ref_plan(loss))

    def _without_a_copy(self, loss: Loss, file: FileCopy) -> Step | None:
        if not file.content:
            return Step(loss, "failed", remark=f"no copy was kept: {file.note}")
        if not os.path.isfile(self._store.content_path(file.content)):
            return Step(loss, "failed", remark="its copy is no longer in the store")
        return None

    def _placed_step(self, loss: Loss, file: FileCopy) -> Step:
        wanted = self._placed(loss.name)
        path = self._around_obstacles(wanted)
        if not self._destination.folder:
            private_folder, root = (self._placed(folder) for folder in (file.private_folder, file.root))
            loss = loss._replace(file=file._replace(private_folder=private_folder, root=root))
        step = self._file_step(loss, file, path)
        if step.way != "create":
            return step
        if path != wanted:
            return step._replace(way="beside", remark="a link or a file stands where its folder was")
        if not self._project and is_inside(loss.name, self._turn.project):
            return step._replace(way="beside", remark="a different project is at its old path now")
        return step

    def _placed(self, path: str) -> str:
        """Returns where a path of that turn is now, or where it is to be written instead."""
        project = self._turn.project
        if folder := self._destination.folder:
            inner = os.path.relpath(path, project) if is_inside(path, project) else os.path.splitdrive(path)[1]
            return os.path.join(folder, inner.lstrip(os.sep))
        return moved(path, project, self._project or f"{project}.restored")

    def _around_obstacles(self, path: str) -> str:
        """Leads the path through a folder beside whatever stands in its way."""
        while obstacle := next(filter(self._is_in_the_way, _parents(path)), ""):
            folder = next(name for name in _names_beside(obstacle) if not self._is_in_the_way(name))
            path = folder + path[len(obstacle) :]
        return path

    def _is_in_the_way(self, folder: str) -> bool:
        return _is_no_folder(folder) if os.path.lexists(folder) else folder in self._coming

    def _file_step(self, loss: Loss, file: FileCopy, path: str) -> Step:
        is_taken, is_chosen = os.path.lexists(path), self._destination.may_replace_newer
        if loss.kind == "staged" and (is_taken or loss.name in self._files) and not is_chosen:
            return beside(loss, file, path, "this is what was staged", "staged")  # the file itself was newer work
        if loss.kind != "staged" and (earlier := self._files[loss.name].index(file)):
            return beside(loss, file, path, "the turn destroyed it more than once", f"version-{earlier + 1}")
        if has_content(path, file):
            return Step(loss, "present", path)
        if branch := self._other_branch(loss, file):
            remark = f"it is from the branch {branch}, and you are on {self._branch or 'none'}"
            return beside(loss, file, path, remark) if is_taken or file.base else Step(loss, "create", path, remark)
        if not is_taken:
            return Step(loss, "create", path)
        is_own_place = not self._destination.folder and path == moved(loss.name, self._turn.project, self._project)
        if not is_own_place or file.is_folder or stat.S_IFMT(mode_of(path)) not in (stat.S_IFREG, stat.S_IFLNK):
            return beside(loss, file, path, "another file is there")
        if is_database(path) and may_be_open(path):
            return beside(loss, file, path, "a program may have the database open")
        if is_chosen or self._is_as_the_turn_left_it(loss, path):
            return Step(loss, "replace", path)
        return beside(loss, file, path, "it has changed since")

    def _other_branch(self, loss: Loss, file: FileCopy) -> str:
        """Returns the branch that a file was copied on, if the project is now on another. Ignored files have none."""
        copy = self._turn.copy_at(loss.copied)
        is_on_a_branch = file.root == self._turn.project and not file.is_ignored and not _git_folder_of(loss.name)
        is_another = copy and copy.branch != self._branch and (self._branch or self._is_detached)
        return copy.branch if copy and is_on_a_branch and is_another and not self._destination.folder else ""

    @cached_property
    def _is_detached(self) -> bool:
        return bool(self._project) and has_a_head(self._project)

    def _is_as_the_turn_left_it(self, loss: Loss, path: str) -> bool:
        """Tells whether nobody has changed the file since the turn, except by restoring that same turn."""
        status = os.lstat(path)
        is_untouched = loss.left == (status.st_size, status.st_mtime_ns)
        return is_untouched or any(
            one.file and has_content(path, one.file) for one in self._recorded.get(loss.name, ())
        )

    def _database(self, loss: Loss, file: FileCopy) -> dict[str, FileCopy]:
        """Returns the parts that were copied with this one, if it is of a database that had or has side files."""
        names = all_parts(loss.name)
        recorded = (one for name in names for one in self._recorded.get(name, ()) if one.copied == loss.copied)
        parts = {one.name: one.file for one in recorded if one.file and one.kind != "staged"}
        if copy := self._turn.copy_at(loss.copied):
            parts.update(files_in_copy(self._store, copy, paths=names))
        parts[loss.name] = file
        present = {name for name in names if name in parts or os.path.isfile(self._placed(name))}
        main = parts.get(main_file(loss.name))
        has_the_header = main is not None and is_database(self._store.content_path(main.content))
        is_one = any(is_side_file_of_any(name, names) for name in present) or has_the_header
        return parts if stat.S_ISREG(file.mode) and len(present) > 1 and is_one else {}

    def _database_steps(self, loss: Loss, parts: dict[str, FileCopy]) -> list[Step]:
        """Returns the steps for all parts, which go where no part of any database is. Its main file is listed first."""
        main = main_file(loss.name)
        if (main, loss.copied) in self._planned:
            return []
        self._planned.add((main, loss.copied))
        losses = [_sibling(loss, name, parts[name]) for name in sorted(parts)]
        if main in parts and content_hash(self._store.content_path(parts[main].content)) != (
            parts[main].content or None
        ):
            return [
                self._without_a_copy(losses[0], parts[main]) or Step(losses[0], "failed", remark="its copy is damaged")
            ]
        wanted = self._placed(main)
        first = self._around_obstacles(wanted)
        places = (place for place in _name_then_beside(first) if place not in self._planned)
        place = next(one for one in places if _is_free(one) or _holds_database(one, main, parts))
        self._planned.add(place)
        remark = "" if place == wanted else "a database is there, and mixing their files would corrupt it"
        way: Way = "present" if not _is_free(place) else "beside" if remark else "create"
        steps = (Step(one, way, place + one.name[len(main) :], remark) for one in losses)
        return [self._without_a_copy(step.loss, parts[step.loss.name]) or step for step in steps]

    def _conflicts(self, loss: Loss) -> bool:
        """Tells whether this is a file of git's history, and another has come to stand in its place since the turn."""
        folder = _git_folder_of(loss.name)
        if not folder or loss.file is None or loss.name[len(folder) + 1 :].partition(os.sep)[0] in _NOT_HISTORY:
            return False
        path = self._placed(loss.name)
        return (
            os.path.lexists(path) and not has_content(path, loss.file) and not self._is_as_the_turn_left_it(loss, path)
        )

    def _repository_steps(self, loss: Loss, folder: str) -> list[Step]:
        """Returns the steps that put a whole repository beside the one that has taken its place."""
        if folder in self._planned:
            return []
        self._planned.add(folder)
        copy = self._turn.copy_at(loss.copied)
        files = files_in_copy(self._store, copy, below=folder) if copy else {}
        files.update((one.name, one.file) for one in self._losses if one.file and is_inside(one.name, folder))
        beside_its_project = _names_beside(os.path.dirname(self._placed(folder)))
        place = next(filter(_is_free, (os.path.join(name, ".git") for name in beside_its_project)))
        remark = "another repository is there"
        steps = (
            Step(_sibling(loss, name, file), "beside", moved(name, folder, place), remark)
            for name, file in files.items()
        )
        return [self._without_a_copy(step.loss, files[step.loss.name]) or step for step in steps]


def _sibling(loss: Loss, name: str, file: FileCopy) -> Loss:
    return loss if name == loss.name else Loss("file", name, loss.fate, loss.copied, file)


def _git_folder_of(path: str) -> str:
    """Returns the `.git` folder that the path lies in, or ""."""
    above, found, _ = path.partition(f"{os.sep}.git{os.sep}")
    return os.path.join(above, ".git") if found else ""


def _is_free(path: str) -> bool:
    """Tells whether nothing is at the path, and no side file waits there for a database."""
    return not any(map(os.path.lexists, (path, *all_parts(path))))


def _holds_database(place: str, main: str, parts: dict[str, FileCopy]) -> bool:
    """Tells whether just these parts are there. The `-shm` file is only an index of the log, and doesn't count."""
    names = {name: place + name[len(main) :] for name in all_parts(main) if not name.endswith("-shm")}
    return all(
        has_content(path, parts[name]) if name in parts else not os.path.lexists(path) for name, path in names.items()
    )


def _is_ignored(path: str, root: str) -> bool:
    """Tells whether git ignores the path. Outside a working repository, nothing could commit it either."""
    try:
        git = Git(root, time.monotonic() + _SECONDS_FOR_GIT)
        return not is_inside(path, root) or bool(git.ask("check-ignore", "--", path, may_fail=True))
    except OSError:
        return True


def _parents(path: str) -> list[str]:
    """Returns the folders above the path, the outermost first."""
    parents = []
    while (parent := os.path.dirname(path)) != path:
        parents.append(parent)
        path = parent
    return parents[::-1]


def _is_no_folder(path: str) -> bool:
    return os.path.lexists(path) and not stat.S_ISDIR(mode_of(path))


def _name_then_beside(path: str) -> Iterator[str]:
    yield path
    yield from _names_beside(path)


def _names_beside(path: str, word: str = "restored") -> Iterator[str]:
    """Yields names for a copy beside the path. Each keeps the ending, so that git ignores it if it ignores that."""
    stem, ending = os.path.splitext(path)
    yield f"{stem}.{word}{ending}"
    yield from (f"{stem}.{word}-{number}{ending}" for number in count(2))
