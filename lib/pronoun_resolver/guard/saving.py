"""What a command's steps make, write or save, so that a later step can't lose it."""

from __future__ import annotations

import os

from ..conversation.activity import Call
from .destruction import as_run_by_git
from .disposable import is_inside
from .loss import Loss
from .refs import stash_name
from .shell.options import Arguments
from .shell.reader import Run, runs_of

_COPYING = ("cp", "rsync", "scp", "mv")
_EDITING_IN_PLACE = ("sed", "perl")
_MAKING = ("touch", "tee", "mkdir")


def past_runs(call: Call, cwd: str) -> list[Run]:
    """`cwd` stands in where the transcript gives none."""
    return runs_of(call.command, call.cwd or cwd, os.environ, may_search=False)


def written_paths(run: Run) -> list[str]:
    """The files that a program is known to write."""
    program, arguments = run.words[0], Arguments(run.words[1:])
    written = [*run.outputs]
    if program in _MAKING or (program in _EDITING_IN_PLACE and arguments.has("-i --in-place")):
        written += arguments.operands
    elif program in _COPYING:
        written += arguments.operands[-1:]
    return [run.path(word) for word in written]


class Saved:
    def __init__(self) -> None:
        self._copied: list[str] = []
        self._changed: list[str] = []  # folders whose changes were stashed, committed or written to a patch
        self._staged: list[str] = []
        self._refs: set[str] = set()
        self.has_new_stash = False
        self.only_stashed: list[str] = []  # the paths whose changes are in that stash and nowhere else
        self.moves: list[tuple[str, str]] = []

    def has(self, loss: Loss) -> bool:
        if not loss.is_path:
            return loss.name in self._refs
        folders = self._copied + (self._changed if loss.kind == "change" else []) + ([] if loss.base else self._staged)
        return any(is_inside(loss.name, folder) for folder in folders)

    def add(self, run: Run) -> None:
        run = as_run_by_git(run)
        program = run.words[0]
        arguments = Arguments(run.words[1:], "-m --message -F -C" if program == "git" else "")
        paths = [_real(run, word) for word in arguments.operands]
        if program == "git":
            self._add_git(run, arguments)
        elif program in _COPYING:
            self._copied += paths[:-1]
            self.moves += [(path, paths[-1]) for path in paths[:-1] if program == "mv"]
        elif program == "zip" or (
            program == "tar" and ("c" in "".join(run.words[1:2]) or arguments.has("-c --create"))
        ):
            self._copied += paths[1:]
        elif program == "cat" and run.outputs:
            self._copied += paths

    def add_past(self, run: Run, *, has_failed: bool) -> None:
        """Of a call that has run. Only a copy counts, or a stash that is still there after it was applied."""
        words = as_run_by_git(run).words
        if words[0] in ("cp", "rsync", "tar", "zip") and not has_failed:
            self.add(run)
        elif words[:3] == ["git", "stash", "apply"] or (words[:3] == ["git", "stash", "pop"] and has_failed):
            self.add(run._replace(words=["git", "stash", "apply", *words[3:]]))

    def _add_git(self, run: Run, arguments: Arguments) -> None:
        action, *operands = arguments.operands or [""]
        everything = [_real(run, os.sep)]
        if action == "stash" and operands[:1] == ["apply"]:
            self._refs.add(stash_name((operands[1:] or ["0"])[0]))
            self.only_stashed = []
        elif action == "stash" and operands[:1] == ["pop"]:
            self.only_stashed = []
        elif action == "stash" and operands[:1] in ([], ["push"], ["save"]):
            self.has_new_stash = True
            named = [_real(run, word) for word in operands[1:] if operands[0] == "push"]
            paths, self.only_stashed = named or everything, named or [":/"]
            (self._copied if arguments.has("-u --include-untracked -a --all") else self._changed).extend(paths)
        elif action == "add":
            self._staged += [_real(run, word) for word in operands] or everything
        elif action == "commit":
            self._changed += everything if arguments.has("-a --all") else [_real(run, word) for word in operands]
            self._copied += self._staged
        elif action == "diff" and run.outputs:
            self._changed += [_real(run, word) for word in operands if word != "HEAD"] or everything
        elif action in ("merge", "push", "tag", "rebase", "cherry-pick", "bundle") and not arguments.has("-d --delete"):
            self._refs.update(word.partition(":")[0] for word in operands)
        elif action == "branch" and not arguments.options:
            self._refs.update(operands[1:])


def _real(run: Run, word: str) -> str:
    path = run.path(word)
    return os.path.realpath(path) if path.isprintable() else path
