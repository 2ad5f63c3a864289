"""The guard's verdict on one command, for `guard.py`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..guard.hold_rules import Finding
from ..guard.reason import reason, shown_name
from ..guard.verdict import Verdict
from ..text.labels import one_line

if TYPE_CHECKING:
    from ..runtime.fastjson import Json

_MOST_SHOWN = 20
_LONGEST_QUOTE = 80
_OWNERS = {
    "before": "yours, from before the conversation",
    "between": "yours, from during the conversation",
    "unsure": "it appeared while one of Claude's commands ran",
    "earlier": "Claude's, from earlier turns",
    "own": "Claude's own",
}


def verdict_json(verdict: Verdict, unchecked: list[str], cwd: str) -> Json:
    return {
        "verdict": "hold" if verdict.held else "run",
        "rule": verdict.rule or None,
        "reason": reason(verdict, cwd) if verdict.held else None,
        "losses": [
            {
                "kind": one.case.risk.kind,
                "name": shown_name(one.case.risk, cwd),
                "owner": one.case.whose.owner,
                "covered": bool(one.lifted_by),
                "held": one.is_held,
                "rule": one.rule or None,
                "lifted_by": one.lifted_by or None,
            }
            for one in _losses(verdict)
        ],
        "unchecked": unchecked,
        "complete": all(one.case.risk.kind != "unseen" for one in verdict.findings),
    }


def verdict_lines(verdict: Verdict, unchecked: list[str], cwd: str) -> list[str]:
    findings = _losses(verdict)
    lines = ["Would lose:"] if findings else [] if unchecked else ["Found nothing that it would lose."]
    lines += [
        f"  {one.case.risk.kind:<8}{shown_name(one.case.risk, cwd)} ({_standing(one)})"
        for one in findings[:_MOST_SHOWN]
    ]
    lines += [f"  and {len(findings) - _MOST_SHOWN:,} more"] if findings[_MOST_SHOWN:] else []
    lines += [f"Can't check {what}." for what in unchecked]
    outcome = (
        (f"Verdict: hold, by the rule {verdict.rule}", reason(verdict, cwd)) if verdict.held else ("Verdict: run",)
    )
    return [*lines, "", *outcome]


def _losses(verdict: Verdict) -> list[Finding]:
    """What is disposable or saved is no loss, unless it is to be kept."""
    risks = ((one, one.case.risk) for one in verdict.findings)
    losses = [one for one, risk in risks if one.rule or not (risk.is_disposable or risk.is_saved or risk.how == "edit")]
    return sorted(losses, key=lambda finding: not finding.is_held)


def _standing(finding: Finding) -> str:
    owner = _OWNERS[finding.case.whose.owner] if finding.case.risk.kind != "remote" else "no copy is possible"
    rule = f"rule {finding.rule}" if finding.rule else "no rule applies"
    lifted = (
        f', lifted by "{one_line(finding.lifted_by, _LONGEST_QUOTE)}"' if finding.rule and finding.lifted_by else ""
    )
    return f"{owner}; {rule}{lifted}"
