"""Where else than among the candidates a pronoun's referent is: in the prompt, the last question, or a description."""

from __future__ import annotations

import re

from ..conversation.reply import Reply
from ..conversation.things import standing_of, tagged
from ..detection.antecedents import Antecedents
from ..detection.orders import Order, find_orders, object_from
from ..detection.request import Request
from ..patterns.grammar import BE
from ..patterns.things import CHANGE_NOUNS, FOLDER_NOUNS, LOCAL_WORDS, NOUNS_BY_KIND
from ..text.prose import NAME
from ..text.tagging import Tagged
from .wording import PLACE_WORDS, Phrase, phrases_in

_OTHER_SIDE = {"my": "your", "your": "my", "i": "you"}
_PERSONAL = re.compile(r"(?<!\S)(my|your|i)(?=\s|['’]ll)", re.IGNORECASE)
_DESCRIBED = FOLDER_NOUNS.union(("files",), *NOUNS_BY_KIND.values())
_SENTENCES_BACK = 4


def kept_phrases(order: Order) -> list[Phrase]:
    """What an order to keep is about; for a bare "keep it", what the prompt named before."""
    words = order.text.words[order.object.start : order.object.stop]
    if words in (["it"], ["them"]):
        return named_earlier(order, is_plural=words == ["them"]) or []
    return list(phrases_in(order.text, order.object))


def named_earlier(order: Order, *, is_plural: bool) -> list[Phrase] | None:
    """The things that the prompt itself named first, or None if it named none. For "it" only the nearest counts."""
    text = order.text
    kept = [other.object for other in find_orders(text) if other.action == "keep"]
    heads = [at for at in Antecedents(text).before(order.index) if not any(at in span for span in kept)]
    spans = [range(text.phrase_start(at), at + 1) for at in heads]
    # Neither a place ("in app.py") nor a description ("is junk") is the thing itself.
    spans = [span for span in spans if text.at(span.start - 1) not in (*PLACE_WORDS, *BE)]
    if is_plural:
        spans = [span for span in spans if text.words[span[-1]] == NAME] or spans[-1:]
    elif spans and text.at(spans[-1].start - 1) in ("and", "or", "with") and len(spans) > 1:
        return []
    phrases = [Phrase(text, span, None) for span in (spans if is_plural else spans[-1:])]
    return phrases or None


def asked_about(reply: Reply, request: Request) -> list[str]:
    """ "Is old.yaml used?", "No.", "delete it": the one thing in the person's own question."""
    asked = reply.asked_about()
    if any(opening == "Yes." or standing_of(opening) == "needed" for opening in reply.sentences[:1]):
        return []
    return [name for thing in asked for name in thing.names] if len(asked) == 1 or request.is_plural else []


def from_the_persons_side(words: str) -> str:
    """The assistant's "your changes" are the person's "my changes", and the other way round."""
    return _PERSONAL.sub(lambda found: _OTHER_SIDE.get(found[0].lower(), found[0]), words)


def spoken_of(reply: Reply, *, is_plural: bool) -> list[Phrase]:
    """What the reply's end describes without a name, if only one thing: "local changes in app.py", "two stashes"."""
    texts = [tagged(from_the_persons_side(sentence)) for sentence in reply.sentences[-_SENTENCES_BACK:]]
    found = [phrases for text in texts for at in range(len(text.words)) if (phrases := _described(text, at))]
    fitting = [phrases for phrases in found if phrases[0].is_plural == is_plural]
    return fitting[0] if len(fitting) == 1 else []


def _described(text: Tagged, at: int) -> list[Phrase]:
    is_local_change = text.words[at] in CHANGE_NOUNS and text.at(at - 1) in LOCAL_WORDS
    start = min(at - is_local_change, text.phrase_start(at))
    if not (is_local_change or text.words[at] in _DESCRIBED) or text.tag(start - 1) == "preposition":
        return []
    span = object_from(text, start) if text.at(at + 1) in PLACE_WORDS else range(start, at + 1)
    phrases = list(phrases_in(text, span))
    if phrases and text.words[at] in NOUNS_BY_KIND["stash"]:
        phrases[0].modifiers, phrases[0].numbers = [], []  # "2 old" is in no stash's name
    # Further phrases are more places where the changes are; after anything else they are another matter.
    return phrases if is_local_change else phrases[:1]
