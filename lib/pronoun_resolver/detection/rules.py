"""A candidate word in its sentence, the rules that judge it, and their verdict."""

from __future__ import annotations

from ..patterns.references import PLURALS
from ..text.forms import verb_form
from ..text.prose import SENTENCE_ENDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Literal

    from ..text.tagging import Tag
    from .referents import Referents

    Role = Literal["pronoun", "dummy", "determiner", "connective", "vague", "verb"]
    MentionType = Literal["pronoun", "vague_referent", "bare_imperative"]

_SENTENCE_REACH = 60


class Spot:
    """A place in tagged prose. `spot[0]` is the word, `spot[-1]` the one before, "" beyond either end."""

    __slots__ = ("index", "referents", "text")

    def __init__(self, text, index: int) -> None:
        self.text = text
        self.index = index

    def __getitem__(self, offset: int) -> str:
        return self.text.at(self.index + offset)

    def tag(self, offset: int) -> Tag:
        return self.text.tag(self.index + offset)

    def base(self, offset: int) -> str:
        """The word there without a verb's ending."""
        return verb_form(self[offset])[0]

    def next(self, offset: int = 0) -> int:
        """The offset of the next word that is no adverb."""
        return self.text.past_adverbs(self.index + offset) - self.index

    def previous(self, offset: int = 0) -> int:
        return self.text.past_adverbs(self.index + offset, -1) - self.index

    def clause_before(self) -> list[str]:
        start = max(self.text.clause_starts[self.index], self.index - _SENTENCE_REACH)
        return self.text.words[start : self.index]

    def sentence_after(self) -> list[str]:
        """The words up to and including the sentence's closing mark."""
        words = self.text.words[self.index + 1 : self.index + _SENTENCE_REACH]
        end = next((at for at, word in enumerate(words) if word in SENTENCE_ENDS), len(words))
        return words[: end + 1]


