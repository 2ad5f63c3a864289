"""The identity markers in one prompt."""

from __future__ import annotations

from ..patterns.identity import CONDITIONS, MARKERS, MUST_END_CLAUSE, PSEUDO_MARKERS
from ..text.phrases import find_phrases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..text.phrases import Match
    from ..text.prose import Prose

_GUIDANCE = {
    "challenge": "This reads as a challenge. Re-check the evidence, own any error plainly, keep only what holds.",
    "self_reference": "Self-reflection asked for. Answer truthfully, and consistently with what was said before.",
    "confirmation": "The user affirmed the last step. Build on what was agreed.",
}


class Markers:
    """The identity markers of a prompt: their `types` in order of precedence, and the phrases that matched."""

    __slots__ = ("keywords", "types")

    def __init__(self, prose: Prose) -> None:
        self.types: list[str] = []
        self.keywords: list[str] = []
        for name, table in MARKERS.items():
            found = [match.phrase for match in find_phrases(prose, table, PSEUDO_MARKERS) if _is_meant(name, match)]
            if found:
                self.types.insert(0 if name == "challenge" else len(self.types), name)
                self.keywords += dict.fromkeys(found)

    @property
    def type(self) -> str:
        return self.types[0] if self.types else "none"

    @property
    def guidance(self) -> str | None:
        return next((line for name, line in _GUIDANCE.items() if name in self.types), None)


def _is_meant(name: str, match: Match) -> bool:
    if match.phrase in MUST_END_CLAUSE:
        return match.ends_clause() or match.prose.at(match.end) in ("exactly", "really", "anyway")
    if match.phrase == "exactly":
        return _is_agreement(match)
    if name in ("challenge", "confirmation"):
        # "if you can't find it" challenges nothing, and "not sure that makes sense" confirms nothing.
        is_asked = name == "confirmation" and match.prose.at(match.end) == "?"
        return not match.is_negated() and not is_asked and CONDITIONS.isdisjoint(match.words_before(3))
    return match.words_before(1) != ["not"]


def _is_agreement(match: Match) -> bool:
    """Tells "yes, exactly" and "that is exactly what I wanted" from "exactly 3 times" and "what exactly"."""
    following = match.prose.at(match.end)
    if match.opens_clause() and match.ends_clause():
        return following != "?"
    is_verdict = match.opens_clause() or match.words_before(2) in (["is", "that"], ["is", "this"])
    return is_verdict and following in ("what", "right", "it", "that", "correct")
