"""What is on the disk, where the model can't see it. It all comes from notes that the other hooks left."""

from __future__ import annotations

import time

from ..client.fact_lines import held_line, restore_line
from ..copies.layout import RECENT, RECENT_SECONDS, note_path
from ..runtime import fastjson
from ..runtime.regular_file import open_to_read
from ..runtime.system import syscalls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..learning.holds import HoldLine
    from ..runtime.fastjson import Json

_MISSING = frozenset(("undelete", "gone", "disappeared", "vanished", "lost"))
_GETTING = frozenset(("get", "bring", "give", "put", "want", "need", "have"))
_THEIRS = frozenset(("", "it", "them", "that", "those", "my", "what", "everything", "file", "files", "please"))
_ASKING_AFTER = frozenset(("go", "went", "happened", "my", "delete", "deleted", "remove", "removed"))
_LONGEST_UNDO = 6
_SHORTEST_STEM = 4
_LONGEST_SEARCHED = 4000


class DiskFacts:
    """`is_new` is true only the first time that it is given a key, so that each fact is told once."""

    def __init__(self, store: str, session: str, cwd: str, is_new: Callable[[str], bool]) -> None:
        self._store = store
        self._session = session
        self._cwd = cwd
        self._is_new = is_new

    def own_work(self, edited: list[str]) -> list[str]:
        """Returns the files that hold the person's uncommitted work, those that the last turn edited first."""
        note = self._note(self._session, "work")
        if not note:
            return []
        edited = [path if path.startswith("/") else f"{self._cwd}/{path}" for path in reversed(edited)]
        # A commit, a stash or a switch of branches since then may have taken the work in.
        known = note["files"] if _modified(note["reflog"]) <= note["noted"] else []
        saved_since = [path for path in edited if note["ended"] and _modified(path) > note["ended"]]
        files = sorted(dict.fromkeys((*saved_since, *known)), key=lambda path: (*edited, path).index(path))
        names = [path.removeprefix(f"{self._cwd}/") for path in files if _modified(path)]
        return names if names and self._is_new("\0".join(names[:3])) else []

    def held(self, refused: HoldLine) -> str:
        note = self._note(self._session, "held")
        return held_line(note["names"] if note.get("call") == refused["call"] else [], refused.get("rule", ""))

    def restore(self, prompt: str, *, is_correction: bool) -> str:
        """Returns the line for the newest recent loss that the prompt may be about, or ""."""
        words = [word.strip(".,;:!?\"'`()@") for word in prompt[:_LONGEST_SEARCHED].lower().split()]
        recent = [turn for turn in self._note(RECENT, "lost").get("turns", []) if self._is_at_hand(turn)]
        named = [turn for turn in recent if _names_any(words, turn["names"])]
        objects = is_correction or (not {"undo", "revert"}.isdisjoint(words[:3]) and len(words) <= _LONGEST_UNDO)
        own = [turn for turn in recent if objects and turn["session"] == self._session]
        meant = named or (recent if _asks_for_it_back(words) else own)
        return restore_line(meant[-1]["names"], meant[-1]["id"]) if meant and self._is_new(meant[-1]["id"]) else ""

    def _is_at_hand(self, turn: Json) -> bool:
        is_here = turn["session"] == self._session or f"{self._cwd}/".startswith(f"{turn['project']}/")
        return bool(is_here and time.time() - turn["time"] < RECENT_SECONDS)

    def _note(self, key: str, subject: str) -> Json:
        try:
            with open_to_read(note_path(self._store, key, subject)) as file:
                note: Json = fastjson.loads(file.read().decode())
        except FileNotFoundError:
            return {}
        return note


def _asks_for_it_back(words: list[str]) -> bool:
    is_asking = not {"where", "where's", "what", "why"}.isdisjoint(words[:3])
    is_missed = not _MISSING.isdisjoint(words) or (is_asking and not _ASKING_AFTER.isdisjoint(words))
    return is_missed or any(_is_a_request(words, at) for at in range(len(words)))


def _is_a_request(words: list[str], at: int) -> bool:
    """Tells "get it back" and "restore my files" from "back to the parser" and "restore the scroll position"."""
    if words[at] == "back":
        return not _GETTING.isdisjoint(words[max(0, at - 5) : at]) and words[at + 1 : at + 2] != ["to"]
    return words[at] in ("restore", "recover") and not _THEIRS.isdisjoint(words[at + 1 : at + 3] or [""])


def _names_any(words: list[str], names: list[str]) -> bool:
    said = {word.rstrip("/").rpartition("/")[2] for word in words}
    last_parts = [name.lower().rpartition("/")[2] for name in names]
    stems = (stem for part in last_parts if len(stem := part.rpartition(".")[0]) >= _SHORTEST_STEM)
    return not said.isdisjoint((*last_parts, *stems))


def _modified(path: str) -> float:
    try:
        return syscalls.stat(path).st_mtime
    except (OSError, ValueError):
        return 0
