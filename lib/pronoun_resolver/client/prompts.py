"""Tells what a person typed from what the client made."""

from __future__ import annotations

from ..patterns.markup import MACHINE_OPENINGS, ROOT_DIRECTORIES, WRAPPER_TAGS

_WRAPPER_OPENINGS = tuple(f"<{tag}>" for tag in (*WRAPPER_TAGS, "ide_selection"))
_MOST_WRAPPERS = 20


def without_wrappers(text: str) -> str:
    """The text after any blocks that an editor or wrapper put in front."""
    text = text.lstrip("\ufeff").lstrip()
    for _ in range(_MOST_WRAPPERS):
        if not text.startswith(_WRAPPER_OPENINGS):
            break
        text = text.partition(f"</{text[1 : text.index('>')]}>")[2].lstrip()
    return text


def is_typed(text: str) -> bool:
    """False for a slash command, a machine-made turn, and nothing at all."""
    text = without_wrappers(text)
    return bool(text) and not text.startswith(MACHINE_OPENINGS) and not _is_slash_command(text)


def _is_slash_command(text: str) -> bool:
    if not text.startswith("/"):
        return False
    name = text[:200].split()[0][1:]
    is_name = name.replace("-", "").replace("_", "").replace(":", "").isalnum()
    return is_name and name.lower() not in ROOT_DIRECTORIES
