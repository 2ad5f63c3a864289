"""Reads the store. Readers take no lock, since every file is published by a rename."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterator
from typing import Any

from ..runtime.regular_file import open_to_read
from ..workspace.lines import content_of
from .layout import CONTENTS, OPEN, SECRETS, TURNS, note_path
from .records import FileCopy, Snapshot, Turn, decode_snapshot, decode_turn


class Store:
    def __init__(self, directory: str) -> None:
        self.directory = directory
        self.unreadable: dict[str, str] = {}  # the records that were passed over, each with the cause
        self._snapshots: dict[str, Snapshot | None] = {}

    def path(self, *parts: str) -> str:
        return "/".join((self.directory, *parts))

    def names(self, folder: str) -> list[str]:
        try:
            return sorted(os.listdir(self.path(folder)))
        except (FileNotFoundError, NotADirectoryError):
            return []

    def read(self, *parts: str) -> bytes:
        with open_to_read(self.path(*parts)) as file:
            return file.read()

    def content_path(self, content: str, turn_id: str) -> str:
        """A secret's copy lies apart until its turn ends."""
        apart = self.path(SECRETS, turn_id, content)
        return apart if os.path.isfile(apart) else self.path(CONTENTS, content)

    def content(self, file: FileCopy, turn_id: str) -> bytes | None:
        """Returns a copy's bytes for comparing, or None if the store doesn't have them."""
        path = self.content_path(file.content, turn_id)
        return content_of(path) if os.path.isfile(path) else None

    def turns(self, session: str = "", *, written_since: float = 0) -> list[Turn]:
        """Returns one session's turns, or everyone's, oldest first."""
        names = (name for name in self.names(TURNS) if name.startswith(session))
        found = (self.turn(name) for name in names if not written_since or self._written(name) >= written_since)
        return sorted(filter(None, found), key=lambda turn: turn.started)

    def _written(self, name: str) -> float:
        try:
            return os.lstat(self.path(TURNS, name)).st_mtime
        except FileNotFoundError:
            return 0

    def turn(self, name: str) -> Turn | None:
        try:
            return decode_turn(self.read(TURNS, name))
        except FileNotFoundError:
            return None
        except (OSError, ValueError) as error:
            self.unreadable[name] = str(error)
            return None

    def marked_turn(self, mark: str) -> Turn | None:
        try:
            return self.turn(os.path.basename(self.read(OPEN, mark).decode()))
        except (OSError, ValueError):
            return None

    def snapshot(self, name: str) -> Snapshot | None:
        """Returns None if it is missing, damaged or from a newer release."""
        if name not in self._snapshots:
            self._snapshots[name] = self._read_snapshot(name)
        return self._snapshots[name]

    def _read_snapshot(self, name: str) -> Snapshot | None:
        try:
            data = self.read(CONTENTS, name)
            return decode_snapshot(data) if hashlib.sha256(data).hexdigest() == name else None
        except (OSError, ValueError):
            return None

    def note(self, key: str, subject: str) -> dict[str, Any]:
        try:
            with open_to_read(note_path(self.directory, key, subject)) as file:
                note = json.load(file)
        except (OSError, ValueError):
            return {}
        return note if isinstance(note, dict) else {}

    def files(self) -> Iterator[tuple[str, os.stat_result]]:
        for folder, _, names in os.walk(self.directory):
            for path in (os.path.join(folder, name) for name in names):
                try:
                    yield path, os.lstat(path)
                except FileNotFoundError:
                    continue

    def size(self) -> int:
        return sum(on_disk(status.st_size) for _, status in self.files())


def record_name(turn: Turn) -> str:
    return f"{turn.session}-{turn.id}.json"


def on_disk(size: int) -> int:
    """A file takes whole blocks, and some room in its folder."""
    return -(-size // 4096) * 4096 + 128


def content_hash(path: str) -> str:
    """Returns the name that the store would give a file's or a link's content, or "" if it can't be read."""
    try:
        if os.path.islink(path):
            return hashlib.sha256(os.fsencode(os.readlink(path))).hexdigest()
        with open_to_read(path) as file:
            digest = hashlib.sha256()
            while chunk := file.read(1 << 20):
                digest.update(chunk)
    except OSError:
        return ""
    return digest.hexdigest()
