"""The effects of git's commands. Where a target is unknown, a discard is taken to reach everything."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from .effects import Clean, Discard, DropRef, Effect, ForcePush, KeepRef, RemoveCheckout, Save, Switch, Unknown
from .expansion import UNKNOWN
from .options import Arguments
from .run import Run

_FORCE = "-f --force"
_NOT_TOUCHING_FILES = ("list", "show", "drop", "clear", "create", "store")
_DISCARDING_WORDS = ("--hard", "checkout", "restore")


def _pathspecs(words: Sequence[str]) -> tuple[str, ...]:
    return (":/",) if any(UNKNOWN in word for word in words) else tuple(words)


def _paths(run: Run, words: Sequence[str]) -> tuple[str, ...]:
    return tuple(path if UNKNOWN in (path := run.path(word)) else os.path.realpath(path) for word in words)


def _revision(word: str) -> str:
    return "HEAD" if UNKNOWN in word else "@{-1}" if word == "-" else word


def _name(word: str) -> str:
    return "" if UNKNOWN in word else word


def _checkout(run: Run, arguments: Arguments) -> Iterator[Effect]:
    operands, paths = arguments.operands, arguments.after_dashes
    if arguments.has("-p --patch") and not paths:
        paths = operands or [":/"]
    if paths:
        yield Discard(run.cwd, _pathspecs(paths), _revision(operands[0]) if len(operands) > len(paths) else "")
    elif not operands or arguments.has("-b -B --orphan") or not _may_be_path(run, operands):
        if operands[1:]:
            yield Discard(run.cwd, _pathspecs(operands[1:]), _revision(operands[0]))
        else:
            yield from _switch(run, arguments)
    else:
        yield Discard(run.cwd, _pathspecs(operands), may_be_branch=len(operands) == 1, is_forced=arguments.has(_FORCE))


def _may_be_path(run: Run, operands: list[str]) -> bool:
    """Tells whether the first operand may be a file. An unknown one, such as "$BRANCH", is taken for a branch."""
    first = operands[0]
    return UNKNOWN not in first and (os.path.lexists(run.path(first)) or any(mark in first for mark in "*?:"))


def _switch(run: Run, arguments: Arguments) -> Iterator[Effect]:
    start = _revision(arguments.operands[0]) if arguments.operands else "HEAD"
    replaced = arguments.values("-B -C --force-create")
    created = [*replaced, *arguments.values("-b -c --create --orphan")]
    if arguments.has(f"{_FORCE} --discard-changes"):
        yield Discard(run.cwd, revision=start)
    yield from (DropRef(run.cwd, "branch", name, start) for name in replaced if UNKNOWN not in name)
    if created:
        yield KeepRef(run.cwd, start)
    if created or arguments.operands:
        yield Switch(run.cwd, _revision(created[0]) if created else start, keeps_files=start == "HEAD")


def _restore(run: Run, arguments: Arguments) -> Iterator[Effect]:
    is_staged = arguments.has("-S --staged")
    pathspecs = _pathspecs([UNKNOWN] if arguments.has("--pathspec-from-file") else arguments.operands)
    if is_staged and not arguments.has("-W --worktree"):
        yield Save(run.cwd, "unstage")
    elif pathspecs:
        source = next(iter(arguments.values("-s --source")), "HEAD" if is_staged else "")
        yield Discard(run.cwd, pathspecs, _revision(source))


def _reset(run: Run, arguments: Arguments) -> Iterator[Effect]:
    keeps_files = not arguments.has("--keep --merge")
    if len(arguments.operands) == 1 and not arguments.after_dashes and arguments.operands != ["HEAD"]:
        yield DropRef(run.cwd, "branch", "HEAD", _revision(arguments.operands[0]), keeps_files)
    if keeps_files and not arguments.has("--soft"):
        yield Save(run.cwd, "unstage")


def _hard_reset(run: Run, arguments: Arguments) -> Iterator[Effect]:
    revision = _revision(arguments.operands[0]) if arguments.operands else "HEAD"
    yield Discard(run.cwd, revision=revision)
    if arguments.has("--recurse-submodules"):
        yield Discard(run.cwd, revision="HEAD", scope="submodules")
    if revision != "HEAD":
        yield DropRef(run.cwd, "branch", "HEAD", revision)


def _checkout_index(run: Run, arguments: Arguments) -> Iterator[Effect]:
    yield Discard(run.cwd, _pathspecs(arguments.operands))


def _read_tree(run: Run, arguments: Arguments) -> Iterator[Effect]:
    yield Discard(run.cwd, revision=_revision((arguments.operands or ["HEAD"])[0]))


def _clean(run: Run, arguments: Arguments) -> Iterator[Effect]:
    yield Clean(
        run.cwd,
        _pathspecs(arguments.operands),
        "ignored" if arguments.has("-X") else "both" if arguments.has("-x") else "untracked",
        tuple(pattern for pattern in arguments.values("-e --exclude") if UNKNOWN not in pattern),
        takes_folders=arguments.has("-d") or bool(arguments.operands),
        takes_repositories=len(arguments.values(_FORCE)) > 1,
    )


def _git_rm(run: Run, arguments: Arguments) -> Iterator[Effect]:
    if arguments.operands:
        yield Discard(run.cwd, _pathspecs(arguments.operands), "HEAD", deletes=True)


def _abort(run: Run, _arguments: Arguments) -> Iterator[Effect]:
    yield Discard(run.cwd, revision="HEAD", scope="conflicts")
    if run.words[1] in ("rebase", "am"):
        yield Discard(run.cwd)


def _stash_name(operands: list[str]) -> str:
    name = _name((operands or ["0"])[0]).removeprefix("refs/")
    return f"stash@{{{name}}}" if name.isdigit() else name


def _drop_stash(run: Run, arguments: Arguments) -> Iterator[Effect]:
    yield DropRef(run.cwd, "stash", "" if "clear" in run.words else _stash_name(arguments.operands))


def _apply_stash(run: Run, arguments: Arguments) -> Iterator[Effect]:
    yield KeepRef(run.cwd, _stash_name(arguments.operands))


def _stash(run: Run, arguments: Arguments) -> Iterator[Effect]:
    action, *rest = arguments.operands or ["push"]
    if action in _NOT_TOUCHING_FILES:
        return
    if action in ("apply", "pop", "branch") or arguments.has("-p --patch -S --staged"):
        yield Unknown(run.cwd)
        return
    paths = _paths(run, arguments.after_dashes or (rest if action == "push" else []))
    if arguments.has("-a --all"):
        yield Save(run.cwd, "stash", paths, "ignored")
    else:
        yield Save(run.cwd, "stash", paths, "untracked" if arguments.has("-u --include-untracked") else "changes")


def _stage(run: Run, arguments: Arguments) -> Iterator[Effect]:
    paths = _paths(run, arguments.operands)
    yield Save(run.cwd, "stage", paths, "changes" if arguments.has("-u --update") else "untracked")


def _commit(run: Run, arguments: Arguments) -> Iterator[Effect]:
    takes_changes = arguments.has("-a --all") or bool(arguments.operands)
    yield Save(run.cwd, "commit", _paths(run, arguments.operands), "changes" if takes_changes else "staged")


def _keep_ref(run: Run, arguments: Arguments) -> Iterator[Effect]:
    """Yields the refs that stay in reach. Except in `git merge`, the first operand is a new ref or a remote."""
    operands = arguments.operands
    if run.words[1] != "merge":
        operands = operands[1:] or (["HEAD"] if operands or run.words[1] == "push" else [])
    return (KeepRef(run.cwd, word.partition(":")[0]) for word in operands if UNKNOWN not in word)


def _drop_branch(run: Run, arguments: Arguments) -> Iterator[Effect]:
    names = arguments.operands
    if arguments.has("-D -d --delete"):
        yield from (DropRef(run.cwd, "branch", _name(name)) for name in names)
    elif names and UNKNOWN not in "".join(names):
        takes_last_name = arguments.has("-M -C -m -c --move --copy")
        name, *others = names[::-1] if takes_last_name else names
        yield DropRef(run.cwd, "branch", name, (others or ["HEAD"])[0])


def _update_ref(run: Run, arguments: Arguments) -> Iterator[Effect]:
    name, *values = arguments.operands or [UNKNOWN]
    if name == "refs/stash":
        yield DropRef(run.cwd, "stash", "")
    elif UNKNOWN not in name:
        replacement = "" if arguments.has("-d") or not values else _revision(values[0])
        yield DropRef(run.cwd, "branch", name.removeprefix("refs/heads/"), replacement)


def _remove_checkout(run: Run, arguments: Arguments) -> Iterator[Effect]:
    names = ["."] if arguments.has("--all") else arguments.operands
    return (RemoveCheckout(run.cwd, _name(name), arguments.has(_FORCE)) for name in names)


def _update_submodules(run: Run, arguments: Arguments) -> Iterator[Effect]:
    is_forced = arguments.has(_FORCE)
    yield Discard(run.cwd, revision="HEAD", scope="submodules") if is_forced else Unknown(run.cwd)


def _submodule_foreach(run: Run, _arguments: Arguments) -> Iterator[Effect]:
    discards = any(word in _DISCARDING_WORDS for word in " ".join(run.words).split())
    yield Discard(run.cwd, revision="HEAD", scope="submodules") if discards else Unknown(run.cwd)


def _force_push(run: Run, arguments: Arguments) -> Iterator[Effect]:
    remote, *refspecs = [_revision(word) for word in arguments.operands] or [""]
    mark = ":" if arguments.has("-d --delete") else ""
    yield ForcePush(run.cwd, remote, tuple(mark + refspec.lstrip("+") for refspec in refspecs))


READERS = {
    "checkout": _checkout,
    "switch": _switch,
    "restore": _restore,
    "reset": _reset,
    "hard-reset": _hard_reset,
    "checkout-index": _checkout_index,
    "read-tree": _read_tree,
    "clean": _clean,
    "git-rm": _git_rm,
    "abort": _abort,
    "drop-stash": _drop_stash,
    "apply-stash": _apply_stash,
    "stash": _stash,
    "stage": _stage,
    "commit": _commit,
    "keep-ref": _keep_ref,
    "drop-branch": _drop_branch,
    "update-ref": _update_ref,
    "remove-worktree": _remove_checkout,
    "deinit": _remove_checkout,
    "update-submodules": _update_submodules,
    "submodule-foreach": _submodule_foreach,
    "force-push": _force_push,
}
