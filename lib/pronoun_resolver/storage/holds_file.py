"""The file of held calls."""

from __future__ import annotations

from ..learning.holds import answer_lines, waiting_holds
from ..runtime import fastjson
from ..runtime.regular_file import open_to_read
from .atomic_files import SEEK_END, append_lines
from .data_paths import HOLDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..learning.holds import HoldLine

_RECENT_BYTES = 16 << 10


def append_holds(directory: str, lines: list[HoldLine]) -> None:
    if lines:
        append_lines(f"{directory}/{HOLDS}", "".join(f"{fastjson.dumps(line)}\n" for line in lines).encode())


def recent_holds(directory: str, session: str, reach: int = _RECENT_BYTES) -> list[HoldLine]:
    """Returns that session's lines among the last so many bytes."""
    with open_to_read(f"{directory}/{HOLDS}") as file:
        file.seek(max(0, file.seek(0, SEEK_END) - reach))
        rows = file.read().decode("utf-8", "replace").splitlines()
    return [fastjson.loads(row) for row in rows if session in row and row.startswith('{"ts"') and row.endswith("}")]


def answers_to(lines: list[HoldLine], transcript: str) -> list[HoldLine]:
    """Returns a new line for each of one session's holds that the transcript shows an answer to."""
    if not (waiting := waiting_holds(lines)):
        return []

    from ..client.transcript import call_endings, subagent_transcripts

    places = [(transcript, min(hold.get("position", 0) for hold in waiting))]
    if any(hold.get("subagent") for hold in waiting):
        places += [(path, 0) for path in subagent_transcripts(transcript)]
    return answer_lines(waiting, (ending for path, position in places for ending in call_endings(path, position)))
