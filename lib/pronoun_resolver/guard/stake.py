"""The one type that the judge asks about: a thing that a call is about to destroy, or that a turn has destroyed."""

from __future__ import annotations

import os
import stat
import time
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..conversation.activity import Call
from ..copies.records import Loss
from ..copies.session_copies import SessionCopies
from ..workspace.birth import birth_time
from ..workspace.contents import content_of
from ..workspace.git import Git, history_folder
from ..workspace.risk import How, Risk
from ..workspace.unsaved import Workspace
from .line_authors import FileState, copied_state

_HOW_BY_FATE: dict[str, How] = {"deleted": "remove", "discarded": "discard"}


class Stake(NamedTuple):
    """A thing at stake, with what the disk shows of it before the call, or what its copy shows afterwards."""

    risk: Risk
    state: FileState | None = None  # of a file, just before it goes
    history: str = ""  # of a stash or a branch: the folder that holds its commits
    is_ignored: bool = False
    is_empty: bool = False
    why_uncopied: str = ""
    is_gone: bool = False
    destroyed_by: Call | None = None  # the command that named it, once it is gone


def stake_of_risk(risk: Risk, workspace: Workspace, why_uncopied: str) -> Stake:
    """Describes a thing that is still on the disk."""
    if not risk.is_path:
        return Stake(risk, history=history_folder(risk.root) if risk.commits else "", why_uncopied=why_uncopied)
    tree = workspace.trees.get(risk.root)
    is_ignored = risk.kind == "file" and tree is not None and tree.is_ignored(risk.name)
    stake = Stake(risk, is_ignored=is_ignored, why_uncopied=why_uncopied)
    with suppress(OSError):
        status = os.lstat(risk.name)
        if not stat.S_ISDIR(status.st_mode):
            change = tree.changes.get(risk.name) if tree else None
            state = FileState(time.time(), partial(content_of, risk.name), status.st_mtime, birth_time(risk.name))
            return stake._replace(state=state, is_empty=not status.st_size and not (change and change.is_staged))
    return stake


def stake_of_loss(loss: Loss, call: Call | None, session_copies: SessionCopies, deadline: float) -> Stake:
    """Describes a thing that has gone as it was before, so that the judge finds what it would have found then."""
    is_deleted = loss.fate == "deleted" or (loss.kind == "file" and loss.how in ("remove", "discard"))
    kind = "change" if loss.kind == "staged" else loss.kind
    risk = Risk(kind, loss.name, _how(loss), loss.operation, words=loss.words, is_deleted=is_deleted)
    if loss.fate == "moved" or (loss.file is None and loss.is_minor):  # its work is in the files
        return Stake(risk._replace(is_saved=True), is_gone=True)
    if loss.file is None:
        risk = risk._replace(root=os.path.dirname(loss.history), commits=_commits(loss, deadline))
        return Stake(risk, history=loss.history, is_gone=True, destroyed_by=call)
    file = loss.file
    return Stake(
        risk._replace(root=file.root, base=file.base, is_disposable=loss.is_minor, is_junk=loss.is_minor),
        state=None if loss.kind == "staged" else copied_state(session_copies, loss.copied, file),
        is_ignored=file.is_ignored,
        is_empty=loss.is_minor if stat.S_ISDIR(file.mode) else not file.size,
        why_uncopied="" if loss.has_copy else file.note or "it could not be copied",
        is_gone=True,
        destroyed_by=call,
    )


def _how(loss: Loss) -> How:
    """Returns what the call was about to do. Of a script's loss, or an edit that went wrong, the result must tell."""
    if loss.how == "remove":
        return "remove"
    return "discard" if loss.how == "discard" else _HOW_BY_FATE.get(loss.fate, "overwrite")


def _commits(loss: Loss, deadline: float) -> tuple[str, ...]:
    """Returns the commits that only the lost ref reached, newest first."""
    with suppress(OSError):
        git = Git(loss.history, deadline, is_history=True)
        return tuple(git.ask("rev-list", "--topo-order", f"-{max(1, loss.lines)}", loss.commit, "--").split())
    return (loss.commit,)
