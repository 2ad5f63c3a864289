"""Searches the earlier words of a prompt for what a pronoun or pro-form stands for."""

from __future__ import annotations

from ..patterns.adjectives import APPROVING
from ..patterns.grammar import BE, FRAMING_NOUNS, IRREGULAR_PLURALS, SUBJECTS
from ..patterns.references import FAULT_WORDS, PEOPLE, REVERSIBLE_NOUNS, WORKED_ON, WORKFLOW_NOUNS
from ..patterns.verbs import LINKING, REMOVING
from ..text.forms import is_plural
from ..text.prose import NAME, NUMBER, PASTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..text.tagging import Tagged

_MASKED = (NAME, PASTE)
_MOST_NOUNS = 40
_UNDOING = ("revert", "undo", "rollback")
_UNDOING_WITH_BACK = ("roll", "change", "put")


class Antecedents:
    """`nouns` are the indexes of the heads of the prompt's noun phrases that name something."""

    __slots__ = ("nouns", "text")

    def __init__(self, text: Tagged) -> None:
        self.text = text
        self.nouns = [index for index in range(len(text.words)) if self._names_a_thing(index)]

    def before(self, index: int) -> Iterator[int]:
        return (noun for noun in self.nouns[:_MOST_NOUNS] if noun < index)

    def of_pronoun(self, index: int) -> Iterator[int]:
        """An earlier noun of the same number that is free to be the same thing, and suits the verb."""
        word = self.text.words[index]
        # As a subject, "it" may stand for a whole situation, which has no number.
        is_situation = word == "it" and (self._is_subject(index) or self.text.at(index - 1) == "do")
        for noun in self.before(index):
            agrees = is_situation or (
                self._may_be_singular(noun) if word in ("it", "its") else self.may_be_plural(noun)
            )
            agrees = agrees or (word in ("they", "their") and self.text.words[noun] in PEOPLE)
            if agrees and not self._shares_a_verb(noun, index) and self._suits_the_verb(noun, index):
                yield noun

    def of_demonstrative(self, index: int) -> Iterator[int]:
        """Yields the nouns of earlier clauses, since a demonstrative points at what one of those said."""
        text = self.text
        for noun in self.before(index):
            # People run clauses together, so a new subject marks one as well as a comma does.
            is_earlier = noun < text.clause_starts[index] or not SUBJECTS.isdisjoint(text.words[noun:index])
            agrees = text.words[index] not in ("these", "those") or self.may_be_plural(noun)
            if is_earlier and agrees and self._suits_the_verb(noun, index):
                yield noun

    def of_pro_form(self, index: int) -> Iterator[int]:
        word = self.text.words[index]
        for noun in self.before(index):
            is_countable = word in ("one", "ones") and self.text.tag(self.text.phrase_start(noun)) != "noun"
            needs_plural = word in ("both", "all", "each", "rest", "others", "one", "ones")
            if not needs_plural or is_countable or self.may_be_plural(noun):
                yield noun

    def may_be_plural(self, index: int) -> bool:
        text = self.text
        if is_plural(text.words[index]) or text.words[index] in _MASKED:
            return True
        start = text.phrase_start(index)
        is_joined = text.at(start - 1) in ("and", "or", ",") and text.tag(start - 2) in ("noun", "number")
        is_counted = NUMBER in text.words[start:index]
        return is_joined or is_counted or text.at(start) in ("each", "every", "all")

    def may_be_taken_back(self, index: int) -> bool:
        """Whether the noun is a file or a change, unlike the logo in "the logo is blurry, revert"."""
        return self.text.words[index] in (*_MASKED, NUMBER) or self.text.words[index] in REVERSIBLE_NOUNS

    def _may_be_singular(self, index: int) -> bool:
        return not is_plural(self.text.words[index]) or self.text.words[index] in IRREGULAR_PLURALS

    def _names_a_thing(self, index: int) -> bool:
        text = self.text
        word = text.words[index]
        if word == NUMBER:  # "fix 7 and 8"
            return text.tag(index - 1) in ("verb", "preposition", "conjunction") and not text.is_nominal(index + 1)
        if text.tags[index] != "noun" or word in FRAMING_NOUNS or len(word) < 2:
            return False
        is_head = text.tag(index + 1) != "noun" or text.at(index + 1) == NAME
        return is_head and not self._is_a_remark(index)

    def _is_a_remark(self, index: int) -> bool:
        """Whether the noun is in a remark that names nothing new: "nice catch", "no problem"."""
        text = self.text
        start = text.phrase_start(index)
        verb = text.past_adverbs(start, -1)
        if (text.at(start) in APPROVING or text.at(start) == "no") and text.tag(start - 1) in ("break", "interjection"):
            return text.tag(index + 1) == "break"
        return text.at(verb) in BE and text.at(verb - 1) in ("it", "that", "they") and text.at(start) in ("a", "an")

    def _is_subject(self, index: int) -> bool:
        return self.text.tag(self.text.past_adverbs(index)) in ("verb", "auxiliary")

    def _shares_a_verb(self, noun: int, pronoun: int) -> bool:
        """Whether the noun is the subject of the pronoun's own verb, and so can't be meant: "the hook blocked it"."""
        text = self.text
        is_object = text.tag(pronoun - 1) == "verb" and text.words[pronoun] in ("it", "them")
        if not is_object or noun < text.clause_starts[pronoun] or self._is_subject(pronoun):
            return False
        return all(tag in ("auxiliary", "adverb") for tag in text.tags[noun + 1 : pronoun - 1])

    def _suits_the_verb(self, noun: int, pronoun: int) -> bool:
        text = self.text
        verb = text.base(pronoun - 1)
        if (verb in WORKED_ON and text.words[pronoun] in ("it", "this", "that")) or text.base(pronoun - 2) == "work":
            return self._may_be_a_task(noun, pronoun)
        if text.at(pronoun - 1) == "for" and text.at(pronoun - 2) in WORKFLOW_NOUNS:  # "a PR for this"
            return text.words[noun] not in WORKFLOW_NOUNS
        if verb in _UNDOING or (verb in _UNDOING_WITH_BACK and text.at(pronoun + 1) == "back"):
            return self.may_be_taken_back(noun) or not self._is_subject(noun)
        if verb in REMOVING:
            return not self._is_approved(noun)
        return True

    def _may_be_a_task(self, noun: int, pronoun: int) -> bool:
        """Whether the noun is a fault or a thing described, and not the place to work or another order's object."""
        text = self.text
        if text.words[noun] in WORKFLOW_NOUNS:
            return False
        if text.base(pronoun - 1) != "fix" or text.words[noun] in (*_MASKED, NUMBER):
            return True
        clause = range(text.clause_starts[noun], noun + 1)
        is_described = self._is_subject(noun) or any(
            text.tags[at] == "auxiliary" or text.words[at] in SUBJECTS - {"there"} for at in clause
        )
        return is_described or not FAULT_WORDS.isdisjoint(text.words[:pronoun])

    def _is_approved(self, noun: int) -> bool:
        """Whether the prompt calls the noun fine. Nobody deletes what they have just approved."""
        verb = self.text.past_adverbs(noun)
        is_linked = self.text.at(verb) in BE or self.text.base(verb) in LINKING
        return is_linked and self.text.at(verb + 1) in APPROVING
