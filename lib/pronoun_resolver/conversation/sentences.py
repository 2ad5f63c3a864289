"""The sentences and lists of an assistant's reply."""

from __future__ import annotations

from ..text.blocks import without_blocks

_EDGE_MARKS = ".,;:!?()[]\"'`*"


def ending(text: str, length: int = 2500) -> str:
    """About the last `length` characters outside code blocks, from the start of a line or sentence."""
    text = without_blocks(text[-20_000:])
    if len(text) <= length:
        return text
    text = text[-length:]
    return text.partition("\n" if "\n" in text.rstrip() else ". ")[2]


def lines_of(text: str) -> list[str]:
    prose = without_blocks(text).replace("**", "").replace("’", "'")
    return [line.rstrip() for line in prose.splitlines() if line.strip()]


def sentences_of(text: str) -> list[str]:
    text = "\n".join(lines_of(text))
    for mark in ".?!":
        text = text.replace(f"{mark} ", f"{mark}\n")
    return [sentence.strip() for sentence in text.split("\n") if len(sentence.strip()) > 2]


def words_of(sentence: str) -> list[str]:
    return [word.strip(_EDGE_MARKS) for word in sentence.split()]


def text_after(sentence: str, cue: str) -> str | None:
    """What follows a whole-word cue, or None if the sentence lacks it."""
    lowered = f" {sentence} ".lower()
    at = lowered.find(f" {cue} ")
    return None if at < 0 else sentence[at + len(cue) :].strip()


def last_list(text: str) -> tuple[list[str], int]:
    """The items of the last list of two or more, and how many lines follow it."""
    lines = lines_of(text)
    items: list[str] = []
    following = 0
    for number, line in enumerate(reversed(lines)):
        if item := _list_item(line):
            following = following if items else number
            items.insert(0, item)
        elif line[0] not in " \t":
            if len(items) > 1:
                break
            items = []
    return (items, following) if len(items) > 1 else ([], 0)


def _list_item(line: str) -> str:
    marker, _, item = line.partition(" ")
    is_counted = marker[-1:] in (".", ")") and (marker[:-1].isdigit() or (len(marker) == 2 and marker[0].isalpha()))
    return item.strip() if is_counted or marker in ("-", "*", "•") else ""
