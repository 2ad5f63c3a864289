"""Takes a copy of what a survey lists, within its limits, and adds it to a turn."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterable
from contextlib import suppress

from ..runtime.digests import short_hash
from ..workspace.git import Git, history_folder
from ..workspace.names import is_secret
from ..workspace.paths import is_inside
from ..workspace.risk import Risk
from ..workspace.tree import Change
from ..workspace.unsaved import Rank, Unsaved
from .reading import copy_commits, copy_file, copy_output, described
from .records import Copy, FileCopy, Named, Snapshot, Turn, encoded
from .survey import CALL_LIMITS, Limits, Survey, parts_of
from .writer import NoRoomError, Writer

TOO_LARGE = "it is over the limits for a copy"
SECRET = "it is named like a secret"
_FAULTS = {NoRoomError: "there is no room for a copy", TimeoutError: "the copy took too long"}
_UNREADABLE = "it could not be copied"
_MOST_WHOLE_COPIES = 200  # of one turn, besides its first


class _Budget:
    def __init__(self, limits: Limits) -> None:
        self._one_file, self._bytes, self._files = limits

    @property
    def largest(self) -> int:
        return min(self._one_file, self._bytes)

    def take(self, size: int) -> bool:
        if not self._files or size > self.largest:
            return False
        self._bytes -= size
        self._files -= 1
        return True


def take_copy(writer: Writer, turn: Turn, survey: Survey, deadline: float, call: str = "") -> tuple[Turn, Snapshot]:
    """Secrets are copied only before a call. The record is saved last, so it never names what isn't there."""
    started = time.time()
    writer.in_use.add(turn.id)
    snapshot = _Copier(writer, turn, deadline, takes_secrets=bool(call)).snapshot(survey)
    name = writer.put_record(encoded(snapshot))
    copies = [copy for copy in turn.copies if not call or copy.call != call]
    copies.append(Copy(started, name, call))
    if (oldest := len(copies) - _MOST_WHOLE_COPIES - 1) > 0:
        copies[oldest] = _thinned(writer, copies[oldest], copies[oldest + 1])
    turn = turn._replace(copies=tuple(copies))
    writer.save(turn)
    writer.note(short_hash(turn.project), "latest", {"snapshot": name})
    return turn, snapshot


def _thinned(writer: Writer, copy: Copy, following: Copy) -> Copy:
    """Leaves out the files that the following copy has too, so that a very long turn stays quick to compare."""
    snapshot, later = writer.store.snapshot(copy.snapshot), writer.store.snapshot(following.snapshot)
    if snapshot is None or later is None:
        return copy
    files = {
        path: file for path, file in snapshot.files.items() if path in snapshot.named or later.files.get(path) != file
    }
    return copy._replace(snapshot=writer.put_record(encoded(snapshot._replace(files=files, folders=[]))))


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
    return {
        path: TOO_LARGE for path in survey.targets if os.path.lexists(path) and not budget.take(os.lstat(path).st_size)
    }


class _Copier:
    def __init__(self, writer: Writer, turn: Turn, deadline: float, *, takes_secrets: bool) -> None:
        self._writer = writer
        self._turn = turn
        self._deadline = deadline
        self._takes_secrets = takes_secrets
        self._private: dict[str, str] = {}
        latest = writer.store.note(short_hash(turn.project), "latest").get("snapshot")
        earlier = writer.store.snapshot(os.path.basename(str(latest)))
        self._earlier_files, self._earlier_staged = (earlier.files, earlier.staged) if earlier else ({}, {})

    def snapshot(self, survey: Survey) -> Snapshot:
        budget = _Budget(CALL_LIMITS)
        files = self._files(survey.targets.values(), budget, are_targets=True)
        packs = self._packs(survey, budget)
        budget = budget if survey.limits == CALL_LIMITS else _Budget(survey.limits)
        staged = self._staged(survey, budget)
        files.update(self._files((found for path, found in survey.others.items() if path not in files), budget))
        named = _named(survey)
        return Snapshot(survey.folders, files, staged, survey.refs, packs, named, survey.moves, survey.is_partial)

    def _files(self, listed: Iterable[Unsaved], budget: _Budget, *, are_targets: bool = False) -> dict[str, FileCopy]:
        files = {}
        for found in listed:
            self._writer.may_drop_losses = are_targets and not found.is_disposable
            with suppress(FileNotFoundError, NotADirectoryError):
                base = found.change.committed if found.change else ""
                copy = self._file(found.path, budget)
                files[found.path] = copy._replace(
                    root=found.root,
                    base=base,
                    is_ignored=found.rank == Rank.IGNORED,
                    is_disposable=found.is_disposable,
                    private_folder=self._private_folder(os.path.dirname(found.path)),
                )
        self._writer.may_drop_losses = False
        return files

    def _file(self, path: str, budget: _Budget) -> FileCopy:
        status = os.lstat(path)
        if self._must_skip(path):
            return described(path, status, note=SECRET)
        if not budget.take(status.st_size):
            return described(path, status, note=TOO_LARGE)
        earlier = self._earlier_files.get(path)
        if earlier and earlier.is_as_on_disk(status) and self._is_stored(earlier):
            return earlier
        if time.monotonic() > self._deadline:  # what time is left is for the record, without which no copy counts
            return described(path, status, note=_FAULTS[TimeoutError])
        try:
            return copy_file(self._writer, path, self._deadline, secret_of=self._secret_of(path))
        except OSError as error:
            return described(path, status, note=_FAULTS.get(type(error), _UNREADABLE))

    def _private_folder(self, folder: str) -> str:
        """Returns the outermost private folder at or above this one. Those around the project don't count."""
        if folder not in self._private:
            if is_inside(self._turn.project, folder) or folder == os.path.dirname(folder):
                return ""
            is_private = not os.lstat(folder).st_mode & (stat.S_IRWXG | stat.S_IRWXO)
            self._private[folder] = self._private_folder(os.path.dirname(folder)) or (folder if is_private else "")
        return self._private[folder]

    def _must_skip(self, path: str) -> bool:
        return not self._takes_secrets and is_secret(path)

    def _secret_of(self, path: str) -> str:
        return self._turn.id if is_secret(path) else ""

    def _is_stored(self, copy: FileCopy) -> bool:
        self._writer.in_use.add(copy.content)
        path = self._writer.store.content_path(copy.content, self._turn.id)
        return os.path.isfile(path) and os.path.getsize(path) == copy.size

    def _staged(self, survey: Survey, budget: _Budget) -> dict[str, FileCopy]:
        """Copies what is staged and has since been changed or removed in the working tree."""
        staged: dict[str, FileCopy] = {}
        halfway = (time.monotonic() + self._deadline) / 2  # each takes a call to git, and the files need time too
        for tree in filter(None, survey.workspace.trees.values()):
            for path, change in tree.changes.items():
                if change.is_staged and change.is_unstaged and survey.covers(path) and not self._must_skip(path):
                    if time.monotonic() > halfway:
                        survey.is_partial = True
                        return staged
                    with suppress(OSError):
                        copy = self._blob(tree.git, path, change, budget)
                        staged[path] = copy._replace(root=tree.root, base=change.committed, blob=change.staged)
        return staged

    def _blob(self, git: Git, path: str, change: Change, budget: _Budget) -> FileCopy:
        earlier = self._earlier_staged.get(path)
        if earlier and earlier.blob == change.staged and self._is_stored(earlier) and budget.take(earlier.size):
            return earlier._replace(mode=change.staged_mode)
        command = ["cat-file", "blob", change.staged]
        content, size = copy_output(self._writer, git, command, [], budget.largest, self._secret_of(path))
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
                packs[history], size = copy_commits(self._writer, git, tips, staying, budget.largest)
                budget.take(size)
        return packs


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
