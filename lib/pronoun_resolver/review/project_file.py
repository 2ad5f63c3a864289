"""Finds the settings of the project in which a command is run, where the guard would look for them."""

from __future__ import annotations

import os
from pathlib import Path

from ..client.places import PROJECT_FILE, project_directory
from ..workspace.globs import read_globs
from ..workspace.unsaved import project_root


def settings_file() -> Path | None:
    return next((path for folder in _folders() if os.path.lexists(path := Path(folder, PROJECT_FILE))), None)


def settings_problem() -> str | None:
    return read_globs(*_folders()).problem or None


def _folders() -> tuple[str, ...]:
    try:
        start = project_directory() or os.getcwd()
    except FileNotFoundError:  # a turn may have deleted the very folder
        return ()
    return start, project_root(start)
