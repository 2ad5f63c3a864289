"""Collects a prompt's candidate words and passes each through its ordered rules.

A family of rules is imported when a word of its own turns up, so a prompt pays only for what it holds.
"""

from __future__ import annotations

from ..patterns.grammar import ARTICLES, DEMONSTRATIVES, THIRD_PERSON
from ..patterns.references import COMMAND_VERBS, PRO_FORMS, PRONOUNS, VAGUE_WORDS
from ..text.prose import NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..text.prose import Prose
    from .rules import Mention, MentionType, Rule, Spot

_POINTING_WORDS = DEMONSTRATIVES | THIRD_PERSON | VAGUE_WORDS | PRO_FORMS


def find_mentions(prose: Prose, *, flag_all: bool = False, has_attachment: bool = False) -> list[Mention]:
    """Every candidate word, flagged or not. `flag_all` is the `all` mode."""
    if not _candidates(prose):
        return []

    from .referents import Referents
    from .rules import Mention, Spot

    referents = Referents(prose, has_attachment)
    mentions = []
    for index in _candidates(prose):  # anew, because tagging may split "its" in two
        spot = Spot(referents, index)
        if found := _rules_for(spot):
            mention = Mention(spot, found[0], next(rule for rule in found[1] if rule.holds(spot)))
            if flag_all and mention.flagged != _is_in_table(mention):
                mention.flagged, mention.rule = not mention.flagged, "all-mode"
            mentions.append(mention)
    return mentions


def _candidates(prose: Prose) -> list[int]:
    return [
        index
        for index, word in enumerate(prose.words)
        if word in _POINTING_WORDS or (word in COMMAND_VERBS and _may_lack_object(prose, index))
    ]


def _may_lack_object(prose: Prose, index: int) -> bool:
    following = prose.at(index + 1)
    has_object = following in ARTICLES or following in _POINTING_WORDS or following == NAME
    return not has_object and prose.at(index - 1) not in ARTICLES


def _rules_for(spot: Spot) -> tuple[MentionType, Sequence[Rule]] | None:
    word = spot[0]
    if word in DEMONSTRATIVES:
        from . import demonstratives

        return "pronoun", demonstratives.RULES
    if word == "it":
        from . import dummy_it

        return "pronoun", dummy_it.RULES
    if word in THIRD_PERSON:
        from . import pronouns

        return "pronoun", pronouns.RULES
    if word in _POINTING_WORDS:
        from . import vague

        return "vague_referent", vague.RULES_BY_WORD[word]

    from . import imperatives

    return ("bare_imperative", imperatives.RULES) if imperatives.is_bare_imperative(spot) else None


def _is_in_table(mention: Mention) -> bool:
    if mention.word in PRONOUNS:
        return mention.role in ("pronoun", "dummy")
    return mention.word in VAGUE_WORDS or mention.type == "bare_imperative"
