"""Gives back a stash, a branch or dropped commits. This is the only code that writes in a repository."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Literal

from ..copies.records import Loss
from ..copies.store import Store, content_hash
from ..runtime.regular_file import open_to_read
from ..workspace.git import Git, GitError
from ..workspace.refs import BRANCHES, STASHES, read_refs

_SECONDS = 600


def ref_plan(loss: Loss) -> tuple[Literal["create", "beside", "present", "failed"], str, str]:
    """Returns the way in which it would come back, its name, and a remark."""
    try:
        refs = read_refs(_git(loss))
    except OSError:
        return "failed", "", f"git fails in {os.path.dirname(loss.history)}"
    if loss.kind == "stash":
        stashes = [ref for ref in refs if ref.startswith(STASHES)]
        if STASHES + loss.commit in stashes:
            return "present", f"stash@{{{stashes.index(STASHES + loss.commit)}}}", ""
        return "create", "stash@{0}", ""
    own = "detached" if loss.name == "HEAD" else loss.name
    for name in _branch_names(own):
        if refs.get(BRANCHES + name) == loss.commit:
            return "present", name, ""
        if _is_free(BRANCHES + name, refs):
            break
    return ("create", name, "") if name == own else ("beside", name, "the name is in use")


def restore_ref(store: Store, loss: Loss) -> None:
    """Brings back the commits, and only then their ref. Raises OSError or ValueError if they can't be had."""
    git = _git(loss)
    _bring_back_objects(git, store, loss)
    way, name, _ = ref_plan(loss)
    if way == "present":
        return
    if loss.kind == "stash":
        message = git.ask("log", "-1", "--no-patch", "--format=%s", loss.commit, "--").strip()
        git.ask("update-ref", "--create-reflog", "-m", message, "refs/stash", loss.commit)
    else:
        git.ask("update-ref", "-m", "restored by pronoun-resolver", BRANCHES + name, loss.commit, "")


def _branch_names(own: str) -> Iterator[str]:
    yield own
    flat = f"{own.replace('/', '-')}-restored"
    yield flat
    yield from (f"{flat}-{number}" for number in count(2))


def _bring_back_objects(git: Git, store: Store, loss: Loss) -> None:
    """Unpacks the loss's pack, and then later ones, which have what other refs still reached at the time."""
    if loss.pack and not _is_whole(git, loss.commit):
        _unpack(git, store.content_path(loss.pack), loss.pack)
    others = _later_packs(store, loss)
    while not _is_whole(git, loss.commit):
        if not (pack := next(others, "")):
            raise ValueError("git has pruned its commits, and no copy of them all was kept")
        with suppress(ValueError):
            _unpack(git, store.content_path(pack), pack)


def _later_packs(store: Store, loss: Loss) -> Iterator[str]:
    turns = store.turns("id IN (SELECT turn FROM losses WHERE instr(record, '\"pack\":'))")
    everything = (other for turn in turns for other in (*turn.lost, *turn.changed))
    later = [other for other in everything if other.history == loss.history and other.copied >= loss.copied]
    yield from dict.fromkeys(other.pack for other in later if other.pack not in ("", loss.pack))


def _is_whole(git: Git, commit: str) -> bool:
    try:
        git.ask("rev-list", "--objects", "--quiet", commit, "--not", "--all", "--")
    except GitError:
        return False
    return True


def _git(loss: Loss) -> Git:
    return Git(loss.history, time.monotonic() + _SECONDS, is_history=True)


def _is_free(ref: str, refs: dict[str, str]) -> bool:
    """Tells whether the ref can be made. Git can't have both `a` and `a/b`."""
    return not any(f"{other}/".startswith(f"{ref}/") or ref.startswith(f"{other}/") for other in refs)


def _unpack(git: Git, path: str, pack: str) -> None:
    if content_hash(path) != pack:
        raise ValueError("its copy is damaged")
    with open_to_read(path) as file:
        git.finish(git.start("index-pack", "--stdin", stdin=file.fileno()))
