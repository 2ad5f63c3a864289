"""Bars, columns and colour for an 80-column terminal."""

from __future__ import annotations

import os
import re
import textwrap
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest
from typing import TextIO

from ..text.labels import one_line

WIDTH = 80
FEWEST_FOR_A_SHARE = 10
NO_BREAK = "\xa0"  # keeps a name and its count on one line
_LABEL = 13
_COLUMN = 40
_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "black": 90, "plain": 36}
_ESCAPE = re.compile(r"\x1b\[\d+m")


@dataclass(frozen=True)
class Canvas:
    colour: bool = False
    unicode: bool = True

    @classmethod
    def of(cls, stream: TextIO) -> Canvas:
        colour = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return cls(colour, (stream.encoding or "").lower().startswith("utf"))

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{_CODES.get(style, _CODES['plain'])}m{text}\x1b[0m" if self.colour and text else text

    def bar(self, share: float, width: int, style: str = "plain") -> str:
        filled = max(round(share * width), share > 0)
        full, empty = "■·" if self.unicode else "#."
        return self.paint(full * filled, style) + self.paint(empty * (width - filled), "dim")

    def bar_chart(self, title: str, counts: Mapping[str, int]) -> list[str]:
        highest = max(counts.values(), default=0) or 1
        digits = len(f"{highest:,}")
        rows = (
            f"  {name:<11}{self.bar(count / highest, 23 - digits, name)} {count:>{digits},}"
            for name, count in counts.items()
        )
        return [self.paint(title, "bold"), *rows]

    def field(self, name: str, text: str) -> list[str]:
        wrapped = textwrap.wrap(text, WIDTH - _LABEL, break_on_hyphens=False)
        labels = [self.paint(name.ljust(_LABEL), "bold"), *[" " * _LABEL] * len(wrapped)]
        return [label + line.replace(NO_BREAK, " ") for label, line in zip(labels, wrapped)]

    def sparkline(self, values: Sequence[int]) -> str:
        marks = "·▁▂▃▄▅▆▇█" if self.unicode else "._,-~=+*#"
        highest = max(values) or 1
        return self.paint("".join(marks[-(-value * 8 // highest)] for value in values), "plain")


def side_by_side(left: Sequence[str], right: Sequence[str]) -> list[str]:
    rows = zip_longest(left, right, fillvalue="")
    return [(one + " " * max(1, _COLUMN - len(_ESCAPE.sub("", one))) + other).rstrip() for one, other in rows]


def percent(part: int, whole: int) -> str:
    """Returns the share as text, or "" where there are too few for it to mean anything."""
    return f"{part / whole:.0%}" if whole >= FEWEST_FOR_A_SHARE else ""


def with_share(part: int, whole: int) -> str:
    return f"{part:,}" + (f" ({share})" if (share := percent(part, whole)) else "")


def fitted(text: str, width: int) -> str:
    """Returns the text made safe for a terminal, and cut to so many columns with a mark."""
    text = one_line(text, 2 * width)
    widths = list(accumulate(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text))
    return text if not widths or widths[-1] <= width else f"{text[: bisect_right(widths, width - 3)]}..."
