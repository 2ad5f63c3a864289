"""What a prompt asks for, in the terms that choosing a referent needs."""

from __future__ import annotations

from ..patterns.grammar import BE, DEMONSTRATIVES, ORDINALS
from ..patterns.references import (
    ABOUT_AN_OFFER,
    ANSWER_WORDS,
    CHOOSING_VERBS,
    EARLIER_STATES,
    EMPTY_NOUNS,
    PLURALS,
    WORK_NOUNS,
    YES_WORDS,
)
from ..patterns.verbs import ORDER_WORDS
from ..text.forms import is_plural
from ..text.matching import first_rule
from ..text.prose import BREAKS, NAME, NUMBER, PASTE, SENTENCE_ENDS
from .picks import Pick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..patterns.rules import Rule
    from ..text.tagging import Tagged
    from .find_orders import Order
    from .mentions import Mention

_OPENING_WORDS = 8
_LONGEST_CHOICE = 7
_NO_KIND = EMPTY_NOUNS | {"rest", "others", "number"}


class Request:
    """Describes the reference that matters most: one that a destructive verb governs, else the first flagged."""

    def __init__(self, text: Tagged, flagged: list[Mention], order: Order | None = None) -> None:
        self.text = text
        self.length = sum(word not in BREAKS for word in text.words)
        self.orders = _orders(text)
        self.order, self.mention = (order, None) if order else _at_risk(self.orders, flagged)
        self.mention = self.mention or (flagged[0] if flagged and not self.order else None)
        self.word = (self.mention or flagged[0]).word if flagged else ""
        self.has_bare_verb = any(mention.type == "bare_imperative" for mention in flagged)
        answer = answer_rule(text)
        self.agrees = answer is not None and answer.verdict == "acceptance"
        self.declines = (answer is not None and not self.agrees) or any(map(_forbids_it_all, self.orders))
        self.verb = self.order.verb if self.order else _verb_of(text, self.mention) if self.mention else ""
        phrase = self.order.head if self.order else _phrase_of(text, self.mention)
        self.is_plural = any(_is_plural(text, index) for index in phrase)
        noun = text.words[phrase[-1]] if phrase and not self.mention else ""
        self.noun = (
            "" if noun in WORK_NOUNS or noun in _NO_KIND or text.tag(phrase.stop - 1) != "noun" else noun
        )  # "table" in "drop that table"
        self.wants_two = any(text.words[index] == "both" for index in phrase)
        self.wants_the_other = any(text.words[index] in ("other", "others", "rest") for index in phrase)
        self.pick = Pick()
        if not self.order:
            self.pick.add(text, _choice(text, phrase))
        elif noun not in WORK_NOUNS or self.mention:
            self.pick.add(text, phrase if self.mention else range(phrase.start, self.order.object.stop))
        self.said = Pick().add(text, _bare_choice(text))  # the names in a short answer
        self.kept = Pick()
        for order in self.orders:
            if order.action == "keep":
                self.kept.add(text, order.object)

    def about(self, order: Order) -> Request:
        """The same prompt, read for the object of another of its orders."""
        return Request(self.text, [], order)

    @property
    def destructive(self) -> bool:
        """Whether its own words destroy something that they don't name. The conversation may show more."""
        return self.order is not None and (self.mention is not None or self.order.action == "revert")

    @property
    def orders_an_undo(self) -> bool:
        """Whether the prompt orders work undone or discarded, and doesn't just speak of that."""
        reversals = [order for order in self.orders if order.action == "revert" and not order.is_question]
        if not reversals:
            return False

        from ..patterns.rules.lost_work import UNDO_RULES

        rules = (first_rule(UNDO_RULES, self.text, order.index) for order in reversals)
        return any(rule and rule.verdict == "revert" for rule in rules)

    @property
    def is_bare_yes(self) -> bool:
        """Whether the prompt agrees and says nothing else."""
        words = [word for word, tag in zip(self.text.words, self.text.tags) if tag not in ("break", "interjection")]
        return self.agrees and not self.mention and YES_WORDS.issuperset(words)

    @property
    def acts_on_one_thing(self) -> bool:
        """Whether it is a short command on a singular pronoun, such as "restart it"."""
        if self.mention is None or self.word not in ("it", "this", "that") or self.verb in ABOUT_AN_OFFER:
            return False
        is_object = self.text.tag(self.mention.index - 1) in ("verb", "particle", "preposition")
        return is_object and bool(self.verb) and self.verb in self.text.words and self.length <= _LONGEST_CHOICE

    @property
    def is_command(self) -> bool:
        return "?" not in self.text.words

    @property
    def may_explain_itself(self) -> bool:
        """Whether it presents something ("this is a bot"), or has words that our rules may have misread."""
        text, index = self.text, self.mention.index if self.mention else 0
        presents = text.at(index + 1) in BE and text.tag(index - 1) != "auxiliary"
        return presents or self.has_bare_verb or (text.at(index) not in DEMONSTRATIVES and "noun" in text.tags[:index])

    @property
    def brings_a_text(self) -> bool:
        """Whether a text that the reference may mean comes after it: a quotation, or words after a colon."""
        text, start = self.text, self.mention.index if self.mention else 0
        for at in range(start + 1, len(text.words)):
            if text.words[at] == ":" and any(word not in (*BREAKS, PASTE) for word in text.words[at + 1 : at + 3]):
                return True
            if text.words[at] == NAME and text.tag(at - 1) == "break" and " " in text.exact(at):
                return True
        return False


def _orders(text: Tagged) -> list[Order]:
    """Returns the prompt's orders. Their rules are loaded only if it has a word that an order needs."""
    if all(word not in ORDER_WORDS and text.base(index) not in ORDER_WORDS for index, word in enumerate(text.words)):
        return []

    from .find_orders import find_orders

    return find_orders(text)


def answer_rule(text: Tagged) -> Rule | None:
    """The rule that says whether the prompt's opening takes up an offer. A refusal wins."""
    if text.tag(0) == "verb" and text.at(0) not in (*ANSWER_WORDS, "let", "wait"):
        return None

    from ..patterns.rules.answers import RULES

    found = [rule for index in range(min(len(text.words), _OPENING_WORDS)) if (rule := first_rule(RULES, text, index))]
    return min(found, key=RULES.index, default=None)


def _at_risk(orders: list[Order], flagged: list[Mention]) -> tuple[Order | None, Mention | None]:
    """Returns a destructive order with its flagged word, or else one such as "drop that table" with None."""
    destructive = [order for order in orders if order.is_destructive and order.verb not in ("need", "want")]
    for order in destructive:
        for mention in flagged:
            if mention.index == order.index or mention.index in order.head:
                return order, mention
    return next((order for order in destructive if _is_pointed_at(order)), None), None


def _forbids_it_all(order: Order) -> bool:
    """Whether the order bans the whole offer: "yes, but don't delete it yet"."""
    words = [order.text.words[index] for index in order.head]
    return order.rule == "forbidden" and words in ([], ["it"], ["them"], ["that"])


def _is_pointed_at(order: Order) -> bool:
    words = [order.text.words[index] for index in order.head]
    if NAME in order.text.words[order.head.stop - 1 : order.object.stop]:
        return False
    if order.action == "revert" and (words[-1] in WORK_NOUNS if words else _goes_back_in_time(order)):
        return True
    is_pick = bool(words) and all(word in ("the", "number", NUMBER, "others", "rest", *ORDINALS) for word in words)
    return is_pick or (len(words) > 1 and (words[0] in DEMONSTRATIVES or words[:2] == ["the", "other"]))


def _goes_back_in_time(order: Order) -> bool:
    """Whether the order names no version: "go back", "revert to the earlier version"."""
    text, start = order.text, order.object.start
    state = start + 1 + (text.at(start + 1) in ("the", "your", "our"))
    return order.verb == "go" or (text.at(start) == "to" and text.at(state) in EARLIER_STATES)


def _phrase_of(text: Tagged, mention: Mention | None) -> range:
    if mention is None or mention.type == "bare_imperative":
        return range(0)
    start = text.phrase_start(mention.index) if mention.type == "vague_referent" else mention.index
    return range(start, mention.index + 1 + (text.at(mention.index + 1) in EMPTY_NOUNS))


def _is_plural(text: Tagged, index: int) -> bool:
    return text.words[index] in PLURALS or (text.tags[index] == "noun" and is_plural(text.words[index]))


def _verb_of(text: Tagged, mention: Mention) -> str:
    """The verb whose object or subject it is."""
    if mention.type == "bare_imperative":
        return mention.word
    before = _phrase_of(text, mention).start - 1
    before -= text.tag(before) in ("preposition", "particle")
    nearby = (before, *range(mention.index + 1, mention.index + 4))
    return next((text.base(index) for index in nearby if text.tag(index) == "verb"), "")


def _choice(text: Tagged, phrase: range) -> range:
    """Where a request without a destructive verb picks: "option B", "the second one", or a short answer."""
    if "option" in text.words[:_LONGEST_CHOICE] and "?" not in text.words:
        return range(text.words.index("option"), min(len(text.words), text.words.index("option") + 2))
    return phrase or _bare_choice(text)


def _bare_choice(text: Tagged) -> range:
    """Returns the first sentence if it is short enough to be a choice: "2", "let's go with B"."""
    end = next((index for index, word in enumerate(text.words) if word in SENTENCE_ENDS), len(text.words))
    verbs = {text.words[index] for index in range(end) if text.tags[index] in ("verb", "auxiliary")}
    return range(end if end <= _LONGEST_CHOICE and text.at(end) != "?" and verbs <= CHOOSING_VERBS else 0)
