"""What a command would do. Paths are absolute, and a git effect's pathspecs are relative to its `cwd`."""

# The annotations are not postponed, since NamedTuple would compile each one at every start.
import os
from typing import Literal, NamedTuple, Union

WRITE = "Write"  # the operation of the client's tool of that name
FILE_DATABASES = ("sqlite3", "duckdb")  # the operations that change a database in a file

RemoteKind = Literal["database", "volume", "namespace", "infrastructure", "push", "store"]


class Remove(NamedTuple):
    path: str
    is_recursive: bool = False


class Overwrite(NamedTuple):
    """A write to a file. `how` is "revert" when the new content comes from git."""

    path: str
    how: Literal["replace", "revert", "edit", "append"] = "replace"


class Move(NamedTuple):
    source: str
    target: str


class Discard(NamedTuple):
    """Git puts tracked files back as `revision` has them, or as the index does if that is "".

    No pathspec means the whole tree. With `may_be_branch`, git takes a lone pathspec for a branch if there is one,
    and then discards nothing unless it `is_forced`.
    """

    cwd: str
    pathspecs: tuple[str, ...] = ()
    revision: str = ""
    scope: Literal["files", "conflicts", "submodules"] = "files"
    may_be_branch: bool = False
    deletes: bool = False
    is_forced: bool = False


class Clean(NamedTuple):
    """Git removes files that it doesn't track."""

    cwd: str
    pathspecs: tuple[str, ...]
    takes: Literal["untracked", "ignored", "both"]
    excludes: tuple[str, ...] = ()
    takes_folders: bool = False
    takes_repositories: bool = False


class DropRef(NamedTuple):
    """A branch or stash is deleted, or is pointed at `replacement`. A name of "" stands for any of them.

    With `keeps_files`, the commits' work stays in the working tree, as after a soft reset.
    """

    cwd: str
    kind: Literal["branch", "stash"]
    name: str
    replacement: str = ""
    keeps_files: bool = False


class RemoveCheckout(NamedTuple):
    """Git removes a worktree or a submodule. Unless forced, it refuses if any file but an ignored one is unsaved."""

    cwd: str
    name: str
    is_forced: bool


class Switch(NamedTuple):
    """Git changes branch. Unless it `keeps_files`, it silently replaces ignored files that the branch tracks."""

    cwd: str
    branch: str
    keeps_files: bool = False


class Save(NamedTuple):
    """A step that changes where git holds unsaved work. No path means the whole tree."""

    cwd: str
    how: Literal["stage", "unstage", "commit", "stash"]
    paths: tuple[str, ...] = ()
    takes: Literal["staged", "changes", "untracked", "ignored"] = "changes"  # each takes in those before it


class KeepRef(NamedTuple):
    """A branch or stash is merged, pushed, applied or given a second name."""

    cwd: str
    name: str


class ForcePush(NamedTuple):
    cwd: str
    remote: str
    refspecs: tuple[str, ...]


class Remote(NamedTuple):
    """Something goes that we can't look into. `name` is "" if the command gives none."""

    kind: RemoteKind
    name: str
    is_routine: bool = False
    file: str = ""  # of a database that is a file, which can at least be copied


class Unknown(NamedTuple):
    """Something in `folder` may go, and we can't tell what. With `is_unfinished`, we could have with more time."""

    folder: str
    is_unfinished: bool = False


GitEffect = Union[Discard, Clean, DropRef, RemoveCheckout, Switch, Save, KeepRef, ForcePush]
GIT_EFFECTS = (Discard, Clean, DropRef, RemoveCheckout, Switch, Save, KeepRef, ForcePush)
Effect = Union[Remove, Overwrite, Move, GitEffect, Remote, Unknown]


class Action(NamedTuple):
    """An effect, and the words of the table's row that has it, such as "git reset"."""

    operation: str
    effect: Effect


def may_destroy(effect: Effect, *, is_path_sure: bool = True) -> bool:
    """Returns False only if the effect is sure to lose nothing, so that its call needs no copy."""
    if isinstance(effect, Overwrite):
        return effect.how != "append" and (
            os.path.isfile(effect.path) or os.path.isdir(effect.path) or not is_path_sure
        )
    if isinstance(effect, Switch):
        return not effect.keeps_files
    if isinstance(effect, Save):
        return effect.how in ("stash", "unstage")
    return not isinstance(effect, KeepRef)
