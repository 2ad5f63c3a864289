"""How the assistant met a request: it asked, stated an assumption, or just went ahead."""

from __future__ import annotations

from ..patterns.reply_words import ASSUMPTIONS, CLARIFYING, MEANINGS, OFFERS, OFFERS_IN_QUESTIONS, REQUESTS_TO_CLARIFY
from ..text.forms import verb_form
from ..text.labels import first_clause
from ..text.phrases import find_phrases, text_after
from ..text.prose import Prose
from .reply_lines import lines_of, sentences_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .turn import Turn

_OPENING_SENTENCES = 3
_LONGEST_QUESTION = 700  # a longer reply is an answer, whatever it ends on


def asked(reply: Turn) -> bool:
    """Whether the reply asked what was meant before any edit or command. A closing offer is not asking."""
    if reply.asked_first:
        return True
    if reply.tries or assumption(reply) is not None:
        return False
    sentences = _sentences(reply)
    if reply.length > _LONGEST_QUESTION:
        sentences = sentences[:_OPENING_SENTENCES]
    return any(_asks(Prose(sentence), is_first=not index) for index, sentence in enumerate(sentences))


def assumption(reply: Turn) -> str | None:
    """Returns what the reply says it took the request to mean, or None."""
    for index, sentence in enumerate(_sentences(reply)):
        if sentence.endswith("?") or (index >= _OPENING_SENTENCES and "you mean" not in sentence):
            continue
        if rest := text_after(sentence, ASSUMPTIONS):
            return first_clause(text_after(rest, MEANINGS) or rest)
    return None


def only_offered(reply: Turn, verb: str) -> bool:
    """Whether the reply offers what this verb does, and has not done it. "do" stands for any offer."""
    from .offers import offers_in

    offered, done = set(), set()
    for sentence in _sentences(reply):
        forms = list(map(verb_form, Prose(sentence).words))
        done |= {base for base, form in forms if form == "past"}
        if offers_in(sentence, with_plans=True):
            offered |= {base for base, _ in forms}
    return bool(offered) and not reply.tries if verb == "do" else verb in offered - done


def _sentences(reply: Turn) -> list[str]:
    return [sentence for line in lines_of(reply.excerpt()) for sentence in sentences_of(line.text)]


def _asks(sentence: Prose, *, is_first: bool) -> bool:
    if sentence.words[-1:] != ["?"]:
        return bool(find_phrases(sentence, REQUESTS_TO_CLARIFY))
    if find_phrases(sentence, (*OFFERS, *OFFERS_IN_QUESTIONS)) and sentence.at(0) not in ("which", "what", "where"):
        return is_first and "or" in sentence.words
    return is_first or "or" in sentence.words or bool(find_phrases(sentence, CLARIFYING))
