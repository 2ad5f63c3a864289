"""Timestamps as the data files hold them: UTC, so that they sort as text."""

from __future__ import annotations

import time

TIMESTAMP_FORMAT = "%Y-%m-%dT%H:%M:%SZ"


def timestamp(seconds_ago: float = 0) -> str:
    return time.strftime(TIMESTAMP_FORMAT, time.gmtime(max(0, time.time() - seconds_ago)))
