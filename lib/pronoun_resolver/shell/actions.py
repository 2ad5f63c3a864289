"""Matches the programs of a command against the table, and so gives all of the command's effects, in order."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from ..patterns.guarded_commands import NOT_RUNNING_ARGUMENTS
from . import file_effects, git_effects, remote_effects
from .effects import Action, DropRef, Effect, Overwrite, RemoveCheckout, Unknown
from .expansion import UNKNOWN
from .lexer import steps_of
from .options import Arguments
from .reader import runs_of
from .recognition import GIT_OPTIONS, matching_rows
from .run import Run

_PRINTING_OLD_CONTENT = (["git", "show"], ["git", "cat-file"])
_CLIENTS_WORKTREE = r".*[/\\]\.claude[/\\]worktrees[/\\]([^/\\]+)"
_HANDED_ON = r"(?<![\w.-])(?:rm|unlink|shred|rimraf|mv|cp|truncate|checkout|restore|reset|clean|-delete)(?![\w./-])"
_CHANGING_FOLDER = r"(?<![\w./-])(?:cd|pushd|popd)(?![\w./-])"
_READERS: dict[str, Callable[[Run, Arguments], Iterable[Effect]]] = {
    **file_effects.READERS,
    **git_effects.READERS,
    **remote_effects.READERS,
}


def actions_of(command: str, cwd: str, environment: Mapping[str, str], *, may_search: bool = True) -> list[Action]:
    """Returns a Bash command's actions. Without `may_search`, the files that a `find` matches are unknown."""
    runs = runs_of(command, cwd, environment, may_search=may_search)
    return [action for run in runs for action in _actions(_as_run_by_git(run, cwd))]


def has_sure_paths(command: str) -> bool:
    """Tells whether no path of the command depends on a variable, or on a `cd` that may not happen."""
    for place, step in enumerate(steps_of(command)):
        is_variable = any(word.startswith(("~+", "~-")) or "$" in word for word in (*step.words, *step.outputs))
        is_sure_to_last = place == 0 and step.operator not in ("&", "|")
        unsure = step.words[1:] if is_sure_to_last else step.words  # a word may be a script, as after `bash -c`
        if is_variable or any(re.search(_CHANGING_FOLDER, word) for word in unsure):
            return False
    return True


def powershell_actions(command: str, cwd: str, environment: Mapping[str, str]) -> list[Action]:
    from .powershell import powershell_runs  # a Bash call need not pay for its patterns

    runs = powershell_runs(command, cwd, environment)
    return [action for run in runs for action in _actions(_as_run_by_git(run, cwd))]


def worktree_discard(cwd: str) -> list[Action]:
    """Returns what the client does when it leaves the worktree that it made, and discards the changes."""
    found = re.match(_CLIENTS_WORKTREE, cwd)
    if not found:  # a hook of the person's put it elsewhere, or the assistant has left it
        return [Action("git worktree remove", Unknown(cwd))]
    return [
        Action("git worktree remove", RemoveCheckout(cwd, found[0], is_forced=True)),
        Action("git branch", DropRef(cwd, "branch", f"worktree-{found[1]}")),
    ]


def _actions(run: Run) -> Iterator[Action]:
    yield from (Action(">", effect) for effect in _redirections(run))
    for command, arguments in matching_rows(run.words, run.input):
        yield from (Action(command.words, effect) for effect in _READERS[command.effect](run, arguments))
    if _may_hand_on_a_command(run):
        yield Action(run.words[0].replace(UNKNOWN, "?"), file_effects.aimed(run, UNKNOWN, Unknown))
    if run.is_unfinished:
        yield from (Action("find", Unknown(run.path(word), is_unfinished=True)) for word in run.words[1:])


def _may_hand_on_a_command(run: Run) -> bool:
    """Tells whether a program that we can't follow is given a destructive word, as in `parallel rm`."""
    if run.words[0] in NOT_RUNNING_ARGUMENTS:
        return False
    return UNKNOWN in run.words[0] or bool(re.search(_HANDED_ON, " ".join((*run.words, run.input))))


def _redirections(run: Run) -> Iterator[Effect]:
    is_old_content = run.words[:2] in _PRINTING_OLD_CONTENT
    for word in run.outputs:
        yield file_effects.aimed(run, word, lambda path: Overwrite(path, "revert" if is_old_content else "replace"))
    for word in run.appends:
        yield file_effects.aimed(run, word, lambda path: Overwrite(path, "append"))


def _as_run_by_git(run: Run, first_cwd: str) -> Run:
    """Takes out git's own options. A git command in an unknown folder is taken to run where the call began."""
    if run.words[0] != "git":
        return run
    own = Arguments(run.words[1:], GIT_OPTIONS, stop_at_operand=True)
    outputs, appends = (tuple(map(run.path, words)) for words in (run.outputs, run.appends))
    cwd = run.path(os.path.join("", *own.values("-C --work-tree")))
    return Run(["git", *own.operands], first_cwd if UNKNOWN in cwd else cwd, outputs, appends)
