"""Asks git, read-only: no index refresh or lock, no configured helper program, no network, and a deadline."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Sequence
from functools import cached_property

_SETTINGS = (
    "core.fsmonitor=false", "core.untrackedCache=false", f"core.hooksPath={os.devnull}", "log.showSignature=false",
    "protocol.allow=never", "status.relativePaths=false", "gc.auto=0", "maintenance.auto=false",
)  # fmt: skip
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_TERMINAL_PROMPT": "0", "GIT_TRACE2": "0",
    "GIT_TRACE2_EVENT": "0", "GIT_TRACE2_PERF": "0", "LC_ALL": "C",
}  # fmt: skip


class GitError(OSError):
    pass


def repository_root(path: str) -> str:
    """The working tree that holds the path, or ""."""
    while not os.path.lexists(os.path.join(path, ".git")):
        path, name = os.path.split(path)
        if not name:
            return ""
    return path


class Git:
    """One working tree. Paths that it returns are relative to `root`, with `/` between their parts."""

    def __init__(self, root: str, deadline: float) -> None:
        self.root = root
        self._deadline = deadline
        self._ignored: dict[str, bool] = {}

    def ask(self, *arguments: str, cwd: str = "", may_fail: bool = False) -> str:
        """What git prints. A path among the arguments must come after `--`, and a name after its `refs/`."""
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        settings = [part for setting in _SETTINGS for part in ("-c", setting)]
        done = subprocess.run(
            ["git", *settings, *arguments],
            cwd=cwd or self.root,
            env={**environment, **_ENVIRONMENT},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=max(0.0, self._deadline - time.monotonic()),
            check=False,
        )
        if done.returncode and not may_fail:
            raise GitError(f"git failed with status {done.returncode} in {self.root}")
        return "" if done.returncode else os.fsdecode(done.stdout)

    def files(self, options: Sequence[str], pathspecs: Sequence[str], cwd: str = "") -> list[str]:
        """Of `git ls-files`."""
        return [
            name
            for name in self.ask("ls-files", "-z", "--full-name", *options, "--", *pathspecs, cwd=cwd).split("\0")
            if name
        ]

    def changes(self, pathspecs: Sequence[str], cwd: str = "") -> list[tuple[str, str]]:
        """The two status letters and the path of each tracked file that differs."""
        options = ("--porcelain", "-z", "--untracked-files=no", "--no-renames", "--ignore-submodules=all")
        output = self.ask(*self._without_filters, "status", *options, "--", *pathspecs, cwd=cwd)
        return [(line[:2], line[3:]) for line in output.split("\0") if line]

    def literal(self, paths: Sequence[str]) -> list[str]:
        """Pathspecs for these absolute paths."""
        return [f":(literal){os.path.relpath(path, self.root).replace(os.sep, '/')}" for path in paths]

    def is_ignored(self, folder: str) -> bool:
        if folder not in self._ignored:
            self._ignored[folder] = bool(self.ask("check-ignore", "--", folder, may_fail=True))
        return self._ignored[folder]

    def is_revision(self, word: str) -> bool:
        return word == "-" or bool(
            self.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{word}^{{tree}}", may_fail=True)
        )

    @cached_property
    def _without_filters(self) -> list[str]:
        """`git status` would run a file's clean filter to compare it."""
        keys = self.ask("config", "-z", "--name-only", "--get-regexp", r"^filter\.", may_fail=True).split("\0")
        drivers = {key.rpartition(".")[0] for key in keys if key}
        if any("=" in driver for driver in drivers):
            raise GitError("a filter's name can't be overridden")
        return [
            part
            for driver in drivers
            for end in ("clean=", "process=", "required=false")
            for part in ("-c", f"{driver}.{end}")
        ]
