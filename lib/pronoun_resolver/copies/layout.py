"""Where things lie in the store. The prompt hook looks here on every prompt, so this module imports little."""

from __future__ import annotations

from ..runtime.system import exists, syscalls

INDEX = "history.sqlite3"
OBJECTS = "objects"  # each content once, under its SHA-256
MARKS = "marks"  # an empty file for each turn whose end the person has not been told of
NOTES = "notes"  # small facts for the next hook
INCOMING = "incoming"
OUTGOING = "outgoing"
FOLDERS = (OBJECTS, MARKS, NOTES, INCOMING, OUTGOING)
LOCK = "lock"
SWEEP_LOCK = "sweep-lock"
NO_LOCKS = "no-locks"  # the disk has none
LABELS = {".gitignore": b"*\n", "CACHEDIR.TAG": b"Signature: 8a477f597d28d172789f06886806bc55\n"}

# Format 1 has folders of its own. A hook of that release sweeps only these, so it can't harm what is above.
OLD_TURNS, OLD_CONTENTS, OLD_SECRETS, OLD_MARKS = "turns", "contents", "secrets", "open"
OLD_NAMES = (OLD_MARKS, OLD_TURNS, OLD_CONTENTS, OLD_SECRETS, "drafts", "usage")

KEPT_SECONDS = 7 * 86400
RECENT = "recent"  # the key of the note that lists the latest losses


def open_marks(store: str, session: str, folders: tuple[str, ...] = (MARKS, OLD_MARKS)) -> list[str]:
    """Returns the session's marks. Each is named for the session and the prompt that began its turn."""
    marks = []
    for folder in folders:
        try:
            marks += [name for name in syscalls.listdir(f"{store}/{folder}") if name.startswith(session)]
        except OSError:
            continue
    return marks


def note_path(store: str, key: str, subject: str) -> str:
    return f"{store}/{NOTES}/{key}.{subject}"


def has_copies(store: str) -> bool:
    return exists(f"{store}/{INDEX}") or exists(f"{store}/{OLD_TURNS}")
