"""What the judge found about the things at stake."""

from __future__ import annotations

from typing import NamedTuple

from .hold_rules import RULES, Finding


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
