"""The lines, sentences and lists of a reply, before any word of it is read."""

from __future__ import annotations

from ..text.blocks import split_blocks

_BULLETS = ("-", "*", "•", "+")
_LONGEST_COMMAND_BLOCK = 4
_NOT_A_SENTENCE_END = ("e.g.", "i.e.", "vs.", "etc.")


class Line:
    """A line of prose, or with `is_item` one item of a list or row of a table, without its marker."""

    __slots__ = ("is_item", "is_nested", "text")

    def __init__(self, text: str, *, is_item: bool = False, is_nested: bool = False) -> None:
        self.text = text
        self.is_item = is_item
        self.is_nested = is_nested


def lines_of(reply: str) -> list[Line]:
    """Returns a reply's lines. Fenced paths become a list, and a short fenced command joins the line before it."""
    lines: list[Line] = []
    for kind, start, end in split_blocks(reply):
        if kind == "prose":
            _add_prose(lines, reply[start:end].replace("’", "'").splitlines())
        elif reply.startswith(("```", "~~~"), start):
            _add_fenced(lines, [row.strip() for row in reply[start:end].splitlines()[1:-1] if row.strip()])
    return lines


def sentences_of(line: str) -> list[str]:
    sentences, words, is_code = [], [], False
    for word in line.split():
        words.append(word)
        is_code ^= word.count("`") % 2 == 1
        if word[-1] in ".?!" and not is_code and word not in _NOT_A_SENTENCE_END:
            sentences.append(" ".join(words))
            words = []
    return [*sentences, " ".join(words)] if words else sentences


def _add_prose(lines: list[Line], rows: list[str]) -> None:
    for row in rows:
        text = _without_bold(row.strip()).lstrip("#> ")
        marker, _, rest = text.partition(" ")
        if text.startswith("|"):
            _add_table_row(lines, text)
        elif rest and (marker in _BULLETS or _is_counter(marker)):
            follows_item = bool(lines) and lines[-1].is_item
            lines.append(Line(rest.strip(), is_item=True, is_nested=follows_item and row.startswith(("  ", "\t"))))
        elif marker == "Option" and rest[1:2] in (":", ".", " ", ")"):
            lines.append(Line(rest[2:].lstrip(" :-—–"), is_item=True))
        elif text.strip("-=─_* "):
            is_under_item = bool(lines) and lines[-1].is_item and row[0] in " \t"
            lines.append(Line(text, is_item=is_under_item, is_nested=is_under_item))


def _add_table_row(lines: list[Line], row: str) -> None:
    cells = [cell.strip() for cell in row.strip("|").split("|") if cell.strip()]
    if not row.strip("|-: "):
        del lines[-1:]  # the row before the rule is the table's header
    elif cells:
        lines.append(Line(" - ".join(cells[cells[0].isdigit() :]), is_item=True))


def _add_fenced(lines: list[Line], rows: list[str]) -> None:
    if rows and all(_is_path(row.split()[0]) for row in rows):
        lines += (Line(row, is_item=True) for row in rows)
    elif lines and lines[-1].text.endswith(":") and 0 < len(rows) <= _LONGEST_COMMAND_BLOCK:
        lines[
            -1
        ].text = f"{lines[-1].text[:-1]} `{'; '.join(row.removeprefix('$ ').replace('`', '') for row in rows)}`."


def _is_path(word: str) -> bool:
    is_plain = all(mark.isalnum() or mark in "._-/~*@" for mark in word)
    return is_plain and ("/" in word or "." in word[:-1]) and not word.startswith(("./", "//"))


def _is_counter(marker: str) -> bool:
    return marker[-1:] in (".", ")") and (marker[:-1].isdigit() or (len(marker) == 2 and marker[0].isalpha()))


def _without_bold(text: str) -> str:
    """Returns the text without its bold marks, unless the stars belong to a glob."""
    return text if "**/" in text or "/**" in text else text.replace("**", "")
