"""Knows which files make up one SQLite database. Its rows may be in a side file, and a foreign one corrupts it."""

from __future__ import annotations

import os
import sys
from collections.abc import Container, Iterable
from contextlib import suppress

from ..runtime.regular_file import open_to_read

SIDE_ENDINGS = ("-wal", "-shm", "-journal")
_HEADER = b"SQLite format 3\0"
_DATABASE_ENDINGS = (".db", ".db3", ".sqlite", ".sqlite3")


def main_file(path: str) -> str:
    """Returns the database that a side file belongs to, or else the path itself."""
    return path.rpartition("-")[0] if path.endswith(SIDE_ENDINGS) else path


def is_side_file_of_any(path: str, others: Container[str]) -> bool:
    """Tells whether the path is a side file of one of the others, or of a database on the disk."""
    main = main_file(path)
    is_a_diary = path.endswith("-journal") and "." not in os.path.basename(main)
    return main != path and (is_database(main) or (main in others and not is_a_diary))


def is_database(path: str) -> bool:
    with suppress(OSError), open_to_read(path) as file:
        return file.read(len(_HEADER)) == _HEADER
    return False


def may_be_open(path: str) -> bool:
    """Tells whether a program may have the file open. Only Linux can rule that out: it then grants a lease."""
    if sys.platform == "linux":
        import fcntl
        import signal

        with suppress(OSError), open_to_read(path) as file:
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # the usual signal for a broken lease would kill us
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            return False
    return True


def all_parts(path: str) -> list[str]:
    """Returns the names that the side files of a database would have, and last its own."""
    return [*(main_file(path) + ending for ending in SIDE_ENDINGS), main_file(path)]


def database_parts(paths: Iterable[str], *, by_any_name: bool) -> dict[str, list[str]]:
    """Returns, for each path that is part of a database with side files, the parts that are on the disk.

    With `by_any_name` it looks for a log beside every path. A folder's listing has the log already, and need not pay.
    """
    endings = SIDE_ENDINGS + _DATABASE_ENDINGS
    candidates = (path for path in paths if path.endswith(endings) or (by_any_name and os.path.lexists(f"{path}-wal")))
    present = {path: list(filter(os.path.isfile, all_parts(path))) for path in candidates}
    return {path: parts for path, parts in present.items() if len(parts) > 1}
