"""PRONOUN_RESOLVER_GUARD."""

from __future__ import annotations

import os

GUARD_VARIABLE = "PRONOUN_RESOLVER_GUARD"

_SPELLINGS = {"always": "always", **dict.fromkeys(("off", "0", "false", "no"), "off")}


def guard_setting() -> str:
    """ "on", "always" or "off"."""
    return _SPELLINGS.get(os.environ.get(GUARD_VARIABLE, "").strip().lower(), "on")
