"""Where Claude Code keeps things."""

from __future__ import annotations

import sys

from ..runtime.system import absolute, getenv

SKILL_NAME = "pronoun-resolver"
PROJECT_FILE = ".claude/pronoun-resolver.json"


def config_directory() -> str:
    return absolute(getenv("CLAUDE_CONFIG_DIR") or default_config_directory())


def default_config_directory() -> str:
    # Git Bash sets a HOME of its own, which the client doesn't use.
    home = (sys.platform == "win32" and getenv("USERPROFILE")) or getenv("HOME") or "~"
    return absolute(f"{home}/.claude")


def skill_directory() -> str:
    return f"{config_directory()}/skills/{SKILL_NAME}"


def transcripts_directory() -> str:
    return f"{config_directory()}/projects"


def project_directory() -> str:
    """Where the client was started, or "" outside a hook."""
    return getenv("CLAUDE_PROJECT_DIR")
