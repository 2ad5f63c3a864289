"""One tool call on its way through the guard: its effects, what they put at risk, the copy, and the verdict."""

from __future__ import annotations

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from ..conversation.activity import Activity
from ..copies.free_space import sweep_if_overfull
from ..copies.open_turns import Place, begin_turn, running_turn, take_over_old_turns
from ..copies.records import Snapshot
from ..copies.session_copies import SessionCopies
from ..copies.store import Store
from ..copies.survey import Survey, parts_of
from ..copies.take_copy import take_copy, why_too_large, why_uncopied
from ..copies.writer import Writer
from ..shell.effects import WRITE, Action, Unknown
from ..workspace.risk import Risk
from ..workspace.risks import risks_of
from ..workspace.unsaved import Workspace
from .wording import shown_path

if TYPE_CHECKING:
    from .verdict import Verdict

# Counted from the call's start. The client gives up after 10 seconds.
_SECONDS_TO_LOOK = 3.0
_SECONDS_TO_SURVEY = 4.0
_SECONDS_IN_ALL = 7.5
_SECONDS_TO_JUDGE = 8.5

_SECONDS_TO_COPY = 5.0
_SHARE_FOR_THE_LOCK = 0.85  # a turn's own copy keeps it for up to 3 seconds
_SECONDS_TO_JUDGE_ONE = 0.00015


class GuardedCall:
    def __init__(
        self, cwd: str, started_in: str, store: Store, began: float, *, keeps_copies: bool, added: Iterable[str] = ()
    ) -> None:
        self._began = began
        self._cwd = cwd
        self._store = store
        self._snapshot: Snapshot | None = None
        self._too_large: dict[str, str] | None = None
        self._without_copy = "the copy failed" if keeps_copies else "copies are switched off"
        self.workspace = Workspace(started_in, self._began + _SECONDS_TO_LOOK, store.directory, added)
        self.actions = [Action("", Unknown(cwd))]
        self.risks: list[Risk] = []
        self._survey = Survey(self.workspace)

    def look_at(self, actions: list[Action]) -> None:
        """Finds what the actions put at risk. Until this has succeeded that is unknown, so a fault skips no copy."""
        self.actions, self.risks = actions, risks_of(actions, self.workspace)

    def copy(self, place: Place, call: str) -> None:
        """Copies the call's targets and the project's unsaved work, before anything of the conversation is read."""
        self.workspace.allow_until(self._began + _SECONDS_TO_SURVEY)
        if any(action.operation != WRITE for action in self.actions):
            self._survey.add_call(self.actions, self.risks, self._cwd)
            self._take(place, call)
        elif targets := [risk for risk in self.risks if not risk.is_junk]:  # a Write can reach no other file
            self._survey.add_targets(targets)
            self._take(place, call)

    def copy_held(self, place: Place, call: str, verdict: Verdict) -> bool:
        """Copies the disposable things that a hold names, as if they were work. Returns whether there were any."""
        held = (finding.case.risk for finding in verdict.held)
        kept = [risk._replace(is_disposable=False) for risk in held if risk.is_disposable and risk.is_path]
        if kept:
            self._survey.add_targets(kept)
            self._take(place, call)
        return bool(kept)

    def predict_copy(self) -> None:
        """Works out what a copy would leave out, and writes nothing."""
        self._survey.add_targets(risk for risk in self.risks if not risk.is_junk)
        self._too_large = why_too_large(self._survey)

    def verdict(self, activity: Activity, session: str) -> Verdict:
        from .hold_answers import HoldAnswers
        from .judge import Judge
        from .stake import stake_of_risk

        self.workspace.allow_until(self._deadline(_SECONDS_TO_JUDGE))
        answers, session_copies = HoldAnswers(session, activity), SessionCopies(self._store, session)
        judge = Judge(self.workspace, self._cwd, activity, session_copies, answers, self._why_uncopied)
        stakes = [stake_of_risk(risk, self.workspace, self._why_uncopied(risk)) for risk in self.risks]
        return answers.without_allowed(judge.verdict(stakes))

    def unchecked(self) -> list[str]:
        """Returns, in words, each part of the call whose result can't be looked at."""
        unknown = (
            f"what `{operation}` would reach" for operation, effect in self.actions if isinstance(effect, Unknown)
        )
        remote = (f"what is on the other side of `{risk.operation}`" for risk in self.risks if risk.kind == "remote")
        unseen = (f"all of {shown_path(risk.name, self._cwd)}" for risk in self.risks if risk.kind == "unseen")
        return list(dict.fromkeys((*unknown, *remote, *unseen)))

    def _deadline(self, seconds: float) -> float:
        """Returns when to stop, leaving time to judge each thing at risk. A late verdict would hold nothing."""
        return self._began + seconds - len(self.risks) * _SECONDS_TO_JUDGE_ONE

    def _take(self, place: Place, call: str) -> None:
        deadline = min(time.monotonic() + _SECONDS_TO_COPY, self._deadline(_SECONDS_IN_ALL))
        with suppress(OSError):  # this copy matters more than that turn's
            take_over_old_turns(self._store, place.session)
        with Writer(self._store, patience=(deadline - time.monotonic()) * _SHARE_FOR_THE_LOCK) as writer:
            turn = running_turn(self._store, place) or begin_turn(self._store, place)
            _, snapshot = take_copy(writer, turn, self._survey, deadline, call)
        self._snapshot = snapshot  # only now is it committed
        sweep_if_overfull(self._store, only_if_grown=True)

    def _why_uncopied(self, risk: Risk) -> str:
        if risk.file:
            return self._why_uncopied(Risk("file", risk.file, "edit"))
        if risk.kind == "remote":
            return "it is not on this disk" if risk.remote_kind != "store" else "these are the copies"
        if risk.kind == "unseen":
            return "it could not all be looked at"
        if self._too_large is not None:
            parts = parts_of(risk) if risk.is_path else ()
            return next(filter(None, map(self._too_large.get, parts)), "")
        return why_uncopied(risk, self._snapshot) if self._snapshot else self._without_copy
