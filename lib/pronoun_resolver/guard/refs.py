"""Which stashes and branches hold work that is nowhere else."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .git import Git
from .loss import Loss

_MOST_BRANCHES = 30
_NEWEST = ("latest", "last", "newest", "top", "recent")


def stash_name(word: str) -> str:
    return f"stash@{{{word}}}" if word.isdigit() else word


def stash_losses(git: Git, which: str | None) -> Iterator[Loss]:
    """Of one stash, or of all."""
    lines = git.ask("log", "-g", "--no-patch", "--format=%ct %gs", "refs/stash", "--", may_fail=True).splitlines()
    for number, line in enumerate(lines):
        made, _, message = line.partition(" ")
        if which is None or stash_name(which) == stash_name(str(number)):
            aliases = (() if number else _NEWEST) + (("oldest",) if number == len(lines) - 1 else ())
            yield Loss("stash", stash_name(str(number)), git.root, made=int(made), note=message, aliases=aliases)


def branch_losses(git: Git, names: list[str]) -> Iterator[Loss]:
    fields = "%(refname) %(upstream:remoteref) %(upstream:track)"
    branches = {
        line.split(" ")[0]: line for line in git.ask("for-each-ref", f"--format={fields}", "refs/heads").splitlines()
    }
    others = [*(f"--exclude=refs/heads/{name}" for name in names), "--exclude=refs/stash", "--all"]
    for name in names[:_MOST_BRANCHES]:
        ref = f"refs/heads/{name}"
        # A branch that was pushed, and has since gone from the remote, was merged there.
        if ref not in branches or branches[ref] == f"{ref} {ref} [gone]":
            continue
        if git.ask("rev-list", "-1", ref, "--not", *others, "--") and not _is_merged_by_content(git, ref):
            moves = git.ask("log", "-g", "--no-patch", "--date=unix", "--format=%gd", ref, "--", may_fail=True)
            yield Loss("branch", name, git.root, made=min(map(int, re.findall(r"@\{(\d+)\}", moves)), default=0))


def has_unpushed_commits(git: Git) -> bool:
    return bool(git.ask("rev-list", "-1", "--branches", "--not", "--remotes", "--"))


def _is_merged_by_content(git: Git, ref: str) -> bool:
    """After a rebase, a cherry-pick or a squash, HEAD has the work under other commits."""
    base = git.ask("merge-base", "HEAD", ref, may_fail=True).strip()
    if not base:
        return False
    if not git.ask("rev-list", "-1", "--cherry-pick", "--right-only", "--no-merges", f"HEAD...{ref}", "--"):
        return True
    changed, differing = (
        git.ask("diff-tree", "-r", "-z", "--name-only", start, ref, "--").split("\0") for start in (base, "HEAD")
    )
    return set(changed) & set(differing) == {""}
