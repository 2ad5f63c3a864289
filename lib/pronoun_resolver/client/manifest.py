"""The hooks as the plugin's manifest declares them."""

from __future__ import annotations

import json
from pathlib import Path

from ..runtime.bundle import PLUGIN_MANIFEST
from ..runtime.fastjson import Json

PROMPT_SCRIPT = "bin/detect-pronouns.sh"
GUARD_SCRIPT = "bin/guard.sh"
TURN_SCRIPT = "bin/turn.sh"
COMMAND_SCRIPT = "bin/slash-command.sh"
# Each event, with a script that it runs.
HOOKS = (
    ("UserPromptSubmit", PROMPT_SCRIPT),
    ("UserPromptSubmit", TURN_SCRIPT),
    ("UserPromptExpansion", COMMAND_SCRIPT),
    ("PreToolUse", GUARD_SCRIPT),
    ("Stop", TURN_SCRIPT),
    ("SessionEnd", TURN_SCRIPT),
)


def declared_hooks(skill: Path) -> dict[tuple[str, str], Json]:
    """Returns the group that declares each hook. Raises ValueError if the manifest doesn't declare them all."""
    try:
        hooks = json.loads((skill / PLUGIN_MANIFEST).read_bytes())["hooks"]
        groups = {
            (event, script): [one for one in hooks[event] if script in one["hooks"][0]["command"]]
            for event, script in HOOKS
        }
        return {hook: found[0] for hook, found in groups.items()}
    except (OSError, ValueError, LookupError, TypeError):
        raise ValueError(f"{PLUGIN_MANIFEST} does not declare the hooks") from None
