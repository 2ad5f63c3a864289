"""Whether the prompt itself supplies what a word points at: the facts that a rule can be `given`."""

from __future__ import annotations

from ..patterns.grammar import BE, FRAMING_NOUNS, IRREGULAR_PLURALS, SUBJECTS, THIRD_PERSON
from ..patterns.references import WORKED_ON, WORKFLOW_NOUNS
from ..text.forms import is_plural
from ..text.prose import BREAKS, NAME, PASTE, SENTENCE_ENDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..text.tagging import Tagged

_FORWARD_REACH = 8
_NEVER_TAKE_A_THING = frozenset(("mention", "note", "notice", "ensure", "sure", "say", "think", "is", "hope"))


class Referents:
    def __init__(self, text: Tagged, has_attachment: bool) -> None:
        self.text = text
        self.has_attachment = has_attachment
        self.first_paste = text.words.index(PASTE) if PASTE in text.words else None
        self.nouns = [index for index in range(len(text.words)) if self._is_head(index)]
        self.singulars = [at for at in self.nouns if not is_plural(text.words[at]) or text.words[at] in IRREGULAR_PLURALS]
        self.plurals = [at for at in self.nouns if self._may_be_plural(at)]
        self.countables = [at for at in self.nouns if self._may_be_plural(at) or text.tag(text.phrase_start(at)) != "noun"]
        self.subjects_of_work = [at for at in self.singulars if text.words[at] not in WORKFLOW_NOUNS]

    def is_true(self, fact: str, index: int) -> bool:
        return bool(getattr(self, fact.replace("-", "_"))(index))

    def _is_head(self, index: int) -> bool:
        text = self.text
        word = text.words[index]
        if text.tags[index] != "noun" or word in FRAMING_NOUNS or len(word) < 2:
            return False
        return (text.tag(index + 1) != "noun" or text.at(index + 1) == NAME) and not self._describes_pronoun(index)

    def _describes_pronoun(self, index: int) -> bool:
        """In "that is a good cleanup" the noun says what the pronoun is like; it names nothing new."""
        start = self.text.phrase_start(index)
        verb = self.text.past_adverbs(start, -1)
        return (
            self.text.at(verb) in BE
            and self.text.at(verb - 1) in ("it", "that", "they")
            and self.text.at(start) in ("a", "an")
        )

    def _may_be_plural(self, index: int) -> bool:
        text = self.text
        if is_plural(text.words[index]) or text.words[index] in (NAME, PASTE):
            return True
        start = text.phrase_start(index)
        is_joined = text.at(start - 1) in ("and", "or", ",") and text.tag(start - 2) == "noun"
        return is_joined or text.at(start) in ("each", "every", "all")

    def nothing_named(self, index):
        return not (self.nouns and self.nouns[0] < index)

    def first_sentence(self, index):
        return SENTENCE_ENDS.isdisjoint(self.text.words[:index])

    def no_statement(self, index):
        return not self.statement(index)

    def supplied(self, index):
        return self.introduced(index) or (self.attached(index) and self.text.at(index) != "other")

    def object_supplied(self, index):
        text = self.text
        is_heading = text.at(index + 1) in ("\n", "-", "(") and any(text.tag(index + offset) == "noun" for offset in (2, 3)) and text.tag(index + 2) != "verb"
        return not self.nothing_named(index) or self.attached(index) or self.introduced(index) or is_heading

    def kind_named(self, index):
        word = self.text.at(index)
        nouns = self.plurals if word in ("both", "all", "each", "rest", "others") else self.nouns
        if word in ("one", "ones"):
            nouns = self.countables
        return bool(nouns) and nouns[0] < index

    def clause_follows(self, index):
        text = self.text
        if text.tag(index + 1) == "preposition" and text.base(text.past_adverbs(index, -1)) not in _NEVER_TAKE_A_THING:
            return False
        for at in range(index + 1, index + 14):
            if text.tag(at) in ("verb", "auxiliary") and text.at(at - 1) != "to":
                return True
            if text.at(at) in ("", ".", "?", "!", "\n") or (text.at(at) in ("and", "then") and text.tag(at + 1) == "verb"):
                break
        return text.at(index + 1) in ("the", "no", "i", "we", "he", "she", "they")

    def antecedent(self, index):
        text, word = self.text, self.text.at(index)
        nouns = self.singulars if word in ("it", "its") else self.plurals
        is_subject = text.tag(text.past_adverbs(index)) in ("verb", "auxiliary")
        if word == "it" and (is_subject or text.at(index - 1) == "do"):
            nouns = self.nouns
        if text.base(index - 1) in WORKED_ON or text.base(index - 2) == "work":
            nouns = self.subjects_of_work if word == "it" else nouns
        if not nouns or nouns[0] > index:
            return False
        is_object = text.tag(index - 1) == "verb" and word in ("it", "them") and not is_subject
        if not is_object or nouns[0] < text.clause_starts[index]:
            return True
        return any(tag not in ("auxiliary", "adverb") for tag in text.tags[nouns[0] + 1 : index - 1])

    def statement(self, index):
        nouns = self.plurals if self.text.at(index) in ("these", "those") else self.nouns
        if not nouns or nouns[0] > index:
            return False
        return not SUBJECTS.isdisjoint(self.text.words[nouns[0] : index]) or nouns[0] < self.text.clause_starts[index]

    def introduced(self, index):
        words = self.text.words
        after = words[index + 1 : index + 60]
        after = after[: next((at for at, word in enumerate(after) if word in SENTENCE_ENDS), len(after)) + 1]
        looks_ahead = words[index] in ("this", "these", "one", "ones")
        if ":" in after[: _FORWARD_REACH if looks_ahead else 2]:
            return any(word not in BREAKS for word in words[index + after.index(":") + 2 :][:4])
        if not looks_ahead:
            return False
        rest = [word for word in words[index + 1 : index + 4] if word not in BREAKS and word not in BE]
        return rest[:1] == [NAME] or [word for word in words[index + len(after) + 1 :][:3] if word != "\n"] == [NAME]

    def attached(self, index):
        if self.first_paste is None:
            return self.has_attachment
        return self.text.at(index) not in THIRD_PERSON or self.first_paste < index + _FORWARD_REACH
