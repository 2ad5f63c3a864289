"""A program's arguments, parted into options and operands."""

from __future__ import annotations

TYPE_CHECKING = False  # the prompt hook may import this module
if TYPE_CHECKING:
    from collections.abc import Sequence

_SHORTEST_ABBREVIATION = len("--har")


class Arguments:
    """`-rf` counts as `-r` and `-f`. `after_dashes` are the operands that follow `--`, or None without one."""

    def __init__(self, words: Sequence[str], valued: str = "", *, stop_at_operand: bool = False) -> None:
        self.options: dict[str, list[str]] = {}
        self.operands: list[str] = []
        self.after_dashes: list[str] | None = None
        takes_value = valued.split()
        remaining = iter(words)
        for word in remaining:
            if word == "--":
                self.after_dashes = list(remaining)
                self.operands += self.after_dashes
            elif word == "-" or not word.startswith("-"):
                self.operands += [word, *(remaining if stop_at_operand else ())]
            else:
                for option, value in _options_in(word, takes_value):
                    self.options.setdefault(option, []).append(
                        value or (next(remaining, "") if option in takes_value else "")
                    )

    def has(self, options: str) -> bool:
        """Tells whether any of these, which are parted by spaces, is given. A long one may be cut short."""
        shortened = tuple(given for given in self.options if len(given) >= _SHORTEST_ABBREVIATION)
        return any(option in self.options or option.startswith(shortened) for option in options.split())

    def values(self, options: str) -> list[str]:
        return [value for option in options.split() for value in self.options.get(option, ())]


def _options_in(word: str, takes_value: list[str]) -> list[tuple[str, str]]:
    if word.startswith("--") or word in takes_value:  # some programs write a long option with one dash
        return [(word.partition("=")[0], word.partition("=")[2])]
    options: list[tuple[str, str]] = []
    for index, letter in enumerate(word[1:], 2):
        if f"-{letter}" in takes_value:
            return [*options, (f"-{letter}", word[index:])]
        options.append((f"-{letter}", ""))
    return options
