"""Reads the assistant's activity from a transcript, backwards and only as far as each question needs."""

from __future__ import annotations

import json
import math
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from io import BytesIO
from itertools import chain, count, islice, takewhile
from typing import TYPE_CHECKING

from ..conversation.activity import Call, Edit
from ..conversation.turn import Turn
from ..runtime.regular_file import open_to_read
from .prompts import PLAN_OPENING, is_skill_command
from .records import (
    SHELL_TOOLS,
    as_object,
    as_objects,
    as_text,
    as_texts,
    blocks,
    folder_of,
    parse_object,
    parse_record,
    shell_changes,
    text_of,
    typed_text,
)
from .samples import sample_transcript
from .transcript import subagent_transcripts
from .transcript_lines import lines_backward, lines_forward
from .turn_builder import TurnBuilder

if TYPE_CHECKING:
    from ..runtime.fastjson import Json

_TIMESTAMP = re.compile(rb'"timestamp": ?"([0-9T:.+Z-]{19,35})"')
_SPOKEN = re.compile(rb'"type": ?"(user|assistant|queued_command)"')
_RESULT_ID = re.compile(rb'"tool_use_id": ?"([^"]*)"')
_GIT_STATUS = re.compile(r"\nStatus:\n(.*?)(?:\n\n|$)", re.DOTALL)
_FAILURE_MARKS = (b'"is_error":true', b'"is_error": true', b"CONFLICT")
_MOST_BYTES = 64 << 20
_HEAD_BYTES = 512 << 10
_TURNS_OF_WORDS = 3
_AFTERGLOW_SECONDS = 1.0  # a write may land just after the turn's last record
_CLOCK_SLACK_SECONDS = 60
_PROMPT_PATIENCE, _PAUSE = 0.3, 0.03


class _Line:
    """A user or assistant record, parsed only if it is needed."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.time = _time_of(data)

    @cached_property
    def record(self) -> Json:
        return parse_object(self.data)

    @cached_property
    def is_work(self) -> bool:
        return b'"tool_result"' in self.data or (b'"assistant"' in self.data and self.record.get("type") == "assistant")

    @cached_property
    def opens_turn(self) -> bool:
        """The person set the assistant to work: with a prompt, a skill or a plan."""
        if self.is_work or self.record.get("type") != "user" or self.record.get("isSidechain"):
            return False
        text = text_of(blocks(self.record))
        return bool(typed_text(self.record)) or text.startswith(PLAN_OPENING) or is_skill_command(text)


class TranscriptActivity:
    """Raises OSError if the transcript can't be read. Use it as a context manager."""

    def __init__(self, path: str, next_prompt: str | None = None) -> None:
        """With `next_prompt` a new turn begins now, and the path may be "" for no earlier ones."""
        self._path = path
        self._file = open_to_read(path) if path else BytesIO()
        size = self._file.seek(0, os.SEEK_END)
        self._unread = (
            _Line(data)
            for _, data in lines_backward(self._file, size, max(0, size - _MOST_BYTES))
            if _SPOKEN.search(data)
        )
        self._read = [] if next_prompt is None else [_Line(sample_transcript(next_prompt or ".", time.time()).encode())]
        self._latest = time.time() + _CLOCK_SLACK_SECONDS  # a later time is from a wrong clock
        self._working: dict[int, bool] = {}

    def __enter__(self) -> TranscriptActivity:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def prompt_id(self) -> str | None:
        """Of the running turn; "" if its record has none, and None if there is no turn."""
        opening = next(self._openings(), None)
        return as_text(opening.record.get("promptId")) if opening else None

    def started(self) -> float:
        return self._started

    @cached_property
    def _started(self) -> float:
        """The earliest time, since the client may write a later record first."""
        return min(filter(None, map(_time_of, self._head)), default=math.inf)

    def turn_start(self, back: int) -> float:
        starts = (line.time for line in self._openings())
        return next((moment for number, moment in enumerate(starts) if number == back), self.started())

    def was_working(self, time: float) -> bool:
        key = int(time * 100)
        if key not in self._working:
            self._working[key] = self.started() <= time <= self._latest and (
                self._had_the_floor(time) or self._had_a_subagent(time)
            )
        return self._working[key]

    def turns(self) -> list[Turn]:
        openings = list(islice(self._openings(), _TURNS_OF_WORDS))
        builder = TurnBuilder()
        for line in reversed(self._read[: self._read.index(openings[-1]) + 1] if openings else []):
            if line in openings and not typed_text(line.record):
                builder.add_opening(text_of(blocks(line.record)))
            elif record := parse_record(line.data):
                builder.add(record)
        return builder.turns

    def edits(self, path: str) -> list[Edit]:
        found = (_edits_in(line) for line in self._holding(os.path.basename(path), 0) if b'"tool_result"' in line.data)
        return sorted(
            (edit for edits in found for edit in edits if os.path.realpath(edit.path) == path),
            key=lambda edit: edit.time,
        )

    def calls(self, word: str, since: float = 0) -> list[Call]:
        results = {call: line for line in self._holding("tool_use_id", since) for call in _RESULT_ID.findall(line.data)}
        calls = []
        for line in self._holding(word, since):
            for block in blocks(line.record) if b'"tool_use"' in line.data else ():
                command = as_text(as_object(block.get("input")).get("command"))
                result = results.get(as_text(block.get("id")).encode("utf-8", "replace"))
                if (
                    block.get("name") in SHELL_TOOLS
                    and word in command
                    and result
                    and b'"toolDenialKind"' not in result.data
                ):
                    has_failed = any(mark in result.data for mark in _FAILURE_MARKS)
                    was_confirmed = b'"hook:PreToolUse"' in result.data
                    calls.append(Call(command, folder_of(line.record), line.time, was_confirmed, has_failed))
        return sorted(calls, key=lambda call: call.time)

    def changed_at_start(self) -> list[str] | None:
        for data in self._head:
            for part in as_objects(parse_object(data).get("rendered")) if b"# gitStatus" in data else ():
                if status := _GIT_STATUS.search(as_text(part.get("content"))):
                    return [row.strip().partition(" ")[2].strip(' "') for row in status[1].splitlines()]
        return None

    @cached_property
    def _head(self) -> list[bytes]:
        self._file.seek(0)
        return list(lines_forward(self._file, _HEAD_BYTES))

    @cached_property
    def _subagents(self) -> list[list[_Line]]:
        agents = []
        for path in subagent_transcripts(self._path):
            with open_to_read(path) as file:
                agents.append([_Line(data) for data in lines_forward(file, _MOST_BYTES / 8) if _SPOKEN.search(data)])
        return [lines for lines in agents if lines]

    def _backwards(self) -> Iterator[_Line]:
        for index in count():
            if index == len(self._read):
                self._read.extend(islice(self._unread, 1))
            if index == len(self._read):
                return
            yield self._read[index]

    def _openings(self) -> Iterator[_Line]:
        """The first record of each turn, latest first. A command such as /model gets no reply, and is no turn."""
        has_reply = True
        for line in self._backwards():
            if line.opens_turn and (has_reply or typed_text(line.record)):
                yield line
            has_reply = line.is_work or (has_reply and not line.opens_turn)

    def _holding(self, word: str, since: float) -> Iterator[_Line]:
        spellings = {json.dumps(word, ensure_ascii=escape)[1:-1].encode("utf-8", "replace") for escape in (True, False)}
        own = takewhile(lambda line: not 0 < line.time < since, self._backwards())
        for line in chain(own, (line for lines in self._subagents for line in lines if line.time >= since)):
            if any(spelling in line.data for spelling in spellings):
                yield line

    def _had_the_floor(self, time: float) -> bool:
        """The next record after that moment is the assistant's work, or the turn is still running."""
        following = None
        for line in self._backwards():
            if 0 < line.time <= time:
                is_just_after = line.is_work and time - line.time < _AFTERGLOW_SECONDS
                return is_just_after or following is None or following.is_work or following.record.get("type") != "user"
            following = line if line.time else following
        return False

    def _had_a_subagent(self, time: float) -> bool:
        return any(lines[0].time <= time <= lines[-1].time + _AFTERGLOW_SECONDS for lines in self._subagents)


def current_activity(path: str, prompt_id: str) -> TranscriptActivity:
    """After a very quick reply the prompt may not be on disk yet, so this waits a moment for it."""
    deadline = time.monotonic() + _PROMPT_PATIENCE
    while time.monotonic() < deadline:
        with suppress(FileNotFoundError), TranscriptActivity(path) as activity:
            if not prompt_id or activity.prompt_id() in ("", prompt_id):
                break
        time.sleep(_PAUSE)
    return TranscriptActivity(path)


def _time_of(data: bytes) -> float:
    """A record's own timestamp, without parsing it: inside a string the quotes would be escaped."""
    found = _TIMESTAMP.search(data)
    try:
        return datetime.fromisoformat(found[1].decode().replace("Z", "+00:00")).timestamp() if found else 0
    except ValueError:
        return 0


def _edits_in(line: _Line) -> Iterator[Edit]:
    result = as_object(line.record.get("toolUseResult"))
    if path := as_text(result.get("filePath")):
        before = result.get("originalFile")
        yield Edit(
            path,
            line.time,
            before if isinstance(before, str) else None,
            _changed_lines(result.get("structuredPatch")),
            result.get("type") == "create",
        )
    for file in as_objects(shell_changes(line.record).get("files")):
        yield Edit(
            as_text(file.get("filePath")), line.time, None, _changed_lines(file.get("hunks")), bool(file.get("created"))
        )


def _changed_lines(hunks: object) -> frozenset[str]:
    rows = (row for hunk in as_objects(hunks) for row in as_texts(hunk.get("lines")))
    return frozenset(row[0] + row[1:].strip() for row in rows if row.startswith(("+", "-")))
