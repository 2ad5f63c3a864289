"""What a prompt says is lost, or asks to have back."""

from __future__ import annotations

from ..patterns.references import LOSS_PAIRS, LOSS_WORDS, OWNED_NOUNS, SAVED_NOUNS
from ..patterns.rules.lost_work import RULES
from ..text.matching import first_rule
from ..text.prose import NAME
from ..text.tagging import Tagged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..patterns.rules import Rule
    from ..text.prose import Prose

_CUE_REACH = 6  # how far a thing stands from the word that says it is lost


class MissedWork:
    """The things that a prompt misses. `verdicts` has the rules' verdict on each, by its index in the text."""

    def __init__(self, text: Tagged, verdicts: Mapping[int, str]) -> None:
        self.things = [text.exact(at).lower() for at in verdicts]
        pronouns = {verdict for at, verdict in verdicts.items() if text.tag(at) != "noun"}
        stated = [at for at, verdict in verdicts.items() if verdict != "looked-for"]
        self.is_plainly_a_loss = "wanted-back" in pronouns or any(_is_work(text, at) for at in stated)
        self.may_be_anything = self.is_plainly_a_loss or bool(pronouns)
        self.wants_a_named_file = any(_is_file_name(text, at) for at in stated)
        # "I had a notes.md. Get it back" names the file elsewhere, and "my notes file" by the word before.
        elsewhere = range(len(text.words)) if self.may_be_anything else verdicts
        self._names = [text.exact(at).lower() for at in elsewhere if text.words[at] == NAME] + self.things
        self._stems = {text.at(at - (text.at(at) in ("file", "folder", "directory"))) for at in stated}

    def named_among(self, paths: list[str], project: str) -> list[str]:
        """Returns the paths that the prompt names: whole, by a folder, or as "my notes" names NOTES.md."""
        names = [name.lstrip("@").removeprefix("./").strip("/") for name in self._names]
        names = [name.removeprefix(f"{project.lower().strip('/')}/") for name in names]
        return [path for path in paths if _stem(path) in self._stems or _has_part(path, names)]


def find_missed_work(prose: Prose) -> MissedWork | None:
    """Returns what the prompt misses, or None."""
    text = Tagged(prose)
    verdicts = {at: rule.verdict for at, rule in loss_rules(text).items() if rule.verdict != "not-missed"}
    return MissedWork(text, verdicts) if verdicts else None


def loss_rules(text: Tagged) -> dict[int, Rule]:
    """Returns the rule that holds for each thing near a word of loss, by the thing's index."""
    cues = [at for at, word in enumerate(text.words) if word in LOSS_WORDS or (word, text.at(at + 1)) in LOSS_PAIRS]
    nearby = {at for cue in cues for at in range(cue - _CUE_REACH, cue + _CUE_REACH + 1)}
    things = (at for at in sorted(nearby) if text.tag(at) in ("noun", "pronoun", "demonstrative", "question"))
    return {at: rule for at in things if (rule := first_rule(RULES, text, at))}


def _is_work(text: Tagged, index: int) -> bool:
    """Tells a file, or "my changes", from "the scroll position"."""
    word = text.words[index]
    start = text.phrase_start(index)
    is_owned = word in OWNED_NOUNS and ("my" in text.words[start:index] or text.at(start - 1) == "lost")
    return is_owned or word in SAVED_NOUNS or _is_file_name(text, index)


def _is_file_name(text: Tagged, index: int) -> bool:
    """Tells a path from other code, such as `max_retries` or `load()`, and from a link."""
    name = text.exact(index)
    is_plain = all(mark.isalnum() or mark in " ._-/~@*" for mark in name)
    has_extension = "." in name and name.rpartition(".")[2].islower()
    return text.words[index] == NAME and is_plain and ("/" in name or has_extension)


def _stem(path: str) -> str:
    return path.lower().rpartition("/")[2].partition(".")[0]


def _has_part(path: str, names: list[str]) -> bool:
    return any(f"/{name}/" in f"/{path.lower()}/" for name in names)
