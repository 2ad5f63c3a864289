"""What a reply shows about the referent that the assistant took."""

from __future__ import annotations

from ..conversation.sentences import words_of
from ..patterns.grammar import AUXILIARIES, CONJUNCTIONS, DEMONSTRATIVES, DETERMINERS, PREPOSITIONS
from ..patterns.replies import LABEL_WORDS
from ..text.labels import short_path
from .work import command_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.turn import Turn

_FILLER = LABEL_WORDS | AUXILIARIES | CONJUNCTIONS | DEMONSTRATIVES | DETERMINERS | PREPOSITIONS
_STEM = 5


def is_acted_on(label: str, reply: Turn, assumed: str | None) -> bool:
    """The reply names the candidate: one of its identifiers, or else most of its words."""
    words = [word for word in words_of(label.lower()) if len(word) > 2 and word not in _FILLER]
    names = [word.rpartition("/")[2] for word in words if "." in word or "_" in word]
    evidence = (assumed or " ".join((*reply.targets, *reply.commands, reply.excerpt()))).lower()
    if any(name in evidence for name in names):
        return True
    return 2 * sum(word[:_STEM] in evidence for word in words if word.isalpha()) > len(words)


def acted_on_label(reply: Turn) -> str:
    if reply.targets:
        return short_path(reply.targets[0])
    return command_name(reply.commands[0]) if reply.commands else ""
