"""Tells which things a command that the person ordered word for word would destroy."""

from __future__ import annotations

import os
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import cache

from ..shell.effects import Action, Clean, Discard, Effect, Overwrite, Remove, Unknown
from ..workspace.paths import is_inside
from ..workspace.risk import Risk
from ..workspace.risks import risks_of
from ..workspace.unsaved import Workspace
from .line_authors import written_actions
from .stake import Stake


def reached_by(command: str, cwd: str, workspace: Workspace) -> Callable[[Stake], bool]:
    """Returns a test for a stake. The disk can answer it only while the thing is still there."""

    @cache
    def at_risk() -> set[tuple[bool, str, tuple[str, ...]]]:
        from ..shell.actions import actions_of  # a Write seldom needs the shell reader

        return set(map(_identity, risks_of(actions_of(command, cwd, os.environ), workspace)))

    return lambda stake: _went_as_ordered(stake, command, cwd) if stake.is_gone else _identity(stake.risk) in at_risk()


def _identity(risk: Risk) -> tuple[bool, str, tuple[str, ...]]:
    return risk.is_path, risk.name, risk.words[:1]


def _went_as_ordered(stake: Stake, command: str, cwd: str) -> bool:
    """Tells whether the order names its path, or the call that destroyed it did no more than the order."""
    path, call = stake.risk.name, stake.destroyed_by
    ordered = [effect for _, effect in written_actions(command, call.cwd if call else cwd)]
    if any(_holds(effect.path, path) for effect in ordered if isinstance(effect, (Remove, Overwrite))):
        return True
    if call is None:
        return False
    if command not in call.command:  # two searches of one folder look alike, and may find different files
        ordered = [effect for effect in ordered if not isinstance(effect, Unknown)]
    steps = _destroying_steps(stake.risk, written_actions(call.command, call.cwd))
    return bool(steps) and all(any(_does_the_same(step, effect, stake) for effect in ordered) for step in steps)


def _destroying_steps(risk: Risk, actions: list[Action]) -> list[Effect]:
    """Returns the effects of a call that may have destroyed the thing. If none is known to, a search found it."""
    steps = [effect for operation, effect in actions if operation == risk.operation]
    aimed = [step for step in steps if not isinstance(step, Remove) or _holds(step.path, risk.name)]
    return aimed or [effect for _, effect in actions if isinstance(effect, Unknown)]


def _does_the_same(step: Effect, ordered: Effect, stake: Stake) -> bool:
    """Tells whether the two effects are alike, as far as that thing goes."""
    if step == ordered or not (isinstance(step, (Clean, Discard)) and isinstance(ordered, (Clean, Discard))):
        return step == ordered
    if isinstance(step, Clean) and step.takes == "both" and not stake.is_ignored:
        step = step._replace(takes="untracked")
    places = (os.path.normpath(os.path.join(ordered.cwd, pathspec)) for pathspec in ordered.pathspecs or (".",))
    has_same_options = step._replace(cwd="", pathspecs=()) == ordered._replace(cwd="", pathspecs=())
    return has_same_options and any(_holds(place, stake.risk.name) for place in places)


def _holds(place: str, path: str) -> bool:
    """Tells whether the path lies in that folder, or matches that pattern."""
    return is_inside(path, place) or fnmatchcase(path, place) or fnmatchcase(path, os.path.join(place, "*"))
