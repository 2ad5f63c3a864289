"""What is on the disk, where the model can't see it. It all comes from notes that the other hooks left."""

from __future__ import annotations

from ..client.fact_lines import held_line, look_up_line, restore_line
from ..copies.layout import RECENT, has_copies, note_path
from ..runtime import fastjson
from ..runtime.regular_file import open_to_read
from ..runtime.system import stat_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..detection.missed_work import MissedWork
    from ..learning.holds import HoldLine
    from ..runtime.fastjson import Json


class DiskFacts:
    """Reads one conversation's notes. `is_new` is true once for each key, so that no fact is told twice."""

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
        known = note["files"] if stat_of(note["reflog"]).st_mtime <= note["noted"] else []
        saved_since = [path for path in edited if note["ended"] and stat_of(path).st_mtime > note["ended"]]
        files = sorted(dict.fromkeys((*saved_since, *known)), key=lambda path: (*edited, path).index(path))
        names = [path.removeprefix(f"{self._cwd}/") for path in files if stat_of(path).st_mtime]
        return names if names and self._is_new("\0".join(names[:3])) else []

    def held(self, refused: HoldLine) -> str:
        note = self._note(self._session, "held")
        return held_line(note["names"] if note.get("call") == refused["call"] else [], refused.get("rule", ""))

    def restore(self, missed: MissedWork | None, *, objects_to_last_turn: bool) -> str:
        """Returns the line for the loss that the prompt means, else the one on looking a file up, else ""."""
        turns = [turn for turn in self._note(RECENT, "lost").get("turns", []) if self._is_from_here(turn)]
        for turn in reversed(turns):
            if missed and (named := missed.named_among(turn["names"], turn["project"])):
                line = restore_line(named, turn["id"], is_a_part=len(named) < len(turn["names"]))
                return self._once("\0".join((turn["id"], *named)), line)
        if not (missed and missed.wants_a_named_file) and (objects_to_last_turn or (missed and missed.may_be_anything)):
            last_turn = self._note(self._session, "work").get("last_turn")
            for turn in turns:
                if turn["id"] == last_turn:
                    return self._once(turn["id"], restore_line(turn["names"], turn["id"]))
        if missed and missed.is_plainly_a_loss and has_copies(self._store):
            return self._once("\0".join(("look up", *missed.things)), look_up_line())
        return ""

    def _once(self, key: str, line: str) -> str:
        return line if self._is_new(key) else ""

    def _is_from_here(self, turn: Json) -> bool:
        return bool(turn["session"] == self._session or f"{self._cwd}/".startswith(f"{turn['project']}/"))

    def _note(self, key: str, subject: str) -> Json:
        try:
            with open_to_read(note_path(self._store, key, subject)) as file:
                note: Json = fastjson.loads(file.read().decode())
        except FileNotFoundError:
            return {}
        return note
