"""Gives each word a part of speech, from word lists and its neighbours. An unknown word is a noun."""

from __future__ import annotations

from ..patterns import grammar
from ..patterns.spelling import WORTH_RESPELLING
from ..patterns.verbs import LINKING, RARELY_NOUNS, REPORTING, VERBS
from .forms import is_adjective, is_adverb, is_drawn_out_interjection, is_near_miss, is_plural, verb_form
from .prose import BREAKS, NAME, NUMBER, PASTE
from .spans import exact_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from .prose import Prose

    Tag = Literal[
        "noun", "verb", "auxiliary", "adjective", "adverb", "determiner", "demonstrative", "pronoun", "number",
        "preposition", "particle", "conjunction", "subordinator", "question", "interjection", "break",
    ]  # fmt: skip

# Later rows win.
_CLASSES: tuple[tuple[Tag, frozenset[str]], ...] = (
    ("adverb", grammar.ADVERBS),
    ("interjection", grammar.INTERJECTIONS),
    ("pronoun", grammar.PERSONAL | grammar.THIRD_PERSON | grammar.INDEFINITES),
    ("determiner", grammar.DETERMINERS),
    ("demonstrative", grammar.DEMONSTRATIVES),
    ("number", grammar.NUMBERS | {NUMBER}),
    ("auxiliary", grammar.AUXILIARIES),
    ("preposition", grammar.PREPOSITIONS),
    ("particle", grammar.PARTICLES),
    ("conjunction", grammar.CONJUNCTIONS),
    ("subordinator", grammar.SUBORDINATORS),
    ("question", grammar.QUESTION_WORDS),
    ("noun", frozenset((NAME, PASTE))),
    ("break", BREAKS),
)
_CLOSED = {word: tag for tag, words in _CLASSES for word in words}
CLAUSE_EDGES = frozenset(("break", "conjunction", "subordinator", "interjection"))
_OBJECT_OPENERS = grammar.ARTICLES | grammar.DEMONSTRATIVES - {"that"} | {"it", "them", "me", "my", "our", "your"}
_CAUSATIVES = frozenset(("make", "let", "help"))
_IN_NOUN_PHRASE = ("noun", "adjective", "determiner", "demonstrative", "number")
_RESPELLED_INITIALS = frozenset(word[0] for word in WORTH_RESPELLING)
_BEFORE_A_NOUN = ("determiner", "adjective", "demonstrative")
_MOST_ADVERBS = 4
_LONGEST_PHRASE = 5


class Tagged:
    """Prose with a tag for each word, and the index at which each word's clause starts."""

    __slots__ = ("clause_starts", "prose", "starts", "tags", "vocabulary", "words")

    def __init__(self, prose: Prose) -> None:
        self.prose = prose
        self.words = prose.words.copy()  # "its" may become two words here, and a slip be mended
        self.starts = prose.starts.copy()
        self.tags: list[Tag] = []
        self.clause_starts: list[int] = []
        clause_start = 0
        for index, word in enumerate(self.words):
            if word == "its" and self._is_missing_apostrophe(index):
                self.words[index : index + 1] = ("it", "is")
                self.starts.insert(index, self.starts[index])
            self.words[index] = self._respelled(index)
            self.tags.append(self._choose(index))
            if self.tags[-1] in CLAUSE_EDGES:
                clause_start = index + 1
            self.clause_starts.append(clause_start)
        self.vocabulary = set(self.words)

    def at(self, index: int) -> str:
        """The word there, or "" beyond either end."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def base(self, index: int) -> str:
        """The word there without a verb's ending."""
        return verb_form(self.at(index))[0]

    def exact(self, index: int) -> str:
        """The name or word there as it was written."""
        return exact_name(self.prose.source, self.starts[index])

    def is_nominal(self, index: int) -> bool:
        """The word can be part of a noun phrase."""
        return self.tag(index) in _IN_NOUN_PHRASE

    def tag(self, index: int) -> Tag:
        return self.tags[index] if 0 <= index < len(self.tags) else "break"

    def past_adverbs(self, index: int, step: int = 1) -> int:
        """The nearest neighbour in that direction that is no adverb."""
        for _ in range(_MOST_ADVERBS):
            index += step
            if not is_adverb(self.at(index)) or self.at(index) == "so":
                break
        return index

    def phrase_start(self, index: int) -> int:
        """Where the noun phrase that ends here begins."""
        start = index
        while index - start < _LONGEST_PHRASE and self.is_nominal(start - 1):
            start -= 1
        return start

    def _is_missing_apostrophe(self, index: int) -> bool:
        """Possessive "its" needs a noun; "its broken" and "its a bug" are "it is"."""
        following = self.at(index + 1)
        if following in _CLOSED:
            return _CLOSED[following] not in ("noun", "number")
        is_predicate = is_adjective(following) or is_adverb(following) or verb_form(following)[1] in ("past", "ing")
        is_object = self.tag(index - 1) == "verb" and verb_form(self.at(index - 1))[0] not in REPORTING
        is_object = is_object or (self.tag(index - 1) == "preposition" and self.at(index - 1) != "like")
        if not is_predicate or is_object or following == "own":
            return False
        return self.tag(index - 1) == "subordinator" or not self._may_be_noun(index + 2)

    def _respelled(self, index: int) -> str:
        """ "delte them", "i ment the footer", "wrogn file": an unknown word where that cue would stand."""
        word = self.words[index]
        if word[0] not in _RESPELLED_INITIALS or word in _CLOSED or self.tag(index - 1) in _BEFORE_A_NOUN:
            return word
        for intended in WORTH_RESPELLING:
            if word[0] == intended[0] and abs(len(word) - len(intended)) < 2 and is_near_miss(word, intended):
                is_placed = self.at(index - 1) in ("i", "just", "only") if intended in ("meant", "wanted") else True
                is_known = verb_form(word)[0] in VERBS or (is_adjective(word) and not self._has_object(index))
                return intended if is_placed and not is_known else word
        return word

    def _may_be_noun(self, index: int) -> bool:
        word = self.at(index)
        return word in (NAME, "one") or not (word in _CLOSED or is_adverb(word))

    def _choose(self, index: int) -> Tag:
        word = self.words[index]
        if word in _CLOSED:
            return self._closed_class(index)
        if is_drawn_out_interjection(word):
            return "interjection"
        if is_adverb(word):
            return "adverb"
        before = self.past_adverbs(index, -1)
        form = verb_form(word)[1]
        if is_adjective(word):
            takes_object = self.at(index + 1) in _OBJECT_OPENERS or self.at(index + 1) in ("up", "that")
            return "verb" if form == "base" and takes_object and self._expects_verb(before) else "adjective"
        if self.tag(before) == "demonstrative":
            return self._after_demonstrative(index, before)
        if not form:
            return "verb" if self._is_unlisted_verb(index, before) else "noun"
        if self.tag(before) in ("determiner", "adjective", "number") and self.at(before) not in ("all", "both"):
            if form in ("past", "ing") and self._may_be_noun(index + 1):
                return "adjective"
            is_sequenced = self.at(before) in ("one", "first", "next") and self._has_object(index)  # "first fix it"
            return "verb" if form == "past" or is_sequenced else "noun"
        if form in ("past", "ing"):
            return "verb"
        return "verb" if self._is_present_verb(index, before) else "noun"

    def _closed_class(self, index: int) -> Tag:
        word, before = self.words[index], self.past_adverbs(index, -1)
        if word == "like" and (self.at(before) in ("i", "we", "you", "would") or self.at(before) in grammar.DO):
            return "verb"
        if word == "no" and self._may_be_noun(index + 1) and not self._has_object(index + 1):
            return "determiner"
        if word in ("ok", "okay", "sure", "alright") and self.tag(before) not in CLAUSE_EDGES:
            return "adjective"
        if word in ("do", "did", "have") and self._is_main_verb(index, before):
            return "verb"
        return _CLOSED[word]

    def _is_main_verb(self, index: int, before: int) -> bool:
        """Tells "do this" and "we did that" from "do these work"."""
        if self.at(index + 1) in ("not", "you", "we", "i", "they"):
            return False
        if self.tag(before) in CLAUSE_EDGES:
            return self.words[index] == "do" and self.at(index + 2) not in RARELY_NOUNS
        return self.tag(before) != "question" and verb_form(self.at(self.past_adverbs(index)))[1] != "past"

    def _expects_verb(self, before: int) -> bool:
        word = self.at(before)
        if word in ("to", "us", "me") or word in grammar.MODALS or self.tag(before) in CLAUSE_EDGES:
            return True
        return word in grammar.SUBJECTS or (word in grammar.DO and self.tag(before) == "auxiliary")

    def _has_object(self, index: int) -> bool:
        return self.at(index + 1) in _OBJECT_OPENERS

    def _is_unlisted_verb(self, index: int, before: int) -> bool:
        word = self.at(before)
        if word in ("i", "we", "you", "they", "please") or (word in grammar.MODALS and self.tag(before - 1) != "break"):
            return True
        if word == "it" and self.words[index].endswith("s") and self.tag(before - 1) != "verb":
            return True
        return self._expects_verb(before) and self._has_object(index)

    def _is_present_verb(self, index: int, before: int) -> bool:
        """For a word such as "test" or "changes", which may be either."""
        base, form = verb_form(self.words[index])
        tag, following = self.tag(before), self.at(index + 1)
        if self._has_object(index) or base in LINKING:
            return True
        if tag in CLAUSE_EDGES:
            is_subject = following in grammar.BE or following in grammar.MODALS or following in ("has", "does")
            is_subject = is_subject or (verb_form(following)[0] in RARELY_NOUNS and following != "work")
            return not is_subject and (form == "base" or base in RARELY_NOUNS)
        if tag == "noun":
            agrees = form == ("base" if is_plural(self.at(before)) else "s")
            return base in RARELY_NOUNS or (agrees and self._is_subject(before))
        return self._expects_verb(before) or tag in ("pronoun", "question") or self.at(before) in ("go", "help")

    def _is_subject(self, noun: int) -> bool:
        before = self.past_adverbs(self.phrase_start(noun), -1)
        if self.tag(before) == "verb":
            return verb_form(self.at(before))[0] in REPORTING and self.at(before) not in ("find", "check", "see")
        return self.tag(before) not in ("preposition", "particle") and self.at(before) not in grammar.BE | grammar.HAVE

    def _after_demonstrative(self, index: int, at: int) -> Tag:
        """Decides between "this works" and "this test", "why is this failing" and "this failing test"."""
        form = verb_form(self.words[index])[1]
        before = self.past_adverbs(at, -1)
        if form in ("past", "ing"):
            return self._participle_after_demonstrative(index, before)
        if form == "base":
            return "verb" if self._is_base_verb_after(index, at, before) else "noun"
        is_singular = self.words[at] in ("this", "that")
        return "verb" if is_singular and self._is_singular_verb(index, before) else "noun"

    def _takes_an_object(self, index: int) -> bool:
        return self.tag(index) == "preposition" or (self.tag(index) == "verb" and self.base(index) not in REPORTING)

    def _participle_after_demonstrative(self, index: int, before: int) -> Tag:
        base, form = verb_form(self.words[index])
        can_modify = self._takes_an_object(before) or (form == "ing" and self.at(before) not in grammar.BE)
        if can_modify and self._may_be_noun(index + 1):
            return "adjective"
        is_subject = self.at(index + 1) in grammar.BE or self.at(index + 1) in grammar.MODALS
        return "noun" if form == "ing" and (is_subject or (can_modify and base not in RARELY_NOUNS)) else "verb"

    def _is_singular_verb(self, index: int, before: int) -> bool:
        """ "this works", "that parses the date"; not "this settings page"."""
        base, form = verb_form(self.words[index])
        if not form:
            return is_plural(self.words[index]) and self._has_object(index)
        if self.at(index + 1) in RARELY_NOUNS or self.at(index + 1) in ("are", "were"):
            return False
        return not self._takes_an_object(before) or base in RARELY_NOUNS

    def _is_base_verb_after(self, index: int, at: int, before: int) -> bool:
        """ "does this work", "make that run", "tests that fail", "these look wrong"."""
        is_plain_verb = self.words[index] in RARELY_NOUNS
        if self.tag(before) == "auxiliary" and self.at(before) not in grammar.BE:
            following = self.at(self.past_adverbs(index))
            return verb_form(following)[0] not in RARELY_NOUNS and following not in ("be", "have", "do")
        if self.base(before) in _CAUSATIVES:
            return is_plain_verb
        if self.at(before) in ("after", "before") and self.at(index + 1) in grammar.ARTICLES:
            return True
        if self.words[at] in ("this", "that"):
            return self.words[at] == "that" and self.tag(before) == "noun" and is_plural(self.at(before))
        return not self._takes_an_object(before) and (is_plain_verb or self._has_object(index))
