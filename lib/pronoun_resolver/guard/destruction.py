"""What the programs of a command would destroy, by the table of commands."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..patterns.commands import COMMANDS, Command, Effect
from .shell.expansion import UNKNOWN
from .shell.options import Arguments
from .shell.reader import Run

_GIT_OPTIONS = "-C -c --git-dir --work-tree --namespace"
_SQL = re.compile(r"\b(drop\s{1,9}(table|database|schema|view)|truncate|delete\s{1,9}from)\b", re.IGNORECASE)


class Destruction(NamedTuple):
    """`step` is its place among the command's programs."""

    effect: Effect
    name: str
    cwd: str
    arguments: Arguments
    step: int


def destructions_in(runs: list[Run]) -> Iterator[Destruction]:
    for step, run in enumerate(map(as_run_by_git, runs)):
        for command in COMMANDS:
            if command.words.partition(" ")[0] == run.words[0] and (arguments := _arguments(command, run)):
                yield from _destructions(command, run, arguments, step)


def as_run_by_git(run: Run) -> Run:
    """Without git's own options, and in the folder that `-C` names."""
    if run.words[0] != "git":
        return run
    own = Arguments(run.words[1:], _GIT_OPTIONS, stop_at_operand=True)
    cwd = UNKNOWN if own.has("--git-dir --work-tree") else run.path(os.path.join("", *own.values("-C")))
    return run._replace(words=["git", *own.operands], cwd=cwd)


def _arguments(command: Command, run: Run) -> Arguments | None:
    """None if the program is not that command, or not in a form that destroys."""
    arguments = Arguments(run.words[1:], command.valued)
    subcommand = command.words.split()[1:]
    if arguments.operands[: len(subcommand)] != subcommand or arguments.has(command.spared_by):
        return None
    del arguments.operands[: len(subcommand)]
    is_forced_refspec = command.words == "git push" and any(word.startswith(("+", ":")) for word in arguments.operands)
    return arguments if is_forced_refspec or all(map(arguments.has, command.needs)) else None


def _destructions(command: Command, run: Run, arguments: Arguments, step: int) -> Iterator[Destruction]:
    found = Destruction(command.effect, command.words, run.cwd, arguments, step)
    if command.effect == "sql":
        if statement := _SQL.search(" ".join((*run.words, run.input))):
            yield found._replace(effect="unseen", name=" ".join(statement[0].upper().split()))
        return
    is_lost = UNKNOWN in run.cwd
    known = [word for word in arguments.operands if UNKNOWN not in word and (os.path.isabs(word) or not is_lost)]
    is_unseen = command.effect != "discard-all" and len(known) < len(arguments.operands)
    if is_unseen or is_lost:
        yield found._replace(effect="unseen")
    if command.effect == "remove" or not (is_lost or (is_unseen and command.effect != "delete-branch")):
        arguments.operands = known
        yield found
