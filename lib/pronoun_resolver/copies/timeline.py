"""Adds a copy to the history of the files. What is the same as in the copy before it costs nothing."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator

from ..runtime.digests import short_hash
from .index import STILL_THERE
from .records import Copy, FileCopy, Snapshot, encoded
from .store import Kind, decode_files
from .writer import Writer

_MOST_RECENT = 3


class Timeline:
    """The copies that look at much the same files. The `key` is any words that tell them from other copies."""

    def __init__(self, writer: Writer, *key: str) -> None:
        self._writer = writer
        self._index = writer.index
        self._id = int(short_hash(*key)[:12], 16)
        spans = writer.store.spans("timeline = ? AND until = ?", self._id, STILL_THERE)
        self._latest = {(span.kind, span.path): (span.version, span.file) for span in spans}

    def known(self, kind: Kind, path: str) -> Iterator[tuple[int, FileCopy]]:
        """Yields versions that the path may still have, with their ids: the last copy's, then others' newest."""
        if latest := self._latest.get((kind, path)):
            yield latest
        newest = "SELECT id, content, record FROM versions WHERE path = ? AND kind = ? ORDER BY id DESC LIMIT ?"
        for version, content, record in self._index.rows(newest, os.fsencode(path), kind, _MOST_RECENT):
            if file := decode_files([content], [record])[0]:
                yield version, file

    def latest(self, path: str) -> FileCopy | None:
        """Returns the file as the last copy saw it."""
        return self._latest.get(("file", path), (0, None))[1]

    def add(
        self, turn_id: str, snapshot: Snapshot, moment: float, call: str, *, branch: str = "", is_held: bool = False
    ) -> Copy:
        outline = encoded({"folders": snapshot.folders, "moves": snapshot.moves, "is_partial": snapshot.is_partial})
        row = (turn_id, self._id, moment, call, is_held, branch, outline, encoded(snapshot.named))
        copy = Copy(self._index.insert("copies", *row), self._id, moment, call, is_held, branch)
        earlier, now, begun = dict(self._latest), {}, []
        for kind, path, file in self._versions(snapshot):
            if (kind, path) in earlier and earlier[kind, path][1] == file:
                now[kind, path] = earlier.pop((kind, path))
            else:
                now[kind, path] = (version := self._stored(kind, path, file), file)
                begun.append((self._id, STILL_THERE, version, copy.id))
        ended = ((copy.id, self._id, STILL_THERE, version) for version, _ in earlier.values())
        self._index.for_each("UPDATE spans SET until = ? WHERE timeline = ? AND until = ? AND version = ?", ended)
        self._index.for_each("INSERT OR IGNORE INTO spans VALUES (?, ?, ?, ?)", begun)
        self._latest = now
        return copy

    def _versions(self, snapshot: Snapshot) -> Iterator[tuple[Kind, str, FileCopy]]:
        yield from (("file", path, file) for path, file in snapshot.files.items())
        yield from (("staged", path, file) for path, file in snapshot.staged.items())
        yield from (("pack", history, FileCopy(pack, 0, 0, 0)) for history, pack in snapshot.packs.items())
        for history, refs in snapshot.refs.items():
            for family, listing in _by_family(refs).items():
                content, size = self._writer.put_record(json.dumps(listing).encode())
                yield "refs", f"{history}/{family}", FileCopy(content, size, 0, 0, root=history)

    def _stored(self, kind: Kind, path: str, file: FileCopy) -> int:
        """Returns the id of this very version, and stores it if it is new."""
        for version, known in self.known(kind, path):
            if known == file:
                return version
        return self._index.insert("versions", kind, os.fsencode(path), file.content, file.encoded_without_content())


def _by_family(refs: dict[str, str]) -> dict[str, dict[str, str]]:
    """Parts the local refs from tags and remotes, which may be thousands and don't change with each commit."""
    families: dict[str, dict[str, str]] = {"local": {}}
    for name, commit in refs.items():
        family = "tags" if name.startswith("refs/tags/") else "remotes" if name.startswith("refs/remotes/") else "local"
        families.setdefault(family, {})[name] = commit
    return families
