"""The folders that the person added to a conversation: with `--add-dir`, with `/add-dir`, or in the settings.

A hook is told of none of them. The client lists them all in an `environment` record, which it writes just after the
first prompt's record, and again after a prompt if they have changed.
"""

from __future__ import annotations

import os
import time
from contextlib import suppress

from ..runtime.regular_file import open_to_read
from .bookmarks import find_lines
from .transcript_records import as_object, as_texts, parse_object

_MARK = b'"attachment":{"type":"environment"'
_TAIL = 1 << 20
_SECONDS_TO_SEARCH = 0.5
_PATIENCE_SECONDS, _PAUSE_SECONDS = 2.0, 0.05


def added_folders(transcript: str, bookmarks: str = "") -> list[str]:
    """Returns the folders in the transcript's last such record."""
    record = {}
    with suppress(OSError, ValueError), open_to_read(transcript) as file:
        size, deadline = file.seek(0, os.SEEK_END), time.monotonic() + _SECONDS_TO_SEARCH
        for offset in find_lines(file, size, lambda _, line: _MARK in line, bookmarks, deadline)[-1:]:
            file.seek(offset)
            record = parse_object(file.readline())
    snapshot = as_object(as_object(record.get("attachment")).get("snapshot"))
    folders = as_texts(snapshot.get("additionalWorkingDirectories"))
    return [folder for folder in folders if os.path.isabs(folder) and os.path.isdir(folder)]


def wait_for_prompt(transcript: str, prompt_id: str) -> None:
    """Waits a moment for the prompt's records, if a running client started this hook and so is about to write them."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while "CLAUDE_PID" in os.environ and time.monotonic() < deadline:
        is_written = prompt_id.encode(errors="replace") in _end_of(transcript)
        time.sleep(_PAUSE_SECONDS)  # for the records that follow it, too
        if is_written:
            return


def _end_of(transcript: str) -> bytes:
    with suppress(OSError, ValueError), open_to_read(transcript) as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
        return file.read()
    return b""
