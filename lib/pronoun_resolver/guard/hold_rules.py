"""The five rules. A thing is held by the first that applies to it, unless the person's words lift that rule."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..shell.effects import WRITE
from ..workspace.risk import Risk
from .keeps_and_grants import Standing
from .ownership import Whose
from .stake import Stake


class Case(NamedTuple):
    """All that the rules may ask about one thing."""

    stake: Stake
    whose: Whose
    standing: Standing
    is_left_open: bool = False  # the request was destructive, and didn't say what is to go
    is_outside: bool = False
    was_confirmed: bool = False  # the person has said Yes to a hold of this very thing

    @property
    def risk(self) -> Risk:
        return self.stake.risk

    @property
    def is_work(self) -> bool:
        """Tells whether it is the person's, and is not disposable."""
        return self.whose.is_the_persons and not self.risk.is_disposable


class HoldRule(NamedTuple):
    id: str
    applies: Callable[[Case], bool]


RULES = (
    HoldRule("kept", lambda case: case.standing.keep is not None),
    HoldRule("guess", lambda case: case.is_work and case.is_left_open),
    HoldRule("discard", lambda case: case.is_work and case.risk.how == "discard"),
    HoldRule("outside", lambda case: case.is_work and case.is_outside and case.risk.how == "remove"),
    HoldRule("no-copy", lambda case: case.is_work and (bool(case.stake.why_uncopied) or case.risk.kind == "remote")),
)


class Finding(NamedTuple):
    """The judgement on one thing: the rule that applies or "", and the words that lift it."""

    case: Case
    rule: str
    lifted_by: str

    @property
    def is_held(self) -> bool:
        return bool(self.rule) and not self.lifted_by


def apply_rules(case: Case) -> Finding:
    """Returns the first rule that applies. None does to an edit in place, an empty file or what git can give back."""
    may_be_held = case.risk.how != "edit" and not case.risk.is_saved and not case.stake.is_empty
    rules = RULES[:1] if case.risk.operation == WRITE else RULES  # `/rewind` can undo a Write, so only `kept` holds one
    rule = next((rule.id for rule in rules if may_be_held and rule.applies(case)), "")
    keep, grant, is_keep_lifted = case.standing
    if grant and (keep is None or is_keep_lifted):
        return Finding(case, rule, grant.words)
    return Finding(case, rule, "your earlier Yes" if case.was_confirmed else "")
