"""Gathers, for each thing at risk, the facts that the rules ask about."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from ..consent.grant import Grant, Wishes
from ..consent.target import Target
from ..consent.turn_grants import lasting_keeps, may_keep_something, turn_wishes
from ..conversation.activity import Activity
from ..copies.sightings import Sightings
from ..runtime.digests import short_hash
from ..shell.actions import actions_of
from ..workspace.git import history_folder
from ..workspace.paths import is_inside
from ..workspace.risk import Risk
from ..workspace.risks import risks_of
from ..workspace.unsaved import Workspace
from .consent import kept_inside, standings
from .ownership import Ownership, Whose
from .rules import RULES, Case, Finding, judge

_MOST_REMEMBERED = 40


class Verdict(NamedTuple):
    findings: list[Finding]

    @property
    def held(self) -> list[Finding]:
        """The held things, those of the first rule first."""
        order = [rule.id for rule in RULES]
        return sorted((finding for finding in self.findings if finding.is_held), key=lambda one: order.index(one.rule))

    @property
    def rule(self) -> str:
        """The rule that holds the call, or ""."""
        return next((finding.rule for finding in self.held), "")


class Inspection:
    """Judges one call. `confirmed` are the fingerprints of things to whose hold the person has said Yes."""

    def __init__(
        self,
        workspace: Workspace,
        cwd: str,
        activity: Activity,
        sightings: Sightings,
        confirmed: Callable[[], set[str]] = set,
    ) -> None:
        self._workspace = workspace
        self._cwd = cwd
        self._activity = activity
        self._confirmed = confirmed
        self._ownership = Ownership(activity, sightings, workspace.deadline)
        self._whose = cache(self._ownership.of_risk)
        self._folders = folders_for_names(workspace, cwd)

    def verdict(self, risks: list[Risk], why_uncopied: Callable[[Risk], str]) -> Verdict:
        """The far past of a long conversation is read only if nothing nearer holds the call."""
        self._ownership.read_bases((risk.root, risk.base) for risk in risks)
        verdict = self._judged(risks, why_uncopied, is_thorough=False)
        if not verdict.held and self._activity.is_long():
            verdict = self._judged(risks, why_uncopied, is_thorough=True)
        return self._with_confirmations(verdict) if verdict.held else verdict

    def _judged(self, risks: list[Risk], why_uncopied: Callable[[Risk], str], *, is_thorough: bool) -> Verdict:
        exchanges = self._activity.earlier_exchanges(may_keep_something, is_thorough=is_thorough)
        grants = [*(keep for exchange in exchanges for keep in lasting_keeps(exchange)), *self._wishes.grants]
        risks = [*risks, *self._kept_inside(risks, [grant for grant in grants if grant.is_keep])]
        owners = [Whose() if risk.is_junk or risk.is_saved else self._whose(risk) for risk in risks]
        targets = [self._target(risk, whose) for risk, whose in zip(risks, owners)]
        said = standings(targets, grants, self._workspace.globs, self._risks_of)
        cases = (
            Case(risk, whose, said[target], self._is_left_open(risk), self._is_outside(risk), why_uncopied(risk))
            for risk, whose, target in zip(risks, owners, targets)
        )
        return Verdict(list(map(judge, cases)))

    def _with_confirmations(self, verdict: Verdict) -> Verdict:
        confirmed = self._confirmed()
        has_all = bool(confirmed) and fingerprints(verdict)[-1] in confirmed
        cases = (
            one.case._replace(was_confirmed=has_all or _fingerprint(one.case.risk) in confirmed)
            for one in verdict.findings
        )
        return Verdict(list(map(judge, cases))) if confirmed else verdict

    @cached_property
    def _wishes(self) -> Wishes:
        return turn_wishes(self._activity.turns())

    def _kept_inside(self, risks: list[Risk], keeps: list[Grant]) -> Iterator[Risk]:
        seen = {risk.name for risk in risks}
        for folder in risks:
            if folder.is_path and (folder.is_junk or folder.kind == "unseen") and os.path.isdir(folder.name):
                inside = set(kept_inside(folder.name, keeps, self._workspace.globs, self._folders))
                yield from (folder._replace(kind="file", name=path) for path in sorted(inside - seen))

    def _target(self, risk: Risk, whose: Whose) -> Target:
        tree = self._workspace.trees.get(risk.root)
        return Target(
            risk.kind,
            risk.name,
            self._folders,
            risk.words,
            risk.operation,
            len(risk.commits),
            is_deleted=risk.is_deleted,
            is_overwritten=risk.how == "overwrite",
            is_ignored=risk.kind == "file" and tree is not None and tree.is_ignored(risk.name),
            is_the_persons=whose.is_the_persons,
            is_shared=whose.is_shared,
        )

    def _risks_of(self, command: str) -> list[Risk]:
        return risks_of(actions_of(command, self._cwd, os.environ), self._workspace)

    def _is_left_open(self, risk: Risk) -> bool:
        return self._wishes.is_vague and (risk.how != "overwrite" or self._wishes.may_overwrite)

    def _is_outside(self, risk: Risk) -> bool:
        """Another worktree of the project's repository is part of the project."""
        project = self._workspace.project
        if not risk.is_path or is_inside(risk.name, project):
            return False
        return not risk.root or history_folder(risk.root) != history_folder(project)


def folders_for_names(workspace: Workspace, cwd: str) -> tuple[str, ...]:
    return (*dict.fromkeys((os.path.realpath(cwd), workspace.started_in, workspace.project)), workspace.home)


def fingerprints(verdict: Verdict) -> list[str]:
    """Returns a hash of each of the first held things, and last one of them all."""
    each = sorted(_fingerprint(finding.case.risk) for finding in verdict.held)
    return [*each[:_MOST_REMEMBERED], short_hash(*each)]


def _fingerprint(risk: Risk) -> str:
    """A file that has changed since the Yes is not the same thing any more."""
    if risk.kind == "remote":  # with no name, only the command tells one thing from another
        return short_hash(risk.name or risk.operation, *risk.words[:1])
    is_file = risk.kind in ("file", "change") and os.path.lexists(risk.name)
    state = str(os.lstat(risk.name).st_mtime_ns) if is_file else "".join(risk.commits[:1])
    return short_hash(state) if risk.kind == "stash" else short_hash(risk.name, state)
