"""What a conversation's copies show of each file, from turn to turn."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..workspace.paths import is_inside
from .records import Copy, FileCopy
from .store import COPY_COLUMNS, Store, ids_by_timeline

_MOST_COPIES = 200
_OF_THE_SESSION = "FROM turns CROSS JOIN copies ON turn = turns.id WHERE session = ?"


class _Outline(NamedTuple):
    copy: Copy
    folders: list[str]
    moves: dict[str, str]


class SessionCopies:
    """Of a long conversation only the first copy and the latest are read. A store that can't be read shows nothing."""

    def __init__(self, store: Store, session: str) -> None:
        self._store = store
        self._session = session
        self.content = lru_cache(maxsize=8)(store.content)

    @cached_property
    def _outlines(self) -> list[_Outline]:
        ordered = f"SELECT copies.id {_OF_THE_SESSION} ORDER BY time"
        first_and_latest = f"id IN ({ordered} LIMIT 1) OR id IN ({ordered} DESC LIMIT ?)"
        row = f"SELECT {COPY_COLUMNS}, record FROM copies WHERE {first_and_latest}"
        try:
            rows = self._store.index.rows(f"{row} ORDER BY time", self._session, self._session, _MOST_COPIES)
            records = json.loads(f"[{','.join(row[-1] for row in rows)}]")
        except (OSError, ValueError):
            return []
        return [_Outline(Copy(*row[:-1]), one["folders"], one["moves"]) for row, one in zip(rows, records)]

    def of(self, path: str) -> Iterator[tuple[float, FileCopy | None]]:
        """Yields each moment, and the file then. The file is None where it had no unsaved work."""
        if not self._outlines:
            return
        first = min(outline.copy.id for outline in self._outlines)
        spans = self._store.spans("path = ? AND kind = 'file' AND until > ?", os.fsencode(path), first)
        seen: dict[int, FileCopy] = {}
        for timeline, ids in ids_by_timeline(outline.copy for outline in self._outlines).items():
            for span in (span for span in spans if span.timeline == timeline):
                seen.update((ids[place], span.file) for place in span.places_among(ids))
        for copy, folders, _ in self._outlines:
            if copy.id in seen or any(is_inside(path, folder) for folder in folders):
                yield copy.time, seen.get(copy.id)

    def moved_into(self, folder: str) -> bool:
        """Tells whether a call has moved something into the folder."""
        return any(is_inside(target, folder) for outline in self._outlines for target in outline.moves.values())

    @cached_property
    def first_commits(self) -> set[str]:
        """Where the refs stood when the conversation began, if a copy was taken then."""
        at_start = [outline.copy for outline in self._outlines[:1]]
        taken = self._store.taken(at_start, kind="refs")
        return {commit for _, one in taken if not one.named for refs in one.refs.values() for commit in refs.values()}
