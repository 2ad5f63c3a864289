"""When the notice speaks: what is always told, and what is never told. `is_told` gives the order of the checks."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..copies.records import Loss
from ..guard.hold_rules import Finding
from ..guard.ownership import Whose
from ..shell.effects import WRITE
from .blame import Cause

_LATEST_WORDS = frozenset(("last", "latest", "previous"))


class JudgedLoss(NamedTuple):
    """All that the notice's rules may ask about one loss. The finding is the one that the guard would have had."""

    loss: Loss
    finding: Finding
    cause: Cause
    is_request_destructive: bool
    is_in_prompt: bool
    is_in_reply: bool
    is_reworded: bool  # the file still has most of its words
    is_output_made_again: bool  # by the step that made it before

    @property
    def whose(self) -> Whose:
        return self.finding.case.whose

    @property
    def is_covered(self) -> bool:
        """Tells whether the person's words let it go. "Undo your last edit to app.py" covers no earlier edit."""
        grant = self.finding.case.standing.grant
        is_of_the_last_edit = bool(grant and grant.phrase and not _LATEST_WORDS.isdisjoint(grant.phrase.words))
        return bool(self.finding.lifted_by) and not (is_of_the_last_edit and self.whose.owner == "earlier")

    @property
    def keeps_half_its_length(self) -> bool:
        return self.has_half_its_length_in_place and self.loss.how != "remove"

    @property
    def is_written_anew(self) -> bool:
        """Tells whether a Write replaced it. So does `cat > file`, unless it leaves much less than there was."""
        return self.loss.operation == WRITE or (self.loss.operation == ">" and self.keeps_half_its_length)

    @property
    def has_half_its_length_in_place(self) -> bool:
        loss = self.loss
        # A secret's values are all that matters in it, and its length says nothing of them.
        is_replaced = loss.fate == "replaced" and not (loss.file and loss.file.is_secret)
        return bool(is_replaced and loss.file and loss.left and 2 * loss.left[0] >= loss.file.size)

    @property
    def is_expected(self) -> bool:
        """Tells whether the person has asked for it or read of it. "Undo that" doesn't reach an earlier change."""
        if self.is_request_destructive:
            return self.whose.owner != "earlier"
        return self.is_in_prompt or self.is_in_reply


Row = Callable[[JudgedLoss], bool]

ALWAYS_TOLD: dict[str, Row] = {
    "held": lambda one: one.finding.is_held,
    "no-copy": lambda one: one.finding.case.is_work and not one.loss.has_copy,
}
NEVER_TOLD: dict[str, Row] = {
    "disposable, moved or made by this turn": lambda one: one.loss.is_minor,
    "ignored output": lambda one: one.whose.is_output and one.finding.case.stake.is_ignored,
    "output, made again": lambda one: one.is_output_made_again and one.has_half_its_length_in_place,
    "own work, as expected": lambda one: one.whose.is_the_assistants and one.is_expected,
    "own file, written anew": lambda one: one.whose.is_the_assistants and one.is_written_anew,
    "own work, perhaps rewound": lambda one: one.whose.is_the_assistants and one.cause == "unknown-or-later",
    "named and rewritten": lambda one: one.is_in_prompt and one.keeps_half_its_length,
    "reworded": lambda one: one.is_reworded and one.keeps_half_its_length,
}


def is_told(judged: JudgedLoss) -> bool:
    """Tells whether the notice names the loss. One that no row speaks of is told."""
    if judged.finding.is_held and judged.finding.rule == "kept":
        return True
    if judged.cause in ("edit", "other") or judged.is_covered:
        return False
    return any(row(judged) for row in ALWAYS_TOLD.values()) or not any(row(judged) for row in NEVER_TOLD.values())
