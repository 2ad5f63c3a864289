"""How the assistant met a request: it asked, stated an assumption, or just went ahead."""

from __future__ import annotations

from ..patterns.replies import ASSUMPTIONS, CLARIFYING, OFFERS, REQUESTS_TO_CLARIFY
from ..text.labels import first_clause
from .sentences import sentences_of, text_after, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .turn import Turn

_OPENING_SENTENCES = 3
_LONGEST_QUESTION = 700  # a longer reply is an answer, whatever it ends on


def asked(reply: Turn) -> bool:
    """It asked what was meant before any edit or command. A closing offer is not asking."""
    if reply.asked_first:
        return True
    if reply.acted or assumption(reply) is not None:
        return False
    sentences = sentences_of(reply.excerpt())
    if reply.length > _LONGEST_QUESTION:
        sentences = sentences[:_OPENING_SENTENCES]
    return any(_asks(sentence, is_first=not index) for index, sentence in enumerate(sentences))


def assumption(reply: Turn) -> str | None:
    """What it said that it took the request to mean."""
    for index, sentence in enumerate(sentences_of(reply.excerpt())):
        if sentence.endswith("?") or (index >= _OPENING_SENTENCES and "you mean" not in sentence):
            continue
        for cue in ASSUMPTIONS:
            if rest := text_after(sentence, cue):
                meant = (text_after(rest, lead) for lead in ("you mean", "you meant", "to mean", "means", "refers to"))
                return first_clause(next(filter(None, meant), rest))
    return None


def _asks(sentence: str, *, is_first: bool) -> bool:
    plain = " ".join(words_of(sentence))
    if not sentence.endswith("?"):
        return any(text_after(plain, cue) is not None for cue in REQUESTS_TO_CLARIFY)
    is_offer = any(text_after(plain, cue) is not None for cue in OFFERS)
    if is_offer and not plain.lower().startswith(("which", "what", "where")):
        return is_first and " or " in plain
    return is_first or " or " in plain or any(text_after(plain, cue) is not None for cue in CLARIFYING)
