"""The lines that tell the model of a refused call, and of a copy that exists."""

from __future__ import annotations

from ..runtime.system import getenv
from ..text.labels import quoted_names
from .places import SKILL_NAME, skill_directory

_WHY_HELD = {
    "kept": "it was to be kept",
    "guess": "the request didn't point at it",
    "discard": "it is the user's own work",
    "outside": "it is outside the project",
    "no-copy": "no copy could be kept",
}
_LONGEST_PATH = 100


def held_line(names: list[str], rule: str) -> str:
    why = f", held because {_WHY_HELD[rule]}" if rule in _WHY_HELD else ""
    what = quoted_names(names) or "their work"
    advice = "Take a route that keeps it; don't go round the guard."
    return f"[HELD: The user refused a call that would destroy {what}{why}. {advice}]"


def restore_line(names: list[str], turn_id: str, *, is_a_part: bool = False) -> str:
    """Returns the line for a known loss. With `is_a_part`, the command leaves the turn's other losses alone."""
    what = quoted_names(names) or "work"
    paths = " ".join(f"'{name}'" for name in names)
    is_plain = len(paths) <= _LONGEST_PATH and all(name[0] != "-" and _is_plain(name) for name in names)
    command = f"{_command()} {turn_id} {paths}" if is_a_part and is_plain else f"{_command()} {turn_id}"
    return f"[RESTORE: A recent turn destroyed {what}. A copy exists; if it is wanted, run: {command}]"


def look_up_line() -> str:
    return (
        f"[RESTORE: If a file or an earlier version is wanted back, a copy may exist. {_command()} PATH lists the "
        "stored versions (a bare name works); add --version V to put one back.]"
    )


def _is_plain(name: str) -> bool:
    return all(character.isalnum() or character in " -./_~" for character in name)


def _command() -> str:
    """Returns the command that restores. It finds the hooks' interpreter, since `python3` may be a stub."""
    path = f"{getenv('CLAUDE_PLUGIN_ROOT') or skill_directory()}/bin/{SKILL_NAME}"
    program = f'"{path}"' if len(path) <= _LONGEST_PATH else SKILL_NAME  # a plugin's bin/ is on PATH
    return f"{program} restore"
