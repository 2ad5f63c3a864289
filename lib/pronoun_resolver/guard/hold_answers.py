"""What the person answered at this conversation's holds. A No keeps a thing, and a Yes lets it go until it changes.

The holds file may hold no path, so it knows things by their hashes.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from ..consent.grant import Grant
from ..consent.target import Target
from ..conversation.activity import Activity
from ..learning.holds import holds_answered
from ..runtime.digests import short_hash
from ..runtime.fault_barrier import ignore_faults
from ..storage.data_paths import HOLDS, directory_for_writing
from ..storage.holds_file import answers_to, recent_holds
from ..workspace.risk import Risk
from .hold_rules import apply_rules
from .stake import Stake
from .verdict import Verdict

if TYPE_CHECKING:
    from ..learning.holds import HoldLine

_MOST_REMEMBERED = 40
_MOST_BYTES = 4 << 20


class HoldAnswers:
    def __init__(self, session: str, activity: Activity) -> None:
        self._session = session
        self._activity = activity

    def refusals(self, risk: Risk, target: Target) -> Iterator[Grant]:
        """Yields a keep if the person refused a hold of this thing, or of many of their things in a folder above it."""
        if not self._refused or (risk.kind == "change" and not target.is_the_persons):  # that change is a newer one
            return
        is_their_file = risk.is_path and target.is_the_persons and not risk.is_disposable
        for name in (_name(risk), *(_folders_above(risk.name) if is_their_file else ())):
            if call := self._refused.get(short_hash(self._session, name)):
                command = self._commands.get(call, "")
                # To order what the refused command named, such as its folder, is to name that very thing.
                names = tuple(filter(target.is_named, command.split()))
                yield Grant("refused", "No", is_keep=True, names=names, command=command)

    def without_allowed(self, verdict: Verdict) -> Verdict:
        """Lifts the holds on things to which the person has said Yes, and which are still as they were then."""
        allowed = {thing for hold, is_yes in self._answered if is_yes for thing in hold.get("things", ())}
        if not allowed or not verdict.held:
            return verdict
        has_all = state_hashes(verdict)[-1] in allowed
        cases = (
            one.case._replace(was_confirmed=has_all or _state_hash(one.case.stake) in allowed)
            for one in verdict.findings
        )
        return Verdict(list(map(apply_rules, cases)))

    @cached_property
    def _answered(self) -> list[tuple[HoldLine, bool]]:
        """Each hold that the person answered, oldest first, and whether with Yes."""
        if not self._session or not os.path.exists(f"{directory_for_writing()}/{HOLDS}"):
            return []
        lines: list[HoldLine] = []
        with ignore_faults():
            lines += recent_holds(directory_for_writing(), self._session, _MOST_BYTES)
            lines += answers_to(lines, self._activity.path) if self._activity.path else []  # the running turn's
        allowed, refused = holds_answered(lines, lines, "allowed"), holds_answered(lines, lines, "refused")
        return [(hold, hold in allowed) for hold in lines if hold in allowed or hold in refused]

    @cached_property
    def _refused(self) -> dict[str, str]:
        """The hash of each name whose latest answer was No, with the call that was refused."""
        latest = {name: (hold, is_yes) for hold, is_yes in self._answered for name in hold.get("names", ())}
        return {name: hold["call"] for name, (hold, is_yes) in latest.items() if not is_yes}

    @cached_property
    def _commands(self) -> dict[str, str]:
        with ignore_faults():
            calls = self._activity.calls(self._activity.started())
            return {short_hash(call.id): call.command.strip() for call in calls if call.was_refused}
        return {}


def state_hashes(verdict: Verdict) -> list[str]:
    """Returns what a Yes covers: a hash of each of the first held things as it is now, and last one of them all."""
    each = sorted(_state_hash(finding.case.stake) for finding in verdict.held)
    return [*each[:_MOST_REMEMBERED], short_hash(*each)]


def name_hashes(verdict: Verdict, session: str) -> list[str]:
    """Returns what a No keeps: a hash of each held thing's name. Of too many files, their folders stand for them."""
    risks = [finding.case.risk for finding in verdict.held]
    paths = {risk.name for risk in risks if risk.is_path}
    while len(paths) > _MOST_REMEMBERED and (deepest := max(path.count(os.sep) for path in paths)) > 1:
        paths = {os.path.dirname(path) if path.count(os.sep) == deepest else path for path in paths}
    names = [*sorted(paths), *(_name(risk) for risk in risks if not risk.is_path)]
    return [short_hash(session, name) for name in names[: 2 * _MOST_REMEMBERED]]


def _name(risk: Risk) -> str:
    """Returns what a thing is known by, however it changes. A stash's number doesn't last, so its commit counts."""
    if risk.kind == "remote":  # with no name, only the command tells one thing from another
        return f"{risk.remote_kind} {risk.name or risk.operation}{risk.file}"
    return "".join(risk.commits[:1]) if risk.kind == "stash" else risk.name


def _state_hash(stake: Stake) -> str:
    """Returns a hash that changes with the thing. A restore keeps a file's modification time, but not this time."""
    risk, changed = stake.risk, 0
    ref = "logs/refs/stash" if risk.kind == "stash" else f"refs/heads/{risk.name}"
    path = risk.name if risk.is_path else risk.file if risk.kind == "remote" else os.path.join(stake.history, ref)
    with suppress(OSError):
        if path:
            status = os.lstat(path)
            changed = status.st_ctime_ns + status.st_mtime_ns  # on Windows the first is the file's birth
    return short_hash(_name(risk), str(changed), *risk.commits[:1])


def _folders_above(path: str) -> Iterator[str]:
    while (folder := os.path.dirname(path)) != path:
        yield (path := folder)
