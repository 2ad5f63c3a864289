"""Our slash command as the client's UserPromptExpansion hook reports it, and that hook's answer."""

from __future__ import annotations

import json
import os
import re
from typing import NamedTuple

from .places import SKILL_NAME
from .transcript_records import as_object

_EVENT = "UserPromptExpansion"
_NAMES = (SKILL_NAME, f"{SKILL_NAME}:{SKILL_NAME}")  # the second is a marketplace install's
# A quote counts only around a whole word, folder or option's value, so an apostrophe in a name stays.
_QUOTED = r"""(?<![^\s=/])(?P<quote>["'])(?P<inside>.*?)(?P=quote)(?![^\s/])"""
# A backslash escapes only what a terminal escapes in a dropped path, so that a Windows path stays whole.
_ESCAPED = r"""(?P<escaped>\\[ "'()\[\]&;])"""
_FROM_A_DRIVE = r"(?<![^\s=])[A-Za-z]:\\\S*"
_PART = re.compile(rf"{_QUOTED}|{_ESCAPED}|(?P<plain>{_FROM_A_DRIVE}|\S)")

ORIGIN = "as it was"  # opens a line of our output that may quote a prompt, and so is not for the model


class TypedCommand(NamedTuple):
    """`occasion` is the same for two hooks that one command started."""

    words: list[str]
    cwd: str
    occasion: str


def typed_command(data: bytes) -> TypedCommand | None:
    """Returns the command in a hook's input, or None if the input is about anything else."""
    fields = {name: value for name, value in as_object(json.loads(data)).items() if isinstance(value, str)}
    if fields.get("hook_event_name") != _EVENT or fields.get("command_name") not in _NAMES:
        return None
    text, transcript = fields.get("command_args", ""), fields.get("transcript_path", "")
    # Clients before 2.1.196 give no prompt's id, but the transcript grows between two commands.
    moment = fields.get("prompt_id") or (os.path.isfile(transcript) and os.path.getsize(transcript))
    return TypedCommand(split_words(text), fields.get("cwd", ""), f"{fields.get('session_id')} {moment} {text}")


def split_words(text: str) -> list[str]:
    """Splits arguments as a shell would, but expands nothing and never fails."""
    words: list[str] = []
    end = -1
    for part in _PART.finditer(text):
        if part.start() != end:
            words.append("")
        words[-1] += part["inside"] or part["plain"] or (part["escaped"] or "")[1:]
        end = part.end()
    return words


def command_answer(for_the_person: str, for_the_model: str) -> str:
    context = {"hookEventName": _EVENT, "additionalContext": for_the_model}
    return json.dumps({"systemMessage": for_the_person, "hookSpecificOutput": context})
