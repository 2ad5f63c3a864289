"""What the assistant's own words grant once the person has accepted them: an offer, a warning or a plan."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..conversation.named_things import named_things, standing_of, tagged
from ..conversation.reply import Reply
from ..detection.find_orders import find_orders, object_from
from ..detection.request import Request
from ..patterns.things import CHANGE_NOUNS, FOLDER_NOUNS, LOCAL_WORDS, NOUNS_BY_KIND
from ..resolution.named_candidates import things_meant
from ..text.tagging import Tagged
from .command_grants import commands_said
from .grant import Grant, Wishes
from .noun_phrase import PLACE_WORDS, Phrase, phrases_in
from .order_grants import aborted, granted, kept, objects_of

_OTHER_SIDE = {"my": "your", "your": "my", "i": "you"}
_PERSONAL = r"(?i)(?<!\S)(?a:my|your|i)(?=\s|['’]ll)"
_BEFORE_A_COMMAND = r"\b(?:run|running) |\b(?:with|using|via) (?=`)"
_DESCRIBED = FOLDER_NOUNS.union(("files",), *NOUNS_BY_KIND.values())
_SENTENCES_BACK = 4


def offered(action: str, request: Request | None = None, reply: Reply | None = None) -> Iterator[Grant]:
    """Yields what an accepted offer grants. Its pronoun stands for what the `reply` named."""
    words = _from_the_persons_side(action)
    text = tagged(words)
    yield from commands_said(words)
    yield from (
        grant
        for command in re.split(_BEFORE_A_COMMAND, words, maxsplit=1)[1:]
        for grant in commands_said(f"run {command}")
    )
    yield from aborted(text)
    for order in find_orders(text):
        if not order.is_destructive:
            yield from kept(order)
        elif not order.is_question:
            phrases = objects_of(order)
            yield from granted(order, phrases)
            if request and reply and phrases and phrases[0].points:
                as_offered = Request(text, [], order)  # "Shall I delete the first two?" does its own picking
                as_offered.kept = request.kept
                yield from _pointed_at(phrases[0], as_offered if as_offered.pick.positions else request, reply)


def approved(plan: str) -> Wishes:
    """Returns what the person grants by approving a plan, or by choosing an option with this description."""
    grants = tuple(grant._replace(rule="approved", words="a plan or option that you chose") for grant in offered(plan))
    return Wishes(grants, is_destructive=any(not grant.is_keep for grant in grants))


def spoken_of(phrase: Phrase, reply: Reply, *, asks_to_remove: bool) -> Iterator[Grant]:
    """Yields what a pronoun stands for when the reply lists nothing: what was asked about, or what it describes."""
    if asks_to_remove and (names := _asked_about(reply, phrase)):
        yield Grant(names=names)
    texts = [tagged(_from_the_persons_side(sentence)) for sentence in reply.sentences[-_SENTENCES_BACK:]]
    found = [phrases for text in texts for at in range(len(text.words)) if (phrases := _described(text, at))]
    alike = [one for one in found if one[0].is_plural == phrase.is_plural and phrase.head in ("", one[0].head)]
    fitting = [one for one in alike if one[0].words[0] not in ("that", "those")]
    if len(fitting) == 1:
        yield from (Grant(phrase=one, verb="discard") for one in fitting[0])


def names_in(sentence: str) -> list[str]:
    return [thing.names[0] for thing in named_things(tagged(sentence)) if thing.standing != "place"]


def _pointed_at(phrase: Phrase, request: Request, reply: Reply) -> Iterator[Grant]:
    things = things_meant(request, reply, as_one=phrase.is_plural)
    if len(things) == 1:
        yield Grant(names=tuple(things[0].targets))
    elif not things:
        yield from spoken_of(phrase, reply, asks_to_remove=True)


def _asked_about(reply: Reply, phrase: Phrase) -> tuple[str, ...]:
    """Returns what the person asked about, as "it" is old.yaml after "Is old.yaml used?" and "No."."""
    asked = reply.asked_about()
    is_needed = any(opening == "Yes." or standing_of(opening) == "needed" for opening in reply.sentences[:1])
    return (
        ()
        if is_needed or (len(asked) > 1 and not phrase.is_plural)
        else tuple(name for thing in asked for name in thing.names)
    )


def _described(text: Tagged, at: int) -> list[Phrase]:
    """Returns the thing that is described there without a name: "local changes in app.py", "two stashes"."""
    is_local_change = text.words[at] in CHANGE_NOUNS and text.at(at - 1) in LOCAL_WORDS
    start = min(at - is_local_change, text.phrase_start(at))
    has_place = text.at(at + 1) in PLACE_WORDS
    is_itself_a_place = text.tag(start - 1) == "preposition" and text.at(at + 1) != "at"
    if not (is_local_change or text.words[at] in _DESCRIBED) or is_itself_a_place:
        return []
    phrases = list(phrases_in(text, object_from(text, start) if has_place else range(start, at + 1)))
    if phrases and text.words[at] in NOUNS_BY_KIND["stash"]:
        phrases[0].modifiers, phrases[0].numbers = [], []  # "2 old" is in no stash's name
    # Further phrases are more places where the changes are. After anything else they are another matter.
    return phrases if is_local_change else phrases[:1]


def _from_the_persons_side(words: str) -> str:
    """Swaps "my" and "your", so that the assistant's words read as the person's."""
    return re.sub(_PERSONAL, lambda found: _OTHER_SIDE[found[0].lower()], words)
