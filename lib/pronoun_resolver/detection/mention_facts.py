"""The facts that a mention's rule can be `given`: those that a search states better than a pattern."""

from __future__ import annotations

from ..patterns.grammar import BE, THIRD_PERSON
from ..text.prose import BREAKS, NAME, PASTE, SENTENCE_ENDS
from .antecedents import Antecedents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..text.tagging import Tagged

_FORWARD_REACH = 8
_LINE_END_REACH = 3
_CLAUSE_REACH = 14
_SENTENCE_REACH = 60
_LOOKING_AHEAD = ("this", "these", "one", "ones")
# After these, even "that in ..." opens a clause; after "see" or "check" it is more often "see that in the log".
_NEVER_TAKE_A_THING = frozenset(("mention", "note", "notice", "ensure", "sure", "say", "think", "is", "hope"))


class MentionFacts:
    """Each public method but `is_true` is a fact about the word at an index."""

    __slots__ = ("_antecedents", "_first_paste", "_has_attachment", "_text")

    def __init__(self, text: Tagged, has_attachment: bool) -> None:
        self._text = text
        self._has_attachment = has_attachment
        self._first_paste = text.words.index(PASTE) if PASTE in text.words else None
        self._antecedents = Antecedents(text)

    def is_true(self, fact: str, index: int) -> bool:
        return bool(getattr(self, fact.replace("-", "_"))(index))

    def antecedent(self, index: int) -> bool:
        return _any(self._antecedents.of_pronoun(index))

    def statement(self, index: int) -> bool:
        return _any(self._antecedents.of_demonstrative(index))

    def no_statement(self, index: int) -> bool:
        return not self.statement(index)

    def kind_named(self, index: int) -> bool:
        return _any(self._antecedents.of_pro_form(index))

    def nothing_named(self, index: int) -> bool:
        return not _any(self._antecedents.before(index))

    def first_sentence(self, index: int) -> bool:
        return SENTENCE_ENDS.isdisjoint(self._text.words[:index])

    def introduced(self, index: int) -> bool:
        """The referent comes next: after a colon, or as a name that ends the request."""
        words, after = self._text.words, self._sentence_after(index)
        if self._text.at(index + len(after) + 1) == ":":  # "is this right?: ..."
            after = [*after, ":"]
        looks_ahead = words[index] in _LOOKING_AHEAD
        if ":" in after[: _FORWARD_REACH if looks_ahead else 2]:
            return any(word not in BREAKS for word in words[index + after.index(":") + 2 :][:4])
        rest = [word for word in words[index + 1 : index + 4] if word not in BREAKS and word not in BE]
        following = [word for word in words[index + len(after) + 1 :][:3] if word != "\n"]
        return looks_ahead and (rest[:1] == [NAME] or following == [NAME])

    def set_off(self, index: int) -> bool:
        """A short first line, then an empty one, and then the text that it is about."""
        text, after = self._text, self._sentence_after(index)
        end = index + len(after) + (after[-1:] != ["\n"])
        if (
            text.at(end) != "\n"
            or "\n" in text.words[:index]
            or len(after) > _LINE_END_REACH
            or end + 1 >= len(text.words)
        ):
            return False
        return text.prose.source.count("\n", text.starts[end], text.starts[end + 1]) > 1

    def linked(self, index: int) -> bool:
        """A link or an @-mention anywhere, or a path that stands on its own, and is not where something goes."""
        text = self._text
        for at in range(max(0, index - _SENTENCE_REACH), min(len(text.words), index + _SENTENCE_REACH)):
            if text.words[at] == NAME and text.at(at - 1) not in (
                "to",
                "into",
                "in",
                "with",
                "like",
                "as",
                "from",
                "under",
            ):
                name = text.prose.source[text.starts[at] : text.starts[at] + _SENTENCE_REACH].split()[0]
                stands_alone = text.tag(at - 1) == "break" or text.tag(at + 1) == "break"
                if "://" in name or (
                    stands_alone and (name.startswith(("@", "/", "~/")) or ("/" in name and "." in name))
                ):
                    return True
        return False

    def attached(self, index: int) -> bool:
        """A paste or an attachment is the referent. "It" and "they" reach only a few words forward to a paste."""
        if self._first_paste is None:
            return self._has_attachment
        return self._text.words[index] not in THIRD_PERSON or self._first_paste < index + _FORWARD_REACH

    def supplied(self, index: int) -> bool:
        return self.introduced(index) or (self.attached(index) and self._text.words[index] != "other")

    def object_supplied(self, index: int) -> bool:
        text = self._text
        heads_a_list = text.at(index + 1) in ("\n", "-", "(") and text.is_nominal(index + 2)
        # "Let's test." only announces the orders that follow it.
        announces = text.at(index - 1) == "us" and text.at(index + 1) in SENTENCE_ENDS and text.tag(index + 2) == "verb"
        return heads_a_list or announces or not self.nothing_named(index) or self.supplied(index)

    def no_change_named(self, index: int) -> bool:
        is_named = any(map(self._antecedents.may_be_taken_back, self._antecedents.before(index)))
        return not is_named and not self.supplied(index)

    def clause_follows(self, index: int) -> bool:
        """A subject and its verb come before the clause ends."""
        text = self._text
        if text.tag(index + 1) == "preposition" and text.base(text.past_adverbs(index, -1)) not in _NEVER_TAKE_A_THING:
            return False
        for at in range(index + 1, index + _CLAUSE_REACH):
            if text.tag(at) in ("verb", "auxiliary") and text.at(at - 1) != "to":
                return True
            if text.at(at) in SENTENCE_ENDS or (text.at(at) in ("and", "then") and text.tag(at + 1) == "verb"):
                break
        return text.at(index + 1) in ("the", "no", "i", "we", "he", "she", "they")  # the tables may lack its verb

    def _sentence_after(self, index: int) -> list[str]:
        """The words up to and including the sentence's closing mark."""
        words = self._text.words[index + 1 : index + _SENTENCE_REACH]
        return words[: next((at for at, word in enumerate(words) if word in SENTENCE_ENDS), len(words)) + 1]


def _any(indexes: Iterator[int]) -> bool:
    return next(indexes, None) is not None
