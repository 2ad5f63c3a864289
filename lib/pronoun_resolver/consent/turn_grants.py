"""What the person's words grant in the running turn, and what they kept before it.

A message that can't be read, through a fault of ours, says nothing. The other messages still count.
"""

from __future__ import annotations

import re

from ..conversation.turn import Turn
from ..runtime.fault_barrier import ignore_faults
from ..text.prose import Prose
from .grant import Grant, Wishes
from .offer_grants import approved
from .prompt_grants import last_message_wishes

# Every way to keep something or to refuse has one of these.
_KEEPING_CUES = (
    "keep", "leave", "spare", "preserve", "retain", "no", "n't", "n’t", "dont", "never", "without", "except", "avoid",
    "stop", "need", "want", "neither", "besides", "but", "excluding", "than", "apart", "stay", "hang", "hold", "before",
)  # fmt: skip
_FOR_NOW = r"\b(?:yet|(?:for|right|just) now)\b"


def turn_wishes(turns: list[Turn]) -> Wishes:
    """Returns the wishes of the running turn: its prompt, words typed since, answers, and plans that were approved."""
    prompts = (at for at, turn in enumerate(turns) if turn.role == "user" and turn.channel == "prompt")
    wishes = Wishes()
    for at in range(max(prompts, default=0), len(turns)):
        if turns[at].role == "user":
            wishes = wishes.followed_by(_said_last(turns[: at + 1]))
        for text in turns[at].approved:
            with ignore_faults():
                wishes = wishes.followed_by(approved(text))
    return wishes


def may_keep_something(words: str) -> bool:
    """Tells quickly whether the words could keep something, so that most messages are never tagged."""
    lowered = words.lower()
    return any(cue in lowered for cue in _KEEPING_CUES)


def lasting_keeps(exchange: list[Turn]) -> list[Grant]:
    """Returns what an earlier prompt said to keep. "Don't touch anything yet" and "keep that edit" don't last."""
    with ignore_faults():
        is_for_now = re.search(_FOR_NOW, " ".join(Prose(exchange[-1].own_words).words)) is not None
        return [grant for grant in _said_last(exchange).grants if grant.is_keep and _lasts(grant, is_for_now)]
    return []


def _said_last(turns: list[Turn]) -> Wishes:
    """Reads the last message. If the fault is in what came before it, its own words still count."""
    for readable in (turns, turns[-1:]):
        with ignore_faults():
            return last_message_wishes(readable)
    return Wishes()


def _lasts(keep: Grant, is_for_now: bool) -> bool:
    if keep.is_for_this_turn:
        return False
    if keep.scope in ("removals", "changes", "everything"):
        return not is_for_now and "touch" not in keep.words.lower()
    is_about_that_turn = keep.rule == "listed-as-needed" or keep.scope == "assistant"
    return not is_about_that_turn and not (keep.phrase and keep.phrase.is_the_assistants)
