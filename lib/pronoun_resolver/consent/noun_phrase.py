"""Splits a verb's object into noun phrases: "data/a.csv", "the csv files in data", "all my local changes"."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from os.path import splitext

from ..patterns import things
from ..patterns.grammar import DEMONSTRATIVES, ORDINALS
from ..text.forms import is_plural
from ..text.prose import NAME, NUMBER
from ..text.tagging import CLAUSE_EDGES, Tagged

PLACE_WORDS = ("in", "under", "inside", "from", "into", "within", "of", "to", "on", "at")

_RELATIVE_FILLERS = ("that", "which", "are", "were", "have", "been", "just", "already")
_LONGEST_RELATIVE = 5
_QUALIFYING_WORDS = ("for", "about", "with", "by", "belonging", "older", "newer", "before", "after", "since", "related")
_STAND_INS = frozenset(("", "other", "others", "rest", "one", "ones", "it", "them", *ORDINALS))
_GENERAL_NOUNS = things.FILE_NOUNS.union(*things.NOUNS_BY_KIND.values())


class Phrase:
    """One noun phrase, and the place that follows it."""

    def __init__(self, text: Tagged, span: range, place: Phrase | None = None) -> None:
        self.span = span
        self.place = place
        self.words = [text.words[at] for at in span]
        self.written = " ".join(map(text.exact, span))  # a name with spaces may come without quotes
        self.names = [text.exact(at) for at in span if text.words[at] == NAME]
        self.numbers = [text.exact(at) for at in span if text.words[at] == NUMBER]
        content = [text.words[at] for at in span if text.tags[at] in ("noun", "adjective", "verb")]
        *modifiers, self.head = [word for word in content if word != NAME] or [""]
        self.modifiers = [word for word in modifiers if word not in things.WHOLE_WORDS]
        self.is_whole = not things.ALL_WORDS.isdisjoint(self.words)
        is_many = self.is_whole or is_plural(self.head) or self.head in things.MASS_NOUNS
        self.is_plural = (is_many or self.words[0] in ("them", "these", "those")) and self.words[:2] != ["one", "of"]
        after = text.words[span.stop : span.stop + _LONGEST_RELATIVE]
        self.relative = [word for word in after if word not in _RELATIVE_FILLERS][:2]  # "you made", "merged"
        self.qualifier = _qualifier(text, span.stop)

    @property
    def is_the_assistants(self) -> bool:
        """Tells whether it is like "your edit", "the last change" or "the files you made"."""
        is_recent = not things.RECENT_WORDS.isdisjoint(self.words) and self.head in things.CHANGE_NOUNS
        is_made_by_you = self.relative[:1] == ["you"] and not things.MAKING_VERBS.isdisjoint(self.relative[1:])
        return (is_recent and "my" not in self.words) or (is_made_by_you and not self.names)

    @property
    def is_no_place(self) -> bool:
        """Tells whether it narrows nothing, like "from the repo" or "from disk"."""
        return self.head in things.EVERYWHERE_NOUNS and not self.names

    @property
    def is_pronoun(self) -> bool:
        return not self.head and not self.names and self.words[0] in ("it", "them", "both", *DEMONSTRATIVES)

    @property
    def is_general(self) -> bool:
        """Tells whether it says no more than "it", "the rest" or "the unused files"."""
        if self.names or (self.place and not self.place.is_no_place):
            return False
        if self.head in _STAND_INS or self.is_junk:
            return True
        return self.head in _GENERAL_NOUNS and things.AS_LISTED_WORDS.issuperset(self.modifiers)

    @property
    def is_junk(self) -> bool:
        """Tells whether it only judges what is to go, like "the junk", "your temp files" or "anything unused"."""
        judging = things.JUNK_WORDS | things.AS_LISTED_WORDS
        if self.head in things.FILE_NOUNS - things.FOLDER_NOUNS:
            return not things.JUNK_WORDS.isdisjoint(self.modifiers)
        is_any = self.words[0] in ("anything", "everything") and self.head in judging
        return (is_any or self.head in things.JUNK_NOUNS) and judging.issuperset(self.modifiers)

    @property
    def is_the_whole_project(self) -> bool:
        """Tells whether it is like "the repo", "my workspace" or "the working directory"."""
        is_unnamed = not self.names and things.EVERYWHERE_NOUNS.union(["working"]).issuperset(self.modifiers)
        return is_unnamed and self.head in things.WORKSPACE_NOUNS

    @property
    def is_code(self) -> bool:
        """Tells whether it lies within a file, like "the unused import" or "Q7 from faq.md"."""
        is_in_a_file = self.place is not None and any(splitext(name)[1][1:].isalpha() for name in self.place.names)
        is_part = self.head.removesuffix("s") in things.CODE_NOUNS or self.head in things.CODE_NOUNS
        return is_part or (is_in_a_file and self.head not in things.CHANGE_NOUNS | things.FILE_NOUNS)

    @property
    def points(self) -> bool:
        """Tells whether the conversation must say what it means, as it must for "that table" too."""
        is_picked = self.words[0] in DEMONSTRATIVES or "other" in self.words or bool(self.numbers)
        return self.is_general or (
            is_picked and not self.names and not self.place and self.head not in things.CHANGE_NOUNS
        )


def phrases_in(text: Tagged, span: range) -> Iterator[Phrase]:
    """Yields the noun phrases that a verb governs. One after a preposition is the place of the one before."""
    runs = _runs(text, span)
    for run, following in zip(runs, [*runs[1:], None]):
        is_governed = run.start > span.start and text.tag(run.start - 1) == "preposition"
        has_place = following is not None and text.at(following.start - 1) in PLACE_WORDS
        if not is_governed:
            yield Phrase(text, run, Phrase(text, following) if following and has_place else None)


def _qualifier(text: Tagged, start: int) -> list[str]:
    """Returns the words that narrow the phrase before `start`: "user" and "42" in "the data for user 42"."""
    if text.at(start) not in _QUALIFYING_WORDS or text.at(start + 1) in ("good", "now", "me", "real", "a"):
        return []
    clause = takewhile(lambda at: text.tag(at) not in CLAUSE_EDGES or at == start, range(start, len(text.words)))
    return [text.exact(at).lower() for at in clause if at > start and text.tags[at] in ("noun", "number")]


def _runs(text: Tagged, span: range) -> list[range]:
    runs: list[range] = []
    for at in (at for at in span if _is_part(text, at)):
        start = runs.pop().start if runs and runs[-1].stop == at else at
        runs.append(range(start, at + 1))
    return runs


def _is_part(text: Tagged, at: int) -> bool:
    word = text.words[at]
    if word == "of":
        is_count = text.tag(at - 1) == "number" and text.tag(at - 2) != "noun"  # "2 of them", not "line 2 of a.csv"
        return text.at(at - 1) in things.ALL_WORDS or is_count
    # After a verb's object has begun, a word that could be a verb is a noun: "the draft", "local changes".
    is_noun_here = text.tags[at] == "verb" and text.tag(at - 1) != "pronoun" and text.at(at - 1) != "to"
    return (
        text.is_nominal(at) or is_noun_here or word in ("it", "them", "everything", "anything", *things.UNTRACKED_WORDS)
    )
