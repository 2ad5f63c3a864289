"""The effects of the programs that remove and overwrite files."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator

from .effects import Effect, Move, Overwrite, Remove, Unknown
from .expansion import UNKNOWN
from .options import Arguments
from .run import Run, native_path

_MOST_SYNCED = 20_000


def aimed(run: Run, word: str, effect: Callable[[str], Effect]) -> Effect:
    """Returns the effect on the word's path. For a partly unknown path, that is an unknown effect in its folder."""
    path = run.path(word)
    if UNKNOWN not in path:
        return effect(_real(os.path.join(run.cwd, native_path(word))))
    known = path if not path.startswith(UNKNOWN) else os.path.join(run.cwd, "")
    return Unknown(os.path.dirname(known.partition(UNKNOWN)[0]))


def _real(path: str) -> str:
    """Returns the path with its links followed, as `rm` sees it: the last link only after a closing slash."""
    folder, name = os.path.split(path)
    return os.path.normpath(os.path.join(os.path.realpath(folder), name))


def _remove(run: Run, arguments: Arguments) -> Iterator[Effect]:
    is_recursive = arguments.has("-r -R --recursive")
    return (aimed(run, word, lambda path: Remove(path, is_recursive)) for word in arguments.operands if word)


def _remove_tree(run: Run, arguments: Arguments) -> Iterator[Effect]:
    return (aimed(run, word, lambda path: Remove(path, is_recursive=True)) for word in arguments.operands if word)


def _write(run: Run, arguments: Arguments) -> Iterator[Effect]:
    words = arguments.operands
    if run.words[0] == "dd":
        words = [word.removeprefix("of=") for word in words if word.startswith("of=")]
    appends = arguments.has("-a --append")
    return (aimed(run, word, lambda path: Overwrite(path, "append" if appends else "replace")) for word in words)


def _edit(run: Run, arguments: Arguments) -> Iterator[Effect]:
    operands = [word for word in arguments.operands if word]  # BSD's sed takes an empty suffix
    files = operands if arguments.has("-e -f --expression") else operands[1:]
    return (aimed(run, word, lambda path: Overwrite(path, "edit")) for word in files)


def _script(run: Run, _arguments: Arguments) -> Iterator[Effect]:
    yield aimed(run, UNKNOWN, Unknown)


def _copy(run: Run, arguments: Arguments) -> Iterator[Effect]:
    for source, target in _pairs(run, arguments):
        if UNKNOWN in source + target:
            yield aimed(run, target, Overwrite)
        else:
            yield from _overwritten(source, target)


def _move(run: Run, arguments: Arguments) -> Iterator[Effect]:
    may_replace = not arguments.has("-n --no-clobber -i --interactive -b --backup")
    earlier: dict[str, str] = {}
    for source, target in _pairs(run, arguments):
        if may_replace:
            yield aimed(run, target, Overwrite)
        if UNKNOWN not in source + target and _real(source) != _real(target):
            if target in earlier:  # a loop moves one file after another onto the same name
                yield Remove(_real(earlier[target]))
            earlier[target] = source
            yield Move(_real(source), _real(target))


def _sync(run: Run, arguments: Arguments) -> Iterator[Effect]:
    *sources, destination = arguments.operands or [""]
    deletes = any(option.startswith("--del") for option in arguments.options)
    for word in sources if ":" not in destination else ():
        source, folder = run.path(word), run.path(destination)
        if UNKNOWN in source + folder or ":" in word or arguments.has("--exclude --include --filter --exclude-from"):
            yield aimed(run, destination, Unknown)
            continue
        is_into_folder = not word.endswith("/") and (os.path.isdir(source) or os.path.isdir(folder))
        target = os.path.realpath(os.path.join(folder, os.path.basename(source)) if is_into_folder else folder)
        yield from _overwritten(source, target)
        yield from (Remove(path, True) for path, twin in _twins(target, source) if deletes and not twin)


def _pairs(run: Run, arguments: Arguments) -> Iterator[tuple[str, str]]:
    """Yields each source of `cp` or `mv` with the path that it would get."""
    folders = arguments.values("-t --target-directory")
    *sources, destination = [*arguments.operands, *folders[:1]] or [""]
    target = run.path(destination)
    is_folder = bool(folders) or destination.endswith("/") or (UNKNOWN not in target and os.path.isdir(target))
    for word in sources:
        is_only_contents = sys.platform == "darwin" and run.words[0] == "cp" and word.endswith("/")  # in BSD's cp
        is_into = is_folder and not is_only_contents and not arguments.has("-T --no-target-directory")
        yield run.path(word), os.path.join(target, os.path.basename(word.rstrip("/"))) if is_into else target


def _overwritten(source: str, target: str) -> Iterator[Effect]:
    """Yields what a copy overwrites: its target, or the files that two folders both have."""
    if os.path.isdir(source):
        yield from (Overwrite(path) for path, twin in _twins(os.path.realpath(target), source) if twin)
    else:
        yield Overwrite(_real(target))


def _twins(folder: str, other: str) -> Iterator[tuple[str, bool]]:
    """Yields the things in a folder, each with whether the other folder has one of the same name."""
    waiting = [(folder, other)] if os.path.isdir(folder) else []
    for _ in range(_MOST_SYNCED):
        if not waiting:
            return
        here, there = waiting.pop()
        for name in sorted(os.listdir(here)) if os.access(here, os.R_OK) else ():
            path, twin = os.path.join(here, name), os.path.join(there, name)
            if os.path.isdir(twin) and os.path.isdir(path) and not os.path.islink(path):
                waiting.append((path, twin))
            else:
                yield path, os.path.lexists(twin)


def _find(run: Run, arguments: Arguments) -> Iterator[Effect]:
    """Yields an unknown effect in each folder. A search that can be worked out has become an `rm` by now."""
    return (aimed(run, word, Unknown) for word in arguments.operands)


READERS = {
    "remove": _remove,
    "remove-tree": _remove_tree,
    "find": _find,
    "sync": _sync,
    "copy": _copy,
    "move": _move,
    "write": _write,
    "edit": _edit,
    "script": _script,
    "unknown": _script,
}
