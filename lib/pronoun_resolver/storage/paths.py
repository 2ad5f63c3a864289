"""Where the data lives, and the off switch."""

from __future__ import annotations

from ..client.places import SKILL_NAME, config_directory, project_directory, skill_directory
from ..runtime.system import absolute, exists, getenv, parent

LEDGER = "pronoun-ledger.json"
ARCHIVE = "pronoun-ledger-archive.jsonl"
LEDGER_LOCK = "pronoun-ledger.lock"
ANALYTICS = "pronoun-resolver-analytics.jsonl"
SEEN = "pronoun-resolver-seen"
FAULT = "pronoun-resolver-error.json"
DATA_PREFIXES = ("pronoun-ledger", "pronoun-resolver-analytics", SEEN, FAULT)
IGNORE_RULES = b"/pronoun-*\n/.gitignore\n"

_OFF_SWITCH = ".claude/pronoun-resolver-disabled"


def skill_data_directory() -> str:
    return f"{skill_directory()}/.claude"


def shared_data_directory() -> str:
    """Outside any plugin's folder, which an update or an uninstall deletes."""
    return f"{config_directory()}/{SKILL_NAME}"


def chosen_data_directory() -> str:
    chosen = getenv("PRONOUN_RESOLVER_HOME")
    return chosen and absolute(chosen)


def data_directory() -> str:
    is_installed = exists(f"{skill_directory()}/")
    return chosen_data_directory() or (skill_data_directory() if is_installed else shared_data_directory())


def off_switch(cwd: str) -> str | None:
    """The file that turns the hook off here: in the project, or from `cwd` up to the repository's root.

    Outside a repository the search goes on to the top.
    """
    places = [project_directory()]
    place = cwd and absolute(cwd)
    while place:
        places.append(place)
        place = "" if exists(f"{place}/.git") else parent(place)
    return next((path for place in places if place and exists(path := f"{place}/{_OFF_SWITCH}")), None)
