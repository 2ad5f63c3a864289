"""Compares a turn's copies with the disk, to find what really went. It judges nobody."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..runtime.regular_file import open_to_read
from ..shell.effects import FILE_DATABASES, WRITE
from ..workspace.birth import birth_time
from ..workspace.cloud import is_in_the_cloud
from ..workspace.contents import (
    LARGEST_COMPARED,
    content_of,
    difference,
    is_binary,
    is_blob,
    keeps_every_line,
    keeps_most_words,
    missing_work,
)
from ..workspace.git import Git
from ..workspace.paths import status_of
from .compare_refs import compare_refs
from .databases import is_database, main_file
from .records import TOO_MANY, Fate, FileCopy, Loss, Named, StoredTurn, Taken, Version
from .store import Store, content_hash

_MOST_NEIGHBOURS = 200
_SAMPLES, _SAMPLE_BYTES = 32, 4096


class Comparison(NamedTuple):
    """`suspects` may list a path once for each time that it looks destroyed, in order."""

    suspects: list[Loss]
    changed: list[Loss]
    is_partial: bool


def compare(store: Store, turn: StoredTurn, deadline: float) -> Comparison:
    """Returns what the turn changed. If that is nothing, this only looks at the files' times and at git's refs."""
    taken = store.taken(turn.copies)
    lost_refs, changed_refs = compare_refs(taken, deadline)
    suspects, changed = _Files(store, turn, taken, deadline).compare()
    if suspects or changed:
        restored = _replaced_by_a_restore(store, turn)
        suspects, changed = ([loss for loss in losses if _key(loss) not in restored] for losses in (suspects, changed))
    is_partial = len(taken) < len(turn.copies) or any(snapshot.is_partial for _, snapshot in taken)
    return Comparison(suspects + lost_refs, changed + changed_refs, is_partial)


def _replaced_by_a_restore(store: Store, turn: StoredTurn) -> set[tuple[str, str]]:
    """Returns what restores have replaced since the turn began. They have their own record, so it is not the turn's."""
    restores = store.turns("active > ? AND kind = 'restore'", turn.started)
    return {_key(loss) for one in restores for loss in one.lost}


def _key(loss: Loss) -> tuple[str, str]:
    return loss.name, loss.file.content if loss.file else ""


class _Files:
    def __init__(self, store: Store, turn: StoredTurn, taken: Taken, deadline: float) -> None:
        self._store = store
        self._turn = turn
        self._taken = taken
        self._deadline = deadline

    def compare(self) -> tuple[list[Loss], list[Loss]]:
        suspects: list[tuple[Version, Loss]] = []
        changed: list[Loss] = []
        for versions in self._versions().values():
            gone = [version for version in versions if not self._is_on_disk(version)]
            if gone[:1] == versions[:1] and self._was_there_at_start(gone[0]):
                changed.append(self._loss(gone[0], "edited"))
            for version in gone:
                following = next((later for later in versions if later.step > version.step), None)
                if fate := self._fate(version, following):
                    suspects.append((version, self._loss(version, fate)))
        for version, was_discarded in self._staged_that_went():
            loss = self._loss(version, "discarded")._replace(kind="staged")
            if was_discarded:
                suspects.append((version, loss))
            at_start = self._taken[0][1].staged.get(version.path)
            if at_start and at_start.blob == version.file.blob:
                changed.append(loss)
        if not suspects:
            return [], changed

        from .false_alarms import without_survivors

        return without_survivors(suspects, self._store, self._turn, self._taken, self._deadline), changed

    def _versions(self) -> dict[str, list[Version]]:
        versions: dict[str, list[Version]] = {}
        for step, (_, snapshot) in enumerate(self._taken):
            for path, file in snapshot.files.items():
                seen = versions.setdefault(path, [])
                if seen and _is_same(seen[-1].file, file):
                    # The first sighting knows when the content was written, but may have had no copy of it.
                    first = seen[-1].file if seen[-1].file.content else file
                    if first.is_disposable != file.is_disposable:  # a call looks more closely at its targets
                        first = first._replace(is_disposable=file.is_disposable)
                    seen[-1] = Version(path, first, step)
                else:
                    seen.append(Version(path, file, step))
        return versions

    def _is_on_disk(self, version: Version) -> bool:
        file, status = version.file, status_of(version.path)
        if status is None or not file.is_same_type(status):
            return False
        if file.is_folder or file.is_as_on_disk(status):
            return True
        if not file.content or file.size != status.st_size:
            return (file.size, file.modified_ns) == (status.st_size, status.st_mtime_ns)
        return is_in_the_cloud(status) or content_hash(version.path) == file.content

    def _was_there_at_start(self, version: Version) -> bool:
        first = self._taken[0][1].files.get(version.path)
        is_old = version.file.changed_ns / 1e9 < self._turn.started
        return bool(version.file.content) and (is_old or (first is not None and _is_same(first, version.file)))

    def _fate(self, version: Version, following: Version | None) -> Fate | None:
        """Returns how the version went, or None for what looks like an ordinary edit."""
        how, operation = self._intent(version)
        if not how and main_file(version.path) != version.path and is_database(main_file(version.path)):
            return None  # a database takes in its side files when it is closed
        if following is None and status_of(version.path) is None:
            return "deleted"
        if not version.file.content:
            is_replaced = how in ("remove", "overwrite") or _has_shrunk(version) or self._has_a_twin(version)
            return "replaced" if is_replaced else None
        if how in ("remove", "discard"):
            return "discarded" if how == "discard" else "replaced"
        if operation in FILE_DATABASES:
            return "replaced" if _is_another_database(version, following) else "trimmed"
        return self._fate_by_content(version, following, how)

    def _intent(self, version: Version) -> Named:
        """Returns what a call was about to do to the version. A Write that only adds lines explains no loss."""
        named = self._taken[version.step][1].named.get(version.path, Named())
        return Named() if named == Named("edit", WRITE) else named

    def _fate_by_content(self, version: Version, following: Version | None, how: str) -> Fate | None:
        old = self._store.content(version.file)
        new = self._store.content(following.file) if following else content_of(version.path)
        if not old or new is None:
            return None
        if following is None and version.file.base and is_blob(version.path, version.file.base):
            return "discarded"
        if how == "edit":  # such as `sed -i`, which has gone wrong only if it left nothing
            return None if new.strip() else "replaced"
        is_a_template_now = version.file.is_secret and following is None and self._has_a_twin(version)
        if is_a_template_now or self._is_replaced(version, old, new, is_named=how == "overwrite"):
            return "replaced"
        return "trimmed" if how == "overwrite" and not keeps_every_line(old, new) else None

    def _has_a_twin(self, version: Version) -> bool:
        """Tells whether the file is now just like an older one beside it, as `.env` is after a copy of its template."""
        folder, content = os.path.dirname(version.path), content_of(version.path)
        with suppress(OSError):
            for name in os.listdir(folder)[:_MOST_NEIGHBOURS]:
                status = status_of(other := os.path.join(folder, name))
                may_be_one = status and status.st_size == len(content) and status.st_ctime < self._turn.started
                if may_be_one and content_of(other) == content:
                    return True
        return False

    def _is_replaced(self, version: Version, old: bytes, new: bytes, *, is_named: bool) -> bool:
        """Tells a rewrite from an edit, which keeps most of the work. If no call named it, most words must be gone."""
        if is_binary(old):
            return (
                is_named
                or _has_shrunk(version)
                or _is_made_anew(self._store.content_path(version.file.content), version)
            )
        if not is_named:
            return not keeps_most_words(old, new)
        base = base_of(version.file, self._deadline)
        return 2 * len(missing_work(base, old, new)) >= len(difference(base, old)) > 0

    def _staged_that_went(self) -> Iterator[tuple[Version, bool]]:
        """Yields what only the index had and no longer has, and whether a call was about to discard it."""
        latest = {
            (path, file.blob): Version(path, file, step)
            for step, (_, snapshot) in enumerate(self._taken)
            for path, file in snapshot.staged.items()
        }
        for root in {version.file.root for version in latest.values()}:
            versions = [version for version in latest.values() if version.file.root == root]
            for version, blob in zip(versions, _staged_now(Git(root, self._deadline), versions)):
                if blob != version.file.blob:
                    yield version, self._taken[version.step][1].how(version.path) == "discard"

    def _loss(self, version: Version, fate: Fate) -> Loss:
        copy, (how, operation) = self._taken[version.step][0], self._intent(version)
        status = status_of(version.path)
        was_only_written = status is None and how in ("edit", "overwrite")
        return Loss(
            "change" if version.file.base else "file",
            version.path,
            fate if status or fate != "edited" else "deleted",
            copy.time,
            version.file,
            (status.st_size, status.st_mtime_ns) if status else None,
            call=copy.call if how and not was_only_written else "",
            operation=operation,
            how=how,
            is_minor=version.file.is_disposable
            or not (stat.S_ISREG(version.file.mode) or version.file.note == TOO_MANY),
        )


def _has_shrunk(version: Version) -> bool:
    status = status_of(version.path)
    return status is not None and 2 * status.st_size < version.file.size


def _is_another_database(version: Version, following: Version | None) -> bool:
    """Tells whether the file was then emptied or made anew, which no SQL statement does."""
    if following:
        return not following.file.size or following.file.born != version.file.born
    status = status_of(version.path)
    return not (status and status.st_size) or birth_time(version.path) != version.file.born


def _is_made_anew(copy: str, version: Version) -> bool:
    """Tells whether a binary file is another one now. A database changes in place, so a new one has a new birth."""
    if is_database(version.path):
        return birth_time(version.path) != version.file.born
    return _shares_little(copy, version)


def _shares_little(copy: str, version: Version) -> bool:
    """Tells whether a large file has hardly a stretch left of its copy, as when a model is trained anew."""
    if version.file.size <= LARGEST_COMPARED:
        return False
    same = 0
    with suppress(OSError), open_to_read(copy) as old, open_to_read(version.path) as new:
        if not is_binary(old.read(_SAMPLE_BYTES * _SAMPLES)):  # one new line moves all the rest of a text
            return False
        for offset in range(0, version.file.size, version.file.size // _SAMPLES):
            old.seek(offset)
            new.seek(offset)
            same += old.read(_SAMPLE_BYTES) == new.read(_SAMPLE_BYTES)
        return 4 * same < _SAMPLES
    return False


def _is_same(one: FileCopy, other: FileCopy) -> bool:
    if one.content and other.content:
        return one.content == other.content
    return (one.size, one.modified_ns, one.inode) == (other.size, other.modified_ns, other.inode)


def base_of(file: FileCopy, deadline: float) -> bytes:
    """Returns the content that git has of the file, or none."""
    try:
        return Git(file.root, deadline).blobs([file.base])[0].content if file.base else b""
    except OSError:  # the repository has gone, or git is too slow
        return b""


def _staged_now(git: Git, versions: list[Version]) -> list[str]:
    try:
        return [blob.id for blob in git.blobs([f":0:{git.name(version.path)}" for version in versions])]
    except OSError:
        return [""] * len(versions)
