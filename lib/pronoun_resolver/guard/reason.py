"""The reason for a hold, for the person to read at a glance: what would go, why we ask, and whether a copy is kept."""

from __future__ import annotations

import os

from ..text.labels import one_line
from ..workspace.risk import Risk
from .rules import Finding
from .verdict import Verdict
from .wording import by_folder, counted, few_of, series, short, shown_path, size_in_words

_LONGEST_QUOTE = 80
_LONGEST_MESSAGE = 40
_WHY = {
    "guess": "Your request doesn't clearly point at {it}.",
    "discard": "You didn't ask for {it} to be thrown away.",
    "outside": "You didn't ask for anything outside the project to be removed.",
    "no-copy": "You didn't ask for {it} to go.",
}
_WHY_KEPT = {
    "project-glob": 'The project keeps "{words}".',
    "listed-as-needed": "Claude's last reply called {it} needed.",
}
_REMOTE_THINGS = {
    "database": "destroys data in the database",
    "volume": "removes volumes",
    "namespace": "deletes a namespace",
    "infrastructure": "destroys the infrastructure",
    "store": "deletes the copies from which lost work is restored",
}


def reason(verdict: Verdict, cwd: str) -> str:
    held = verdict.held
    return "\n".join((f"This {what_goes(verdict, cwd)}.", why_held(verdict), _copy_line(held)))


def what_goes(verdict: Verdict, cwd: str) -> str:
    """Says what the first rule holds first. Of a whole repository, that is more telling than its files."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in verdict.held:
        risk = finding.case.risk
        groups.setdefault((risk.kind, "overwrite" if risk.kind == "file" and not risk.is_deleted else ""), []).append(
            finding
        )
    also = "also " if any(_is_expected(finding) for finding in verdict.findings) else ""
    return also + ", and ".join(_what(findings, os.path.realpath(cwd)) for findings in groups.values())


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
    """The call does what was asked as well: it takes the assistant's own work, or something that was ordered."""
    case = finding.case
    is_the_assistants = case.whose.is_shared or not (finding.is_held or case.whose.is_the_persons)
    return not case.risk.is_disposable and (is_the_assistants or bool(finding.lifted_by))


def _what(findings: list[Finding], cwd: str) -> str:
    risks = [finding.case.risk for finding in findings]
    kind, names = risks[0].kind, few_of([shown_name(risk, cwd) for risk in risks])
    is_theirs = all(finding.case.is_work for finding in findings)
    if kind == "change":
        lines = sum(finding.case.whose.lines for finding in findings)
        amount = counted(lines, "line") if lines and is_theirs else "uncommitted changes"
        return f"discards {amount} in {names}" + (" that Claude didn't write" if is_theirs else "")
    if kind == "file":
        files = few_of(by_folder([shown_path(risk.name, cwd) for risk in risks]))
        whose = f" ({_size(risks)}), which Claude didn't make and git doesn't have" if is_theirs else ""
        return f"{'deletes' if risks[0].is_deleted else 'overwrites'} {files}{whose}"
    if kind == "remote":
        return series(list(dict.fromkeys(_remote(risk) for risk in risks))[:3])
    commits = counted(len({commit for risk in risks for commit in risk.commits}), "commit")
    return {
        "stash": f"drops {names}" + (", with work that Claude didn't write" if is_theirs else ""),
        "branch": f"drops {commits} that only {names} {'has' if len(risks) == 1 else 'have'}"
        + (", not Claude's" if is_theirs else ""),
        "history": f"deletes the repository {names}, with commits that are pushed nowhere",
        "unseen": f"may destroy anything in {names}",
    }[kind]


def _remote(risk: Risk) -> str:
    if risk.words[0] == "push":
        return f"force-pushes {short(risk.name)}" + ("" if risk.is_disposable else " over another author's commit")
    return _REMOTE_THINGS[risk.words[0]] + (f" ({short(risk.name)})" if risk.name else "")


def _size(risks: list[Risk]) -> str:
    return size_in_words(sum(os.lstat(risk.name).st_size for risk in risks if os.path.lexists(risk.name)))


def _copy_line(held: list[Finding]) -> str:
    uncopied = [finding.case.why_uncopied for finding in held if finding.case.why_uncopied]
    if not uncopied:
        return "A copy is kept if you go on."
    part = "of some of it " if len(uncopied) < len(held) else ""
    return f"No copy {part}is kept, as {uncopied[0]}. This can't be undone."
