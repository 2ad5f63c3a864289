"""Answers the guard's questions from a transcript's events, reading backwards and only as far as each needs."""

from __future__ import annotations

import math
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from itertools import chain, count, islice, takewhile
from typing import TYPE_CHECKING, BinaryIO

from ..conversation.activity import Call, Edit
from ..conversation.turn import Turn
from ..runtime.clock import seconds_of
from ..runtime.regular_file import open_to_read
from .bookmarks import find_lines
from .events import Called, Edited, Result, Said, events_of
from .samples import sample_transcript
from .transcript import subagent_transcripts
from .transcript_lines import lines_backward, lines_forward
from .transcript_records import as_text, folder_of, parse_object, parse_record, time_of
from .turn_builder import TurnBuilder

if TYPE_CHECKING:
    from ..runtime.fastjson import Json
    from .events import Event

_TIMESTAMP = re.compile(rb'"timestamp": ?"([0-9T:.+Z-]{19,35})"')
_SPOKEN = re.compile(rb'"type": ?"(user|assistant|queued_command)"')
_MOST_BYTES = 64 << 20
_HEAD_BYTES = 64 << 10
_TURNS_OF_WORDS = 3
_LONGEST_RUN_SECONDS = 630  # the client ends a command after ten minutes
_RUN_AFTER_A_DIALOG_SECONDS = 2  # before that, the person may have been saving files while the dialog waited
_CLOCK_TICK_SECONDS = 0.01  # a file's times come from a coarser clock than the transcript's
_PATIENCE_SECONDS, _PAUSE_SECONDS = 0.5, 0.02


class _Line:
    """A user or assistant record, parsed only if it is needed."""

    def __init__(self, data: bytes, offset: int = 0, *, is_subagent: bool = False) -> None:
        self.data = data
        self.offset = offset
        self.time = _time_of(data)
        self._is_subagent = is_subagent

    @cached_property
    def record(self) -> Json:
        record = parse_object(self.data)
        is_ours = self._is_subagent or not record.get("isSidechain")
        return record if is_ours and record.get("type") in ("user", "assistant", "attachment") else {}

    @cached_property
    def events(self) -> list[Event]:
        return list(events_of(self.record)) if self.record else []

    @cached_property
    def opening(self) -> Said | None:
        """The words with which the person set the assistant to work: a prompt, a skill's arguments or a plan."""
        said = self.events[0] if b'"tool_result"' not in self.data and self.events else None
        return said if isinstance(said, Said) and said.role == "user" and said.channel == "prompt" else None

    @property
    def is_work(self) -> bool:
        if b'"end_unknown"' in self.data and any(isinstance(one, Result) and one.is_cut_off for one in self.events):
            return False
        return b'"tool_result"' in self.data or (self.record.get("type") == "assistant" and bool(self.events))


class TranscriptActivity:
    """The `Activity` that a transcript shows, as a context manager. Raises OSError if it can't be opened."""

    def __init__(self, path: str, next_prompt: str | None = None, bookmarks: str = "") -> None:
        """With `next_prompt` a new turn begins now. The path may be "" for no earlier turns."""
        self.path = path
        self._bookmarks = bookmarks
        self._file: BinaryIO = open_to_read(path) if path else BytesIO()
        self._size = self._file.seek(0, os.SEEK_END)
        lines = lines_backward(self._file, self._size, max(0, self._size - _MOST_BYTES))
        self._deadline = math.inf
        self._unread = (
            _Line(data, offset) for offset, data in takewhile(self._has_time, lines) if _SPOKEN.search(data)
        )
        self._read: list[_Line] = []
        if next_prompt is not None:
            self._read.append(_Line(sample_transcript(next_prompt or ".", time.time()).encode(), self._size))
        self._calls: list[Call] = []
        self._calls_since = math.inf
        self._results: dict[str, tuple[float, Result]] = {}

    def __enter__(self) -> TranscriptActivity:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def read_until(self, deadline: float) -> None:
        self._deadline = deadline

    def _has_time(self, _line: object) -> bool:
        return time.monotonic() < self._deadline

    def prompt_id(self) -> str | None:
        latest = next((line for line in self._backwards() if "promptId" in line.record or line.opening), None)
        return as_text(latest.record.get("promptId")) if latest else None

    def has_last_word(self) -> bool:
        """Tells whether the transcript ends with words of the assistant, and so holds all of a finished turn."""
        last = next((line.events[-1] for line in self._backwards() if line.events), None)
        return isinstance(last, Said) and last.role == "assistant"

    def started(self) -> float:
        return self._started

    @cached_property
    def _started(self) -> float:
        """The earliest time among the first records, which the client may write out of order."""
        self._file.seek(0)
        return min(filter(None, map(_time_of, lines_forward(self._file, _HEAD_BYTES))), default=0) or self.turn_start(0)

    def turn_start(self, back: int) -> float:
        starts = [line.time for line in islice(self._openings(), back + 1)]
        return starts[-1] if starts else time.time()

    def last_work(self, since: float) -> float:
        last = since
        for line in reversed(list(self._own_since(since))):
            if line.opening and last > since:
                break
            last = max(last, line.time) if line.is_work else last
        return last

    def calls_at(self, moment: float) -> list[Call]:
        if moment < self._started:
            return []
        self._read_calls(moment - _LONGEST_RUN_SECONDS)
        running = (call for call in self._calls if call.surely_from - _CLOCK_TICK_SECONDS <= moment <= call.end)
        return [call for call in running if not call.was_refused]

    def has_run(self, since: float) -> dict[str, bool]:
        self._read_calls(since)
        return {call: result.has_run for call, (ended, result) in self._results.items() if ended >= since}

    def calls(self, since: float) -> list[Call]:
        self._read_calls(since)
        return [call for call in self._calls if call.start >= since]

    def edits(self, path: str) -> list[Edit]:
        return self._edits.get(path, [])

    def turns(self) -> list[Turn]:
        openings = list(islice(self._openings(), _TURNS_OF_WORDS))
        builder = TurnBuilder()
        for line in reversed(self._read[: self._read.index(openings[-1]) + 1] if openings else []):
            if line.opening and line.opening.is_handed_over and line in openings:
                builder.add_opening(line.opening)
            elif record := parse_record(line.data):
                builder.add(record)
        return builder.turns

    def earlier_exchanges(
        self, has_cue: Callable[[str], bool], is_wanted: Callable[[list[Turn]], bool]
    ) -> list[list[Turn]]:
        seen: set[tuple[str, ...]] = set()

        def is_a_new_one(offset: int, data: bytes) -> bool:
            kind = _SPOKEN.search(data)
            record = parse_record(data) if kind and kind[1] != b"assistant" else None
            if not record or not any(map(has_cue, map(_words_in, events_of(record)))):
                return False
            exchange = self._exchange_at(offset)
            is_new = (said := tuple(text for turn in exchange for text in (turn.text, turn.closing))) not in seen
            seen.add(said)
            return bool(exchange) and is_new and is_wanted(exchange)

        end = next((line.offset for line in self._openings()), 0)
        offsets = find_lines(self._file, end, is_a_new_one, self._bookmarks, self._deadline)
        return list(filter(None, map(self._exchange_at, offsets)))

    def _exchange_at(self, offset: int) -> list[Turn]:
        """Returns the person's message at that offset, after the reply that it follows."""
        self._file.seek(offset)
        record = parse_record(next(lines_forward(self._file), b""))
        before = (data for _, data in lines_backward(self._file, offset, 0))
        reply = next((data for data in before if (kind := _SPOKEN.search(data)) and kind[1] == b"assistant"), b"")
        return _exchange(reply, record) if record else []

    @cached_property
    def _edits(self) -> dict[str, list[Edit]]:
        edits: dict[str, list[Edit]] = {}
        marks = (b'"structuredPatch"', b'"bashEditDiff"', b'"updated_file"')
        lines = (line for line in self._since(0) if any(mark in line.data for mark in marks))
        for line in sorted(lines, key=lambda one: one.time):
            for event in line.events:
                if isinstance(event, Edited) and "\0" not in event.path:
                    edit = Edit(line.time, event.before, event.after, event.lines(), event.is_by_command)
                    edits.setdefault(os.path.realpath(event.path), []).append(edit)
        return edits

    def _read_calls(self, since: float) -> None:
        if since >= self._calls_since:
            return
        self._calls_since = since - _LONGEST_RUN_SECONDS  # the next question is likely about much the same time
        events = [
            (line, event)
            for line in self._since(self._calls_since)
            if b'"tool_use' in line.data
            for event in line.events
        ]
        self._results = {event.id: (line.time, event) for line, event in events if isinstance(event, Result)}
        commands = ((line, event) for line, event in events if isinstance(event, Called) and event.kind == "command")
        calls = (self._call(line, called, *self._results.get(called.id, (0, None))) for line, called in commands)
        self._calls = sorted(calls, key=lambda call: call.start)

    def _call(self, line: _Line, called: Called, ended: float, result: Result | None) -> Call:
        """Returns the call with the span in which it surely ran. With no result, or if its client died, it has none."""
        if result is None:
            return Call(called.id, called.subject, folder_of(line.record), line.time, line.time, 0, False, False)
        longest = _RUN_AFTER_A_DIALOG_SECONDS if result.was_asked else _LONGEST_RUN_SECONDS
        span = (line.time, max(line.time, ended - longest), 0 if result.is_cut_off else ended)
        return Call(called.id, called.subject, folder_of(line.record), *span, not result.has_run, result.is_error)

    @cached_property
    def _subagents(self) -> list[_Line]:
        lines: list[_Line] = []
        for path in subagent_transcripts(self.path):
            with suppress(OSError), open_to_read(path) as file:
                rows = takewhile(self._has_time, lines_forward(file, _MOST_BYTES / 8))
                lines += (_Line(data, is_subagent=True) for data in rows if b'"tool_use' in data)
        return lines

    def _backwards(self) -> Iterator[_Line]:
        for index in count():
            if index == len(self._read):
                self._read.extend(islice(self._unread, 1))
            if index == len(self._read):
                return
            yield self._read[index]

    def _own_since(self, moment: float) -> Iterator[_Line]:
        return takewhile(lambda line: not 0 < line.time < moment, self._backwards())

    def _since(self, moment: float) -> Iterator[_Line]:
        return chain(self._own_since(moment), (line for line in self._subagents if line.time >= moment))

    def _openings(self) -> Iterator[_Line]:
        """Yields each turn's first record, latest first. A command such as /model gets no reply, and is no turn."""
        has_reply = True
        for line in self._backwards():
            if line.opening and (has_reply or not line.opening.is_handed_over):
                yield line
            has_reply = False if line.opening else has_reply or line.is_work


def written_activity(
    path: str, is_written: Callable[[TranscriptActivity], bool], bookmarks: str = ""
) -> TranscriptActivity:
    """Returns the transcript's activity, or none if it can't be opened.

    The client writes its transcript a moment late, so this first waits for what `is_written` looks for.
    """
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while path and time.monotonic() < deadline:
        with suppress(Exception), TranscriptActivity(path) as activity:
            if is_written(activity):
                break
        time.sleep(_PAUSE_SECONDS)
    try:
        return TranscriptActivity(path, bookmarks=bookmarks)
    except (OSError, ValueError):
        return TranscriptActivity("")


def _time_of(data: bytes) -> float:
    """Returns a record's own time. It is parsed only if a tool's input or result has a key of that name too."""
    found = _TIMESTAMP.findall(data)
    text = time_of(parse_object(data)) if len(found) > 1 else b"".join(found).decode()
    return seconds_of(text)


def _words_in(event: Event) -> str:
    if isinstance(event, Result):
        return " ".join((*event.answers, event.remark))
    return event.text if isinstance(event, Said) else ""


def _exchange(reply: bytes, record: Json) -> list[Turn]:
    builder = TurnBuilder()
    for one in filter(None, (parse_record(reply), record)):
        builder.add(one)
    for event in events_of(record):
        if isinstance(event, Said) and event.is_handed_over:
            builder.add_opening(event)
    return builder.turns if builder.turns and builder.turns[-1].role == "user" else []
