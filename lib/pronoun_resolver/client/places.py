"""Where Claude Code keeps things."""

from __future__ import annotations

from ..runtime.system import absolute, getenv

SKILL_NAME = "pronoun-resolver"


def config_directory() -> str:
    return absolute(getenv("CLAUDE_CONFIG_DIR") or f"{getenv('HOME') or '~'}/.claude")


def skill_directory() -> str:
    return f"{config_directory()}/skills/{SKILL_NAME}"


def transcripts_directory() -> str:
    return f"{config_directory()}/projects"


def project_directory() -> str:
    """Where the client was started, or "" outside a hook."""
    return getenv("CLAUDE_PROJECT_DIR")
