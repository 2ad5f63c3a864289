"""The reason for a hold, for the person to read at a glance: what would be lost, and why we ask."""

from __future__ import annotations

import os

from ..text.labels import one_line
from .disposable import is_inside
from .loss import Loss
from .verdict import Finding, Verdict

_MOST_NAMES = 3
_LONGEST_NAME = 60
_LONGEST_NOTE = 40
_ACTIONS = {
    "change": "discards uncommitted changes in",
    "file": "deletes",
    "stash": "drops",
    "branch": "deletes the unpushed branch",
    "history": "deletes the unpushed commits in",
}
_ORIGINS = {
    "before": "That was there before this conversation",
    "between": "That was changed between Claude's turns",
    "earlier": "That includes Claude's work from earlier turns",
}


def reason(verdict: Verdict, cwd: str) -> str:
    if verdict.unseen:
        rivals = f"Your request could mean {_series([one_line(one, _LONGEST_NAME) for one in verdict.rivals], 'or')}."
        doubt = rivals if len(verdict.rivals) > 1 else "Your request doesn't say what it means."
        return f"This runs {verdict.unseen}, and what it destroys can't be checked first.\n{doubt}"
    held = sorted(verdict.held, key=lambda finding: not finding.is_kept)
    why = "It was meant to be kept." if held[0].is_kept else "Your request doesn't clearly cover it."
    copy = "Git has no copy." if held[0].loss.is_path else "It is saved nowhere else."
    return f"This {_what(held, cwd, verdict.is_complete)}.\n{_ORIGINS[held[0].owner]}. {copy}\n{why}"


def shown_name(loss: Loss, cwd: str) -> str:
    """As the person would write it, and safe for a terminal."""
    name, home, cwd = loss.name, os.path.realpath(os.path.expanduser("~")), os.path.realpath(cwd)
    if loss.is_path and is_inside(name, cwd):
        name = os.path.relpath(name, cwd)
    elif loss.is_path and is_inside(name, home):
        name = f"~{name[len(home) :]}"
    name = name if len(name) <= _LONGEST_NAME else f"...{name[3 - _LONGEST_NAME :]}"
    return one_line(name, _LONGEST_NAME) + (f" ({one_line(loss.note, _LONGEST_NOTE)})" if loss.note else "")


def _what(held: list[Finding], cwd: str, is_complete: bool) -> str:
    by_action: dict[str, list[str]] = {}
    for finding in held[:_MOST_NAMES]:
        by_action.setdefault(_ACTIONS[finding.loss.kind], []).append(shown_name(finding.loss, cwd))
    if rest := len(held[_MOST_NAMES:]):
        list(by_action.values())[-1].append(f"{'' if is_complete else 'at least '}{rest:,} more")
    return ", and ".join(f"{action} {_series(names, 'and')}" for action, names in by_action.items())


def _series(names: list[str], word: str) -> str:
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else "".join(names)
