"""Tells which things a noun phrase describes."""

from __future__ import annotations

import os

from ..patterns import things
from .noun_phrase import Phrase
from .target import Target, words_in


def described(phrase: Phrase, targets: list[Target]) -> list[Target]:
    """Returns the targets that the phrase describes, or none if a singular such as "the stash" fits several."""
    fitting = [target for target in targets if fits(phrase, target)]
    is_one_thing = len({_whole_of(phrase, target) for target in fitting}) == 1
    return fitting if phrase.is_plural or phrase.names or is_one_thing else []


def fits(phrase: Phrase, target: Target) -> bool:
    if phrase.is_the_assistants and target.is_the_persons:
        return False
    if phrase.head in things.CHANGE_NOUNS:
        return _fits_change(phrase, target)
    if phrase.names:
        return _fits_name(phrase, target)
    if target.kind == "remote":
        return _fits_remote(phrase, target)
    return _fits_path(phrase, target) if target.is_path else _fits_ref(phrase, target)


def _whole_of(phrase: Phrase, target: Target) -> str:
    """Returns what the target is part of: a folder that the phrase names, a database, or just itself."""
    if phrase.head in ("worktree", "database", "db", "schema", *things.REPOSITORY_NOUNS) and not _is_of_type(
        target, phrase.head
    ):
        return ""
    parts = target.name.split(os.sep)
    count = next(
        (at for at, part in enumerate(parts, 1) if part.lower() in (*phrase.modifiers, phrase.head)), len(parts)
    )
    return os.path.splitext(os.sep.join(parts[:count]))[0]


def _is_in_place(phrase: Phrase, target: Target) -> bool:
    place = phrase.place
    return place is None or not target.is_path or place.is_no_place or fits(place, target)


def _fits_name(phrase: Phrase, target: Target) -> bool:
    """Tells whether the phrase names the target. "a.csv from .gitignore" is not about the file."""
    is_by_ending = phrase.is_plural and target.name.endswith(tuple(one for one in phrase.names if one.startswith(".")))
    is_with_spaces = f" {phrase.written}".lower().endswith(f" {target.last_part}")
    is_narrowed = phrase.place is not None and (bool(phrase.place.names) or phrase.place.head in things.HOLDER_NOUNS)
    is_named = is_by_ending or is_with_spaces or any(map(target.is_named, phrase.names))
    return is_named and (not is_narrowed or _is_in_place(phrase, target))


def _fits_change(phrase: Phrase, target: Target) -> bool:
    """Tells whether the phrase describes this change. A bare "the changes" describes none."""
    is_bounded = (
        bool(phrase.place or phrase.names) or phrase.is_whole or not things.LOCAL_WORDS.isdisjoint(phrase.words)
    )
    modifiers = set(phrase.modifiers) - things.RECENT_WORDS - things.LOCAL_WORDS
    is_that_file = modifiers.issubset(words_in(target.last_part)) and all(map(target.is_named, phrase.names))
    return target.kind == "change" and is_bounded and is_that_file and _is_in_place(phrase, target)


def _fits_ref(phrase: Phrase, target: Target) -> bool:
    if phrase.relative[:1] == ["merged"]:  # a branch that would be lost is not
        return False
    if phrase.head in things.COMMIT_NOUNS:
        return target.kind == "branch" and not target.is_deleted and (phrase.is_plural or target.commits == 1)
    if phrase.head not in things.NOUNS_BY_KIND[target.kind]:
        return phrase.head == target.last_part
    known = {
        *words_in(" ".join((target.name, *target.words))),
        target.last_part,
        *(["other"] if phrase.is_whole else []),
    }
    return known.issuperset((*phrase.modifiers, *phrase.numbers))


def _fits_remote(phrase: Phrase, target: Target) -> bool:
    if phrase.place and (phrase.head or phrase.words[0]) in things.ROW_NOUNS:  # "all rows from users"
        return fits(phrase.place, target)
    if phrase.head not in things.REMOTE_NOUNS.get(target.words[0], ()):
        return bool(target.name) and phrase.head == target.last_part
    modifiers = set(phrase.modifiers) - things.AT_HAND_WORDS
    return not target.name or modifiers.issubset((*words_in(target.name), target.last_part))


def _fits_path(phrase: Phrase, target: Target) -> bool:
    if phrase.head in things.REPOSITORY_NOUNS and target.kind == "history":
        return set(phrase.modifiers).issubset(words_in(target.name))
    if phrase.head in things.FOLDER_NOUNS and phrase.modifiers:
        return _is_in_folder(phrase, target)
    if phrase.head == "worktree":
        return target.operation == "git worktree remove" and _is_in_place(phrase, target)
    if phrase.modifiers or (phrase.head and phrase.head not in things.FILE_NOUNS):
        return _fits_description(phrase, target) and _is_in_place(phrase, target)
    place = phrase.place  # "everything in data"
    return phrase.is_plural and place is not None and not place.is_no_place and fits(place, target)


def _is_in_folder(phrase: Phrase, target: Target) -> bool:
    """Tells whether the target is in "the data folder" or "the side worktree"."""
    name = phrase.modifiers[-1]
    folders = target.parts if target.kind in ("history", "unseen") else target.parts[:-1]
    return name in folders or (phrase.head == "worktree" and name in words_in(" ".join(folders)))


def _fits_description(phrase: Phrase, target: Target) -> bool:
    """Tells whether every word is in the path or gives its type. "The old exports" are not all of exports/."""
    is_general = phrase.head in things.FILE_NOUNS
    *others, key = phrase.modifiers if is_general else [*phrase.modifiers, phrase.head]
    names = [*target.parts, os.path.splitext(target.last_part)[0].lstrip(".")]
    names += words_in(target.last_part) if is_general else []
    in_the_path = words_in(" ".join(target.parts))
    is_narrowed = all(word in in_the_path or _is_of_type(target, word) for word in others)
    return is_narrowed and (key in names or _is_of_type(target, key))


def _is_of_type(target: Target, word: str) -> bool:
    """Tells whether a word such as "csv", "screenshots" or "untracked" gives the file's type."""
    if word in things.UNTRACKED_WORDS | things.IGNORED_WORDS:
        return target.kind == "file" and target.is_ignored == (word in things.IGNORED_WORDS)
    ending, singular = os.path.splitext(target.name)[1].lstrip(".").lower(), word.removesuffix("s")
    return bool(ending) and (ending in (word, singular) or ending in things.ENDINGS_BY_NOUN.get(singular, ()))
