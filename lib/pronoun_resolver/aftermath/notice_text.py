"""The wording of the notice: one line that tells the person what a turn destroyed."""

from __future__ import annotations

import re

from ..copies.records import Loss
from ..guard.wording import MOST_NAMES, by_folder, counted, few_of, series, short, shown_path
from ..workspace.paths import is_inside

RESTORE_COMMAND = "/pronoun-resolver --restore"
_PLAIN_PATH = re.compile(r"[\w.][\w./-]{0,60}")


def notice(lost: list[Loss], project: str, turn_id: str, *, is_certain: bool, restores_by_name: bool) -> str:
    """Returns the notice of the losses that are told, or "". With `is_certain`, Claude is known to have caused them.

    With `restores_by_name` its command lists the files, since the id alone would bring back what was ordered gone too.
    """
    if not (losses := [loss for loss in lost if loss.is_told]):
        return ""
    what = f"{'Claude' if is_certain else 'During this turn, something'} {_what_went(losses, project)}."
    uncopied = [loss for loss in losses if not loss.has_copy]
    if len(uncopied) == len(losses):
        return f"{what} There is no copy, as {uncopied[0].file.note if uncopied[0].file else ''}."
    partial = f" There is no copy of {few_of(_paths(uncopied, project))}." if uncopied else ""
    them = "the rest" if uncopied else "it" if _is_one_thing(losses) else "them"
    arguments = [turn_id, *(_as_arguments(lost, project) if restores_by_name else ())]
    return f"{what}{partial} To get {them} back: {RESTORE_COMMAND} {' '.join(arguments)}"


def _as_arguments(lost: list[Loss], project: str) -> list[str]:
    """Returns the paths of the told files, or none unless they are few, and mean the same in any shell and folder."""
    told = [loss for loss in lost if loss.is_told and loss.has_copy]
    paths = list(dict.fromkeys(shown_path(loss.name, project) for loss in told))
    if len(paths) > MOST_NAMES or not all(loss.file and is_inside(loss.name, project) for loss in told):
        return []
    endings = tuple(f"/{path}" for path in paths)
    is_ambiguous = any(shown_path(loss.name, project).endswith(endings) for loss in lost if loss.file)
    return paths if not is_ambiguous and all(map(_PLAIN_PATH.fullmatch, paths)) else []


def _what_went(losses: list[Loss], project: str) -> str:
    groups: dict[str, list[Loss]] = {}
    for loss in sorted(losses, key=lambda one: (one.file is None, one.fate != "deleted")):
        groups.setdefault(loss.kind if loss.file is None else loss.fate, []).append(loss)
    return series([_clause(group, project) for group in groups.values()])


def _is_one_thing(losses: list[Loss]) -> bool:
    return len(losses) == 1 and (losses[0].fate != "discarded" or losses[0].lines == 1)


def _clause(losses: list[Loss], project: str) -> str:
    first = losses[0]
    if first.kind == "stash":
        return f"dropped {few_of([loss.name for loss in losses])}"
    if first.kind == "branch":
        return f"dropped {few_of([_commits(loss) for loss in losses])}"
    names = few_of(_paths(losses, project))
    if first.fate != "discarded":
        return f"{first.fate} {names}"
    lines = sum(loss.lines for loss in losses)
    amount = counted(lines, "line") if lines else "changes"
    return f"discarded {amount}{' of yours' if all(loss.is_the_persons for loss in losses) else ''} in {names}"


def _commits(loss: Loss) -> str:
    if loss.fate == "deleted":
        return f"the branch {short(loss.name)}"
    return f"{counted(loss.lines, 'commit') if loss.lines else 'commits'} from {short(loss.name)}"


def _paths(losses: list[Loss], project: str) -> list[str]:
    return by_folder(list(dict.fromkeys(shown_path(loss.name, project) for loss in losses)))
