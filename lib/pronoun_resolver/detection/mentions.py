"""Collects a prompt's candidate words and passes each through its ordered rules."""

from __future__ import annotations

from ..patterns.grammar import DEMONSTRATIVES, THIRD_PERSON
from ..patterns.references import PRONOUNS, VAGUE_WORDS
from . import imperatives, pronouns, vague
from .referents import Referents
from .rules import Mention, Spot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..text.prose import Prose
    from .rules import MentionType, Rule


def find_mentions(prose: Prose, *, flag_all: bool = False, has_attachment: bool = False) -> list[Mention]:
    """Every candidate word, flagged or not. `flag_all` is the `all` mode."""
    referents = Referents(prose, has_attachment)
    mentions = []
    for index in range(len(prose.words)):
        spot = Spot(referents, index)
        if found := _rules_for(spot):
            mention = Mention(spot, found[0], next(rule for rule in found[1] if rule.holds(spot)))
            if flag_all and mention.flagged != _is_in_table(mention):
                mention.flagged, mention.rule = not mention.flagged, "all-mode"
            if mention.type == "bare_imperative":
                mention.subtype = "verb_adjective" if imperatives.has_complement(spot) else "bare_verb"
            mentions.append(mention)
    return mentions


def _rules_for(spot: Spot) -> tuple[MentionType, Sequence[Rule]] | None:
    word = spot[0]
    if word in DEMONSTRATIVES:
        return "pronoun", pronouns.DEMONSTRATIVE_RULES
    if word in THIRD_PERSON:
        return "pronoun", pronouns.IT_RULES if word == "it" else pronouns.PERSONAL_RULES
    if word in vague.RULES_BY_WORD:
        return "vague_referent", vague.RULES_BY_WORD[word]
    if imperatives.is_bare_imperative(spot):
        return "bare_imperative", imperatives.RULES
    return None


def _is_in_table(mention: Mention) -> bool:
    if mention.word in PRONOUNS:
        return mention.role in ("pronoun", "dummy")
    return mention.word in VAGUE_WORDS or mention.type == "bare_imperative"
