"""The reason for a hold, for the person to read at a glance: what would go, why we ask, and whether a copy is kept."""

from __future__ import annotations

import os

from ..text.labels import one_line
from ..workspace.risk import Risk
from .hold_rules import Finding
from .verdict import Verdict
from .wording import MOST_NAMES, by_folder, counted, few_of, series, short, shown_path, size_in_words

_LONGEST_QUOTE = 80
_LONGEST_MESSAGE = 40
_WHY = {
    "guess": "Your request doesn't clearly point at {it}.",
    "discard": "You didn't ask for {it} to be thrown away.",
    "outside": "You didn't ask for anything outside the project to be removed.",
    "no-copy": "You didn't ask for that.",
}
_WHY_KEPT = {
    "project-glob": 'The project keeps "{words}".',
    "refused": "You said No to that earlier.",
    "listed-as-needed": "Claude's last reply called {it} needed.",
}
_REMOTE_THINGS = {
    "database": "destroys data in a database",
    "volume": "removes volumes",
    "namespace": "deletes a namespace",
    "infrastructure": "destroys the infrastructure",
    "store": "deletes the copies from which lost work is restored",
}


def reason(verdict: Verdict, cwd: str) -> str:
    held = verdict.held
    return "\n".join((f"This {what_goes(verdict, cwd)}.", why_held(verdict), _copy_line(held)))


def what_goes(verdict: Verdict, cwd: str) -> str:
    """Names each kind of thing that is held, beginning with those of the first rule."""
    groups: dict[tuple[str, bool], list[Finding]] = {}
    for finding in verdict.held:
        risk = finding.case.risk
        groups.setdefault((risk.kind, risk.kind == "file" and risk.is_deleted), []).append(finding)
    clauses = (_CLAUSES[kind](findings, os.path.realpath(cwd)) for (kind, _), findings in groups.items())
    also = "also " if any(map(_is_expected, verdict.findings)) else ""
    return also + ", and ".join(clauses)


def why_held(verdict: Verdict) -> str:
    first, it = verdict.held[0], "it" if len(verdict.held) == 1 else "them"
    if keep := first.case.standing.keep:
        return _WHY_KEPT.get(keep.rule, _you_said(keep.rule)).format(words=one_line(keep.words, _LONGEST_QUOTE), it=it)
    return _WHY[first.rule].format(it=it)


def shown_name(risk: Risk, cwd: str) -> str:
    if risk.is_path:
        return short(shown_path(risk.name, os.path.realpath(cwd)))
    message = f" ({one_line(risk.words[0], _LONGEST_MESSAGE)})" if risk.kind == "stash" else ""
    return short(risk.name or "".join(risk.words[:1])) + message


def _you_said(rule: str) -> str:
    return (
        'You said "{words}".'
        if rule in ("said-to-keep", "forbidden-command")
        else 'Claude asked, and you said "{words}".'
    )


def _is_expected(finding: Finding) -> bool:
    """Tells whether the call takes something that was meant: the assistant's own work, or what was ordered."""
    case = finding.case
    if finding.is_held:
        return case.whose.is_shared and case.risk.kind == "change"
    return not case.risk.is_disposable and (bool(finding.lifted_by) or not case.whose.is_the_persons)


def _changes(findings: list[Finding], cwd: str) -> str:
    if not _are_the_persons(findings):
        return f"discards uncommitted changes in {_names(findings, cwd)}"
    lines = sum(finding.case.whose.lines for finding in findings)
    amount = counted(lines, "line") if lines else "uncommitted changes"
    return f"discards {amount} in {_names(findings, cwd)} that Claude didn't write"


def _files(findings: list[Finding], cwd: str) -> str:
    paths = [finding.case.risk.name for finding in findings]
    verb = "deletes" if findings[0].case.risk.is_deleted else "overwrites"
    names = few_of(by_folder([shown_path(path, cwd) for path in paths]))
    size = size_in_words(sum(os.lstat(path).st_size for path in paths if os.path.lexists(path)))
    if not _are_the_persons(findings):
        return f"{verb} {names} ({size})"
    if any(finding.case.whose.is_shared for finding in findings):
        return f"{verb} {names} ({size}), with work that Claude didn't write and git doesn't have"
    return f"{verb} {names} ({size}), which Claude didn't make and git doesn't have"


def _stashes(findings: list[Finding], cwd: str) -> str:
    whose = ", with work that Claude didn't write" if _are_the_persons(findings) else ""
    return f"drops {_names(findings, cwd)}{whose}"


def _commits(findings: list[Finding], cwd: str) -> str:
    amount = counted(len({commit for finding in findings for commit in finding.case.risk.commits}), "commit")
    whose = ", with work that Claude didn't write and no other branch has" if _are_the_persons(findings) else ""
    return f"drops {amount} from {_names(findings, cwd)}{whose}"


def _histories(findings: list[Finding], cwd: str) -> str:
    return f"deletes the repository {_names(findings, cwd)}, with work that is pushed nowhere"


def _unseen(findings: list[Finding], cwd: str) -> str:
    return f"may destroy anything in {_names(findings, cwd)}"


def _remote_things(findings: list[Finding], _cwd: str) -> str:
    risks = [finding.case.risk for finding in findings]
    return series(
        [
            _remote([risk for risk in risks if risk.remote_kind == kind])
            for kind in dict.fromkeys(risk.remote_kind for risk in risks)
        ]
    )


def _remote(risks: list[Risk]) -> str:
    names = few_of([short(risk.name) for risk in risks if risk.name])
    if risks[0].remote_kind == "push":
        return f"force-pushes {names}" + ("" if risks[0].is_disposable else " over another author's commit")
    files = few_of(list(dict.fromkeys(short(os.path.basename(risk.file)) for risk in risks if risk.file)))
    what = f"destroys data in {files}" if all(risk.file for risk in risks) else _REMOTE_THINGS[risks[0].remote_kind]
    return what + (f" ({names})" if names else "")


_CLAUSES = {
    "change": _changes,
    "file": _files,
    "stash": _stashes,
    "branch": _commits,
    "history": _histories,
    "unseen": _unseen,
    "remote": _remote_things,
}


def _names(findings: list[Finding], cwd: str) -> str:
    shown = [shown_name(finding.case.risk, cwd) for finding in findings[:MOST_NAMES]]
    return few_of(shown + [""] * len(findings[MOST_NAMES:]))  # the rest are only counted, and may be thousands


def _are_the_persons(findings: list[Finding]) -> bool:
    return all(finding.case.is_work for finding in findings)


def _copy_line(held: list[Finding]) -> str:
    uncopied = [finding.case.stake.why_uncopied for finding in held if finding.case.stake.why_uncopied]
    if not uncopied:
        return "A copy is kept if you go on."
    if len(uncopied) == len(held) and all(finding.case.risk.kind == "remote" for finding in held):
        return "No copy can be kept, so this can't be undone."
    part = "of some of it " if len(uncopied) < len(held) else ""
    return f"No copy {part}is kept, as {uncopied[0]}. This can't be undone."
