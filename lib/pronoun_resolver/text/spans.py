"""Masks what lies within a line: quotes, inline code, tags, trailing comments and error messages."""

from __future__ import annotations

from ..patterns.markup import ERROR_NAME_ENDINGS

EMBEDDED = "\ufffc"  # Unicode's stand-in for an object in a text, such as an image

_CLOSERS = {'"': '"', "`": "`", "'": "'", "“": "”", "«": "»", "„": "“"}
# A closer further off than this belongs to something else; the limit also keeps the search linear.
_REACH = 1500
_APOSTROPHE_REACH = 200
_SENTENCE_MARKS = frozenset(".,;:!?…")


def pasted_end(text: str, chunk: str, start: int, line_end: int) -> int | None:
    """Where the pasted matter that begins with this chunk ends, if any does."""
    lowered = chunk.lower()
    if chunk[0] == EMBEDDED:
        return start + 1
    is_comment = chunk == "//" or (chunk == "#" and _is_trailing_comment(text, start, line_end))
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


def exact_name(text: str, start: int) -> str:
    """Returns the name at that offset as it was written, with its dots, stars and brackets, or "" at a line's end."""
    if not text[start : start + 1].strip():
        return ""
    if text[start] in _CLOSERS and (end := _quote_end(text, start, min(len(text), start + _REACH))):
        return text[start + 1 : end - 1].strip("` ")
    before = text[max(0, start - _REACH) : start]
    name = (before.split()[-1] if before[-1:].strip() else "") + text[start : start + _REACH].split(None, 1)[0]
    name = name.partition("](")[0]
    while (trimmed := _trimmed(name)) != name:
        name = trimmed
    return name


def _is_trailing_comment(text: str, start: int, line_end: int) -> bool:
    follows_code = bool(text[max(0, start - _REACH) : start].rpartition("\n")[2].strip())
    return follows_code and text[start + 2 : min(start + 3, line_end)].isalpha()


def _trimmed(name: str) -> str:
    """Returns the name without one layer of the sentence's own marks."""
    if name[-1:] in _SENTENCE_MARKS or name.endswith("'s"):
        return name.removesuffix("'s") if name.endswith("'s") else name[:-1]
    for opener, closer in ("()", "[]"):
        surplus = name.count(opener) - name.count(closer)
        if name.startswith(opener) and (surplus > 0 or name.find(closer) == len(name) - 1):
            return name[1:]
        if name.endswith(closer) and surplus < 0:
            return name[:-1]
    is_emphasised = len(name) > 2 and name[0] == name[-1] == "*" and name.strip("*")[:1].isalnum()
    return name[1:-1] if is_emphasised else name.strip("\"'“”`")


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
