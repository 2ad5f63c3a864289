"""A thing that a command would destroy, and that git couldn't give back."""

from __future__ import annotations

from typing import Literal, NamedTuple

# A "file" is one that git doesn't have, and a "change" is to one that it has. "history" is a whole repository's.
# "unseen" is a folder or a repository that we didn't finish looking through.
RiskKind = Literal["file", "change", "stash", "branch", "history", "remote", "unseen"]
How = Literal["remove", "overwrite", "discard", "edit"]


class Risk(NamedTuple):
    kind: RiskKind
    name: str  # an absolute path, or the name of a stash, a branch or a remote thing
    how: How
    operation: str = ""  # such as "git reset"
    root: str = ""  # of its repository
    base: str = ""  # of a change: the blob that would be left
    commits: tuple[str, ...] = ()  # of a stash or a branch: those that only it reaches, newest first
    words: tuple[str, ...] = ()  # what else it may be called: "latest", a stash's message, "database"
    is_deleted: bool = True  # the whole thing goes, and not only a change to it
    is_disposable: bool = False
    is_junk: bool = False  # disposable, and not even worth a copy
    is_saved: bool = False  # its work is pushed or merged, or an earlier step of the command saves it
    is_presumed: bool = False  # git doesn't show that it is saved, so the turn's end must check
    file: str = ""  # of a "remote" database: the unsaved file that holds it

    @property
    def is_path(self) -> bool:
        return self.kind not in ("stash", "branch", "remote")

    @property
    def remote_kind(self) -> str:
        """Of a remote thing: "database", "push", "store" and so on. Any other has none."""
        return self.words[0] if self.kind == "remote" else ""
