"""Turns text from a transcript into short labels that can't forge a line of the hook's output."""

from __future__ import annotations

LONGEST_LABEL = 60
_KEPT_MARKS = frozenset("._-/:@#+,~")
_DROPPED_MARKS = frozenset("'’`*")


def clean_label(text: str, longest: int = LONGEST_LABEL) -> str:
    """Letters, digits and the marks of a path, cut at a word's end."""
    kept = (
        character if character.isalnum() or character in _KEPT_MARKS else " "
        for character in text[: 4 * longest]
        if character not in _DROPPED_MARKS
    )
    label = " ".join("".join(kept).split())
    if len(label) > longest:
        label = label[: longest + 1].rpartition(" ")[0] or label[:longest]
    return label.rstrip(" .,:-").lstrip(" ,:-#")


def short_path(path: str) -> str:
    """The file's name with its directory: enough to tell two files apart."""
    parts = path.replace("\\", "/").split("/")
    label = clean_label("/".join(parts[-2:]), 4 * LONGEST_LABEL)
    return label if len(label) <= 40 else clean_label(parts[-1], 40)


def first_clause(text: str) -> str:
    for mark in (" — ", " – ", " - ", "; ", ", ", ": ", " (", " so ", " because "):
        text = text.partition(mark)[0]
    return text


def one_line(text: str, longest: int) -> str:
    """Text that a person or an older release gave us, made safe for a terminal and otherwise kept."""
    printable = "".join(character if character.isprintable() else " " for character in text[: 4 * longest])
    return " ".join(printable.split())[:longest]
