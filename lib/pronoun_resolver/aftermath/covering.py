"""Tells which of a turn's losses the person had asked for, by the same reading that the guard uses."""

from __future__ import annotations

import os
from fnmatch import fnmatchcase

from ..consent.grant import Grant
from ..consent.target import Target
from ..consent.turn_grants import turn_wishes
from ..conversation.activity import Activity
from ..copies.records import Loss
from ..guard.ownership import Whose
from ..shell.actions import actions_of
from ..shell.effects import Remove
from ..workspace.paths import home_folder, is_inside


def not_covered(losses: dict[Loss, Whose], project: str, activity: Activity) -> list[Loss]:
    """A destructive request covers the assistant's own files, and its changes from the previous turn."""
    wishes = turn_wishes(activity.turns())
    targets = {_target(loss, whose, project): loss for loss, whose in losses.items()}
    covered = {target for target, loss in targets.items() if wishes.is_destructive and losses[loss].owner == "own"}
    for grant in wishes.grants:
        named = _covered(grant, list(targets), project)
        covered = covered.difference(named) if grant.is_keep else covered.union(named)
    return [loss for target, loss in targets.items() if target not in covered]


def _target(loss: Loss, whose: Whose, project: str) -> Target:
    return Target(
        "change" if loss.kind == "staged" else loss.kind,
        loss.name,
        (project, home_folder()),
        loss.words or (loss.commit,),
        loss.operation,
        loss.lines,
        is_deleted=loss.fate == "deleted",
        is_overwritten=loss.fate == "replaced",
        is_ignored=loss.file is not None and loss.file.is_ignored,
        is_the_persons=whose.is_the_persons,
        is_shared=whose.is_shared,
    )


def _covered(grant: Grant, targets: list[Target], project: str) -> list[Target]:
    """What an ordered command would have destroyed can't be looked at any more, so its effects must tell."""
    if not grant.command:
        return grant.covered(targets)
    actions = actions_of(grant.command, project, os.environ, may_search=False)
    removed = [effect.path for _, effect in actions if isinstance(effect, Remove)]
    operations = {operation for operation, effect in actions if not isinstance(effect, Remove)}
    return [
        target
        for target in targets
        if target.operation in operations
        or any(is_inside(target.name, path) or fnmatchcase(target.name, path) for path in removed)
    ]
