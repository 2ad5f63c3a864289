"""Masks what spans lines: fenced code, block comments, and elements that the caller names."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal

    BlockKind = Literal["prose", "pasted", "element"]

_COMMENT_CLOSERS = {"<!--": "-->", "/*": "*/", '"""': '"""'}
_OPENERS = ("```", "~~~", *_COMMENT_CLOSERS)
_LINE_REACH = 200


def split_blocks(text: str, tags: tuple[str, ...] = ()) -> Iterator[tuple[BlockKind, int, int]]:
    """The text as consecutive (kind, start, end) spans, in linear time. An unclosed block runs to the end."""
    openers = (*_OPENERS, *(f"<{tag}" for tag in tags))
    upcoming = {opener: at for opener in openers if (at := text.find(opener)) >= 0}
    done = 0
    while upcoming:
        opener = min(upcoming, key=upcoming.__getitem__)
        start = upcoming[opener]
        end = _block_end(text, opener, start) if start >= done else None
        if end is not None:
            yield "prose", done, start
            yield "pasted" if opener in _OPENERS else "element", start, end
            done = end
        upcoming[opener] = text.find(opener, max(done, start + len(opener)))
        if upcoming[opener] < 0:
            del upcoming[opener]
    yield "prose", done, len(text)


def without_blocks(text: str) -> str:
    return "\n".join(text[start:end] for kind, start, end in split_blocks(text) if kind == "prose")


def _block_end(text: str, opener: str, start: int) -> int | None:
    """Where the block ends, or None if the opener opens nothing here."""
    if opener == "```" or (opener == "~~~" and _opens_line(text, start)):
        return _fence_end(text, start)
    before, after = text[start - 1 : start], text[start + len(opener) : start + len(opener) + 1]
    is_glob = opener == "/*" and (before.strip() or after not in ("*", " ", "\n", "\r"))
    if opener == "~~~" or is_glob or before == "`":
        return None
    if opener in _COMMENT_CLOSERS:
        return _past(text, _COMMENT_CLOSERS[opener], start + len(opener))
    # A closing tag that repeats an id can't be mistaken for one inside the element.
    name = text[start + 1 : start + _LINE_REACH].partition(">")[0]
    return _past(text, ">", _past(text, f"</{name if 'id=' in name else opener[1:]}", start))


def _fence_end(text: str, start: int) -> int:
    position = _run_end(text, start)
    fence = text[start:position]
    is_inline = not _opens_line(text, start) or fence in _rest_of_line(text, position)
    while (found := text.find(fence, position)) >= 0:
        position = _run_end(text, found)
        if is_inline or _opens_line(text, found) or not _rest_of_line(text, position).strip():
            return position
    return len(text)


def _run_end(text: str, start: int) -> int:
    end = start
    while end < len(text) and text[end] == text[start]:
        end += 1
    return end


def _past(text: str, closer: str, start: int) -> int:
    found = text.find(closer, start)
    return found + len(closer) if found >= 0 else len(text)


def _opens_line(text: str, at: int) -> bool:
    return not text[max(0, at - _LINE_REACH) : at].rpartition("\n")[2].strip()


def _rest_of_line(text: str, at: int) -> str:
    return text[at : at + _LINE_REACH].partition("\n")[0]
