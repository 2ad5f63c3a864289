"""Rules as rows. CONTRIBUTING.md explains the notation of their patterns, and `text/matching.py` runs them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    Verdict = Literal[
        "flag", "spare", "dummy", "determiner", "connective",  # of a mention
        "correction", "no-correction",
        "acceptance", "no-acceptance",
        "remove", "revert", "keep", "harmless",  # of a verb
        "wanted-back", "reported-gone", "looked-for", "not-missed",  # of a thing that may be lost
        "unwanted", "needed", "consulted",  # of what a reply names
    ]  # fmt: skip


class Rule:
    """A rule about a word. It holds where one of `patterns` matches, none of `unless` does, and `given` is true.

    The first rule of a table that holds gives the verdict. `fires` are examples that it must decide,
    and `spares` are examples that it must not.
    """

    __slots__ = ("fires", "given", "id", "meaning", "patterns", "spares", "unless", "verdict")

    def __init__(
        self,
        id: str,
        verdict: Verdict,
        meaning: str,
        *,
        patterns: tuple[str, ...] = ("[_]",),
        unless: tuple[str, ...] = (),
        given: str = "",
        fires: tuple[str, ...],
        spares: tuple[str, ...],
    ) -> None:
        self.id = id
        self.verdict = verdict
        self.meaning = meaning
        self.patterns = patterns
        self.unless = unless
        self.given = given
        self.fires = fires
        self.spares = spares


def anchor_words(rules: tuple[Rule, ...]) -> set[str]:
    """Returns the words of the bracketed steps. A text with none of these can skip the table, and the tagging."""
    anchors = (pattern.partition("[")[2].partition("]")[0] for rule in rules for pattern in rule.patterns)
    return set("|".join(anchors).split("|"))
