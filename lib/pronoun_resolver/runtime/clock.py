"""Timestamps as the data files hold them: UTC, so that they sort as text."""

from __future__ import annotations

import time

TIMESTAMP_FORMAT = "%Y-%m-%dT%H:%M:%SZ"


def timestamp(seconds_ago: float = 0) -> str:
    return timestamp_at(time.time() - seconds_ago)


def timestamp_at(seconds: float) -> str:
    return time.strftime(TIMESTAMP_FORMAT, time.gmtime(max(0, seconds)))


def seconds_of(text: str) -> float:
    """Returns an ISO time in seconds since 1970, or 0 if it is not one. A time with no zone is in UTC."""
    from datetime import datetime, timezone  # too slow for the prompt hook

    try:
        moment = datetime.fromisoformat(text.replace("Z", "+00:00"))
        return moment.replace(tzinfo=moment.tzinfo or timezone.utc).astimezone(timezone.utc).timestamp()
    except (ValueError, OverflowError):
        return 0
