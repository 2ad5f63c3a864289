"""A conversation read from a bounded part of a transcript file."""

from __future__ import annotations

from ..runtime.regular_file import open_to_read
from ..runtime.system import stat_of, syscalls
from .events import Result, events_of
from .transcript_lines import lines_backward, lines_forward
from .transcript_records import parse_object, parse_record, typed_text
from .turn_builder import TurnBuilder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO, Literal

    from ..conversation.turn import Turn
    from ..runtime.fastjson import Json

    Answer = Literal["allowed", "refused", "denied"]

# Five prompts and their replies are the ten messages at which the continuity score stops growing.
_PROMPTS_WANTED = 5
_USUAL_BYTES = 256 << 10  # enough, once a prompt has been found
_MOST_BYTES = 24 << 20
_MOST_PARSED_BYTES = 2 << 20
_MOST_LINES = 4000
_MOST_SUBAGENTS = 12
_BOOKKEEPING_TYPES = ("user", "system", "attachment", "summary", "mode", "queue-operation", "file-history-snapshot")
_SIGNS_OF_HISTORY = (b'"tool_result"', b'"isCompactSummary"')


class Transcript:
    __slots__ = ("_is_read", "_path", "_turns")

    def __init__(self, path: str) -> None:
        self._path = path
        self._is_read = False
        self._turns: list[Turn] | None = None

    def turns(self) -> list[Turn] | None:
        if not self._is_read:
            self._is_read = True
            try:
                with open_to_read(self._path) as file:
                    self._turns = _latest_turns(file, self.position())
            except FileNotFoundError:
                self._turns = []
            except (OSError, ValueError):
                self._turns = None
        return self._turns

    def position(self) -> int:
        return stat_of(self._path).st_size

    def since(self, position: int) -> list[Turn]:
        builder = TurnBuilder()
        parsed = 0
        try:
            with open_to_read(self._path) as file:
                file.seek(position)
                for _, line in zip(range(_MOST_LINES), lines_forward(file, position + _MOST_BYTES)):
                    if record := parse_record(line):
                        builder.add(record)
                        parsed += len(line)
                    if parsed > _MOST_PARSED_BYTES or len(builder.turns) >= 2 * _PROMPTS_WANTED:
                        break
        except (OSError, ValueError, OverflowError):
            return []
        return builder.turns


def _latest_turns(file: BinaryIO, size: int) -> list[Turn] | None:
    records: list[Json] = []
    prompts = parsed = 0
    start = size
    for _, (start, line) in zip(range(_MOST_LINES), lines_backward(file, size, max(0, size - _MOST_BYTES))):
        if prompts and size - start > _USUAL_BYTES:
            break
        if record := parse_record(line):
            records.append(record)
            prompts += record["type"] != "assistant" and bool(typed_text(record))
            parsed += len(line)
        if prompts == _PROMPTS_WANTED or parsed > _MOST_PARSED_BYTES:
            break
    builder = TurnBuilder()
    for record in reversed(records):
        builder.add(record)
    return builder.turns or ([] if start == 0 and _is_new_session(file) else None)


def _is_new_session(file: BinaryIO) -> bool:
    """For a file without turns: it is empty, or holds only the client's bookkeeping."""
    file.seek(0)
    is_empty, is_known = True, False
    for line in lines_forward(file):
        record = parse_object(line)
        if any(sign in line for sign in _SIGNS_OF_HISTORY) and not record.get("isSidechain"):
            return False
        is_empty = is_empty and not line.strip()
        is_known = (
            is_known or "sessionId" in record or "parentUuid" in record or record.get("type") in _BOOKKEEPING_TYPES
        )
    return is_empty or is_known


def is_subagent_path(path: str) -> bool:
    return "subagents" in path.split("/")


def subagent_transcripts(path: str) -> list[str]:
    """The latest of a session's subagents, whose records are in files of their own."""
    folder = f"{path.removesuffix('.jsonl')}/subagents"
    try:
        paths = [f"{folder}/{name}" for name in syscalls.listdir(folder) if name.endswith(".jsonl")]
        return sorted(paths, key=lambda one: syscalls.stat(one).st_mtime)[-_MOST_SUBAGENTS:]
    except (OSError, ValueError):
        return []


def call_endings(path: str, position: int) -> Iterator[tuple[str, Answer]]:
    """Yields the id of each call that ended after that offset, and whether it ran or who stopped it."""
    with open_to_read(path) as file:
        file.seek(position)
        for line in lines_forward(file, position + _MOST_BYTES):
            record = parse_object(line) if b'"tool_result"' in line else {}
            for event in events_of(record) if record.get("type") == "user" else ():
                if isinstance(event, Result):
                    yield (
                        event.id,
                        "allowed" if event.has_run else "refused" if event.is_refused_by_person else "denied",
                    )
