"""Where things lie in the store. The prompt hook looks here on every prompt, so this module imports little."""

from __future__ import annotations

from ..runtime.system import syscalls

CONTENTS = "contents"  # each content once, under its SHA-256
SECRETS = "secrets"  # a folder for each running turn
TURNS = "turns"
OPEN = "open"  # a mark for each turn whose end the person has not been told of
NOTES = "notes"  # small facts for the next hook
DRAFTS = "drafts"
FOLDERS = (CONTENTS, SECRETS, TURNS, OPEN, NOTES, DRAFTS)
RECENT = "recent"  # the key of the note that lists the latest losses
LOCK = "lock"
USAGE = "usage"
FILES = (LOCK, USAGE, ".gitignore")


def open_marks(store: str, session: str) -> list[str]:
    """Returns the session's marks. Each is named for the session and the prompt that began its turn."""
    try:
        return [name for name in syscalls.listdir(f"{store}/{OPEN}") if name.startswith(session)]
    except OSError:
        return []


def note_path(store: str, key: str, subject: str) -> str:
    return f"{store}/{NOTES}/{key}.{subject}"


def has_copies(store: str) -> bool:
    try:
        return bool(syscalls.listdir(f"{store}/{CONTENTS}"))
    except OSError:
        return False
