"""Finds the turns of a project from which something can be restored, and the one that `last` means."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from ..aftermath.turn_end import outcome
from ..copies.dialogs import was_stopped
from ..copies.projects import is_same_project, present_place, project_id
from ..copies.records import Loss, StoredTurn
from ..copies.store import Store
from ..workspace.git import repository_root
from ..workspace.paths import home_folder, is_inside, nearest
from ..workspace.unsaved import project_root

_MOST_LISTED = 10
_MOST_MINOR = 3
_SECONDS = 120
_LONGEST_CALL_SECONDS = 630
_NOTICE_SECONDS = 86400  # so long a notice is what `last` means
_OF_IT = "project = ? AND project_id = ?"
_HAS_LOSSES = "EXISTS (SELECT 1 FROM losses WHERE turn = turns.id AND list = ?)"


def losses_of(turn: StoredTurn, *, is_whole_turn: bool) -> list[Loss]:
    return list(turn.changed if is_whole_turn and turn.kind == "turn" else turn.lost)


class LostWork:
    """A turn that hasn't ended is compared with the disk as it is now, and is left running."""

    def __init__(self, store: Store, cwd: str) -> None:
        self.store = store
        self.cwd = os.path.realpath(cwd)
        self.unlisted = 0
        self._places: dict[tuple[str, str], str] = {}
        self._outcomes: dict[str, StoredTurn] = {}

    @cached_property
    def project(self) -> str:
        """The repository that the command runs in, or else the nearest folder above it that had a turn."""
        if repository_root(self.cwd) == project_root(self.cwd):
            return project_root(self.cwd)
        recorded = nearest(self.cwd, (project for project, _ in self._projects))
        return recorded if recorded and not is_inside(home_folder(), recorded) else self.cwd

    @cached_property
    def former_places(self) -> list[str]:
        """Where this project was before it was moved or renamed."""
        places = set()
        for project, its_id in self._projects:
            may_have_moved = not os.path.isdir(project) or is_same_project(project_id(self.project), its_id)
            if project != self.project and may_have_moved and self._place_of(project, its_id) == self.project:
                places.add(project)
        return list(places)

    @cached_property
    def turns_of_other_projects(self) -> set[str]:
        """The ids of the turns that ran at one of this project's paths, in a project that is elsewhere now."""
        ids: set[str] = set()
        for project, its_id in self._projects:
            if (
                project in (self.project, *self.former_places)
                and (self._place_of(project, its_id) or project) != self.project
            ):
                ids.update(
                    self.store.index.column(f"SELECT id FROM turns WHERE {_OF_IT}", os.fsencode(project), its_id)
                )
        return ids

    @property
    def other_projects(self) -> list[str]:
        with_losses = f"SELECT project FROM turns WHERE {_HAS_LOSSES} GROUP BY project ORDER BY max(active) DESC"
        projects = map(os.fsdecode, self.store.index.column(with_losses, "lost"))
        return [project for project in projects if project != self.project and project not in self.former_places]

    def listed(self, *, is_whole_turn: bool, is_all: bool) -> list[StoredTurn]:
        """Returns the turns to list. Those that took only scratch files and the like don't crowd out the others."""
        turns = list(self._here(is_whole_turn=is_whole_turn))
        if is_all:
            return turns
        minor = [turn.id for turn in turns if not is_whole_turn and not turn.real_losses]
        shown = [turn for turn in turns if turn.id not in minor[_MOST_MINOR:]][:_MOST_LISTED]
        self.unlisted = len(turns) - len(shown)
        return shown

    def last(self, *, is_whole_turn: bool) -> StoredTurn | None:
        """Returns the turn of the latest notice, or else the latest with a real loss, or else with any.

        It is never a restore, or doing it twice would undo it, and never a turn that is still running.
        """
        real = minor = None
        for turn in self._here(is_whole_turn=is_whole_turn):
            if turn.kind != "turn" or self.is_running(turn) or not self.place_of(turn):
                continue
            if real and real.started - turn.last_active > _NOTICE_SECONDS:
                break
            if is_whole_turn or any(loss.is_told for loss in turn.lost):
                return real if real and 0 < turn.restored < real.started else turn
            real, minor = real or (turn if turn.real_losses else None), minor or turn
        return real or minor

    def find(self, which: str, *, is_whole_turn: bool, may_be_empty: bool = False) -> StoredTurn:
        """Returns the turn with that id, or the last one. Raises ValueError, saying what to try instead."""
        turn = self.last(is_whole_turn=is_whole_turn) if which == "last" else self._with_id(which.lower())
        if which == "last" and self.store.newest_unreadable > (turn.last_active if turn else 0):
            raise ValueError("a later turn's record can't be read, so last is not known; give an id, or a file's name")
        if turn and (may_be_empty or losses_of(turn, is_whole_turn=is_whole_turn)):
            return turn
        deed = "changed unsaved work" if is_whole_turn else "destroyed anything"
        if turn:
            raise ValueError(f"{which} hasn't {deed}; a file's name lists its earlier versions")
        for running in filter(self.is_running, self._here(is_whole_turn=is_whole_turn)):
            raise ValueError(f"last is never a turn that is still running; for that one, give its id: {running.id}")
        raise ValueError(f"no turn in this project has {deed}; a file's name lists its earlier versions")

    def is_a_turn(self, word: str) -> bool:
        is_an_id = word.isascii() and (self.store.turn(word.lower()) or word.lower() in self.store.unreadable)
        return word == "last" or bool(is_an_id)

    def is_running(self, turn: StoredTurn) -> bool:
        """Tells whether the turn may be the one that runs this command. After Esc or a No, no hook ends a turn."""
        if turn.ended is not None or time.time() - turn.last_active > _LONGEST_CALL_SECONDS:
            return False
        later = self.store.index.rows(
            "SELECT 1 FROM turns WHERE session = ? AND started > ? AND kind = 'turn'", turn.session, turn.started
        )
        return not later and not was_stopped(turn)

    def place_of(self, turn: StoredTurn) -> str:
        """Returns where the turn's project is now, or "" if a different one has its path."""
        if (key := (turn.project, turn.project_id)) not in self._places:
            self._places[key] = present_place(self.store, turn, self.project)
        return self._places[key]

    def _place_of(self, project: str, its_id: str) -> str:
        if its_id == project_id(project):
            return os.path.realpath(project)
        latest = next(self.store.turns(_OF_IT, os.fsencode(project), its_id), None)
        return self.place_of(latest) if latest else ""

    @cached_property
    def _projects(self) -> list[tuple[str, str]]:
        rows = self.store.index.rows("SELECT DISTINCT project, project_id FROM turns")
        return [(os.fsdecode(project), its_id) for project, its_id in rows]

    def _here(self, *, is_whole_turn: bool) -> Iterator[StoredTurn]:
        """Yields this project's turns that have losses, newest first."""
        related = {project for project, _ in self._projects if is_inside(self.cwd, project) or self._was_below(project)}
        projects = list(map(os.fsencode, (self.project, *self.former_places, *related)))
        condition = (
            f"project IN ({', '.join('?' * len(projects))}) AND (ended IS NULL OR {_HAS_LOSSES} OR kind = 'restore')"
        )
        for turn in map(self._settled, self.store.turns(condition, *projects, "changed" if is_whole_turn else "lost")):
            if (losses := losses_of(turn, is_whole_turn=is_whole_turn)) and self._is_here(turn, losses):
                yield turn

    def _was_below(self, project: str) -> bool:
        return is_inside(project, self.cwd) and not os.path.isdir(project)

    def _is_here(self, turn: StoredTurn, losses: list[Loss]) -> bool:
        """Tells whether the turn is this project's. One from a folder above is, if all that it lost lay in here."""
        place = self.place_of(turn)
        if (place or turn.project) == self.project or (place and self._was_below(place)):
            return True
        is_above = bool(place) and is_inside(self.project, place)
        return is_above and all(
            is_inside(loss.history or loss.name, self.project) for loss in losses if not loss.is_minor
        )

    def _with_id(self, turn_id: str) -> StoredTurn:
        if turn := self.store.turn(turn_id):
            return self._settled(turn)
        if cause := self.store.unreadable.get(turn_id):
            raise ValueError(f"the record of {turn_id} can't be read: {cause}")
        raise ValueError(f"no turn has the id {turn_id}")

    def _settled(self, turn: StoredTurn) -> StoredTurn:
        if turn.ended is None and turn.id not in self._outcomes:
            self._outcomes[turn.id] = turn
            with suppress(Exception):  # a fault in one turn must not keep the person from the others
                self._outcomes[turn.id] = outcome(self.store, turn, is_late=True, seconds=_SECONDS)
        return self._outcomes.get(turn.id, turn)
