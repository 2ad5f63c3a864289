"""Marks of text that the person did not write as prose."""

from __future__ import annotations

from . import words

# A prompt or user record that opens with one of these was made by the client.
MACHINE_OPENINGS = (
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
    "Implement the following plan:",
    "Unknown skill",
)

# Editors and wrappers put these around typed text; only the last two hold something to point at.
WRAPPER_TAGS = ("system-reminder", "system_instruction", "system-instruction", "ide_opened_file", "ide_diagnostics")
ATTACHMENT_TAGS = ("pasted_content", "ide_selection")
ATTACHMENT_PLACEHOLDERS = ("[image", "[pasted text")

# "/tmp is full" opens with a path, not a slash command.
ROOT_DIRECTORIES = words("bin boot dev etc home lib mnt opt proc root sbin srv sys tmp users usr var")

PASTED_LINE_OPENINGS = (
    "$ ", "% ", "❯ ", "➜ ", ">", "+ ", "+\t", "+++", "---", "@@", "//", "# ", "#!", "|", "│", "⎿", "===",
    "traceback (", 'file "', "caused by:", "exception in ", "npm err", "npm warn", "diff --git",
)  # fmt: skip
LOG_LEVELS = words("trace debug info notice warn warning error err fatal critical panic fail failed hint")
CODE_KEYWORDS = words(
    "def class import from const let var function func fn return if elif for while public private assert select"
)
CODE_LINE_ENDINGS = ("{", "}", "};", ");", "];", "},", "=>", "):", "/>")
ERROR_NAME_ENDINGS = ("error:", "exception:", "warning:", "fatal:", "panic:")
