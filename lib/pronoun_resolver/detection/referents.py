"""Whether the prompt itself supplies what a word points at."""

from __future__ import annotations

from ..patterns.grammar import BE, FRAMING_NOUNS, IRREGULAR_PLURALS, SUBJECTS, THIRD_PERSON
from ..patterns.references import SET_PHRASES, WORKED_ON, WORKFLOW_NOUNS
from ..text.forms import is_plural
from ..text.phrases import find_phrases
from ..text.prose import BREAKS, NAME, PASTE
from ..text.tagging import Tagged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..text.prose import Prose
    from .rules import Spot

_FORWARD_REACH = 8


class Referents:
    """What a prompt offers to point at: the indexes of its noun phrases' heads, and its attachments."""

    __slots__ = (
        "countables",
        "first_paste",
        "has_attachment",
        "in_set_phrase",
        "nouns",
        "plurals",
        "singulars",
        "subjects_of_work",
        "text",
    )

    def __init__(self, prose: Prose, has_attachment: bool) -> None:
        text = self.text = Tagged(prose)
        self.has_attachment = has_attachment
        self.first_paste = text.words.index(PASTE) if PASTE in text.words else None
        self.in_set_phrase = {at for match in find_phrases(prose, SET_PHRASES) for at in range(match.start, match.end)}
        self.nouns = [index for index in range(len(text.words)) if self._is_head(index)]
        self.singulars = [
            at for at in self.nouns if not is_plural(text.words[at]) or text.words[at] in IRREGULAR_PLURALS
        ]
        self.plurals = [at for at in self.nouns if self._may_be_plural(at)]
        self.countables = [
            at for at in self.nouns if self._may_be_plural(at) or text.tag(text.phrase_start(at)) != "noun"
        ]
        self.subjects_of_work = [at for at in self.singulars if text.words[at] not in WORKFLOW_NOUNS]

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


def names_anything_earlier(spot: Spot) -> bool:
    nouns = spot.referents.nouns
    return bool(nouns) and nouns[0] < spot.index


def has_antecedent(spot: Spot) -> bool:
    """An earlier noun of the same number. A clause's subject is not its own object: "the hook blocked it"."""
    nouns = spot.referents.singulars if spot[0] in ("it", "its") else spot.referents.plurals
    is_subject = spot.tag(spot.next()) in ("verb", "auxiliary")
    if spot[0] == "it" and (is_subject or spot[-1] == "do"):
        nouns = spot.referents.nouns  # it may stand for a whole situation or action, which has no number
    if spot.base(-1) in WORKED_ON or spot.base(-2) == "work":
        nouns = spot.referents.subjects_of_work if spot[0] == "it" else nouns
    if not nouns or nouns[0] > spot.index:
        return False
    is_object = spot.tag(-1) == "verb" and spot[0] in ("it", "them") and not is_subject
    if not is_object or nouns[0] < spot.text.clause_starts[spot.index]:
        return True
    between = spot.text.tags[nouns[0] + 1 : spot.index - 1]
    return any(tag not in ("auxiliary", "adverb") for tag in between)


def follows_a_statement(spot: Spot) -> bool:
    """A demonstrative points at what an earlier clause said, not at a noun in its own."""
    if spot[-1] == "for" and spot[-2] in WORKFLOW_NOUNS:
        return False  # "a PR for this" is for the work in hand
    nouns = spot.referents.plurals if spot[0] in ("these", "those") else spot.referents.nouns
    if not nouns or nouns[0] > spot.index:
        return False
    # People run clauses together, so a new subject marks one as well as a comma does.
    has_new_subject = not SUBJECTS.isdisjoint(spot.text.words[nouns[0] : spot.index])
    return has_new_subject or nouns[0] < spot.text.clause_starts[spot.index]


def is_introduced(spot: Spot) -> bool:
    """The referent comes next: after a colon, or as a name or link that ends the request."""
    after = spot.sentence_after()
    looks_ahead = spot[0] in ("this", "these", "one", "ones")
    reach = _FORWARD_REACH if looks_ahead else 2
    if ":" in after[:reach]:
        rest = spot.text.words[spot.index + after.index(":") + 2 :][:4]
        return any(word not in BREAKS for word in rest)
    if not looks_ahead:
        return False
    rest = [word for word in spot.text.words[spot.index + 1 : spot.index + 4] if word not in BREAKS and word not in BE]
    if rest[:1] == [NAME]:
        return True
    following = spot.text.words[spot.index + len(after) + 1 :][:3]
    return [word for word in following if word != "\n"] == [NAME]


def is_attached(spot: Spot) -> bool:
    """A demonstrative shows a paste from anywhere, but "it" and "they" reach forward only a few words."""
    first_paste = spot.referents.first_paste
    if first_paste is None:
        return spot.referents.has_attachment
    return spot[0] not in THIRD_PERSON or first_paste < spot.index + _FORWARD_REACH
