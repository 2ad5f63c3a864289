"""Works out which files a `find` command matches by name, type and depth, and what it does to them."""

from __future__ import annotations

import os
import re
import stat
import time
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from itertools import dropwhile

from ..patterns.file_names import TOOL_FOLDERS
from .expansion import UNKNOWN

Test = Callable[[str], bool]

SECONDS_OF_SEARCH = 2.0
_FILE_TYPES = {"f": stat.S_ISREG, "d": stat.S_ISDIR, "l": stat.S_ISLNK}
_PRINTING = ("-print", "-print0")
_NO_EFFECT = ("-depth", "-d", "-xdev", "-mount", "-true", "-ls")
_LEADING_OPTIONS = r"-[HLPEXdsxf]+"  # GNU's and BSD's. The path after BSD's -f is one more start.
_DEEPEST_BRACKETS = 20


class UnknownTestError(ValueError):
    pass


class Find:
    """One `find`. After `search`, `printed` is its output, and `commands` each `-exec` or `-delete` with its files."""

    def __init__(self, words: list[str], cwd: str) -> None:
        words = list(dropwhile(re.compile(_LEADING_OPTIONS).fullmatch, words))
        count = next((at for at, word in enumerate(words) if word.startswith(("-", "(", "!"))), len(words))
        self.printed: list[str] = []
        self.commands: list[tuple[list[str], list[str]]] = []
        self._cwd = cwd
        self.starts = words[:count] or ["."]
        self._words = words[count:][::-1]
        self._depths = {"-mindepth": 0, "-maxdepth": 1000}
        self._is_pruned = False
        self._has_action = False

    def search(self, deadline: float) -> None:
        """Walks the folders. Raises UnknownTestError for a test that it doesn't know, or TimeoutError."""
        if UNKNOWN in "".join((self._cwd, *self.starts, *self._words)) or self._words.count("(") > _DEEPEST_BRACKETS:
            raise UnknownTestError
        test = self._any()
        for path in (path for start in self.starts for path in self._walk(start)):
            if test(path) and not self._has_action:
                self.printed.append(path)
            if time.monotonic() > deadline:
                raise TimeoutError

    def _walk(self, start: str) -> Iterator[str]:
        waiting = [(start, 0, os.path.isdir(self._full(start)))] if os.path.lexists(self._full(start)) else []
        while waiting:
            path, depth, is_folder = waiting.pop()
            self._is_pruned = depth > 0 and is_folder and os.path.basename(path) in (".git", *TOOL_FOLDERS)
            if depth >= self._depths["-mindepth"]:
                yield path
            if (
                is_folder
                and not self._is_pruned
                and depth < self._depths["-maxdepth"]
                and os.access(self._full(path), os.R_OK)
            ):
                with os.scandir(self._full(path)) as entries:
                    found = [
                        (os.path.join(path, one.name), depth + 1, one.is_dir(follow_symlinks=False)) for one in entries
                    ]
                waiting += sorted(found, reverse=True)

    def _full(self, path: str) -> str:
        return os.path.join(self._cwd, path)

    def _take(self, *words: str) -> bool:
        return bool(self._words) and self._words[-1] in words and bool(self._words.pop())

    def _next(self) -> str:
        if not self._words:
            raise UnknownTestError
        return self._words.pop()

    def _any(self) -> Test:
        branches = [self._all()]
        while self._take("-o", "-or"):
            branches.append(self._all())
        return lambda path: any(branch(path) for branch in branches)

    def _all(self) -> Test:
        tests = []
        while self._words and self._words[-1] not in ("-o", "-or", ")"):
            self._take("-a", "-and")
            is_negated = self._take("!", "-not")
            tests.append((self._one(self._next()), is_negated))
        return lambda path: all(test(path) != is_negated for test, is_negated in tests)

    def _one(self, word: str) -> Test:
        if word == "(":
            inner = self._any()
            self._take(")")
            return inner
        if word in ("-delete", "-exec", "-execdir", *_PRINTING):
            return self._action(word)
        if word in self._depths:
            self._depths[word] = _number(self._next())
        if word in self._depths or word in _NO_EFFECT:
            return lambda _: True
        if word == "-prune":
            return self._prune
        return self._comparison(word, self._next())

    def _comparison(self, word: str, value: str) -> Test:
        if word in ("-name", "-iname", "-path", "-ipath", "-wholename"):
            fold: Callable[[str], str] = str.lower if word.startswith("-i") else str
            part: Callable[[str], str] = os.path.basename if word in ("-name", "-iname") else str
            return lambda path: fnmatchcase(fold(part(path)), fold(value))
        if word == "-type" and value in _FILE_TYPES:
            return lambda path: _FILE_TYPES[value](os.lstat(self._full(path)).st_mode)
        raise UnknownTestError

    def _action(self, word: str) -> Test:
        self._has_action = True
        files = self.printed if word in _PRINTING else []
        if word == "-delete":
            self.commands.append((["rm", "{}"], files))
        elif word not in _PRINTING:
            self.commands.append((list(iter(lambda: "" if self._take(";", "+") else self._next(), "")), files))

        def note(path: str) -> bool:
            files.append(path)
            return True

        return note

    def _prune(self, _path: str) -> bool:
        self._is_pruned = True
        return True


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,12}", text):
        raise UnknownTestError
    return int(text)
