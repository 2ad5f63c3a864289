"""One program that a command would run."""

from __future__ import annotations

import os
import re
import sys
from typing import NamedTuple

from .expansion import UNKNOWN

_GIT_BASH_DRIVE = re.compile(r"^/([A-Za-z])(?:/|$)")


class Run(NamedTuple):
    """A program with its words as it would get them. UNKNOWN marks what can't be worked out."""

    words: list[str]
    cwd: str
    outputs: tuple[str, ...] = ()
    appends: tuple[str, ...] = ()
    input: str = ""
    settings: tuple[str, ...] = ()  # the assignments in front of it, such as RAILS_ENV=test
    is_unfinished: bool = False  # it is a search that ran out of time
    is_in_a_container: bool = False  # so its paths may not be this disk's

    def path(self, word: str) -> str:
        """Returns the absolute path, in which UNKNOWN still marks an unknown part."""
        path = os.path.join(self.cwd, native_path(word))
        return UNKNOWN if word.startswith(UNKNOWN) else path if UNKNOWN in path else os.path.normpath(path)


def native_path(word: str, platform: str = sys.platform) -> str:
    """Returns the path as the system spells it. Git Bash writes the drive `C:` as the folder `/c`."""
    return _GIT_BASH_DRIVE.sub(lambda found: f"{found[1].upper()}:/", word) if platform == "win32" else word
