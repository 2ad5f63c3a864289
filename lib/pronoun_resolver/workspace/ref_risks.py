"""Which stashes and commits a command would leave out of reach."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from ..shell.effects import DropRef, ForcePush
from .git import Git, history_folder
from .refs import (
    BRANCHES,
    DETACHED,
    REMOTES,
    STASHES,
    commits_only_in,
    file_changes,
    is_in_commit,
    is_in_files,
    read_refs,
    stash_words,
    stashed_changes,
)
from .risk import Risk

_MAIN_LINES = ("refs/heads/main", "refs/heads/master", "refs/remotes/origin/main", "refs/remotes/origin/master")


class RefRisks:
    """Follows the refs of one repository through the steps of a command."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._head = "HEAD"
        self._kept: set[str] = set()

    @cached_property
    def _refs(self) -> dict[str, str]:
        return read_refs(Git(history_folder(self._git.root), self._git.deadline, is_history=True))

    @cached_property
    def _checked_out(self) -> str:
        return self._git.ask("symbolic-ref", "-q", "HEAD", may_fail=True).strip()

    def switch(self, branch: str) -> None:
        self._head = branch

    def keep(self, name: str) -> None:
        self._kept.add(self._head if name == "HEAD" else name)

    def is_kept(self, name: str) -> bool:
        return name in self._kept

    def dropped(self, effect: DropRef) -> Iterator[Risk]:
        if effect.kind == "stash":
            yield from self._stashes(effect.name)
        elif effect.name:
            yield from self._branch(self._ref(effect.name), effect.replacement)
        else:
            for ref in [ref for ref in self._refs if ref.startswith(BRANCHES) and ref != self._ref("HEAD")]:
                yield from self._branch(ref, "")

    def left_behind(self) -> Iterator[Risk]:
        """Yields the commits of a detached HEAD that no branch reaches."""
        if not self._checked_out:
            yield from self._branch(self._ref("HEAD"), "")

    def has_unpushed_work(self) -> bool:
        pushed = [f"^{commit}" for ref, commit in self._refs.items() if ref.startswith(REMOTES)]
        local = [commit for ref, commit in self._refs.items() if ref.startswith((BRANCHES, STASHES, DETACHED))]
        return bool(self._git.ask("rev-list", "-1", "--stdin", lines=[*local, *pushed]))

    def overwritten(self, push: ForcePush) -> Iterator[Risk]:
        """Yields a force push's branches. Each is routine, unless another author's commit would leave the remote."""
        for refspec in push.refspecs or ("HEAD",):
            source, _, target = refspec.partition(":")
            branch = self._ref(target or source).removeprefix(BRANCHES)
            is_routine = not self._has_other_authors(f"{REMOTES}{push.remote or 'origin'}/{branch}", source)
            yield Risk("remote", branch, "overwrite", words=("push",), is_disposable=is_routine, is_junk=is_routine)

    def _has_other_authors(self, remote_ref: str, source: str) -> bool:
        if remote_ref not in self._refs:
            return False
        if source:  # a rebased commit is still there
            span = ["--cherry-pick", "--right-only", "--end-of-options", f"{self._revision(source)}...{remote_ref}"]
        else:
            span = [remote_ref, "--not", f"--exclude={remote_ref}", "--all"]
        authors = self._git.ask("log", "--no-patch", "--no-merges", "--format=%ae", *span, "--", may_fail=True)
        own = self._git.ask("config", "user.email", may_fail=True)
        return bool(set(authors.lower().split()) - {own.strip().lower()})

    def _revision(self, word: str) -> str:
        """Returns the revision, with HEAD as the branch that an earlier step switched to."""
        return self._head + word.removeprefix("HEAD") if word.startswith("HEAD") else word

    def _ref(self, name: str) -> str:
        name = self._revision(name)
        if name == "HEAD":
            return self._checked_out or DETACHED + self._git.commit("HEAD")
        if name.startswith("@{"):
            return self._git.ask("rev-parse", "--symbolic-full-name", name, may_fail=True).strip()
        return name if name.startswith("refs/") else BRANCHES + name

    def _stashes(self, which: str) -> Iterator[Risk]:
        stashes = [commit for ref, commit in self._refs.items() if ref.startswith(STASHES)]
        for number, commit in enumerate(stashes):
            if which not in ("", name := f"stash@{{{number}}}"):
                continue
            del self._refs[STASHES + commit]
            words = stash_words(self._git, commit, number, len(stashes))
            risk = Risk("stash", name, "discard", commits=(commit,), words=words)
            is_applied = is_in_files(self._git.root, stashed_changes(self._git, commit))
            yield _saved(risk, is_shown=is_applied, is_likely=name in self._kept)
            self._kept.discard(name)

    def _branch(self, ref: str, replacement: str) -> Iterator[Risk]:
        if (tip := self._refs.pop(ref, None)) is None:
            return
        if replacement:
            self._move(ref, tip, replacement)
        others = [commit for other, commit in self._refs.items() if not other.startswith(STASHES)]
        if commits := commits_only_in(self._git, tip, others):
            name = "HEAD" if ref.startswith(DETACHED) else ref.removeprefix(BRANCHES)
            risk = Risk("branch", name, "discard", commits=tuple(commits), is_deleted=not replacement)
            is_kept = name in self._kept or ("HEAD" in self._kept and ref == self._ref("HEAD"))
            yield _saved(risk, is_shown=self._is_merged(ref, tip, is_deleted=risk.is_deleted), is_likely=is_kept)

    def _move(self, ref: str, tip: str, replacement: str) -> None:
        """Points the ref at its replacement. What is yet to be fetched holds none of this repository's own commits."""
        commit = self._git.commit(self._revision(replacement))
        if commit or replacement != "FETCH_HEAD":
            self._refs[ref] = commit or tip

    def _has_gone_upstream(self, ref: str) -> bool:
        """Tells whether the branch was pushed and has since left the remote, where it was most likely merged."""
        upstream = self._git.ask("for-each-ref", "--format=%(upstream:remoteref) %(upstream:track)", ref)
        return upstream.strip() == f"{ref} [gone]"

    def _is_merged(self, ref: str, tip: str, *, is_deleted: bool) -> bool:
        if is_deleted and self._has_gone_upstream(ref):
            return True
        lines = (self._refs.get(name) for name in (self._ref("HEAD") if is_deleted else ref, *_MAIN_LINES))
        return any(self._has_the_work_of(tip, line) for line in dict.fromkeys(lines) if line)

    def _has_the_work_of(self, tip: str, line: str) -> bool:
        if not self._git.ask("rev-list", "-1", "--cherry-pick", "--right-only", "--no-merges", f"{line}...{tip}", "--"):
            return True
        start = self._git.ask("merge-base", line, tip, may_fail=True).strip()
        return is_in_commit(self._git, file_changes(self._git, start, tip), line)


def _saved(risk: Risk, *, is_shown: bool, is_likely: bool) -> Risk:
    return risk._replace(is_saved=is_shown or is_likely, is_presumed=is_likely and not is_shown)
