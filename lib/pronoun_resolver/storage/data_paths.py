"""Where the data lives, and the off switch."""

from __future__ import annotations

from ..client.places import SKILL_NAME, config_directory, project_directory, skill_directory
from ..runtime.system import DIRECTORY, REGULAR, absolute, exists, file_type, getenv, parent
from .locks import FolderLock

LEDGER = "pronoun-ledger.json"
ARCHIVE = "pronoun-ledger-archive.jsonl"
LEDGER_LOCK = "pronoun-ledger.lock"
ANALYTICS = "pronoun-resolver-analytics.jsonl"
SEEN = "pronoun-resolver-seen"
FAULT = "pronoun-resolver-error.json"
HOLDS = "pronoun-resolver-holds.jsonl"
# It exists once install.sh has taken over earlier data, and lists the folders that it could not take away.
COPIED_FROM = "pronoun-resolver-copied-from"
STORE = "copies"
TOLD_OF_COPIES = "pronoun-resolver-told"  # the person has been told that copies are kept
WARNED = "pronoun-resolver-warned"  # the conversations that were told of an invalid project file
RECORDS = (ANALYTICS, LEDGER, ARCHIVE, HOLDS)

_OFF_SWITCH = ".claude/pronoun-resolver-disabled"
_MOVE_PATIENCE = 0.4  # with the wait for the ledger, still under the client's 2 seconds


def skill_data_directory() -> str:
    return f"{skill_directory()}/.claude"


def shared_data_directory() -> str:
    """Returns the default data directory, which no `git clean`, move or update of the skill takes along."""
    return f"{config_directory()}/{SKILL_NAME}"


def chosen_data_directory() -> str:
    chosen = getenv("PRONOUN_RESOLVER_HOME")
    return chosen and absolute(chosen)


def data_directory() -> str:
    return chosen_data_directory() or _left_in_skill() or shared_data_directory()


def directory_for_writing() -> str:
    """Returns the data directory, and keeps install.sh from moving it until this process ends."""
    if FolderLock(data_directory(), _MOVE_PATIENCE, is_shared=True).is_busy:
        # A slow move is under way. It keeps whatever it finds at its destination, so write there.
        return chosen_data_directory() or shared_data_directory()
    return data_directory()  # a move may have ended in the meantime


def store_directory() -> str:
    """Returns the folder of the copies. It is never in a clone, even while older data is in use there."""
    return f"{chosen_data_directory() or shared_data_directory()}/{STORE}"


def holds_records(directory: str) -> bool:
    """Returns whether it is a real folder with data of its own, and no link to data elsewhere."""
    return file_type(directory) == DIRECTORY and any(file_type(f"{directory}/{name}") == REGULAR for name in RECORDS)


def _left_in_skill() -> str:
    """Returns the folder of 1.0's or 0.x's data until install.sh has taken it over, or else ""."""
    directory = skill_data_directory()
    return directory if holds_records(directory) and not exists(f"{shared_data_directory()}/{COPIED_FROM}") else ""


def off_switch(cwd: str) -> str | None:
    """Returns the file that turns the hooks off here: in the project, or from `cwd` up to the repository's root."""
    places = [project_directory(), *folders_up_to_root(cwd)]
    return next((path for place in places if place and exists(path := f"{place}/{_OFF_SWITCH}")), None)


def folders_up_to_root(start: str) -> list[str]:
    """Returns the folder and those above it, up to its repository's root, or else to the top."""
    folders, folder = [], start and absolute(start)
    while folder:
        folders.append(folder)
        folder = "" if exists(f"{folder}/.git") else parent(folder)
    return folders
