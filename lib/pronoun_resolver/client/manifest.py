"""The hooks as the plugin's manifest declares them."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

from ..runtime.bundle import PLUGIN_MANIFEST

if TYPE_CHECKING:
    from ..runtime.fastjson import Json

PROMPT_SCRIPT = "bin/detect-pronouns.sh"
GUARD_SCRIPT = "bin/guard.sh"
SCRIPTS_BY_EVENT = {"UserPromptSubmit": PROMPT_SCRIPT, "PreToolUse": GUARD_SCRIPT}


def declared_hooks(skill: Path) -> dict[str, Json]:
    """Each event's group of hooks. Raises ValueError if the manifest doesn't declare them all."""
    try:
        hooks = json.loads((skill / PLUGIN_MANIFEST).read_bytes())["hooks"]
        return {event: hooks[event][0] for event in SCRIPTS_BY_EVENT}
    except (OSError, ValueError, LookupError, TypeError):
        raise ValueError(f"{PLUGIN_MANIFEST} does not declare the hooks") from None
