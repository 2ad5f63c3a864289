"""Recognises a file or folder that a cloud drive shows, but would have to download before it could be read."""

from __future__ import annotations

import os

_SF_DATALESS = 0x4000_0000  # macOS
_OFFLINE, _RECALL_ON_OPEN, _RECALL_ON_DATA_ACCESS = 0x1000, 0x4_0000, 0x40_0000  # Windows


def is_in_the_cloud(status: os.stat_result) -> bool:
    """Tells from a path's `lstat` whether opening or listing it would start a download."""
    is_dataless = getattr(status, "st_flags", 0) & _SF_DATALESS
    is_recalled = getattr(status, "st_file_attributes", 0) & (_OFFLINE | _RECALL_ON_OPEN | _RECALL_ON_DATA_ACCESS)
    return bool(is_dataless or is_recalled)
