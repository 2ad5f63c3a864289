"""A thing that a command would destroy and that can't be brought back."""

from __future__ import annotations

from typing import Literal, NamedTuple

# A "file" is one that git doesn't have; a "change" is to one that it has; "history" is a repository's own commits.
LossKind = Literal["file", "change", "stash", "branch", "history"]


class Loss(NamedTuple):
    kind: LossKind
    name: str  # an absolute path, or the name of a stash or branch
    root: str = ""  # of its repository
    base: str = ""  # of a change: the revision that it is lost against, or "" for the index
    made: float = 0  # of a stash or branch: when, in whole seconds
    note: str = ""  # of a stash: its message
    aliases: tuple[str, ...] = ()  # of a stash: "latest", "oldest"
    is_deleted: bool = True  # the whole file goes, not only its change

    @property
    def is_path(self) -> bool:
        return self.kind not in ("stash", "branch")
