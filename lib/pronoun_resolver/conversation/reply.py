"""Reads one reply of the assistant, once, for the advice and for the guard. Each part is read when it is asked for."""

from __future__ import annotations

from ..patterns.grammar import AUXILIARIES, SUBJECTS
from ..patterns.references import COMMAND_VERBS
from ..patterns.reply_words import CHOICE_WORDS, DECLINING, INVITATIONS, WHICH_QUESTIONS, WHICH_REQUESTS
from ..patterns.verbs import VERBS
from ..text.phrases import find_phrases
from ..text.prose import Prose
from .offers import Offer, offers_in
from .reply_lines import lines_of, sentences_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..text.phrases import Match
    from .named_things import Thing
    from .reply_lines import Line

_CLOSING_SENTENCES = 4
_PRECEDENCE = ("needed", "unwanted", "consulted", "", "place")  # for a name that comes up twice
_MOST_SENTENCES = 40
_QUESTION_WORDS = 5
_BRIEF_CHARACTERS = 400


class ReplyList:
    """A list with its heading. An item is read only when it is needed, since a list may be long."""

    __slots__ = ("heading", "items", "lines_after")

    def __init__(self, heading: str, items: list[str], lines_after: int) -> None:
        self.heading = heading
        self.items = items
        self.lines_after = lines_after

    @property
    def is_closing(self) -> bool:
        return self.lines_after <= _CLOSING_SENTENCES

    def things(self) -> list[Thing]:
        from .named_things import listed_thing, standing_of

        standing = standing_of(self.heading)
        return [listed_thing(item, standing) for item in self.items]


class Reply:
    __slots__ = ("_groups", "_offers", "is_brief", "lists", "question", "sentences")

    def __init__(self, text: str, question: str = "") -> None:
        self.question = question  # the prompt that it answers
        lines = lines_of(text)
        self.sentences = [sentence for line in lines if not line.is_item for sentence in sentences_of(line.text)]
        self.lists = _lists(lines)
        self.is_brief = len(text) <= _BRIEF_CHARACTERS
        self._offers: list[Offer] | None = None
        self._groups: list[list[Thing]] | None = None

    @property
    def is_question(self) -> bool:
        return any(sentence.endswith("?") for sentence in self.sentences[-2:])

    @property
    def asks_which(self) -> bool:
        """Whether it closes by asking the person to pick, so that a yes is no answer."""
        questions = [sentence for sentence in self.sentences[-2:] if sentence.endswith("?")]
        closing = Prose((questions or self.sentences or [""])[-1])
        if find_phrases(closing, WHICH_REQUESTS):
            return True
        if closing.words[1:3] in (["you", "mean"], ["you", "prefer"]):
            return "or" in closing.words and not self.offers()
        return bool(questions) and any(_opens_a_question(match) for match in find_phrases(closing, WHICH_QUESTIONS))

    def offers(self) -> list[Offer]:
        """The alternatives of the closing offer: one, several, or none."""
        if self._offers is None:
            self._offers = self._closing_offers()
        return self._offers

    def options(self) -> list[Offer]:
        """The items of a last list, if the reply puts it as a choice."""
        if not self.lists or not self.lists[-1].is_closing:
            return []
        around = (self.lists[-1].heading, *self.sentences[-2:])
        return list(map(Offer, self.lists[-1].items)) if any(map(_puts_a_choice, around)) else []

    def plan(self) -> list[Offer]:
        """The steps of a last list, if the reply only asks whether to go on."""
        asks_to_go_on = self.is_question and bool(self.lists) and self.lists[-1].lines_after <= 2 and not self.offers()
        return [step for step in map(Offer, self.lists[-1].items) if step.verb in VERBS] if asks_to_go_on else []

    def asked_about(self) -> list[Thing]:
        """Returns the things that the person's own question named."""
        from .named_things import named_things, tagged

        return [thing for thing in named_things(tagged(self.question)) if thing.standing != "place"]

    def groups(self) -> list[list[Thing]]:
        """The things of each list, and then one group of all that its sentences name."""
        if self._groups is None:
            self._groups = [*(listing.things() for listing in self.lists), self._named()]
        return self._groups

    def needed_names(self) -> list[str]:
        return [
            name for group in self.groups() for thing in group if thing.standing == "needed" for name in thing.names
        ]

    def _named(self) -> list[Thing]:
        from .named_things import named_things, standing_of, tagged

        by_name: dict[str, Thing] = {}
        previous: list[Thing] = []
        for sentence in self.sentences[-_MOST_SENTENCES:]:
            things = named_things(tagged(sentence))
            if not things and sentence.startswith(("It", "They", "Both", "Neither", "Keep")):  # "It is still needed."
                for thing in previous:
                    thing.standing = standing_of(sentence) or thing.standing
            previous = [by_name.setdefault(thing.names[0], thing) for thing in things]
            for known, thing in zip(previous, things):
                known.label = known.label or thing.label
                known.standing = min(known.standing, thing.standing, key=_PRECEDENCE.index)
        return list(by_name.values())

    def _closing_offers(self) -> list[Offer]:
        found: list[Offer] = []
        asks = self.is_question or any(cue in "".join(self.sentences[-1:]).lower() for cue in INVITATIONS)
        for sentence in reversed(self.sentences[-_CLOSING_SENTENCES:]):
            offers = offers_in(sentence, with_plans=asks)
            if not offers and not found and self.is_question and Offer(sentence).verb in COMMAND_VERBS:
                offers = offers_in(f"Shall I {sentence}")  # "Delete it?", or "Revert the move. Shall I?"
            if not offers and sentence.startswith("Or ") and Offer(sentence[3:]).verb in VERBS - DECLINING:
                offers = offers_in(f"Shall I {sentence[3:]}") if sentence.endswith("?") else []  # "Or just log it?"
            if not all(offer.is_empty for offer in offers):
                found = offers + found
                if not sentence.startswith(("Or ", "Or,", "Alternatively")):
                    break
        return self._offer_to_run() or found or [option for option in self.options() if option.verb in VERBS]

    def _offer_to_run(self) -> list[Offer]:
        """Returns the one command that was shown before "Want me to run it?"."""
        *earlier, last = "", *self.sentences[-_CLOSING_SENTENCES:]
        shown = [sentence.split("`")[-2] for sentence in earlier if sentence.endswith("`.") and sentence.count("`") > 1]
        is_offered = len(shown) == 1 and any(offer.verb == "run" and offer.is_empty for offer in offers_in(last))
        return [Offer(f"run `{shown[0]}`")] if is_offered else []


def _opens_a_question(which: Match) -> bool:
    """Tells "so, which one?" and "given that, which do you want?" from "a cache, which is faster"."""
    words = which.prose.words[which.end : which.end + _QUESTION_WORDS]
    is_inverted = any(verb in AUXILIARIES and subject in SUBJECTS for verb, subject in zip(words, words[1:]))
    return which.opens_clause() and (is_inverted or which.start <= 2 or words[0] in ("one", "of", "first", "?"))


def _puts_a_choice(sentence: str) -> bool:
    """Tells "Which is best?" from "a cache, which is faster". One approach with several steps is no choice either."""
    words = Prose(sentence).words
    asks_which = "which" in words and (words[0] == "which" or "?" in words or "me" in words)
    return asks_which or not CHOICE_WORDS.isdisjoint(words)


def _lists(lines: list[Line]) -> list[ReplyList]:
    lists: list[ReplyList] = []
    for number, line in enumerate(lines):
        if not line.is_item:
            continue
        if not number or not lines[number - 1].is_item:
            lists.append(ReplyList(sentences_of(lines[number - 1].text)[-1] if number else "", [], 0))
        if not line.is_nested:
            lists[-1].items.append(line.text)
        lists[-1].lines_after = len(lines) - number - 1
    return lists
