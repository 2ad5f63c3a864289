"""Where the data lives, and the off switch."""

from __future__ import annotations

import os

SKILL_NAME = "pronoun-resolver"
LEDGER = "pronoun-ledger.json"
ARCHIVE = "pronoun-ledger-archive.jsonl"
LEDGER_LOCK = "pronoun-ledger.lock"
ANALYTICS = "pronoun-resolver-analytics.jsonl"
SEEN = "pronoun-resolver-seen"
FAULT = "pronoun-resolver-error.json"
DATA_PREFIXES = ("pronoun-ledger", "pronoun-resolver-analytics", SEEN, FAULT)
IGNORE_RULES = b"/pronoun-*\n/.gitignore\n"

_OFF_SWITCH = os.path.join(".claude", "pronoun-resolver-disabled")


def config_directory() -> str:
    return _from_environment("CLAUDE_CONFIG_DIR") or os.path.join(os.path.expanduser("~"), ".claude")


def skill_directory() -> str:
    return os.path.join(config_directory(), "skills", SKILL_NAME)


def skill_data_directory() -> str:
    return os.path.join(skill_directory(), ".claude")


def shared_data_directory() -> str:
    """Outside any plugin's folder, which an update or an uninstall deletes."""
    return os.path.join(config_directory(), SKILL_NAME)


def chosen_data_directory() -> str:
    return _from_environment("PRONOUN_RESOLVER_HOME")


def data_directory() -> str:
    is_installed = os.path.isdir(skill_directory())
    return chosen_data_directory() or (skill_data_directory() if is_installed else shared_data_directory())


def off_switch(cwd: str) -> str | None:
    """The file that turns the hook off here: in the project, or from `cwd` up to the repository's root."""
    project = os.environ.get("CLAUDE_PROJECT_DIR")
    places = [project] if project else []
    ancestors = [os.path.abspath(cwd)] if cwd else []
    while ancestors and not os.path.exists(os.path.join(ancestors[-1], ".git")):
        parent = os.path.dirname(ancestors[-1])
        if parent == ancestors[-1]:
            del ancestors[1:]  # outside a repository, only `cwd` itself counts
            break
        ancestors.append(parent)
    switches = (os.path.join(place, _OFF_SWITCH) for place in (*places, *ancestors))
    return next((path for path in switches if os.path.exists(path)), None)


def _from_environment(name: str) -> str:
    value = os.environ.get(name)
    return os.path.abspath(os.path.expanduser(value)) if value else ""
