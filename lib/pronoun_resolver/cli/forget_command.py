"""`restore.py forget`: deletes copies for good, and says what stays."""

from __future__ import annotations

import os
import shlex

from ..copies.forget import empty_store, forget_paths, forget_turn
from ..copies.layout import LOCK
from ..copies.old_format import delete_old_files, import_old_turns
from ..copies.writer import Writer
from ..guard.wording import few_of, shown_path
from ..restore.file_lookup import FileLookup
from ..restore.lost_turns import LostWork
from ..storage.locks import LockedFile
from .common import UsageError

_PATIENCE = 60


def forget(work: LostWork, words: list[str], *, is_all: bool) -> None:
    store, lookup = work.store, FileLookup(work)
    if bool(words) == is_all:
        raise UsageError("forget takes an id from the list, a file's name, or --all")
    if is_all:
        _forget_everything(work)
        return
    import_old_turns(store)
    words = list(dict.fromkeys(words))
    turns = [work.find(word, is_whole_turn=False, may_be_empty=True) for word in words if work.is_a_turn(word)]
    names = [word for word in words if not work.is_a_turn(word)]
    paths = [path for name in names for path in lookup.stored_paths(name)]
    own, spared = lookup.own_and_other_contents(paths)
    with Writer(store, _PATIENCE) as writer:
        needed_by = forget_paths(writer, paths, spared) if paths else set()
        for turn in turns:
            needed_by = (needed_by - {turn.id}) | forget_turn(writer, turn)
    delete_old_files(store, is_urgent=True)
    amount = f" ({len(paths):,} files)" if len(paths) > len(names) else ""
    print(f"Deleted the copies of {', '.join((*(turn.id for turn in turns), *names))}{amount} for good.")
    if running := sorted(needed_by.intersection(one.id for one in store.turns("ended IS NULL"))):
        print(f"A turn that is still running was promised some of those. When it has ended: forget {' '.join(running)}")
    if ended := sorted(needed_by.difference(running)):
        print(f"Some of those contents stay, for other losses. To delete them too: forget {shlex.join(ended)}")
    if own & spared:
        print("Another project that had this path had the same content, which stays. To delete it, forget it there.")
    if present := [shown_path(path, work.cwd) for path in paths if os.path.isfile(path)]:
        print(f"While it is on the disk and unsaved, the next turn copies it again: {few_of(present)}")


def _forget_everything(work: LostWork) -> None:
    store = work.store
    if os.path.isdir(store.directory):
        with LockedFile(store.path(LOCK), _PATIENCE) as lock:
            if not lock.is_held:
                raise TimeoutError(f"another process is using {store.directory}")
            store.index.close()
            empty_store(store.directory)
    print("Deleted every copy for good.")
