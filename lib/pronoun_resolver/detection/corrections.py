"""Whether a prompt says that the assistant took the wrong thing."""

from __future__ import annotations

from ..patterns.rules import anchor_words
from ..patterns.rules.corrections import RULES
from ..text.prose import SENTENCE_ENDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..text.prose import Prose
    from ..text.tagging import Tagged

_CUES = anchor_words(RULES)
_STEM = 5
_LONGEST_OPENING = 20
_SLIPS_WITHIN = 5


def correction_rule(prose: Prose, exchange: Sequence[str] | None = None) -> str | None:
    """The id of the rule that finds one. Until the previous `exchange` is known, a rule that needs it may hold."""
    if _CUES.isdisjoint(prose.words) and not any(map(_may_be_misspelt, prose.words[:_SLIPS_WITHIN])):
        return None

    from ..text.matching import first_rule
    from ..text.tagging import Tagged

    text = Tagged(prose)

    def denies_the_exchange(_fact: str, index: int) -> bool:
        return exchange is None or _denies(text, index, " ".join(exchange).lower())

    cues = (index for index, word in enumerate(text.words) if word in _CUES)
    found = [rule for index in cues if (rule := first_rule(RULES, text, index, denies_the_exchange))]
    return min(found, key=RULES.index).id if found else None


def _may_be_misspelt(word: str) -> bool:
    return (
        word[0] in "mw" and len(word) > 3 and any(len(set(word) ^ set(cue)) < 2 for cue in ("meant", "wanted", "wrong"))
    )


def _denies(text: Tagged, index: int, exchange: str) -> bool:
    """In the prompt's first sentence, the words after "not" name something from the exchange."""
    if index > _LONGEST_OPENING or not SENTENCE_ENDS.isdisjoint(text.words[:index]):
        return False
    end = index + 1
    while text.tag(end) not in ("break", "conjunction", "subordinator"):
        end += 1
    denied = [text.exact(at).lower()[:_STEM] for at in range(index + 1, end) if text.tags[at] == "noun"]
    return any(word in exchange for word in denied)
