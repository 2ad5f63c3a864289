"""Finds requests to tidy that name nothing in particular, such as "clean up" and "tidy the repo"."""

from __future__ import annotations

from ..detection.find_orders import Order
from ..patterns.rules.orders import TIDYING
from ..patterns.things import TIDYING_VERBS
from ..text.matching import first_rule, matches
from ..text.tagging import Tagged
from .order_grants import objects_of

_GIT_NOUNS = ("branch", "stash", "worktree")
_NO_OBJECT = "[_] up|away|out|now|please|in|around|here|after|yourself* (a) (bit|little) :edge|before|first"


def tidy_orders(text: Tagged) -> list[Order]:
    """Returns those that may mean removing files. "Clean up the imports" is not one."""
    verbs = (at for at, word in enumerate(text.words) if word in TIDYING_VERBS and first_rule([TIDYING], text, at))
    orders = (Order(text, at, TIDYING, len(text.words)) for at in verbs)
    return [order for order in orders if _names_nothing(order)]


def _names_nothing(order: Order) -> bool:
    if matches(_NO_OBJECT, order.text, order.index):
        return True
    # "Clean up 12 and 13" picks from a list, and "clean up the branch" asks to delete it.
    phrases = [phrase for phrase in objects_of(order) if not phrase.numbers and phrase.head not in _GIT_NOUNS]
    return any(phrase.is_general or phrase.is_the_whole_project for phrase in phrases)
