"""What a noun phrase of the person's fits: "data/a.csv", "the csv files in data", "all my local changes"."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from ..patterns import things
from ..patterns.grammar import ORDINALS
from ..text.forms import is_plural
from ..text.prose import NAME, NUMBER
from ..text.tagging import Tagged
from .disposable import is_inside
from .loss import Loss

PLACE_WORDS = ("in", "under", "inside", "from", "into", "within", "of", "to", "on")
_RELATIVE_FILLERS = ("that", "which", "are", "were", "have", "been", "just", "already")
_LONGEST_RELATIVE = 5
_PARTS = re.compile(r"[^\W_]+")


def is_named(loss: Loss, name: str, folders: list[str]) -> bool:
    """By its path, folder, pattern or last part. A relative name is tried from each of `folders`."""
    if not loss.is_path:
        return fnmatchcase(loss.name, name) or name in (loss.name.rpartition("/")[2], loss.note.partition(": ")[2])
    name = os.path.expanduser(name.removeprefix("@")).rstrip("/")
    if not name or not name.isprintable():
        return False
    if any(is_inside(loss.name, os.path.normpath(os.path.join(folder, name))) for folder in folders):
        return True
    parts, wanted = _parts_below(loss.name, folders), name.lower().removeprefix("./").split("/")
    if wanted == [os.path.splitext(parts[-1])[0]]:
        return True
    runs = (parts[at : at + len(wanted)] for at in range(len(parts) - len(wanted) + 1))
    return any(all(part == one or fnmatchcase(part, one) for part, one in zip(run, wanted)) for run in runs)


def _parts_below(path: str, folders: list[str]) -> list[str]:
    """The names of the folders above a project say nothing about a file in it."""
    top = max((folder for folder in folders if is_inside(path, folder)), key=len, default="")
    return path[len(top) :].lower().strip(os.sep).split(os.sep)


class Phrase:
    """One noun phrase, and the place that follows it."""

    def __init__(self, text: Tagged, span: range, place: Phrase | None) -> None:
        self.span = span
        self.place = place
        self.words = [text.words[at] for at in span]
        self.names = [text.exact(at) for at in span if text.words[at] == NAME]
        self._written = " ".join(map(text.exact, span))  # a name with spaces may come without quotes
        self.numbers = [text.exact(at) for at in span if text.words[at] == NUMBER]
        content = [
            text.words[at] for at in span if text.tags[at] in ("noun", "adjective", "verb") and text.words[at] != NAME
        ]
        self.head = content[-1] if content else ""
        self.modifiers = [word for word in content[:-1] if word not in things.WHOLE_WORDS]
        self.is_ordinal = self.head in ORDINALS
        self.is_whole = not things.ALL_WORDS.isdisjoint(self.words)
        is_many = self.is_whole or is_plural(self.head) or self.head in things.MASS_NOUNS
        self.is_plural = is_many and self.words[:2] != ["one", "of"]
        after = [
            word for word in text.words[span.stop : span.stop + _LONGEST_RELATIVE] if word not in _RELATIVE_FILLERS
        ]
        self._is_made_by_you = after[:1] == ["you"] and not things.MAKING_VERBS.isdisjoint(after[1:2])
        self._is_merged = after[:1] == ["merged"]

    @property
    def is_only_the_assistants(self) -> bool:
        """ "your edit", "the last change" and "the files you made" are not the other work there."""
        is_recent = not things.RECENT_WORDS.isdisjoint(self.words) and self.head in things.CHANGE_NOUNS
        return is_recent or (self._is_made_by_you and not self.names)

    def fits(self, loss: Loss, folders: list[str]) -> bool:
        if self.names and self.head not in things.CHANGE_NOUNS:
            return self._fits_names(loss, folders)
        if self.head in things.CHANGE_NOUNS:
            return self._fits_changes(loss, folders)
        if loss.is_path:
            return self._fits_path(loss, folders)
        if self._is_merged:  # a branch that would be lost is not
            return False
        if self.head not in things.NOUNS_BY_KIND[loss.kind]:
            return self.head == loss.name.lower().rpartition("/")[2]
        parts = [
            *_PARTS.findall(f"{loss.name} {loss.note}".lower()),
            *loss.aliases,
            *(["other"] if self.is_whole else ()),
        ]
        return all(word in (*parts, loss.name.lower().rpartition("/")[2]) for word in (*self.modifiers, *self.numbers))

    def fits_several(self, names: list[str], folders: list[str]) -> bool:
        """ "that branch" after two branches, or "that csv" after two such files, doesn't say which."""
        if self.is_plural or self.names or self.modifiers or self.numbers:
            return False
        is_a_kind = any(self.head in nouns for nouns in things.NOUNS_BY_KIND.values())
        return sum(is_a_kind or self.fits(Loss("file", os.path.join(folders[0], name)), folders) for name in names) > 1

    def one_thing(self, loss: Loss) -> str:
        """What the loss is part of, if the phrase fits it: a folder that the phrase names, or the loss itself."""
        parts = loss.name.split(os.sep)
        count = next(
            (at for at, part in enumerate(parts, 1) if part.lower() in (*self.modifiers, self.head)), len(parts)
        )
        return loss.root if self.head == "worktree" else os.path.splitext(os.sep.join(parts[:count]))[0]

    def _is_in_place(self, loss: Loss, folders: list[str]) -> bool:
        return self.place is None or not loss.is_path or self.place.is_no_place or self.place.fits(loss, folders)

    @property
    def is_no_place(self) -> bool:
        """ "from the repo" and "from disk" narrow nothing."""
        return self.head in things.EVERYWHERE_NOUNS and not self.names

    def _fits_names(self, loss: Loss, folders: list[str]) -> bool:
        """ "a.csv in data/" narrows the name, and "a.csv from .gitignore" is not about the file at all."""
        place = self.place
        is_narrowed = place is not None and (bool(place.names) or place.head in things.HOLDER_NOUNS)
        is_one = any(is_named(loss, name, folders) or self._has_ending(loss, name) for name in self.names)
        is_one = is_one or f" {self._written}".lower().endswith(f" {os.path.basename(loss.name).lower()}")
        return is_one and (not is_narrowed or self._is_in_place(loss, folders))

    def _has_ending(self, loss: Loss, name: str) -> bool:
        return self.is_plural and name.startswith(".") and loss.name.endswith(name)

    def _fits_changes(self, loss: Loss, folders: list[str]) -> bool:
        is_named_file = not self.names or any(is_named(loss, name, folders) for name in self.names)
        is_bounded = bool(self.place or self.names) or self.is_whole or not things.LOCAL_WORDS.isdisjoint(self.words)
        modifiers = set(self.modifiers) - things.RECENT_WORDS - things.LOCAL_WORDS
        is_described = all(word in _PARTS.findall(os.path.basename(loss.name).lower()) for word in modifiers)
        return (
            loss.kind == "change" and is_bounded and is_described and is_named_file and self._is_in_place(loss, folders)
        )

    def _fits_path(self, loss: Loss, folders: list[str]) -> bool:
        parts = _parts_below(loss.name, folders)
        is_general = not self.head or self.head in things.FILE_NOUNS
        described = [*self.modifiers, *([] if is_general else [self.head])]
        if not described:
            return (
                self.is_plural
                and self.place is not None
                and not self.place.is_no_place
                and self.place.fits(loss, folders)
            )
        *others, key = described
        if self.head in things.FOLDER_NOUNS:
            return key in parts[:-1] or (
                self.head == "worktree" and any(key in _PARTS.findall(part) for part in parts[:-1])
            )
        # "the old exports" are exports/ itself only if "old" is in a name too.
        is_narrowed = all(word in _PARTS.findall(" ".join(parts)) or _is_of_type(loss, word) for word in others)
        is_key = key in (*parts, os.path.splitext(parts[-1])[0].lstrip(".")) or _is_of_type(loss, key)
        is_key = is_key or (is_general and key in _PARTS.findall(parts[-1]))
        return is_key and is_narrowed and self._is_in_place(loss, folders)


def _is_of_type(loss: Loss, word: str) -> bool:
    """ "csv", "screenshots", "untracked"."""
    ending = os.path.splitext(loss.name)[1].lstrip(".").lower()
    singular = word.removesuffix("s")
    if word in things.UNTRACKED_WORDS | things.IGNORED_WORDS:
        return loss.kind == "file"
    return bool(ending) and (ending in (word, singular) or ending in things.ENDINGS_BY_NOUN.get(singular, ()))


def phrases_in(text: Tagged, span: range) -> Iterator[Phrase]:
    """The noun phrases that a verb governs. One after a preposition is the place of the one before."""
    runs: list[tuple[bool, range]] = []
    start = None
    for at in (*span, span.stop):
        is_part = at in span and _is_part(text, at)
        if start is not None and not is_part:
            follows_a_phrase = (bool(runs) and runs[-1][1].stop == start - 1) or start > span.start
            runs.append((text.tag(start - 1) == "preposition" and follows_a_phrase, range(start, at)))
        start = (at if start is None else start) if is_part else None
    for number, (is_governed, run) in enumerate(runs):
        following = runs[number + 1][1] if number + 1 < len(runs) else None
        has_place = following is not None and text.at(following.start - 1) in PLACE_WORDS
        if not is_governed:
            yield Phrase(text, run, Phrase(text, following, None) if following and has_place else None)


def _is_part(text: Tagged, at: int) -> bool:
    word = text.words[at]
    if word == "of":
        is_count = text.tag(at - 1) == "number" and text.tag(at - 2) != "noun"  # "2 of them", not "line 2 of a.csv"
        return text.at(at - 1) in things.ALL_WORDS or is_count
    # After a verb's object has begun, a word that could be a verb is a noun: "the draft", "local changes".
    return (
        text.is_nominal(at)
        or word in ("it", "them", "everything", "anything", *things.UNTRACKED_WORDS)
        or (text.tags[at] == "verb" and text.tag(at - 1) != "pronoun" and text.at(at - 1) != "to")
    )
