"""The note of the hook's last fault: its type and place, never its message, which may quote the prompt."""

from __future__ import annotations

import os

from ..runtime import fastjson
from ..runtime.clock import timestamp
from ..text.labels import one_line
from .atomic_files import replace_file
from .data_paths import FAULT
from .directory import make_data_directory

_PACKAGE = "/pronoun_resolver/"


def note_fault(directory: str, error: BaseException) -> None:
    place, frame = "unknown", error.__traceback__
    while frame:
        path = frame.tb_frame.f_code.co_filename.replace(os.sep, "/")
        if _PACKAGE in path:
            place = f"{path.rpartition(_PACKAGE)[2]}:{frame.tb_lineno}"
        frame = frame.tb_next
    note = {"ts": timestamp(), "type": type(error).__name__, "place": place}
    make_data_directory(directory)
    replace_file(os.path.join(directory, FAULT), f"{fastjson.dumps(note)}\n".encode())


def last_fault(directory: str) -> dict[str, str] | None:
    from .jsonl import read_objects

    try:
        note = next(read_objects(os.path.join(directory, FAULT)), None)
    except OSError:
        return None
    return {key: one_line(str(note.get(key)), 40) for key in ("ts", "type", "place")} if note else None
