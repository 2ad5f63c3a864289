"""The three settings, each from its variable or else from its row in the client's /config."""

from __future__ import annotations

from ..runtime.system import getenv

GUARD_VARIABLE = "PRONOUN_RESOLVER_GUARD"
COPIES_VARIABLE = "PRONOUN_RESOLVER_COPIES"

_OFF = ("off", "0", "false", "no")


def sensitivity() -> str:
    return _setting("SENSITIVITY")


def guard_setting() -> str:
    """Returns "on", "always" or "off"."""
    value = _setting("GUARD")
    return "off" if is_off(value) else "always" if value == "always" else "on"


def keeps_copies() -> bool:
    return not is_off(_setting("COPIES")) and guard_setting() != "off"


def is_off(value: str) -> bool:
    return value.strip().lower() in _OFF


def _setting(name: str) -> str:
    return (getenv(f"PRONOUN_RESOLVER_{name}").strip() or getenv(f"CLAUDE_PLUGIN_OPTION_{name}").strip()).lower()
