"""Gives back a stash, a branch or dropped commits. This is the only code that writes in a repository."""

from __future__ import annotations

import os
import time
from itertools import count
from typing import Literal

from ..runtime.regular_file import open_to_read
from ..workspace.git import Git
from ..workspace.refs import BRANCHES, STASHES, read_refs
from .layout import CONTENTS
from .records import Loss
from .store import Store, content_hash

_SECONDS = 600


def ref_plan(loss: Loss) -> tuple[Literal["create", "beside", "present", "failed"], str, str]:
    """Returns the way in which it would come back, its name, and a remark."""
    try:
        refs = read_refs(_git(loss))
    except OSError:
        return "failed", "", f"git fails in {os.path.dirname(loss.history)}"
    if loss.kind == "stash":
        stashes = [ref for ref in refs if ref.startswith(STASHES)]
        is_there = STASHES + loss.commit in stashes
        return (
            ("present", f"stash@{{{stashes.index(STASHES + loss.commit)}}}", "")
            if is_there
            else ("create", "stash@{0}", "")
        )
    own = "detached" if loss.name == "HEAD" else loss.name
    names = (
        own if number == 0 else f"{own.replace('/', '-')}-restored{'' if number == 1 else f'-{number}'}"
        for number in count()
    )
    name = next(name for name in names if refs.get(BRANCHES + name) == loss.commit or _is_free(BRANCHES + name, refs))
    if BRANCHES + name in refs:
        return "present", name, ""
    return ("create", name, "") if name == own else ("beside", name, "the name is in use")


def restore_ref(store: Store, loss: Loss) -> str:
    """Returns the name that it has now. Raises OSError or ValueError if the commits can't be had."""
    git = _git(loss)
    if loss.pack and not git.ask("rev-list", "--objects", loss.commit, "--not", "--all", may_fail=True):
        _unpack(git, store.path(CONTENTS, loss.pack), loss.pack)
    if not git.commit(loss.commit):
        raise ValueError("git has pruned its commits, and no copy of them was kept")
    way, name, _ = ref_plan(loss)
    if way != "present" and loss.kind == "stash":
        message = git.ask("log", "-1", "--no-patch", "--format=%s", loss.commit, "--").strip()
        git.ask("update-ref", "--create-reflog", "-m", message, "refs/stash", loss.commit)
    elif way != "present":
        git.ask("update-ref", "-m", "restored by pronoun-resolver", BRANCHES + name, loss.commit, "")
    return name


def _git(loss: Loss) -> Git:
    return Git(loss.history, time.monotonic() + _SECONDS, is_history=True)


def _is_free(ref: str, refs: dict[str, str]) -> bool:
    """Git can't have both `a` and `a/b`."""
    return not any(f"{other}/".startswith(f"{ref}/") or ref.startswith(f"{other}/") for other in refs)


def _unpack(git: Git, path: str, pack: str) -> None:
    if content_hash(path) != pack:
        raise ValueError("its copy is damaged")
    with open_to_read(path) as file:
        git.finish(git.start("index-pack", "--stdin", stdin=file.fileno()))
