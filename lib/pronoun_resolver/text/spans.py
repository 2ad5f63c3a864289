"""Masks what lies within a line: quotes, inline code, tags, trailing comments and error messages."""

from __future__ import annotations

from ..patterns.markup import ATTACHMENT_PLACEHOLDERS, ERROR_NAME_ENDINGS

_CLOSERS = {'"': '"', "`": "`", "'": "'", "“": "”", "«": "»", "„": "“"}
# A closer further off than this belongs to something else; the limit also keeps the search linear.
_REACH = 1500
_APOSTROPHE_REACH = 200


def pasted_end(text: str, chunk: str, start: int, line_end: int) -> int | None:
    """Where the pasted matter that begins with this chunk ends, if any does."""
    lowered = chunk.lower()
    if chunk[0] == "[" and text[start : start + 12].lower().startswith(ATTACHMENT_PLACEHOLDERS):
        return text.find("]", start, min(line_end, start + _REACH)) + 1 or None
    is_comment = chunk == "//" or (chunk == "#" and text[start + 2 : min(start + 3, line_end)].isalpha())
    # "TypeError:" is part of the paste, while a plain "error:" is the person's word that introduces it.
    is_error_name = lowered.endswith(ERROR_NAME_ENDINGS) and lowered not in ERROR_NAME_ENDINGS
    return line_end if is_comment or is_error_name else None


def quoted_span(text: str, chunk: str, start: int, limit: int) -> tuple[int, int] | None:
    """The first quotation, inline code or element that opens in this chunk and is closed."""
    for offset, mark in enumerate(chunk):
        at = start + offset
        if mark in _CLOSERS and (mark == "`" or not chunk[offset - 1 : offset].isalnum()):
            end = _quote_end(text, at, min(limit, at + _REACH))
        elif mark == "<" and chunk[offset + 1 : offset + 2].isalpha():
            end = _element_end(text, at, min(limit, at + _REACH))
        else:
            continue
        return None if end is None else (at, end)
    return None


def _quote_end(text: str, at: int, limit: int) -> int | None:
    closer = "``" if text.startswith("``", at) else _CLOSERS[text[at]]
    if closer == "'":
        limit = _line_limit(text, at, min(limit, at + _APOSTROPHE_REACH))
    position = at + len(closer)
    while (found := text.find(closer, position, limit)) >= 0:
        position = found + len(closer)
        is_apostrophe = closer == "'" and (text[position : position + 1].isalnum() or text[found - 1] == " ")
        if not is_apostrophe and (closer[0] == "`" or text[found - 1] != "\\"):
            return position
    return None


def _element_end(text: str, at: int, limit: int) -> int | None:
    limit = _line_limit(text, at, limit)
    tag_end = text.find(">", at, limit)
    if tag_end < 0:
        return None
    closer = f"</{text[at + 1 : tag_end].split()[0]}>"
    found = text.find(closer, tag_end, limit)
    return found + len(closer) if found >= 0 else tag_end + 1


def _line_limit(text: str, at: int, limit: int) -> int:
    found = text.find("\n", at, limit)
    return found if found >= 0 else limit
