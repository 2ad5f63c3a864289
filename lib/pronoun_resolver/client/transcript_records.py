"""Reads single records of a Claude Code transcript, whatever their shape."""

from __future__ import annotations

from ..runtime import fastjson
from .prompts import is_typed, without_wrappers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..runtime.fastjson import Json

_TYPES = ("user", "assistant", "attachment")
_WORTH_PARSING = (b'"is_error":true', b'"is_error": true', b'"answers"', b'"changedFiles"')
_MACHINE_FLAGS = ("isMeta", "isCompactSummary", "planContent")


def parse_record(line: bytes) -> Json | None:
    """The record, if it can add to a turn. Most bytes are tool output and bookkeeping, left unparsed."""
    if b'"tool_result"' in line:
        if not any(mark in line for mark in _WORTH_PARSING):
            return None
    elif b'"user"' not in line and b'"assistant"' not in line and b'"queued_command"' not in line:
        return None
    record = parse_object(line)
    return record if record.get("type") in _TYPES and not record.get("isSidechain") else None


def parse_object(line: bytes) -> Json:
    """The line's object, or {} for a torn or foreign line."""
    text = line.decode("utf-8", "replace").strip().lstrip("\ufeff")
    if not (text.startswith("{") and text.endswith("}")):
        return {}
    try:
        return as_object(fastjson.loads(text))
    except ValueError:
        return {}


def as_object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def as_objects(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_texts(value: object) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def blocks(record: Json) -> list[Json]:
    return _as_blocks(as_object(record.get("message")).get("content"))


def text_of(content: object) -> str:
    return "\n".join(as_text(block.get("text")) for block in _as_blocks(content) if block.get("type") == "text")


def folder_of(record: Json) -> str:
    return as_text(record.get("cwd"))


def time_of(record: Json) -> str:
    return as_text(record.get("timestamp"))


def id_of(record: Json) -> str:
    """A fork copies its parent's records, ids included."""
    return as_text(record.get("uuid"))


def record_text(record: Json) -> str:
    """What a prompt's record holds, with any wrapper; "" for a record that the client made."""
    if record["type"] == "attachment":
        attachment = as_object(record.get("attachment"))
        is_prompt = attachment.get("type") == "queued_command" and attachment.get("commandMode", "prompt") == "prompt"
        return text_of(attachment.get("prompt")) if is_prompt else ""
    return text_of(blocks(record)) if record["type"] == "user" and not _is_machine_made(record) else ""


def typed_text(record: Json) -> str:
    """The prompt that a person typed, or "" for any other record."""
    text = record_text(record)
    return without_wrappers(text) if is_typed(text) else ""


def _as_blocks(content: object) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else as_objects(content)


def _is_machine_made(record: Json) -> bool:
    if any(record.get(flag) for flag in _MACHINE_FLAGS) or record.get("promptSource") == "system":
        return True
    is_tool_result = any(block.get("type") == "tool_result" for block in blocks(record))
    return is_tool_result or as_object(record.get("origin")).get("kind", "human") != "human"
