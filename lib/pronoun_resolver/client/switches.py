"""What has switched the guard or the copies off, for a command that the client didn't start and so didn't tell."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from .places import project_directory
from .settings import Settings, project_settings_paths, user_settings_path
from .user_options import COPIES_VARIABLE, GUARD_VARIABLE, is_off

_VARIABLES = {"guard": GUARD_VARIABLE, "copies": COPIES_VARIABLE}


def switched_off_by(option: Literal["guard", "copies"]) -> str:
    """Returns "" if it is on. A settings file's `env` outranks the shell's variable, and that the row in /config."""
    variable, layers = _VARIABLES[option], []
    for path in settings_paths():
        with suppress(OSError, ValueError):  # `install.sh --check` names a broken file
            layers.append(Settings(path))
    sources = [
        *((settings.variable(variable), f"{variable} in {settings.path}") for settings in layers),
        (os.environ.get(variable), variable),
        *((settings.option(option), "its row in /config") for settings in layers),
    ]
    value, source = next(((value, source) for value, source in sources if value), ("", ""))
    return source if is_off(value) else ""


def settings_paths() -> list[Path]:
    """Returns the files that apply here. Each overrides those after it."""
    return [*project_settings_paths(settings_project()), user_settings_path()]


def settings_project() -> Path:
    """Returns the nearest folder with settings of its own, from here up to the repository's root."""
    start = Path(project_directory() or Path.cwd())
    for folder in (start, *start.parents):
        if folder == Path.home():
            break
        if (folder / ".git").exists() or any(path.exists() for path in project_settings_paths(folder)):
            return folder
    return start
