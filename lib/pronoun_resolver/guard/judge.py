"""The one judge. The guard asks it before a call, and the notice asks it the same after the turn."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial

from ..consent.grant import Grant, Wishes
from ..consent.target import Target
from ..consent.turn_grants import lasting_keeps, may_keep_something, turn_wishes
from ..conversation.activity import Activity
from ..conversation.turn import Turn
from ..copies.session_copies import SessionCopies
from ..runtime.fault_barrier import ignore_faults
from ..workspace.git import history_folder
from ..workspace.risk import Risk
from ..workspace.unsaved import Workspace
from .hold_answers import HoldAnswers
from .hold_rules import Case, apply_rules
from .keeps_and_grants import kept_by_the_project, kept_inside, standings
from .ordered_commands import reached_by
from .ownership import Ownership, Whose
from .stake import Stake, stake_of_risk
from .verdict import Verdict

_LEAST_SECONDS_TO_READ = 0.5


class Judge:
    """Gathers the facts that the rules ask about. What it can't read, or not in time, the person has not said."""

    def __init__(
        self,
        workspace: Workspace,
        cwd: str,
        activity: Activity,
        session_copies: SessionCopies,
        answers: HoldAnswers,
        why_uncopied: Callable[[Risk], str] = lambda _: "",
    ) -> None:
        self._why_uncopied = why_uncopied
        self._workspace = workspace
        self._cwd = cwd
        self._activity = activity
        self._answers = answers
        self._ownership = Ownership(activity, session_copies, workspace.deadline)
        self._whose = cache(self._ownership.of)
        self._folders = (
            *dict.fromkeys((os.path.realpath(cwd), workspace.started_in, workspace.project)),
            workspace.home,
        )
        activity.read_until(max(workspace.deadline, time.monotonic() + _LEAST_SECONDS_TO_READ))

    @cached_property
    def turns(self) -> list[Turn]:
        """The latest turns of the conversation."""
        with ignore_faults():
            return self._activity.turns()
        return []

    @cached_property
    def wishes(self) -> Wishes:
        """What the person asked for in the running turn."""
        return turn_wishes(self.turns)

    def verdict(self, stakes: list[Stake]) -> Verdict:
        """Returns a finding for each stake in order, and then for what is kept inside an unlisted folder."""
        of_this_turn = self.wishes.grants  # read first, in case time runs out
        grants = [*self._earlier_keeps(), *of_this_turn]
        stakes = [*stakes, *self._kept_inside(stakes, [grant for grant in grants if grant.is_keep])]
        owners = self._owners(stakes)
        targets = list(map(self._target, stakes, owners))
        stake_of = dict(zip(targets, stakes))
        keeps = {target: self._unspoken_keeps(stake, target) for target, stake in stake_of.items()}
        said = standings(keeps, grants, partial(self._covered, stake_of))
        cases = (
            Case(stake, whose, said[target], self._is_left_open(stake.risk), self._is_outside(stake.risk))
            for stake, whose, target in zip(stakes, owners, targets)
        )
        return Verdict(list(map(apply_rules, cases)))

    def _earlier_keeps(self) -> list[Grant]:
        keeps: list[Grant] = []
        with ignore_faults():
            for exchange in self._activity.earlier_exchanges(may_keep_something, lambda one: bool(lasting_keeps(one))):
                keeps += lasting_keeps(exchange)
        return keeps

    def _unspoken_keeps(self, stake: Stake, target: Target) -> list[Grant]:
        """Returns what keeps a thing besides the person's words: the project's globs, and a No at a hold."""
        return [*kept_by_the_project(target, self._workspace.globs), *self._answers.refusals(stake.risk, target)]

    def _kept_inside(self, stakes: list[Stake], keeps: list[Grant]) -> Iterator[Stake]:
        seen = {stake.risk.name for stake in stakes}
        for stake in stakes:
            folder = stake.risk
            is_unlisted = folder.is_path and (folder.is_junk or folder.kind == "unseen") and not stake.is_gone
            if is_unlisted and os.path.isdir(folder.name):
                inside = set(kept_inside(folder.name, keeps, self._workspace.globs, self._folders))
                risks = (folder._replace(kind="file", name=path) for path in sorted(inside - seen))
                yield from (stake_of_risk(risk, self._workspace, self._why_uncopied(risk)) for risk in risks)

    def _owners(self, stakes: list[Stake]) -> list[Whose]:
        with ignore_faults():
            self._ownership.read_bases(stake.risk for stake in stakes)
            return [Whose() if stake.risk.is_junk or stake.risk.is_saved else self._whose(stake) for stake in stakes]
        return [Whose()] * len(stakes)

    def _target(self, stake: Stake, whose: Whose) -> Target:
        risk = stake.risk
        return Target(
            risk.kind,
            risk.name,
            self._folders,
            risk.words,
            risk.operation,
            len(risk.commits),
            is_deleted=risk.is_deleted,
            is_overwritten=risk.how == "overwrite",
            is_ignored=stake.is_ignored,
            is_the_persons=not whose.is_the_assistants,
            is_shared=whose.is_shared,
            is_disposable=risk.is_disposable,
        )

    def _covered(self, stake_of: dict[Target, Stake], grant: Grant) -> list[Target]:
        if not grant.command:
            return grant.covered(list(stake_of))
        with ignore_faults():
            is_reached = reached_by(grant.command, self._cwd, self._workspace)
            return [target for target, stake in stake_of.items() if is_reached(stake)]
        return []

    def _is_left_open(self, risk: Risk) -> bool:
        return self.wishes.is_vague and (risk.how != "overwrite" or self.wishes.may_overwrite)

    def _is_outside(self, risk: Risk) -> bool:
        """Tells whether it lies outside the project, its added folders and its repository's other worktrees."""
        if not risk.is_path or self._workspace.contains(risk.name):
            return False
        return not risk.root or history_folder(risk.root) != history_folder(self._workspace.project)
