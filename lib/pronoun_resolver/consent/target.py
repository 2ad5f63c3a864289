"""A thing that would be destroyed, in the terms in which people speak of it."""

from __future__ import annotations

import os
import re
from fnmatch import fnmatchcase
from typing import NamedTuple
from unicodedata import normalize

from ..patterns import file_names

_OUTPUT_NAMES = (
    file_names.TOOL_FOLDERS
    | file_names.OUTPUT_FOLDERS
    | file_names.OUTPUT_FOLDERS_IF_IGNORED
    | file_names.DISPOSABLE_FILES
)
_OUTPUT_ENDINGS = (*file_names.TOOL_FOLDER_ENDINGS, *file_names.DISPOSABLE_ENDINGS)
_PARTS = re.compile(r"[^\W_]+")


class Target(NamedTuple):
    """`name` is an absolute path, or the name of a stash, a branch or a remote thing."""

    kind: str
    name: str
    folders: tuple[str, ...] = ()  # from which the person may give a relative path; the home folder comes last
    words: tuple[str, ...] = ()  # what else it may be called
    operation: str = ""
    commits: int = 0
    is_deleted: bool = True
    is_overwritten: bool = False
    is_ignored: bool = False
    is_the_persons: bool = True
    is_shared: bool = False  # the assistant has changed it too
    is_disposable: bool = False

    @property
    def is_path(self) -> bool:
        return self.kind not in ("stash", "branch", "remote")

    @property
    def parts(self) -> list[str]:
        """The names along its path, in lower case. Those of the folders above a project say nothing about it."""
        top = max((folder for folder in self.folders if self.name.startswith(folder + os.sep)), key=len, default="")
        return _folded(self.name[len(top) :]).strip(os.sep).split(os.sep)

    @property
    def last_part(self) -> str:
        return (
            self.parts[-1] if self.is_path else self.name.lower().rpartition("/" if self.kind == "branch" else ".")[2]
        )

    def beside_the_output(self) -> Target | None:
        """Returns an ordinary file next to the build folder, cache or log that it is or lies in, if there is one."""
        parts = self.name.split(os.sep)
        for at in range(len(parts) - len(self.parts), len(parts)):
            if parts[at] in _OUTPUT_NAMES or parts[at].endswith(_OUTPUT_ENDINGS):
                return self._replace(name=os.sep.join([*parts[:at], "_"]), is_disposable=False)
        return None

    def is_named(self, name: str) -> bool:
        """Tells whether a name stands for it: as its path, a folder above it, a pattern, or its last part."""
        if not self.is_path:
            messages = (word.partition(": ")[2].lower() for word in self.words)
            return bool(self.name and name) and (
                fnmatchcase(self.name, name) or name.lower() in (self.last_part, *messages)
            )
        name = name.removeprefix("@").rstrip("/")
        if not name or not name.isprintable():
            return False
        return any(
            f"{self.name}{os.sep}".startswith(path + os.sep) for path in self.paths_for(name)
        ) or self._has_parts(name)

    def is_named_itself(self, name: str) -> bool:
        """As `is_named`, but neither a folder above it nor a pattern counts."""
        last = _folded(name).rstrip("/").rpartition("/")[2].removeprefix("@")
        return self.is_named(name) and last in (self.last_part, os.path.splitext(self.last_part)[0])

    def paths_for(self, name: str) -> list[str]:
        if name.startswith("~/") and self.folders:
            return [os.path.normpath(os.path.join(self.folders[-1], name[2:]))]
        return [os.path.normpath(os.path.join(folder, name)) for folder in self.folders[:-1] or self.folders]

    def _has_parts(self, name: str) -> bool:
        parts, wanted = self.parts, _folded(name).removeprefix("./").split("/")
        if wanted == [os.path.splitext(parts[-1])[0]]:
            return True
        runs = (parts[at : at + len(wanted)] for at in range(len(parts) - len(wanted) + 1))
        return any(all(part == one or fnmatchcase(part, one) for part, one in zip(run, wanted)) for run in runs)


def words_in(name: str) -> list[str]:
    """Splits a name at its dots, dashes and slashes."""
    return _PARTS.findall(_folded(name))


def _folded(name: str) -> str:
    """Returns the name in lower case and one accent form, since a keyboard and a disk may differ in both."""
    return normalize("NFC", name).lower()
