"""The folders that the person added to a conversation: with `--add-dir`, with `/add-dir`, or in the settings.

A hook is told of none of them. The client lists them all in an `environment` record, which it writes just after the
first prompt's record, and again after a prompt if they have changed.
"""

from __future__ import annotations

import os
import time
from contextlib import suppress

from ..runtime.regular_file import open_to_read
from .records import as_object, as_texts, parse_object

_MARK = b'"attachment":{"type":"environment"'
_HEAD, _TAIL = 1 << 20, 8 << 20
_PATIENCE_SECONDS, _PAUSE_SECONDS = 2.0, 0.05


def added_folders(transcript: str) -> list[str]:
    """Returns the folders in the last such record at either end of the transcript."""
    ends = _ends(transcript, _TAIL)
    if (at := ends.rfind(_MARK)) < 0:
        return []
    record = parse_object(ends[ends.rfind(b"\n", 0, at) + 1 :].partition(b"\n")[0])
    snapshot = as_object(as_object(record.get("attachment")).get("snapshot"))
    folders = as_texts(snapshot.get("additionalWorkingDirectories"))
    return [folder for folder in folders if os.path.isabs(folder) and os.path.isdir(folder)]


def wait_for_prompt(transcript: str, prompt_id: str) -> None:
    """Waits a moment for the prompt's records, if a running client started this hook and so is about to write them."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while "CLAUDE_PID" in os.environ and time.monotonic() < deadline:
        is_written = prompt_id.encode(errors="replace") in _ends(transcript, _HEAD)
        time.sleep(_PAUSE_SECONDS)  # for the records that follow it, too
        if is_written:
            return


def _ends(transcript: str, tail: int) -> bytes:
    with suppress(OSError, ValueError), open_to_read(transcript) as file:
        head = file.read(_HEAD)
        file.seek(max(len(head), os.fstat(file.fileno()).st_size - tail))
        return head + file.read(tail)
    return b""
