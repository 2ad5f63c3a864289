"""Finds our script in a hook's shell command, and changes that alone. The rest of the command is the person's."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path

from .places import SKILL_NAME

# Under sh a missing script exits 2, which would block the prompt or the call.
NEVER_BLOCKS = " 2>/dev/null || true"

_WORD = r"""(?:\$\([^)]*\)|`[^`]*`|'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s;&|()<>'"])+"""
_TOKEN = re.compile(rf"(?P<word>{_WORD})|&&|\|\||(?<![<>])&|[;|(\n]")
_REDIRECTIONS = re.compile(rf"(?:[ \t]*\d?>>?&?[ \t]*{_WORD})*(?:\s*\|\|\s*true\b)?")


def hook_command(script: Path) -> str:
    return f"sh {shlex.quote(script.as_posix())}{NEVER_BLOCKS}"


def is_our_path(path: str, script: str) -> bool:
    return re.sub("['\"]", "", path).replace("\\", "/").endswith(f"{SKILL_NAME}/{script}")


def runs(command: str, script: str) -> bool:
    return _find(command, script) is not None


def repointed(command: str, script: str, skill: Path) -> str:
    found = _find(command, script)
    if found is None:
        return command
    _, start, end, quote = found
    word = re.sub("['\"]", "", command[start:end])
    if Path(os.path.expanduser(os.path.expandvars(word))) == skill / script:
        return command
    path = shlex.quote((skill / script).as_posix())
    if quote:
        path = path.replace("'", "'\\''") if quote == "'" else re.sub(r'(["$`\\])', r"\\\1", path)
    return command[:start] + path + command[end:]


def without(command: str, script: str) -> str:
    """Returns the command with our step taken out, or "" if there was no other."""
    found = _find(command, script)
    if found is None:
        return command
    step, _, end, quote = found
    redirections = _REDIRECTIONS.match(command, end)
    before, after = command[:step], command[redirections.end() if redirections and not quote else end :]
    if not after.strip():
        return before.rstrip().removesuffix("&&").rstrip("|; \n")
    return f"{before}true{after}"


def _find(command: str, script: str) -> tuple[int, int, int, str] | None:
    """Returns where our step starts, where our path starts and ends, and the quote of an `sh -c` around them."""
    step, previous = None, ""
    for token in _TOKEN.finditer(command):
        word = token["word"]
        step = None if not word else token.start() if step is None else step
        if step is not None and re.fullmatch("-[a-z]*c", previous) and word[0] in "'\"" and word[0] == word[-1]:
            if inner := _find(word[1:-1], script):
                offset = token.start() + 1
                return inner[0] + offset, inner[1] + offset, inner[2] + offset, word[0]
        elif step is not None and is_our_path(word, script):
            return step, token.start(), token.end(), ""
        previous = word or ""
    return None
