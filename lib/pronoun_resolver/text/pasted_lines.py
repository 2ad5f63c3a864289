"""Recognises a line of a log, stack trace, terminal, diff or program that was pasted without a fence."""

from __future__ import annotations

from ..patterns.markup import CODE_KEYWORDS, CODE_LINE_ENDINGS, HEADING_WORDS, LOG_LEVELS, PASTED_LINE_OPENINGS


def is_pasted_line(line: str, follows_paste: bool) -> bool:
    text = line.strip().lower()
    if not text or (text.startswith("# ") and HEADING_WORDS.issuperset(text[2:].rstrip(":").split())):
        return False
    if text.startswith(PASTED_LINE_OPENINGS) or (follows_paste and line[0] in " \t"):
        return True
    return _is_log_line(text) or _is_stack_frame(text) or _is_code(text)


def _is_log_line(text: str) -> bool:
    first, _, rest = text.partition(" ")
    if _is_clock(first) or (_is_date(first) and _is_clock(rest.partition(" ")[0])):
        return True
    # A bare level is also a word ("debug it"), so it needs brackets, a colon or a column gap.
    level = first.strip("[]:").partition(":")[0].partition("[")[0]
    return level in LOG_LEVELS and (level != first or rest.startswith((" ", "[")) or "::" in rest)


def _is_date(word: str) -> bool:
    parts = word.strip("[,").replace("/", "-").split("-")
    return len(parts) == 3 and all(part.isdigit() for part in parts)


def _is_clock(word: str) -> bool:
    parts = word.strip("[]").rpartition("t")[2].split(":")
    return len(parts) >= 3 and parts[0].isdigit() and parts[1].isdigit()


def _is_stack_frame(text: str) -> bool:
    if text.startswith("at ") and ":" in text and text.rstrip(")")[-1].isdigit():
        return True
    first = text.partition(" ")[0]
    path, _, place = first.partition(":")
    return "." in path and first.endswith(":") and place.replace(":", "").isdigit()


def _is_code(text: str) -> bool:
    if text.startswith("<") and text.endswith(">"):
        return True
    parts = text.split(None, 2)
    if len(parts) > 1 and parts[1] in ("=", ":=", "+=") and not parts[0].isdigit():
        return True
    has_syntax = text.endswith(CODE_LINE_ENDINGS) and "@{" not in text  # stash@{1}
    if parts[0] in CODE_KEYWORDS:
        return has_syntax or text.endswith(";") or (" = " in text and parts[0] not in ("if", "for", "while"))
    return has_syntax and (len(parts) < 3 or not (parts[0].isalpha() and parts[1].isalpha()))
