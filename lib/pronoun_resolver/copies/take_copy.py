"""Takes a copy of what a survey lists, within its limits, and adds it to a turn."""

from __future__ import annotations

import os
import stat
import time
from contextlib import suppress

from ..workspace.cloud import is_in_the_cloud
from ..workspace.git import Git, history_folder
from ..workspace.names import is_secret
from ..workspace.paths import is_inside
from ..workspace.risk import Risk
from ..workspace.tree import Change
from ..workspace.unsaved import Rank, Unsaved
from .databases import database_parts
from .file_copy import CHANGING, copy_commits, copy_file, copy_output, described
from .projects import checked_out_branch
from .records import TOO_MANY, FileCopy, Named, Snapshot, StoredTurn
from .survey import CALL_LIMITS, Limits, Survey, parts_of
from .timeline import Timeline
from .writer import NoRoomError, Writer

TOO_LARGE = "it is over the limits for a copy"
NOT_AT_REST = "it is large, and had only just been written"
SECRET = "it is named like a secret"
ENCRYPTED = "git encrypts it"
IN_THE_CLOUD = "it is in the cloud, and not on this disk"
_FAULTS = {NoRoomError: "there is no room for a copy", TimeoutError: "the copy took too long"}
_UNREADABLE = "it could not be copied"
_AT_REST_SECONDS = 600
_SMALL = 1 << 20
_DATABASE_TRIES = 3

_Listed = tuple[Unsaved, os.stat_result]


class _Budget:
    def __init__(self, limits: Limits) -> None:
        self.changing_file, self.bytes, self.files = limits

    def take(self, size: int) -> bool:
        if not self.files or size > self.bytes:
            return False
        self.bytes -= size
        self.files -= 1
        return True


def take_copy(
    writer: Writer, turn: StoredTurn, survey: Survey, deadline: float, call: str = ""
) -> tuple[StoredTurn, Snapshot]:
    """Returns the turn with its new copy, and all that the copy holds. Secrets are copied only before a call."""
    started = time.time()
    if call:  # the guard can't wait for a sweep to make room, so one follows instead
        writer.ceiling += CALL_LIMITS.total
    timeline = Timeline(
        writer, turn.project, repr(survey.limits), *(survey.workspace.added if survey.tops else ["targets"])
    )
    snapshot = _Copier(writer, timeline, turn.project, deadline, takes_secrets=bool(call)).snapshot(survey)
    copy = timeline.add(turn.id, snapshot, started, call, branch=checked_out_branch(turn.project))
    turn = turn._replace(copies=(*turn.copies, copy))
    writer.save(turn)
    return turn, snapshot


def why_uncopied(risk: Risk, snapshot: Snapshot) -> str:
    """Returns why the snapshot doesn't hold all of the thing, or "" if it does."""
    if not risk.is_path:
        return "" if history_folder(risk.root) in snapshot.packs else _UNREADABLE
    for path in parts_of(risk):
        file = snapshot.files.get(path)
        if file is None or not file.content:
            return file.note if file else TOO_LARGE
    return ""


def why_too_large(survey: Survey) -> dict[str, str]:
    """Returns the targets that a call's copy would have to leave out. It only looks."""
    budget = _Budget(CALL_LIMITS)
    targets = _with_status(list(survey.targets.values()))
    return {found.path: TOO_LARGE for found, status in targets if not budget.take(status.st_size)}


class _Copier:
    def __init__(
        self, writer: Writer, timeline: Timeline, project: str, deadline: float, *, takes_secrets: bool
    ) -> None:
        self._writer = writer
        self._timeline = timeline
        self._project = project
        self._deadline = deadline
        self._takes_secrets = takes_secrets
        self._files: dict[str, FileCopy] = {}
        self._private: dict[str, str] = {}

    def snapshot(self, survey: Survey) -> Snapshot:
        budget = _Budget(CALL_LIMITS)
        self._add(_with_status(list(survey.targets.values())), budget, are_targets=True)
        packs = self._packs(survey, budget)
        budget = budget if survey.limits == CALL_LIMITS else _Budget(survey.limits)
        staged = self._staged(survey, budget)
        others = _with_status([found for path, found in survey.others.items() if path not in self._files])
        # The survey's order says which files count, and among those the small ones get the room first.
        counted, listed = others[: budget.files], others[budget.files :]
        self._add(sorted(counted, key=_small_first) + listed, budget)
        survey.is_partial |= bool(listed)
        named = _named(survey)
        return Snapshot(survey.folders, self._files, staged, survey.refs, packs, named, survey.moves, survey.is_partial)

    def _add(self, listed: list[_Listed], budget: _Budget, *, are_targets: bool = False) -> None:
        for found, status in listed:
            if found.path not in self._files:
                self._files[found.path] = self._file(found, status, budget, is_target=are_targets)
        for path, parts in database_parts((found.path for found, _ in listed), by_any_name=are_targets).items():
            self._add_database(self._files[path], parts, budget, is_target=are_targets)

    def _file(self, found: Unsaved, status: os.stat_result, budget: _Budget, *, is_target: bool) -> FileCopy:
        note = self._why_left_out(found, status, budget)
        latest = self._timeline.latest(found.path)
        if latest and latest.note == note and latest.is_as_on_disk(status) and not is_target:
            copy = latest
        else:
            copy = described(found.path, status, note=note) if note else self._copied(found.path, status)
            copy = copy._replace(private_folder=self._private_folder(os.path.dirname(found.path)))
        base, is_ignored = found.change.committed if found.change else "", found.rank == Rank.IGNORED
        facts = (found.root, base, is_ignored, found.is_disposable, found.is_secret)
        if facts == (copy.root, copy.base, copy.is_ignored, copy.is_disposable, copy.is_secret):
            return copy  # as most are, and making each anew would be slow
        copy = copy._replace(root=found.root, base=base, is_ignored=is_ignored)
        return copy._replace(is_disposable=found.is_disposable, is_secret=found.is_secret)

    def _why_left_out(self, found: Unsaved, status: os.stat_result, budget: _Budget) -> str:
        if found.is_unlisted:
            return TOO_MANY
        if found.is_secret and not self._takes_secrets:
            return SECRET if is_secret(found.path) else ENCRYPTED
        if is_in_the_cloud(status):
            return IN_THE_CLOUD
        if (
            budget.changing_file < status.st_size <= budget.bytes
            and 0 <= time.time() - status.st_mtime < _AT_REST_SECONDS
        ):
            return NOT_AT_REST
        return "" if budget.take(status.st_size) else TOO_LARGE

    def _copied(self, path: str, status: os.stat_result) -> FileCopy:
        """Returns a stored copy of the file as it is now, or else a description that says why there is none."""
        for _, known in self._timeline.known("file", path):
            if known.is_as_on_disk(status) and self._is_stored(known):
                return known
        if time.monotonic() > self._deadline:  # what time is left is for the record, without which no copy counts
            return described(path, status, note=_FAULTS[TimeoutError])
        try:
            self._writer.check_room(status.st_size)
            return copy_file(self._writer, path, self._deadline)
        except OSError as error:
            return described(path, status, note=_FAULTS.get(type(error), _UNREADABLE))

    def _add_database(self, first: FileCopy, parts: list[str], budget: _Budget, *, is_target: bool) -> None:
        """Copies a database and its side files as of one moment. One part without the others would lack rows."""
        if not first.content:
            return
        for _ in range(_DATABASE_TRIES):
            if not (stale := [path for path in parts if not self._is_current(path)]):
                return
            for path in stale:
                with suppress(FileNotFoundError):
                    status, like = os.lstat(path), self._files.get(path, first._replace(base=""))
                    is_taken = (path in self._files and like.content) or is_target or budget.take(status.st_size)
                    copy = self._copied(path, status) if is_taken else described(path, status, note=TOO_LARGE)
                    copy = copy._replace(root=like.root, base=like.base, private_folder=like.private_folder)
                    self._files[path] = copy._replace(is_ignored=like.is_ignored, is_secret=first.is_secret)
        for path in filter(self._files.__contains__, parts):
            self._files[path] = self._files[path]._replace(note=self._files[path].note or CHANGING)

    def _is_current(self, path: str) -> bool:
        try:
            return path in self._files and self._files[path].is_as_on_disk(os.lstat(path))
        except FileNotFoundError:
            return False

    def _private_folder(self, folder: str) -> str:
        """Returns the outermost private folder at or above this one. Those around the project don't count."""
        if folder not in self._private:
            if is_inside(self._project, folder) or folder == os.path.dirname(folder) or not os.path.lexists(folder):
                return ""
            is_private = not os.lstat(folder).st_mode & (stat.S_IRWXG | stat.S_IRWXO)
            self._private[folder] = self._private_folder(os.path.dirname(folder)) or (folder if is_private else "")
        return self._private[folder]

    def _is_stored(self, copy: FileCopy) -> bool:
        path = self._writer.store.content_path(copy.content)
        return os.path.isfile(path) and os.path.getsize(path) == copy.size

    def _staged(self, survey: Survey, budget: _Budget) -> dict[str, FileCopy]:
        """Copies what is staged and has since been changed or removed in the working tree."""
        staged: dict[str, FileCopy] = {}
        halfway = (time.monotonic() + self._deadline) / 2  # each takes a call to git, and the files need time too
        for tree in filter(None, survey.workspace.trees.values()):
            for path, change in tree.changes.items():
                is_only_in_the_index = change.is_staged and change.is_unstaged and survey.covers(path)
                if is_only_in_the_index and (self._takes_secrets or not is_secret(path)):
                    if time.monotonic() > halfway:
                        survey.is_partial = True
                        return staged
                    with suppress(OSError):
                        copy = self._blob(tree.git, path, change, budget)._replace(is_secret=is_secret(path))
                        staged[path] = copy._replace(root=tree.root, base=change.committed, blob=change.staged)
        return staged

    def _blob(self, git: Git, path: str, change: Change, budget: _Budget) -> FileCopy:
        for _, known in self._timeline.known("staged", path):
            if known.blob == change.staged and self._is_stored(known) and budget.take(known.size):
                return known._replace(mode=change.staged_mode)
        content, size = copy_output(self._writer, git, ["cat-file", "blob", change.staged], [], budget.bytes)
        budget.take(size)
        return FileCopy(content, size, change.staged_mode, time.time_ns())

    def _packs(self, survey: Survey, budget: _Budget) -> dict[str, str]:
        """Copies the commits that the call would leave out of reach, as one pack for each repository."""
        packs = {}
        at_risk: dict[str, list[Risk]] = {}
        for risk in (risk for risk in survey.risks if risk.commits):
            at_risk.setdefault(history_folder(risk.root), []).append(risk)
        for history, risks in at_risk.items():
            git = Git(history, self._deadline, is_history=True)
            tips = [risk.commits[0] for risk in risks]
            # A branch's base stays in git, so it is left out. A stash's base may be out of reach already.
            bases = [f"{risk.commits[-1]}^" for risk in risks if risk.kind != "stash"]
            staying = [commit for commit in survey.refs.get(history, {}).values() if commit not in tips]
            with suppress(OSError):
                staying += [base for base in map(git.commit, bases) if base and not _is_at_risk(base, risks)]
                packs[history], size = copy_commits(self._writer, git, tips, staying, budget.bytes)
                budget.take(size)
        return packs


def _with_status(listed: list[Unsaved]) -> list[_Listed]:
    """Returns those that are still there."""
    present = []
    for found in listed:
        try:
            present.append((found, os.lstat(found.path)))
        except OSError:
            continue
    return present


def _small_first(listed: _Listed) -> tuple[bool, int, int]:
    found, status = listed
    return status.st_size > _SMALL and not found.change, found.rank, status.st_size


def _named(survey: Survey) -> dict[str, Named]:
    named = {path: Named("remove") for path in survey.targets}
    for risk in survey.risks:
        if risk.kind in ("file", "change"):
            named[risk.name] = Named(risk.how, risk.operation)
        elif risk.commits:
            named[risk.commits[0]] = Named(
                "saved" if risk.is_saved and not risk.is_presumed else risk.how, risk.operation
            )
    return named


def _is_at_risk(commit: str, risks: list[Risk]) -> bool:
    return any(commit in risk.commits for risk in risks)
