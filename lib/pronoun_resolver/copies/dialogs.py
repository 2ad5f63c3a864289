"""Tells from its transcript whether an open turn goes on: a dialog may wait for days, and Esc fires no hook."""

from __future__ import annotations

import os
import re
import time
from contextlib import suppress

from ..client.transcript_lines import lines_backward
from ..runtime.digests import short_hash
from ..runtime.regular_file import open_to_read
from .layout import KEPT_SECONDS
from .records import StoredTurn

ABANDONED_SECONDS = 12 * 3600  # with no sign of life for so long, a turn is over

_RESULT_OF = re.compile(rb'"tool_use_id": ?"([^"]+)"')
_SPOKEN = re.compile(rb'"type": ?"(user|assistant)"')
_STOPPED = re.compile(rb'"\[Request interrupted by user|"toolDenialKind": ?"user-rejected"')
_MOST_BYTES = 64 << 20


def last_sign_of_life(turn: StoredTurn) -> float:
    """Returns when a running turn was last known to go on. That is now, while one of its held calls has no answer."""
    unanswered = {copy.call for copy in turn.copies if copy.is_held}
    if not unanswered:
        return turn.last_active
    try:
        with open_to_read(turn.transcript) as file:
            status = os.fstat(file.fileno())
            for _, line in lines_backward(file, status.st_size, max(0, status.st_size - _MOST_BYTES)):
                if b'"tool_result"' in line:
                    unanswered -= {short_hash(call.decode("ascii", "replace")) for call in _RESULT_OF.findall(line)}
                if not unanswered:
                    return max(turn.last_active, status.st_mtime)
    except (OSError, ValueError):  # nothing will ever show the answer, so the wait must have an end
        return time.time() if abs(time.time() - turn.last_active) < KEPT_SECONDS else turn.last_active
    return time.time()


def was_stopped(turn: StoredTurn) -> bool:
    """Tells whether the last thing in the turn's conversation is Esc, or a No."""
    with suppress(OSError, ValueError), open_to_read(turn.transcript) as file:
        size = os.fstat(file.fileno()).st_size
        lines = (line for _, line in lines_backward(file, size, max(0, size - _MOST_BYTES)))
        return bool(_STOPPED.search(next(filter(_SPOKEN.search, lines), b"")))
    return False
