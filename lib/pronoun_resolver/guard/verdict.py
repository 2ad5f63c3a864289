"""Joins the guard's three questions: can it be brought back, whose is it, and do the person's words cover it."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain
from subprocess import TimeoutExpired
from typing import TYPE_CHECKING, NamedTuple

from ..conversation.activity import Activity, Call
from ..conversation.turn import Turn
from .destruction import Destruction, destructions_in
from .disposable import Places, is_inside
from .git import repository_root
from .loss import Loss
from .losses import Losses
from .ownership import Owner, Ownership
from .saving import Saved, past_runs
from .shell.options import Arguments
from .shell.reader import Run, runs_of

if TYPE_CHECKING:
    from .consent import Consent

_SECONDS_FOR_GIT = 1.6
_SECONDS_TO_LOOK = 1.2
_SECONDS_TO_COUNT = 0.25


class Finding(NamedTuple):
    loss: Loss
    owner: Owner
    is_covered: bool = False
    is_kept: bool = False

    @property
    def is_held(self) -> bool:
        return self.owner != "own" and not self.is_covered


class Verdict(NamedTuple):
    """`unseen` names a command that can't be inspected and is held; `rivals` are what the request may have meant."""

    findings: list[Finding]
    is_complete: bool = True
    unseen: str = ""
    rivals: tuple[str, ...] = ()

    @property
    def held(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_held]

    @property
    def is_hold(self) -> bool:
        return bool(self.held or self.unseen)


class Inspection:
    """One command. Nothing of the conversation is read until it turns out that something would be lost."""

    def __init__(self, command: str, cwd: str, project: str) -> None:
        self._began = time.monotonic()
        self._command = command
        self._cwd = cwd
        self._places = Places(repository_root(os.path.realpath(project)) or project)
        self._folders = list(dict.fromkeys(map(os.path.realpath, (cwd, project, repository_root(cwd) or cwd))))
        self._losses = Losses(self._places, self._began + _SECONDS_FOR_GIT)
        self._runs = runs_of(command, cwd, os.environ)
        self.destructions = list(destructions_in(self._runs))

    def may_lose(self) -> bool:
        return bool(self._unseen) or self._first is not None

    def verdict(self, activity: Activity) -> Verdict:
        judge = _Judge(activity, self._losses, [*self._folders, self._places.home], self._cwd)
        verdict = self._judged(judge)
        if self._unseen and not verdict.held and (rivals := judge.rivals(self._command)) is not None:
            return verdict._replace(unseen=self._unseen, rivals=rivals)
        return verdict

    def _judged(self, judge: _Judge) -> Verdict:
        """As many losses as there is time for. Once one is held, the others only add to the count."""
        findings: list[Finding] = []
        deadline = self._began + _SECONDS_TO_LOOK
        try:
            for loss in chain([self._first] if self._first else [], self._found):
                if finding := judge.finding(loss):
                    findings.append(finding)
                    deadline = min(deadline, time.monotonic() + _SECONDS_TO_COUNT) if finding.is_held else deadline
                if time.monotonic() > deadline:
                    return Verdict(findings, is_complete=False)
        except (OSError, TimeoutExpired):
            if not any(finding.is_held for finding in findings):
                raise
            return Verdict(findings, is_complete=False)
        return Verdict(findings)

    @cached_property
    def _unseen(self) -> str:
        return next((found.name for found in self.destructions if found.effect == "unseen"), "")

    @cached_property
    def _found(self) -> Iterator[Loss]:
        return _unsaved(self._runs, self.destructions, self._losses)

    @cached_property
    def _first(self) -> Loss | None:
        return next(self._found, None)


class _Judge:
    def __init__(self, activity: Activity, losses: Losses, folders: list[str], cwd: str) -> None:
        self._activity = activity
        self._losses = losses
        self._folders = folders
        self._cwd = cwd
        self._ownership = Ownership(activity, losses.git)

    def finding(self, loss: Loss) -> Finding | None:
        """None if an earlier call of this turn saved it."""
        owner = self._ownership.of(loss)
        if owner == "own":
            return Finding(loss, owner)
        if self._saved.has(loss):
            return None
        is_covered = self._consent.covers(loss, owner)
        return Finding(loss, owner, is_covered, not is_covered and self._consent.keeps(loss, owner))

    def rivals(self, command: str) -> tuple[str, ...] | None:
        """What the request may have meant, if it was destructive and red and has not been settled since."""
        from ..advice import advise
        from ..learning.calibration import Calibration

        last = max((at for at, turn in enumerate(self._turns) if turn.role == "user"), default=None)
        if last is None or any(call.was_confirmed and call.command == command for call in self._calls):
            return None
        advice = advise(self._turns[last].text, lambda: self._turns[:last], Calibration)
        if not (advice.suggestion and advice.destructive and advice.tier in ("red", "black")):
            return None
        return tuple(candidate.label for candidate in advice.suggestion.candidates)

    @cached_property
    def _turns(self) -> list[Turn]:
        return self._activity.turns()

    @cached_property
    def _calls(self) -> list[Call]:
        return self._activity.calls("", self._activity.turn_start(0))

    @cached_property
    def _saved(self) -> Saved:
        saved = Saved()
        for call in self._calls:
            for run in past_runs(call, self._cwd):
                saved.add_past(run, has_failed=call.has_failed)
        return saved

    @cached_property
    def _consent(self) -> Consent:
        from .consent import Consent

        consent = Consent(self._turns, self._folders, lambda command: self._lost_by(command, self._cwd))
        for call in self._calls:
            if call.was_confirmed:
                consent.add_losses(partial(self._lost_by, call.command, call.cwd or self._cwd))
        return consent

    def _lost_by(self, command: str, cwd: str) -> Iterator[Loss]:
        for destruction in destructions_in(runs_of(command, cwd, os.environ)):
            yield from self._losses.of(destruction)


def _unsaved(runs: list[Run], destructions: list[Destruction], losses: Losses) -> Iterator[Loss]:
    """Each loss once, without what an earlier step saves, and with what one moves into harm's way."""
    saved, done = Saved(), 0
    seen: set[tuple[str, str]] = set()
    for destruction in destructions:
        for run in runs[done : destruction.step]:
            saved.add(run)
        done = destruction.step
        if destruction.effect == "drop-stash" and saved.has_new_stash and not destruction.arguments.operands:
            # Stashing and dropping is one more way to discard.
            found = losses.of(
                destruction._replace(effect="restore", arguments=Arguments(["-SW", "--", *saved.only_stashed]))
            )
        else:
            found = (loss for loss in losses.of(destruction) if not saved.has(loss))
        for loss in chain(found, losses.of(_with_moved(destruction, saved.moves))):
            if (loss.kind, loss.name) not in seen:
                seen.add((loss.kind, loss.name))
                yield loss


def _with_moved(destruction: Destruction, moves: list[tuple[str, str]]) -> Destruction:
    """The removal of what an earlier `mv` puts into a folder that this one removes."""
    is_removal = destruction.effect == "remove" and bool(moves)
    removed = (
        [os.path.realpath(os.path.join(destruction.cwd, word)) for word in destruction.arguments.operands]
        if is_removal
        else []
    )
    sources = [
        source for source, target in moves if source.isprintable() and any(is_inside(target, path) for path in removed)
    ]
    return destruction._replace(effect="remove", arguments=Arguments(["-r", "--", *sources]))
