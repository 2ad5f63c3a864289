"""What a conversation's copies show of each file, from turn to turn."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from ..workspace.paths import is_inside
from .records import FileCopy, Snapshot
from .store import Store

_MOST_COPIES = 400
_MOST_FILES = 100_000  # in all of them, which take about a second to read


class Sightings:
    def __init__(self, store: Store, session: str) -> None:
        self._store = store
        self._session = session

    @cached_property
    def _copies(self) -> list[tuple[float, Snapshot, str]]:
        turns = self._store.turns(self._session) if self._session else []
        copies = sorted((copy.time, copy.snapshot, turn.id) for turn in turns for copy in turn.copies)
        found: list[tuple[float, Snapshot, str]] = []
        files = 0
        first_then_newest = copies[:1] + copies[1:][::-1][:_MOST_COPIES]
        for moment, name, turn_id in first_then_newest:
            if snapshot := self._store.snapshot(name):
                found.append((moment, snapshot, turn_id))
                files += len(snapshot.files)
            if files > _MOST_FILES:
                break
        return sorted(found, key=lambda copy: copy[0])

    def of(self, path: str) -> Iterator[tuple[float, FileCopy | None, str]]:
        """Yields each moment, the file then, and the turn. The file is None where it had no unsaved work."""
        for moment, snapshot, turn_id in self._copies:
            if path in snapshot.files:
                yield moment, snapshot.files[path], turn_id
            elif any(is_inside(path, folder) for folder in snapshot.folders):
                yield moment, None, turn_id

    def content(self, file: FileCopy, turn_id: str) -> bytes | None:
        return self._store.content(file, turn_id)

    def moved_into(self, folder: str) -> bool:
        """Tells whether a call has moved something into the folder."""
        return any(is_inside(target, folder) for _, snapshot, _ in self._copies for target in snapshot.moves.values())

    @cached_property
    def first_commits(self) -> set[str]:
        """Where the refs stood when the conversation began, if a copy was taken then."""
        at_start = [snapshot for _, snapshot, _ in self._copies[:1] if not snapshot.named]
        return {commit for snapshot in at_start for refs in snapshot.refs.values() for commit in refs.values()}
