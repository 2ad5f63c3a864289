"""Finds the transcript of a session, and a prompt in it, by their hashes. Nothing found here is ever stored."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from ..client.places import transcripts_directory
from ..client.transcript import is_subagent_path
from ..client.transcript_lines import lines_forward
from ..client.transcript_records import folder_of, parse_record, record_text, time_of, typed_text
from ..runtime.clock import seconds_of
from ..runtime.digests import prompt_hash, short_hash
from ..runtime.regular_file import open_to_read

if TYPE_CHECKING:
    from ..copies.records import StoredTurn
    from ..learning.entry import Entry
    from ..runtime.fastjson import Json


_LONGEST_PROMPT = 1000
_START_SLACK_SECONDS = 2


class Origin(NamedTuple):
    project: str
    prompt: str


def find_transcripts(place: Path) -> list[Path]:
    if not place.is_dir():
        return [place] if place.exists() else []
    found = (path for path in place.rglob("*.jsonl") if not is_subagent_path(path.relative_to(place).as_posix()))
    return sorted(path for path in found if path.is_file())


def project_of(record: Json, transcript: Path) -> str:
    return PurePosixPath(folder_of(record).replace("\\", "/")).name or transcript.parent.name


class Sessions:
    """The person's own transcripts. The client names each file for its session."""

    def __init__(self) -> None:
        self._origins: dict[Path, dict[str, Origin]] = {}

    def transcript(self, session: object) -> Path | None:
        return self._by_hash.get(str(session))

    def written_since(self, seconds: float) -> list[Path]:
        found = []
        for path in self._by_hash.values():
            with suppress(OSError):
                found += [path] if path.stat().st_mtime >= seconds else []
        return found

    def origin(self, entry: Entry) -> Origin | None:
        """Returns an entry's project and prompt, or None if no transcript has them."""
        path = self.transcript(entry.get("session_id"))
        if path is not None and path not in self._origins:
            self._origins[path] = dict(_prompts_in(path))
        return self._origins[path].get(entry["prompt_hash"]) if path else None

    @cached_property
    def _by_hash(self) -> dict[str, Path]:
        return {short_hash(path.stem): path for path in find_transcripts(Path(transcripts_directory()))}


def _prompts_in(path: Path) -> Iterator[tuple[str, Origin]]:
    with suppress(OSError), open_to_read(str(path)) as file:
        for record in filter(None, map(parse_record, lines_forward(file))):
            if text := typed_text(record):
                for sent in (text, record_text(record)):
                    yield prompt_hash(sent), Origin(project_of(record, path), text[:_LONGEST_PROMPT])


def prompt_of(turn: StoredTurn, most_bytes: int = 1 << 40) -> str:
    """Returns the prompt that was typed nearest to a turn's start, if so much of its transcript's end has it."""
    prompts = _timed_prompts(turn.transcript, most_bytes)
    earlier = [prompt for prompt in prompts if prompt[0] <= turn.started + _START_SLACK_SECONDS]
    return min(earlier, key=lambda prompt: abs(prompt[0] - turn.started), default=(0, ""))[1]


@lru_cache(maxsize=16)
def _timed_prompts(transcript: str, most_bytes: int) -> list[tuple[float, str]]:
    prompts = []
    with suppress(OSError, ValueError), open_to_read(transcript) as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - most_bytes))
        typed = (line for line in lines_forward(file) if b'"user"' in line and b'"tool_result"' not in line)
        for record in filter(None, map(parse_record, typed)):
            if record["type"] == "user" and (text := typed_text(record)):
                prompts.append((seconds_of(time_of(record)), text[:_LONGEST_PROMPT]))
    return prompts
