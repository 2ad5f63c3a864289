"""Reads a transcript as the prompts that were typed, each with the commands and remarks that followed it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..client.events import Called, Result, Said, events_of
from ..client.transcript_lines import lines_forward
from ..client.transcript_records import parse_object, parse_record, record_text, time_of
from ..runtime.digests import short_hash
from ..runtime.fastjson import Json
from ..runtime.regular_file import open_to_read
from ..text.prose import count_words
from .transcripts import project_of

_LONGEST_TEXT = 1000


@dataclass
class TypedPrompt:
    time: str = ""
    project: str = ""
    prompt: str = ""
    word_count: int = 0  # as the hook counted them
    position: int = 0  # where the prompt ends in the file
    commands: dict[str, str] = field(default_factory=dict)  # by the hash of the call's id
    remarks: list[str] = field(default_factory=list)  # typed when rejecting a call


def typed_prompts_in(path: Path) -> list[TypedPrompt]:
    """Returns a transcript's prompts, after an empty one that holds whatever came before the first."""
    found = [TypedPrompt()]
    for position, line in _lines(path):
        record = parse_record(line) or {}
        for event in events_of(record) if record else ():
            if isinstance(event, Said) and event.role == "user":
                found.append(_opened_by(event, record, path, position))
            elif isinstance(event, Called) and event.kind == "command":
                found[-1].commands[short_hash(event.id)] = event.subject[:_LONGEST_TEXT]
            elif isinstance(event, Result) and event.remark:
                found[-1].remarks.append(event.remark[:_LONGEST_TEXT])
    return found


def subagent_commands(transcript: Path) -> dict[str, str]:
    """Returns the commands of a session's subagents, by the hash of the call's id."""
    paths = (transcript.with_suffix("") / "subagents").rglob("*.jsonl")
    records = (parse_object(line) for path in paths for _, line in _lines(path) if b'"tool_use"' in line)
    events = (event for record in records if record.get("type") == "assistant" for event in events_of(record))
    return {short_hash(event.id): event.subject[:_LONGEST_TEXT] for event in events if isinstance(event, Called)}


def _opened_by(said: Said, record: Json, path: Path, position: int) -> TypedPrompt:
    word_count = count_words(record_text(record))
    return TypedPrompt(time_of(record), project_of(record, path), said.text[:_LONGEST_TEXT], word_count, position)


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with suppress(OSError), open_to_read(str(path)) as file:
        for line in lines_forward(file):
            yield file.tell(), line
