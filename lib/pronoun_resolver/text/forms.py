"""What a word's spelling says about it, with no sentence around it."""

from __future__ import annotations

from ..patterns.adjectives import ADJECTIVE_ENDINGS, ADJECTIVES, NOUNS_WITH_ADJECTIVE_ENDINGS
from ..patterns.grammar import ADVERBS, INTERJECTIONS, IRREGULAR_PLURALS, NOUNS_IN_DISGUISE
from ..patterns.verbs import IRREGULAR_PAST, VERBS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    Form = Literal["base", "s", "past", "ing", ""]

_ENDINGS: tuple[tuple[str, Form], ...] = (("s", "s"), ("ed", "past"), ("ing", "ing"))


def verb_form(word: str) -> tuple[str, Form]:
    """(base, form). The form is "" if the word is no verb; any word in -ed or -ing passes for one."""
    if word in VERBS or (word.startswith("re-") and word[3:] in VERBS):
        return word.replace("re-", ""), "base"
    if word in IRREGULAR_PAST:
        return IRREGULAR_PAST[word], "past"
    for ending, form in _ENDINGS:
        if word.endswith(ending) and word not in NOUNS_IN_DISGUISE:
            stem = word[: -len(ending)]
            for base in (stem + "e", stem) if form != "s" else (stem,):
                if base in VERBS:
                    return base, form
            for base in (stem[:-1], stem[:-1] + "y", stem[:-2] + "y"):
                if base in VERBS and stem.endswith(("e", "i", base[-1] * 2)):
                    return base, form
            if form != "s" and len(stem) > 2 and not word.endswith("eed"):
                return stem, form
    return word, ""


def is_adjective(word: str) -> bool:
    if word in ADJECTIVES:
        return True
    return word.endswith(ADJECTIVE_ENDINGS) and word not in NOUNS_WITH_ADJECTIVE_ENDINGS and word not in VERBS


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and word not in NOUNS_IN_DISGUISE and word not in ADJECTIVES)


def is_drawn_out_interjection(word: str) -> bool:
    """ "hmmmm", "yesss"."""
    if word[-1] != word[-2:-1] and len(set(word)) > len(word) - 2:
        return False
    return "".join(letter for letter, following in zip(word, f"{word[1:]} ") if letter != following) in INTERJECTIONS


def is_plural(word: str) -> bool:
    return word in IRREGULAR_PLURALS or (word.endswith("s") and not word.endswith(("ss", "us", "sis")))


def is_near_miss(word: str, intended: str) -> bool:
    """One letter is missing, added, changed or swapped with the next."""
    shorter = min(len(word), len(intended))
    at = next((at for at in range(shorter) if word[at] != intended[at]), shorter)
    typed, meant = word[at:], intended[at:]
    is_swap = typed[:2] == meant[1::-1] and typed[2:] == meant[2:]
    return typed != meant and (typed == meant[1:] or typed[1:] in (meant, meant[1:]) or is_swap)
