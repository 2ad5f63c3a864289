"""Finds the stored files that a name means, and says why a file has no copy."""

from __future__ import annotations

import os
import re
import shlex
import time
from contextlib import suppress
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from ..client.switches import switched_off_by
from ..copies.databases import all_parts, is_side_file_of_any
from ..copies.file_history import StoredVersion, has_content, paths_below, unchanged_below, versions_of
from ..copies.projects import moved
from ..guard.wording import shown_path
from ..workspace.git import Git, repository_root
from ..workspace.names import is_disposable_file, is_secret, is_tool_folder
from ..workspace.paths import is_inside
from .lost_turns import LostWork

_SECONDS_FOR_GIT = 5
_MOST_SIMILAR, _LEAST_LIKENESS = 3, 0.8
_LIKE_AN_ID = re.compile("[0-9a-fA-F]{6}")


class StoredFile(NamedTuple):
    """A file's versions, newest first. `path` is where it belongs now, which after a move is not where they were."""

    path: str
    versions: list[StoredVersion]
    is_named: bool  # and not only in a folder that was named

    @property
    def copied(self) -> list[StoredVersion]:
        return [version for version in self.versions if version.file.content]

    @property
    def is_missed(self) -> bool:
        """Whether it is gone and has a copy. A database that is still there has taken in its side files."""
        return bool(self.copied) and not os.path.lexists(self.path) and not is_side_file_of_any(self.path, ())

    def newest_that_differs(self) -> StoredVersion | None:
        differing = [version for version in self.copied if not has_content(self.path, version.file)]
        return min(differing, key=lambda version: version.is_staged, default=None)


class FileLookup:
    def __init__(self, work: LostWork) -> None:
        self._work = work
        self._store = work.store

    def find(self, name: str) -> list[StoredFile]:
        """Returns the file at that path, the changed files of that folder, or those of that name in any folder.

        The one at the very path comes first.
        """
        places = self.places(name)
        exact = next(filter(None, map(self._at, places)), [])
        if exact and (os.sep in name or "/" in name or not exact[0].is_named):
            return exact
        others = (found for place in self._ending_in(name) if place not in places for found in self._at(place))
        return [*exact, *others]

    def stored_paths(self, name: str) -> list[str]:
        """Returns every stored path of the one file or folder that the name means. Raises ValueError for none."""
        fitting = next(([place] for place in self.places(name) if self._all_at(place)), None) or self._ending_in(name)
        if len(fitting) > 1:
            raise ValueError(f"several fit {name}, so give a path: {', '.join(fitting[:5])}")
        if not fitting:
            raise ValueError(f"no turn has the id {name}, and no file of that name is stored")
        return self._all_at(fitting[0])

    def own_and_other_contents(self, paths: list[str]) -> tuple[set[str], set[str]]:
        """Returns the contents that this project had at these paths, and those that another one had there."""
        others = self._work.turns_of_other_projects
        versions = [version for path in paths for version in versions_of(self._store, path)]
        own = {version.file.content for version in versions if version.turn not in others}
        return own - {""}, {version.file.content for version in versions if version.turn in others}

    def why_no_copy(self, name: str, found: list[StoredFile]) -> str:
        path = self.places(name)[0]
        names = os.path.relpath(path, self._work.project).split(os.sep) if is_inside(path, self._work.project) else []
        in_git = self._in_git(name, path)
        if found:
            why = found[0].versions[0].file.note
        elif switch := switched_off_by("guard") or switched_off_by("copies"):
            why = f"copies are switched off by {switch}"
        elif os.path.isdir(path):
            why = "nothing that was copied from that folder is gone or differs"
        elif in_git:
            why = "it had no unsaved work whenever a copy was taken"
        elif not names:
            why = "it is outside this project, and no call named it"
        elif any(map(is_tool_folder, names[:-1])) or is_disposable_file(names[-1]):
            why = "build output, caches and logs are not copied"
        elif is_secret(path):
            why = "a secret is copied only before a call that may destroy it"
        else:
            why = "nothing that is stored for this project has that name"
        if _LIKE_AN_ID.fullmatch(name) and not (found or in_git):
            return f"no turn has the id {name}, and no file of that name is stored"
        similar = "" if found else self._similar(name)
        return f"no copy of {name}: {why}. {in_git or 'Git does not have it either.'}{similar}"

    def _similar(self, name: str) -> str:
        """Returns a sentence that names the stored files which a typo, a stem or a pattern may mean, or ""."""
        wanted = _folded(os.path.basename(name))
        by_name = {_folded(os.path.basename(path)): path for path in self._all_paths}
        fitting = sorted(one for one in by_name if fnmatchcase(one, f"{wanted}*"))
        names = fitting[:_MOST_SIMILAR] or get_close_matches(wanted, by_name, _MOST_SIMILAR, _LEAST_LIKENESS)
        paths = ", ".join(shown_path(by_name[one], self._work.cwd) for one in names)
        return paths and f" Stored, with a similar name: {paths}"

    def places(self, name: str, project: str = "") -> list[str]:
        """Returns the paths that a name may be: from the working folder, and from the project's top."""
        places = []
        for start in (self._work.cwd, project or self._work.project):
            folder, last = os.path.split(os.path.abspath(os.path.join(start, os.path.expanduser(name))))
            places += [os.path.join(os.path.realpath(folder), last)]
        return list(dict.fromkeys(places))

    def _at(self, place: str) -> list[StoredFile]:
        own = self._stored(place, is_named=True)
        if own.versions and not own.versions[0].file.is_folder:
            log = self._stored(f"{place}-wal", is_named=True)  # a database's latest rows are there
            return [own, log] if log.copied else [own]
        below: set[str] = set()
        for former, top in zip(self._formerly(place), (self._work.project, *self._work.former_places)):
            changed = set(paths_below(self._store, former)) - unchanged_below(self._store, former)
            below.update(moved(path, top, self._work.project) for path in changed)
        files = (self._stored(path, is_named=False) for path in sorted(below))
        return [
            one for one in files if one.versions and not has_content(one.path, (one.copied or one.versions)[0].file)
        ]

    def _all_at(self, place: str) -> list[str]:
        formers = list(dict.fromkeys(self._formerly(place)))
        named = [former for former in formers if versions_of(self._store, former)]
        sides = (part for former in named for part in all_parts(former) if is_side_file_of_any(part, named))
        files = [*named, *(part for part in sides if part not in named and versions_of(self._store, part))]
        return [*files, *(path for former in formers for path in paths_below(self._store, former))]

    def _stored(self, path: str, *, is_named: bool) -> StoredFile:
        newest: dict[str, StoredVersion] = {}
        versions = [one for former in dict.fromkeys(self._formerly(path)) for one in versions_of(self._store, former)]
        for version in sorted(versions, key=lambda one: -one.seen):
            if version.turn not in self._work.turns_of_other_projects:
                newest.setdefault(version.file.content, version)
        return StoredFile(path, list(newest.values()), is_named)

    def _formerly(self, path: str) -> list[str]:
        """Returns the path, and what it was at each of the project's former places."""
        return [path, *(moved(path, self._work.project, place) for place in self._work.former_places)]

    def _ending_in(self, name: str) -> list[str]:
        """Returns the files and folders of the project whose paths end in the name, whatever its letter case."""
        tail = _folded(os.sep + os.path.normpath(name)) + os.sep
        found = set()
        for path in self._all_paths if not os.path.isabs(os.path.expanduser(name)) else ():
            top = self._work.project if is_inside(path, self._work.project) else os.path.dirname(path)
            _, is_there, rest = _folded(path[len(top) :] + os.sep).partition(tail)
            if is_there:
                found.add(path.rsplit(os.sep, rest.count(os.sep))[0])
        return sorted(found)

    @cached_property
    def _all_paths(self) -> set[str]:
        """Every stored path in the project, and those outside it that its turns lost."""
        tops = (self._work.project, *self._work.former_places)
        inside = {moved(path, top, tops[0]) for top in tops for path in paths_below(self._store, top)}
        of_its_turns = (
            "SELECT DISTINCT path FROM turns CROSS JOIN losses ON turn = turns.id WHERE project = ? AND list = 'lost'"
        )
        lost = (
            moved(os.fsdecode(path), top, tops[0])
            for top in tops
            for path in self._store.index.column(of_its_turns, os.fsencode(top))
        )
        return inside.union(filter(os.path.isabs, lost))

    def _in_git(self, name: str, path: str) -> str:
        """Returns a sentence on how to get the file from git, or "" if git doesn't have it."""
        root = repository_root(path)
        with suppress(OSError):
            git = Git(root, time.monotonic() + _SECONDS_FOR_GIT)
            anywhere = [] if os.sep in name else [f":(glob,icase)**/{name}"]
            for pathspec in (f":(literal){git.name(path)}", *anywhere) if root else ():
                newest = ("log", "-1", "--all", "--no-renames", "--diff-filter=AM", "--name-only", "--format=%h", "-z")
                commit, _, names = git.ask(*newest, "--", pathspec, may_fail=True).partition("\0")
                if commit:
                    there = git.path(names.lstrip("\n").partition("\0")[0])
                    shown = shlex.quote(os.path.relpath(path if os.path.isdir(path) else there, self._work.cwd))
                    if os.path.lexists(there):
                        return f"Git has it; for its versions: git log -p -- {shown}"
                    return f"Git has it: git restore --source={commit} -- {shown}"
        return ""


def _folded(path: str) -> str:
    return normalize("NFC", path).lower()
