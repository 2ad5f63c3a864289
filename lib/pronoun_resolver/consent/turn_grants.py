"""The person's wishes over a whole conversation: those of the running turn, and what they kept before it."""

from __future__ import annotations

import re

from ..conversation.turn import Turn
from .grant import Grant, Wishes
from .prompt_grants import request_in, wishes_of

# Every way to keep something or to refuse has one of these.
_KEEPING_CUES = (
    "keep", "leave", "spare", "preserve", "retain", "no", "n't", "n’t", "dont", "never", "without", "except", "avoid",
    "stop", "need", "want", "neither", "besides", "but", "excluding", "than", "apart", "stay", "hang", "hold", "before",
)  # fmt: skip
_FOR_NOW = r"\b(?:yet|(?:for|right|just) now|touch)\b"


def turn_wishes(turns: list[Turn]) -> Wishes:
    """Returns the wishes of the running turn: its prompt, words typed since, answers, and plans that were approved."""
    prompts = (at for at, turn in enumerate(turns) if turn.role == "user" and turn.channel == "prompt")
    wishes = Wishes()
    for at in range(max(prompts, default=0), len(turns)):
        if turns[at].role == "user":
            wishes = wishes.followed_by(wishes_of(request_in(turns[at].own_words), turns[:at]))
        for text in turns[at].approved:
            from .offer_grants import offered

            grants = tuple(
                grant._replace(rule="approved", words="a plan or option that you chose") for grant in offered(text)
            )
            wishes = wishes.followed_by(Wishes(grants, is_destructive=any(not grant.is_keep for grant in grants)))
    return wishes


def may_keep_something(words: str) -> bool:
    """A quick test, so that most of a long conversation is never tagged."""
    lowered = words.lower()
    return any(cue in lowered for cue in _KEEPING_CUES)


def lasting_keeps(exchange: list[Turn]) -> list[Grant]:
    """Returns what an earlier prompt said to keep. "Don't touch anything yet" and "keep that edit" don't last."""
    request = request_in(exchange[-1].own_words)
    is_for_now = re.search(_FOR_NOW, " ".join(request.text.words)) is not None
    keeps = (grant for grant in wishes_of(request, exchange[:-1]).grants if grant.is_keep)
    return [keep for keep in keeps if _lasts(keep, is_for_now)]


def _lasts(keep: Grant, is_for_now: bool) -> bool:
    if keep.scope in ("removals", "changes", "everything"):
        return not is_for_now
    is_about_that_turn = keep.rule == "listed-as-needed" or keep.scope == "assistant"
    return not is_about_that_turn and not (keep.phrase and keep.phrase.is_the_assistants)
