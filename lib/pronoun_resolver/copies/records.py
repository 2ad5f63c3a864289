"""The store's records. schemas/copies.schema.json describes them as JSON."""

from __future__ import annotations

import json
import os
import stat
from typing import Any, Literal, NamedTuple, TypeVar

SCHEMA_VERSION = 2

# A call took only a part of what was "trimmed". The judge makes that "replaced" or drops it, so it is never stored.
Fate = Literal["deleted", "discarded", "replaced", "edited", "moved", "trimmed"]

DAMAGED = "it is damaged"
NEWER = "a newer release wrote it"
TOO_MANY = "the folder has more files than a copy can list"
GIVEN_UP = "its copy was given up to make room"

_ENCODER = json.JSONEncoder(separators=(",", ":"))
_HEX = frozenset("0123456789abcdef")
# The types that JSON may hold for a field, by the field's annotation.
_JSON_TYPES: dict[str, tuple[type, ...]] = {
    "str": (str,),
    "bool": (bool,),
    "int": (int,),
    "float": (int, float),
    "float | None": (int, float, type(None)),
}


class FileCopy(NamedTuple):
    """A file, link or empty folder as it was. `content` is its hash in the store, or "" and `note` says why not."""

    content: str
    size: int
    mode: int
    modified_ns: int
    changed_ns: int = 0
    inode: int = 0
    born: float | None = None
    root: str = ""  # of its repository
    base: str = ""  # the blob that git has for it
    blob: str = ""  # of a staged content: its own id in git
    is_ignored: bool = False
    is_disposable: bool = False
    note: str = ""
    private_folder: str = ""  # the outermost one around it that others couldn't enter
    is_secret: bool = False

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.mode)

    def is_same_type(self, status: os.stat_result) -> bool:
        return stat.S_IFMT(self.mode) == stat.S_IFMT(status.st_mode)

    def is_as_on_disk(self, status: os.stat_result) -> bool:
        on_disk = (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
        return (self.size, self.modified_ns, self.changed_ns, self.inode) == on_disk

    def encoded_without_content(self) -> str:
        """Returns the JSON of a version's row. A copy may write thousands, so this goes the short way."""
        fields = zip(self._fields[1:], self[1:])
        return _ENCODER.encode({key: value for key, value in fields if value or key not in self._field_defaults})

    def without_content(self) -> FileCopy:
        return self._replace(content="", note=self.note or GIVEN_UP)


class Named(NamedTuple):
    """What the call was about to do to a thing. `how` is "saved" if its work was known to be elsewhere."""

    how: str = ""
    operation: str = ""


class Snapshot(NamedTuple):
    """All that one copy holds. `refs` and `packs` go by the folder of a repository's history."""

    folders: list[str]  # those that were looked through whole, so that a file which isn't listed was saved or absent
    files: dict[str, FileCopy]
    staged: dict[str, FileCopy]  # what the index has, where neither the file nor a commit has it
    refs: dict[str, dict[str, str]]
    packs: dict[str, str]  # the commits that the call would leave out of reach
    named: dict[str, Named]  # by path or commit
    moves: dict[str, str]
    is_partial: bool

    def how(self, name: str) -> str:
        return self.named.get(name, Named()).how


class Copy(NamedTuple):
    """One moment at which the unsaved work was copied."""

    id: int
    timeline: int
    time: float
    call: str = ""  # a hash of the id of the call that it came before
    is_held: bool = False  # a dialog promised this copy
    branch: str = ""  # the one that the project had checked out


Taken = list[tuple[Copy, Snapshot]]  # a turn's copies, in order


class Version(NamedTuple):
    """One content of a path, and the place among a turn's copies of the last one that saw it."""

    path: str
    file: FileCopy
    step: int


class Loss(NamedTuple):
    """Something that a turn destroyed or changed. `left` is the size and time of the file that it left there."""

    kind: Literal["file", "change", "staged", "stash", "branch"]
    name: str
    fate: Fate
    copied: float
    file: FileCopy | None = None
    left: tuple[int, int] | None = None
    history: str = ""
    commit: str = ""
    pack: str = ""
    call: str = ""  # the call that named it
    operation: str = ""  # of that call, such as "git reset"
    how: str = ""  # what that call was about to do, such as "overwrite"
    words: tuple[str, ...] = ()  # of a stash: its message, and "latest" or "oldest"
    lines: int = 0  # of a change, or the number of a branch's commits
    is_the_persons: bool = False
    is_minor: bool = False  # it is disposable, was only moved, or was made by that same turn
    is_told: bool = False  # the notice names it
    moved_to: str = ""  # the file that it was moved over. Format 1 didn't record that.

    @property
    def has_copy(self) -> bool:
        return self.file is None or bool(self.file.content)

    @property
    def content(self) -> str:
        """The hash of its file's copy, or of the pack of its commits."""
        return self.file.content if self.file else self.pack


class StoredTurn(NamedTuple):
    """One turn of a conversation, or one restore. `changed` holds the unsaved work that it began with."""

    id: str
    session: str
    project: str
    transcript: str
    started: float
    kind: Literal["turn", "restore"] = "turn"
    ended: float | None = None
    copies: tuple[Copy, ...] = ()
    lost: tuple[Loss, ...] = ()
    changed: tuple[Loss, ...] = ()
    is_partial: bool = False
    notice: str = ""
    restores: int = 0
    restored: float = 0  # when it was last restored
    project_id: str = ""  # tells the project from another at the same path, and finds it after a move
    mark: str = ""  # until the person has been told of its end

    @property
    def last_active(self) -> float:
        return self.ended or max([self.started, *(copy.time for copy in self.copies)])

    @property
    def real_losses(self) -> list[Loss]:
        return [loss for loss in self.lost if not loss.is_minor]

    def copy_at(self, moment: float) -> Copy | None:
        return next((copy for copy in self.copies if copy.time == moment), None)


_Record = TypeVar("_Record", StoredTurn, Loss, FileCopy)


def encoded(record: object) -> str:
    return _ENCODER.encode(_plain(record))


def decode_turn(fields: Any, lost: list[Any], changed: list[Any]) -> StoredTurn:
    """Returns the turn that this parsed JSON describes. Raises ValueError if it is damaged."""
    try:
        turn = _checked(StoredTurn(**fields))
        if not 0 <= turn.started < 2**33:
            raise TypeError
        return turn._replace(id=_hex(turn.id), lost=tuple(map(_loss, lost)), changed=tuple(map(_loss, changed)))
    except (TypeError, LookupError, OverflowError):
        raise ValueError(DAMAGED) from None


def decode_file(fields: Any) -> FileCopy:
    """Raises TypeError or LookupError if it is damaged."""
    _hex(fields["content"])
    return _checked(FileCopy(**fields))


def _plain(value: Any) -> Any:
    """Turns records into dictionaries, and leaves out each field that has its default."""
    if not isinstance(value, (dict, list, tuple)):
        return value
    if isinstance(value, dict):
        return {key: _plain(one) for key, one in value.items()}
    if not hasattr(value, "_fields"):
        return list(map(_plain, value))
    record: Any = value
    defaults = record._field_defaults
    return {key: _plain(one) for key, one in zip(record._fields, record) if key not in defaults or one != defaults[key]}


def _checked(record: _Record) -> _Record:
    """Raises TypeError if a plain field has the wrong type, which would otherwise trip whoever uses it."""
    for annotation, value in zip(type(record).__annotations__.values(), record):
        if not isinstance(value, _JSON_TYPES.get(getattr(annotation, "__forward_arg__", annotation), object)):
            raise TypeError
    return record


def _hex(name: str) -> str:
    """Returns a hash or an id. It becomes part of a path or of git's arguments, so it must be nothing else."""
    if not _HEX.issuperset(name):
        raise TypeError
    return name


def _loss(fields: Any) -> Loss:
    loss = _checked(Loss(**fields))
    file = decode_file(fields["file"]) if loss.file else None
    left = (loss.left[0], loss.left[1]) if loss.left else None
    return loss._replace(file=file, left=left, commit=_hex(loss.commit), pack=_hex(loss.pack), words=tuple(loss.words))
