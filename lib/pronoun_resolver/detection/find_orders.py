"""What a text says to remove, revert or keep."""

from __future__ import annotations

from ..patterns.grammar import BE, PARTICLES
from ..patterns.rules import anchor_words
from ..patterns.rules.orders import QUESTIONS, RULES
from ..patterns.verbs import KEEPING, REMOVING, REVERSING
from ..text.matching import first_rule, matches
from ..text.prose import NAME, NUMBER, SENTENCE_ENDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..patterns.rules import Rule
    from ..text.tagging import Tagged

_CUES = {word.lstrip("~") for word in anchor_words(RULES)} | REMOVING | REVERSING | KEEPING
_LONGEST_OBJECT = 400
_LONGEST_REMARK = 5
_IN_A_SERIES = frozenset((",", "and", "or", "&", "plus", ":", "-", "\n", "(", ")"))


class Order:
    """The verb at `index` does `action` to the words of `text` in the range `object`."""

    __slots__ = ("action", "index", "object", "rule", "text", "verb")

    def __init__(self, text: Tagged, index: int, rule: Rule, limit: int) -> None:
        self.text = text
        self.index = index
        self.verb = text.base(index)
        self.action: str = rule.verdict
        self.rule = rule.id
        is_subject = rule.id.startswith("subject-to-") and text.at(index + 1) != ":"  # "these can go: a.csv"
        self.object = _subject(text, index) if is_subject else _object(text, index, limit)

    @property
    def is_destructive(self) -> bool:
        return self.action != "keep"

    @property
    def is_question(self) -> bool:
        return any(matches(pattern, self.text, self.index) for pattern in QUESTIONS)

    @property
    def head(self) -> range:
        """The object's first noun phrase: "all of the old ones" in "all of the old ones in data/"."""
        end = self.object.start
        while end in self.object and (self.text.is_nominal(end) or self._joins_the_head(end)):
            end += 1
            if self.text.at(end - 1) in ("it", "them"):
                break
        return range(self.object.start, end)

    def _joins_the_head(self, index: int) -> bool:
        word = self.text.at(index)
        return word in ("of", "it", "them", "everything") or (word, self.text.at(index + 1)) == ("to", "last")


def find_orders(text: Tagged) -> list[Order]:
    cues = [at for at, word in enumerate(text.words) if word in _CUES or text.base(at) in _CUES]
    found = [(at, rule) for at in cues if (rule := first_rule(RULES, text, at)) and rule.verdict != "harmless"]
    limits = [at for at, _ in found[1:]] + [len(text.words)]
    return [Order(text, at, rule, limit) for (at, rule), limit in zip(found, limits)]


def _object(text: Tagged, verb: int, limit: int) -> range:
    start = verb + 1
    while text.at(verb) in ("no", "hang", "hold") and text.at(start) in ("on", "to", "onto"):  # "no to b.csv"
        start += 1
    while text.at(start) in PARTICLES or text.at(start) in ("of", "push", "pushing", "for", "just", "only"):
        start += 1
    return object_from(text, start, limit)


def object_from(text: Tagged, start: int, limit: int | None = None) -> range:
    """To the end of the clause, and on through a series or a list of names."""
    end, limit = start, min(limit or len(text.words), start + _LONGEST_OBJECT)
    while end < limit and not _ends_object(text, end, start):
        end += 1
    return range(start, end)


def _ends_object(text: Tagged, at: int, start: int) -> bool:
    word = text.words[at]
    if word in _IN_A_SERIES or (word == "." and text.at(at - 1) == NUMBER and text.at(at - 2) == "\n"):
        return not _series_goes_on(text, at, start)
    return word in SENTENCE_ENDS or text.tags[at] in ("break", "conjunction", "subordinator", "auxiliary", "question")


def _series_goes_on(text: Tagged, at: int, start: int) -> bool:
    """A noun phrase comes next, and is not the subject of a new clause."""
    following = at + 1
    while (
        text.at(following) in _IN_A_SERIES
        or text.at(following) == NUMBER
        or text.words[following - 1 : following + 1] == [NUMBER, "."]
    ):
        following += 1
    if "\n" in text.words[at:following] and (text.at(following) != NAME or ":" not in text.words[start : at + 1]):
        return False
    if following == len(text.words) or not text.is_nominal(following):
        return text.at(at + 1) == NUMBER
    while text.is_nominal(following):
        following += 1
    return text.tag(text.past_adverbs(following - 1)) not in ("verb", "auxiliary")


def _subject(text: Tagged, verb: int) -> range:
    end = verb
    while text.tag(end - 1) in ("auxiliary", "adverb", "verb") or text.at(end - 1) in ("to", "no", "longer"):
        end -= 1
    if text.at(end - 1) == "and":  # "a.csv is stale and can go"
        linking = [at for at in range(max(0, end - _LONGEST_REMARK), end) if text.words[at] in BE]
        end = linking[-1] if linking else end
    start = max(0, end - 1)
    while text.is_nominal(start - 1) or (text.at(start - 1) in ("and", ",") and text.at(start - 2) == NAME):
        start -= 1
    return range(start, end)
