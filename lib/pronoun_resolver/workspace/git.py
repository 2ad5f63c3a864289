"""Asks git, read-only: no index refresh or lock, no configured helper program, no network, and a deadline."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from .contents import LARGEST_COMPARED, TOO_LARGE, content_of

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


class Blob(NamedTuple):
    """A file's content in git. Both fields are empty if git has no such file."""

    id: str = ""
    content: bytes = b""


def repository_root(path: str) -> str:
    """Returns the working tree that holds the path, or ""."""
    while not os.path.lexists(os.path.join(path, ".git")):
        path, name = os.path.split(path)
        if not name:
            return ""
    return path


def git_folder(root: str) -> str:
    """Returns a working tree's own folder of git. A worktree or a submodule has a file that points at it."""
    return _pointed_at(os.path.join(root, ".git")) or os.path.join(root, ".git")


def history_folder(root: str) -> str:
    """Returns the folder that holds a working tree's commits and branches. Linked worktrees share one."""
    folder = git_folder(root)
    return os.path.realpath(_pointed_at(os.path.join(folder, "commondir")) or folder)


def main_checkout(root: str) -> str:
    """Returns the main working tree of a linked worktree, or "" for any other."""
    if not os.path.isfile(os.path.join(root, ".git")):
        return ""
    main, name = os.path.split(history_folder(root))
    return main if name == ".git" and main != root else ""


def _pointed_at(pointer: str) -> str:
    place = os.fsdecode(content_of(pointer)).removeprefix("gitdir:").strip() if os.path.isfile(pointer) else ""
    return place and os.path.join(os.path.dirname(pointer), place)


class Git:
    """Runs in one working tree, or with `is_history` in a history folder, whose working tree may be gone."""

    def __init__(self, root: str, deadline: float, *, is_history: bool = False) -> None:
        self.root = root
        self.deadline = deadline
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        # A broken repository must not pass for the one around it.
        place = {"GIT_CEILING_DIRECTORIES": os.path.dirname(root)}
        self._environment = {**inherited, **_ENVIRONMENT, **place}
        if is_history:
            self._environment.update(GIT_DIR=root, GIT_WORK_TREE=root)

    def start(self, *arguments: str, cwd: str = "", stdin: int = subprocess.PIPE) -> subprocess.Popen[bytes]:
        settings = [part for setting in _SETTINGS for part in ("-c", setting)]
        try:
            return subprocess.Popen(
                ["git", *settings, *arguments],
                cwd=cwd or self.root,
                env=self._environment,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError as error:
            raise GitError(f"git can't be run in {self.root}") from error

    def finish(self, process: subprocess.Popen[bytes], data: bytes | None = None, *, may_fail: bool = False) -> bytes:
        """Returns what git printed. Raises TimeoutError after the deadline."""
        try:
            output, _ = process.communicate(data, timeout=max(0.0, self.deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
            raise TimeoutError(f"git did not answer in time in {self.root}") from None
        if process.returncode and not may_fail:
            raise GitError(f"git failed with status {process.returncode} in {self.root}")
        return b"" if process.returncode else output

    def ask(self, *arguments: str, cwd: str = "", lines: Sequence[str] = (), may_fail: bool = False) -> str:
        """Returns what git prints, given `lines` as its input. A path among the arguments must come after `--`."""
        data = os.fsencode("".join(f"{line}\n" for line in lines))
        return os.fsdecode(self.finish(self.start(*arguments, cwd=cwd), data, may_fail=may_fail))

    def paths(self, *arguments: str, cwd: str = "") -> list[str]:
        """Returns the absolute paths that a command prints with -z, from the top of the working tree."""
        return [self.path(name) for name in self.ask(*arguments, cwd=cwd, may_fail=True).split("\0") if name]

    def path(self, name: str) -> str:
        return os.path.join(self.root, name.rstrip("/").replace("/", os.sep))

    def name(self, path: str) -> str:
        return os.path.relpath(path, self.root).replace(os.sep, "/")

    def commit(self, revision: str) -> str:
        """Returns the id of the commit that the revision names, or ""."""
        return self.ask(
            "rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}", may_fail=True
        ).strip()

    def blobs(self, names: Sequence[str]) -> list[Blob]:
        """Reads many files at once. A name is an id, or `REVISION:PATH`."""
        if not names:
            return []
        safe = [name if name and "\n" not in name else "-" for name in names]
        found = [line.rsplit(" ", 2) for line in self.ask("cat-file", "--batch-check", lines=safe).split("\n")[:-1]]
        sizes = {row[0]: int(row[2]) for row in found if row[1] == "blob" and row[-1].isdigit()}
        small = [blob for blob, size in sizes.items() if size <= LARGEST_COMPARED]
        output = self.finish(self.start("cat-file", "--batch"), "".join(f"{blob}\n" for blob in small).encode())
        contents, position = {}, 0
        for blob in small:
            start = output.index(b"\n", position) + 1
            contents[blob], position = output[start : start + sizes[blob]], start + sizes[blob] + 1
        return [Blob(row[0], contents.get(row[0], TOO_LARGE)) if row[0] in sizes else Blob() for row in found]

    @cached_property
    def _filter_keys(self) -> list[str]:
        return self.ask("config", "-z", "--name-only", "--get-regexp", r"^filter\.", may_fail=True).split("\0")[:-1]

    @property
    def filters(self) -> set[str]:
        """The names of the configured filters that change a file on its way into git."""
        cleaning = (key for key in self._filter_keys if key.endswith((".clean", ".process")))
        return {key.removeprefix("filter.").rpartition(".")[0] for key in cleaning}

    def filters_of(self, paths: Collection[str]) -> list[tuple[str, str]]:
        """Returns each path with the value of its `filter` attribute."""
        if not paths:
            return []
        start = len(os.path.join(self.root, ""))
        names = os.fsencode("".join(f"{path[start:]}\0" for path in paths).replace(os.sep, "/"))
        fields = os.fsdecode(self.finish(self.start("check-attr", "-z", "--stdin", "filter"), names)).split("\0")
        return list(zip(paths, fields[2::3]))

    @property
    def without_filters(self) -> list[str]:
        """The settings that stop `git status` from running a file's clean filter to compare it."""
        drivers = {key.rpartition(".")[0] for key in self._filter_keys}
        if any("=" in driver for driver in drivers):
            raise GitError("a filter's name can't be overridden")
        endings = ("clean=", "process=", "required=false")
        return [part for driver in drivers for ending in endings for part in ("-c", f"{driver}.{ending}")]
