"""What `restore.py PATH` shows: a file's stored versions, or a folder's files that are gone or differ."""

from __future__ import annotations

import os
import shlex
from typing import TYPE_CHECKING

from ..client.typed_command import ORIGIN
from ..copies.file_history import StoredVersion
from ..copies.projects import checked_out_branch
from ..copies.records import StoredTurn
from ..copies.store import Store, content_hash
from ..guard.wording import counted, short, shown_path, size_in_words
from ..restore.file_lookup import StoredFile
from ..review.transcripts import prompt_of
from ..workspace.contents import content_of, difference, is_binary
from ..workspace.paths import status_of
from .canvas import WIDTH, fitted
from .restore_output import json_time, when

if TYPE_CHECKING:
    from ..runtime.fastjson import Json

_MOST_ROWS = 50
_MOST_EXPLAINED = 12  # each of these rows reads a copy and a transcript
_TRANSCRIPT_BYTES = 2 << 20


def version_lines(
    store: Store, files: list[StoredFile], name: str, cwd: str, command: str, *, is_all: bool
) -> list[str]:
    most = None if is_all else _MOST_ROWS
    named, in_folders = [one for one in files if one.is_named], [one for one in files if not one.is_named]
    lines = [line for one in named for line in (*_file_lines(store, one, cwd, most), "")]
    lines += [*_folder_lines(in_folders, name, cwd, most), ""] if in_folders else []
    if example := next((one for one in files if one.newest_that_differs()), None):
        version = example.newest_that_differs() or example.copied[0]
        choice = f"{command} {_argument(example.path, cwd)} --version {version.id}"
        lines += [
            f"To put one back:  {choice}",
            "Add --diff to look first. Whatever it replaces is copied, so it can be undone.",
        ]
    if any(one.path.endswith("-wal") for one in named):
        lines.append("A database's latest rows are in its -wal file. A version of either brings back both.")
    if any(one.is_missed for one in in_folders):
        lines.append(f"For all that are gone:  {command} {shlex.quote(name)} --version last")
    return [*lines, *(["Committed versions are in git."] if any(one.versions[0].file.base for one in named) else [])]


def versions_json(files: list[StoredFile], reason: str) -> Json:
    rows = [
        {
            "version": version.id,
            "path": one.path,
            "time": json_time(version.seen),
            "size": version.file.size,
            "on_disk": version.file.content == on_disk,
            "staged": version.is_staged,
        }
        for one in files
        for on_disk in [_content_on_disk(one)]
        for version in (one.copied if one.is_named else one.copied[:1])
    ]
    return {"versions": rows, "reason": reason or None}


def _file_lines(store: Store, file: StoredFile, cwd: str, most: int | None) -> list[str]:
    state = "" if os.path.lexists(file.path) else " is gone. It"
    lines = [f"{shown_path(file.path, cwd)}{state} has {counted(len(file.copied), 'stored version')}, newest first:"]
    on_disk, now = _content_on_disk(file), content_of(file.path) if os.path.isfile(file.path) else None
    if not file.versions[0].file.content:
        lines.append(f"  {'no copy':9}{_time_and_size(file.versions[0])}{file.versions[0].file.note}")
    for place, version in enumerate(file.copied[:most]):
        is_explained = place < _MOST_EXPLAINED
        remarks = ["as staged"] if version.is_staged else []
        if version.file.content == on_disk:
            remarks.append("on the disk now")
        elif is_explained and now is not None:
            remarks.append(_against_the_disk(store.content(version.file), now))
        row = f"  {version.id:9}{_time_and_size(version)}{', '.join(filter(None, (*remarks, version.file.note)))}"
        lines.append(row.rstrip())
        turn = store.turn(version.turn) if is_explained and version.file.content != on_disk else None
        if origin := turn and _origin(turn, version):
            lines.append(f"{'':11}{origin}")
    return [*lines, *_more(len(file.copied), most)]


def _origin(turn: StoredTurn, version: StoredVersion) -> str:
    """Returns the prompt that a version was last seen at, and its branch if that is not checked out now."""
    if turn.kind == "restore":
        return f"{ORIGIN} before a restore"
    copy = turn.copy_at(version.seen)
    is_elsewhere = copy and copy.branch and copy.branch != checked_out_branch(turn.project)
    start = f"{ORIGIN} on {short(copy.branch)}" if copy and is_elsewhere else ORIGIN
    if prompt := prompt_of(turn, _TRANSCRIPT_BYTES):
        return f'{start} at "{fitted(prompt, max(20, WIDTH - 17 - len(start)))}"'
    return start if is_elsewhere else ""


def _folder_lines(files: list[StoredFile], name: str, cwd: str, most: int | None) -> list[str]:
    lines = [f"The files of {name} that are gone or differ, each with its newest version:"]
    for file in sorted(files, key=lambda one: (os.path.lexists(one.path), -one.versions[0].seen))[:most]:
        version = (file.copied or file.versions)[0]
        state = "differs" if os.path.lexists(file.path) else "gone"
        lines.append(f"  {version.id or 'no copy':9}{_time_and_size(version)}{state:9}{shown_path(file.path, cwd)}")
    return [*lines, *_more(len(files), most)]


def _argument(path: str, cwd: str) -> str:
    """Returns the path as it can be typed after the command."""
    shown = shown_path(path, cwd)
    if shown.startswith("~/"):
        return f"~/{shlex.quote(shown[2:])}"
    return shlex.quote(f"./{shown}" if shown.startswith("-") or shown == "forget" else shown)


def _time_and_size(version: StoredVersion) -> str:
    return f"{when(version.seen):17}{size_in_words(version.file.size):>10}  "


def _against_the_disk(copy: bytes | None, now: bytes) -> str:
    if copy is None or is_binary(copy + now):
        return ""
    marks = [line[0] for line in difference(now, copy)]
    if "+" in marks:
        return f"has {counted(marks.count('+'), 'line')} that the file now lacks"
    return f"lacks {counted(marks.count('-'), 'line')} of the file now" if "-" in marks else ""


def _more(count: int, most: int | None) -> list[str]:
    return [f"  and {count - most:,} more; --all lists them"] if most and count > most else []


def _content_on_disk(file: StoredFile) -> str:
    status = status_of(file.path)
    may_be_stored = status is not None and any(version.file.size == status.st_size for version in file.copied)
    return content_hash(file.path) if may_be_stored else ""
