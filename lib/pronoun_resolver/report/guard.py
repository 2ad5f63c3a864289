"""The guard's verdict on one command, for `guard.py`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..guard.reason import reason, shown_name
from ..guard.verdict import Finding, Verdict

if TYPE_CHECKING:
    from ..runtime.fastjson import Json

_MOST_SHOWN = 20
_OWNERS = {
    "before": "there before the conversation",
    "between": "changed between turns",
    "earlier": "Claude's, from earlier turns",
    "own": "Claude's own",
}


def verdict_json(verdict: Verdict, cwd: str) -> Json:
    return {
        "verdict": "hold" if verdict.is_hold else "run",
        "reason": reason(verdict, cwd) if verdict.is_hold else None,
        "losses": [
            {
                "kind": one.loss.kind,
                "name": shown_name(one.loss, cwd),
                "owner": one.owner,
                "covered": one.is_covered,
                "held": one.is_held,
            }
            for one in verdict.findings
        ],
        "complete": verdict.is_complete,
    }


def verdict_lines(verdict: Verdict, cwd: str) -> list[str]:
    findings = sorted(verdict.findings, key=lambda finding: not finding.is_held)
    lines = ["Would lose:" if findings else "Found nothing that it would lose."]
    lines += [f"  {one.loss.kind:<8}{shown_name(one.loss, cwd)} ({_standing(one)})" for one in findings[:_MOST_SHOWN]]
    if rest := len(findings[_MOST_SHOWN:]):
        lines.append(f"  and {'' if verdict.is_complete else 'at least '}{rest:,} more")
    return [*lines, "", *(("Verdict: hold", reason(verdict, cwd)) if verdict.is_hold else ("Verdict: run",))]


def _standing(finding: Finding) -> str:
    return _OWNERS[finding.owner] + ("; the request covers it" if finding.is_covered else "")
