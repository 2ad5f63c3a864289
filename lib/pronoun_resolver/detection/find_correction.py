"""Whether a prompt says that the assistant took the wrong thing."""

from __future__ import annotations

from ..patterns.rules import anchor_words
from ..patterns.rules.corrections import RULES
from ..text.prose import SENTENCE_ENDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..text.prose import Prose
    from ..text.tagging import Tagged

_CUES = anchor_words(RULES)
_STEM = 5
_LONGEST_OPENING = 20
_SLIPS_WITHIN = 5
_LONGEST_FRAGMENT = 30
_INTENDING = frozenset(("want", "like", "go", "plan", "try", "offer", "have"))
_RELATIVE_OPENERS = frozenset(("that", "which", "where", "who", "i", "you", "we"))


def correction_rule(
    prose: Prose, exchange: Sequence[str] | None = None, is_only_offered: Callable[[str], bool] = lambda _: False
) -> str | None:
    """Returns the id of the rule that finds a correction.

    Until the previous `exchange` is known, a rule that needs it may hold. `is_only_offered` is asked about a verb.
    """
    if _CUES.isdisjoint(prose.words) and not any(map(_may_be_misspelt, prose.words[:_SLIPS_WITHIN])):
        return None

    from ..text.matching import first_rule
    from ..text.tagging import Tagged

    text = Tagged(prose)

    def is_true(fact: str, index: int) -> bool:
        if fact == "no-main-verb":
            return _has_no_main_verb(text, index)
        if fact == "not-only-offered":
            return not is_only_offered(_verb_asked_about(text, index))
        return exchange is None or _denies(text, index, " ".join(exchange).lower())

    cues = (index for index, word in enumerate(text.words) if word in _CUES)
    found = [rule for index in cues if (rule := first_rule(RULES, text, index, is_true))]
    return min(found, key=RULES.index).id if found else None


def _may_be_misspelt(word: str) -> bool:
    return (
        word[0] in "mw" and len(word) > 3 and any(len(set(word) ^ set(cue)) < 2 for cue in ("meant", "wanted", "wrong"))
    )


def _verb_asked_about(text: Tagged, why: int) -> str:
    """Returns "add" for "why would you want to add it?"."""
    after = range(why + 2, why + _LONGEST_OPENING)
    verbs = (at for at in after if text.tag(at) == "verb" or text.at(at) == "do")
    verb = next((at for at in verbs if text.at(at + 1) != "to" or text.base(at) not in _INTENDING), why)
    return "do" if text.at(verb) == "doing" else text.base(verb)


def _has_no_main_verb(text: Tagged, cue: int) -> bool:
    """Tells "no, the file that you added" from "no, the file is fine". Each relative clause accounts for one verb."""
    start = cue + 1 + (text.tag(cue + 1) == "break")
    open_clauses = 0
    for at in range(start + 1, start + _LONGEST_FRAGMENT):
        if text.tag(at) == "break":
            return True
        if text.words[at] in _RELATIVE_OPENERS and text.tag(at - 1) in ("noun", "number"):
            open_clauses += 1
        elif _starts_a_predicate(text, at):
            if not open_clauses:
                return False
            open_clauses -= 1
    return False


def _starts_a_predicate(text: Tagged, index: int) -> bool:
    """Whether a main verb starts here, unlike "to build", "showing the total" or the "added" of "was added"."""
    if text.tag(index - 1) == "noun" and text.at(index).endswith("s") and text.at(index + 1) in ("the", "a", "an"):
        return True  # a verb that the tables lack: "the menu overlaps the logo"
    before = text.past_adverbs(index, -1)
    is_continued = text.tag(before) == "auxiliary" or text.at(before) == "to"
    return text.tag(index) in ("verb", "auxiliary") and not is_continued and not text.at(index).endswith("ing")


def _denies(text: Tagged, index: int, exchange: str) -> bool:
    """Whether, in the first sentence, the words after "not" name something from the exchange."""
    if index > _LONGEST_OPENING or not SENTENCE_ENDS.isdisjoint(text.words[:index]):
        return False
    end = index + 1
    while text.tag(end) not in ("break", "conjunction", "subordinator"):
        end += 1
    denied = [text.exact(at).lower()[:_STEM] for at in range(index + 1, end) if text.tags[at] == "noun"]
    return any(word in exchange for word in denied)
