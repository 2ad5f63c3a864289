"""Marks of text that the person did not write as prose."""

from __future__ import annotations

from . import words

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
# "# Task" is a heading; any other line that opens so may be a comment.
HEADING_WORDS = words("task tasks request todo goal instructions next step steps new my the")
