"""Collects a prompt's candidate words and passes each through its table of rules."""

from __future__ import annotations

from ..patterns.grammar import ARTICLES, DEMONSTRATIVES, NEGATIONS, THIRD_PERSON
from ..patterns.references import (
    ANSWER_WORDS,
    COMMAND_VERBS,
    NEED_AN_OBJECT,
    PHRASAL,
    PRO_FORMS,
    PRONOUNS,
    ROUTINE,
    TAKING_BACK,
    VAGUE_WORDS,
)
from ..text.prose import BREAKS, NAME, NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from ..patterns.rules import Rule
    from ..text.prose import Prose
    from ..text.tagging import Tagged

    MentionType = Literal["pronoun", "vague_referent", "bare_imperative"]

_POINTING_WORDS = DEMONSTRATIVES | THIRD_PERSON | VAGUE_WORDS | PRO_FORMS
_ORDINAL_PRO_FORMS = frozenset(("first", "second", "third", "last"))
_OPENING_WORDS = 5
_ROLES = {"pronoun": "pronoun", "vague_referent": "vague", "bare_imperative": "verb"}


class Mention:
    """A candidate word at `text.words[index]`, and the verdict on it."""

    __slots__ = ("flagged", "index", "role", "rule", "start", "text", "type", "word")

    def __init__(self, text: Tagged, index: int, type: MentionType, rule: Rule) -> None:
        self.text = text
        self.index = index
        self.word = text.words[index]
        self.start = text.starts[index]
        self.type = type
        self.role: str = _ROLES[type] if rule.verdict in ("flag", "spare") else rule.verdict
        self.rule = rule.id
        self.flagged = rule.verdict == "flag"

    @property
    def subtype(self) -> str:
        """The kind of a bare imperative: "bare_verb" or "verb_adjective"."""
        following = self.text.past_adverbs(self.index)
        has_result = self.text.tag(following) in ("adjective", "particle", "verb", "noun")
        return (
            "verb_adjective"
            if has_result or self.text.at(self.index + 1) in ("more", "less", "pretty")
            else "bare_verb"
        )


def find_mentions(prose: Prose, *, flag_all: bool = False, has_attachment: bool = False) -> list[Mention]:
    """Every candidate word, flagged or not. `flag_all` is the `all` mode."""
    if not _candidates(prose):
        return []

    from ..text.matching import first_rule
    from ..text.tagging import Tagged
    from .mention_facts import MentionFacts

    text = Tagged(prose)
    facts = MentionFacts(text, has_attachment)
    mentions = []
    for index in _candidates(text):
        mention_type, rules = _table(text, index)
        if rule := first_rule(rules, text, index, facts.is_true):
            mention = Mention(text, index, mention_type, rule)
            if flag_all and mention.flagged != _is_in_table(mention):
                mention.flagged, mention.rule = not mention.flagged, "all-mode"
            mentions.append(mention)
    return mentions


def may_be_risky(prose: Prose, mentions: list[Mention]) -> bool:
    """Whether a prompt with no flag may accept an offer, or say "drop that table" or "undo your edit"."""
    opening = prose.words[:_OPENING_WORDS]
    if not ANSWER_WORDS.isdisjoint(opening) or (NUMBER in opening and len(prose.words) <= _OPENING_WORDS):
        return True
    if not TAKING_BACK.isdisjoint(prose.words):
        return True
    pointers = (mention for mention in mentions if mention.role in ("determiner", "vague"))
    return len(opening) == len("".join(opening)) == 1 or any(_follows_a_verb(mention) for mention in pointers)


def _follows_a_verb(mention: Mention) -> bool:
    return mention.text.tag(mention.text.phrase_start(mention.index) - 1) in ("verb", "particle", "preposition")


def _candidates(text: Prose | Tagged) -> list[int]:
    return [
        index
        for index, word in enumerate(text.words)
        if _may_point(text, index) or (word in COMMAND_VERBS and _may_lack_object(text, index))
    ]


def _may_point(text: Prose | Tagged, index: int) -> bool:
    """Whether the word can point at something. An ordinal can only without a noun: "the second"."""
    word = text.at(index)
    if word in _ORDINAL_PRO_FORMS:
        return text.at(index - 1) == "the" and (text.at(index + 1) in BREAKS or text.at(index + 1) in ("and", "please"))
    return word in _POINTING_WORDS


def _may_lack_object(text: Prose | Tagged, index: int) -> bool:
    following = text.at(index + 1)
    has_object = following in ARTICLES or _may_point(text, index + 1) or following == NAME
    return not has_object and text.at(index - 1) not in ARTICLES


def _table(text: Tagged, index: int) -> tuple[MentionType, tuple[Rule, ...]]:
    """Returns the word's type and rules. Each table is imported here, so a prompt pays only for what it holds."""
    word = text.words[index]
    if word in DEMONSTRATIVES:
        from ..patterns.rules import demonstratives

        return "pronoun", demonstratives.RULES
    if word in THIRD_PERSON:
        from ..patterns.rules import it, pronouns

        return "pronoun", it.RULES if word == "it" else pronouns.RULES
    if word in _POINTING_WORDS:
        from ..patterns.rules import vague

        return "vague_referent", vague.RULES

    from ..patterns.rules import bare_commands

    return "bare_imperative", bare_commands.RULES if _gives_a_command(text, index, bare_commands.COMMAND_PLACES) else ()


def _gives_a_command(text: Tagged, index: int, places: tuple[str, ...]) -> bool:
    from ..text.matching import matches

    word = text.words[index]
    is_verb = word in NEED_AN_OBJECT or word in ROUTINE or (word, text.at(index + 1)) in PHRASAL
    is_negated = not NEGATIONS.isdisjoint((text.at(index - 1), text.at(index - 2)))
    return is_verb and not is_negated and any(matches(place, text, index) for place in places)


def _is_in_table(mention: Mention) -> bool:
    if mention.word in PRONOUNS:
        return mention.role in ("pronoun", "dummy")
    return mention.word in VAGUE_WORDS or mention.type == "bare_imperative"
