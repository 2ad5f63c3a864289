"""Finds whole-word phrases in prose."""

from __future__ import annotations

from ..patterns.grammar import INTERJECTIONS, NEGATIONS
from .prose import BREAKS, Prose, spell_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_CLAUSE_JOINS = BREAKS | {"and", "but", "so", "because"}
_NEGATION_REACH = 4


class Match:
    """A phrase at `prose.words[start:end]`."""

    __slots__ = ("end", "phrase", "prose", "start")

    def __init__(self, prose: Prose, phrase: str, start: int, end: int) -> None:
        self.prose = prose
        self.phrase = phrase
        self.start = start
        self.end = end

    def words_before(self, most: int) -> list[str]:
        """The words of its clause that lead up to it, nearest first."""
        found = []
        for index in range(self.start - 1, self.start - 1 - most, -1):
            if self.prose.at(index) in _CLAUSE_JOINS:
                break
            found.append(self.prose.words[index])
        return found

    def is_negated(self) -> bool:
        return not NEGATIONS.isdisjoint(self.words_before(_NEGATION_REACH))

    def opens_clause(self) -> bool:
        return INTERJECTIONS.issuperset(self.words_before(3))

    def ends_clause(self) -> bool:
        return self.prose.at(self.end) in _CLAUSE_JOINS


def find_phrases(prose: Prose, table: Iterable[str], pseudo: Iterable[str] = ()) -> list[Match]:
    """Matches in the order of the text. A pseudo-trigger absorbs any match that it overlaps."""
    present = set(prose.words)
    matches = list(_find(prose, table, present))
    if matches:
        absorbed = {index for match in _find(prose, pseudo, present) for index in range(match.start, match.end)}
        matches = [match for match in matches if absorbed.isdisjoint(range(match.start, match.end))]
    return sorted(matches, key=lambda match: match.start)


def text_after(sentence: str, cues: Iterable[str]) -> str | None:
    """What follows the first cue, as it was written. None if there is no cue, or it is negated."""
    prose = Prose(sentence)
    matches = find_phrases(prose, cues)
    if not matches:
        return None
    end = max(match.end for match in matches if match.start < matches[0].end)
    return None if prose.at(end) == "not" else sentence[prose.starts[end - 1] :].partition(" ")[2]


def _find(prose: Prose, table: Iterable[str], present: set[str]) -> Iterator[Match]:
    for phrase in table:
        wanted = phrase.split()
        if "'" in phrase:
            wanted = [part for word in wanted for part in spell_out(word)]
        if present.issuperset(wanted):
            for index, word in enumerate(prose.words):
                if word == wanted[0] and prose.words[index : index + len(wanted)] == wanted:
                    yield Match(prose, phrase, index, index + len(wanted))
