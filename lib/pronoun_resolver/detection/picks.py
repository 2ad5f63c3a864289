"""Which items of a list some words choose: "the last two", "the rest", "1 and 3", "option B", "b.csv"."""

from __future__ import annotations

from ..patterns.grammar import COUNTS, ORDINALS
from ..text.prose import NAME, NUMBER, is_ordinal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..text.tagging import Tagged

_ITEM_WORDS = frozenset(("option", "item", "number", "step", "with"))


class Pick:
    """The items that some words choose. `positions` count from 0, or back from the end if negative."""

    __slots__ = ("names", "positions")

    def __init__(self) -> None:
        self.positions: list[int] = []
        self.names: list[str] = []

    def add(self, text: Tagged, span: range) -> Pick:
        for index in span:
            positions = _positions(text, index)
            self.positions += positions
            if not positions and (text.words[index] == NAME or text.tags[index] == "noun"):
                self.names.append(text.exact(index))
        return self

    def has_position(self, position: int, size: int) -> bool:
        return position in self.positions or position - size in self.positions

    def has_name(self, name: str) -> bool:
        """Whether it names this: whole, by its last part, or by that without its extension."""
        last = name.rstrip("/").rpartition("/")[2].lower()
        return any(own.lower() in (name.lower(), last, last.rpartition(".")[0]) for own in self.names)


def _positions(text: Tagged, index: int) -> list[int]:
    word, before = text.words[index], text.at(index - 1)
    if word in ORDINALS:
        return _from_ordinal(text, index)
    if word == NUMBER and is_ordinal(text.exact(index)):
        return _numbered(text.exact(index)[:-2])
    if word == NUMBER and before not in (*ORDINALS, "all", "the", "those", "these") and text.tag(index + 1) != "noun":
        return _numbered(text.exact(index).lstrip("#"))
    is_lettered = len(word) == 1 and "a" <= word <= "f" and (before in _ITEM_WORDS or not before)
    return [ord(word) - ord("a")] if is_lettered and (before == "option" or text.tag(index + 1) == "break") else []


def _from_ordinal(text: Tagged, index: int) -> list[int]:
    position = ORDINALS[text.words[index]]
    if text.at(index + 1) == "last" or text.words[index + 1 : index + 3] == ["to", "last"]:
        return [-position - 1]
    if position < 0 and text.at(index - 1 - (text.at(index - 1) == "to")) in ORDINALS:
        return []
    counted = _numbered(text.exact(index + 1)) if text.at(index + 1) == NUMBER else []
    count = counted[0] + 1 if counted else COUNTS.get(text.at(index + 1), 1)
    return list(range(-count, 0)) if position < 0 else list(range(position, position + count))


def _numbered(digits: str) -> list[int]:
    return [int(digits) - 1] if digits.isdecimal() and len(digits) < 4 and int(digits) else []
