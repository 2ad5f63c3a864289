"""Tells what a person typed from what the client made."""

from __future__ import annotations

from ..patterns import words
from ..text.blocks import split_blocks
from ..text.spans import EMBEDDED

PLAN_OPENING = "Implement the following plan:"
# A prompt or user record that opens with one of these was made by the client.
_MACHINE_OPENINGS = (
    "<task-notification",
    "<teammate-message",
    "<cross-session-message",
    "<scheduled-task",
    "<command-name",
    "<command-message",
    "<local-command-",
    "<bash-input",
    "<bash-stdout",
    "<bash-stderr",
    "[SYSTEM NOTIFICATION",
    "[Request interrupted by user",
    "[Image: source:",
    "Caveat: The messages below",
    "Base directory for this skill",
    "This session is being continued",
    "Stop hook feedback:",
    "Continue from where you left off.",
    PLAN_OPENING,
    "Unknown skill",
)

# Editors and wrappers put these around typed text; only the last two hold something to point at.
_WRAPPER_TAGS = ("system-reminder", "system_instruction", "system-instruction", "ide_opened_file", "ide_diagnostics")
_ATTACHMENT_TAGS = ("pasted_content", "ide_selection")
_ATTACHMENT_PLACEHOLDERS = ("image", "pasted text")

# "/tmp is full" opens with a path, not a slash command.
_ROOT_DIRECTORIES = words("bin boot dev etc home lib mnt opt proc root sbin srv sys tmp users usr var")


_WRAPPER_OPENINGS = tuple(f"<{tag}>" for tag in (*_WRAPPER_TAGS, "ide_selection"))
_MOST_WRAPPERS = 20


def without_wrappers(text: str) -> str:
    """The text after any blocks that an editor or wrapper put in front."""
    text = text.lstrip("\ufeff").lstrip()
    for _ in range(_MOST_WRAPPERS):
        if not text.startswith(_WRAPPER_OPENINGS):
            break
        text = text.partition(f"</{text[1 : text.index('>')]}>")[2].lstrip()
    return text


def own_words(text: str) -> str:
    """The prompt with the client's wrappers blanked and each attachment as one mark. Every offset is kept."""
    if "<" in text and (tags := tuple(tag for tag in (*_WRAPPER_TAGS, *_ATTACHMENT_TAGS) if f"<{tag}" in text)):
        text = "".join(_unwrapped(text[start:end], kind == "element") for kind, start, end in split_blocks(text, tags))
    if "[" not in text:
        return text
    first, *parts = text.split("[")
    return first + "".join(map(_without_placeholder, parts))


def _unwrapped(block: str, is_element: bool) -> str:
    if not is_element:
        return block
    return (EMBEDDED if block[1:].startswith(_ATTACHMENT_TAGS) else "").ljust(len(block))


def _without_placeholder(after_bracket: str) -> str:
    inside, bracket, rest = after_bracket.partition("]")
    if bracket and "\n" not in inside and inside[:20].lower().startswith(_ATTACHMENT_PLACEHOLDERS):
        return f" {EMBEDDED}".ljust(len(inside) + 2) + rest
    return f"[{after_bracket}"


def is_typed(text: str) -> bool:
    """False for a slash command, a machine-made turn, and nothing at all."""
    text = without_wrappers(text)
    return bool(text) and not text.startswith(_MACHINE_OPENINGS) and not is_slash_command(text)


def is_skill_command(record_text: str) -> bool:
    """A transcript's record of a slash command."""
    return record_text.startswith(("<command-name>", "<command-message>"))


def command_arguments(record_text: str) -> str:
    return record_text.partition("<command-args>")[2].partition("</command-args>")[0]


def is_slash_command(text: str) -> bool:
    if not text.startswith("/"):
        return False
    name = text[:200].split()[0][1:]
    is_name = name.replace("-", "").replace("_", "").replace(":", "").isalnum()
    return is_name and name.lower() not in _ROOT_DIRECTORIES
