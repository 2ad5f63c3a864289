"""What the person's words let go, and what they keep."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple

from ..patterns import things
from ..patterns.verbs import REMOVING
from ..runtime.fault_barrier import ignore_faults
from .noun_phrase import Phrase
from .phrase_match import described, fits
from .target import Target, words_in

Scope = Literal["", "changes", "reset", "assistant", "ignored", "force-push", "removals", "their-files", "everything"]


class Grant(NamedTuple):
    """One thing that was said. `rule` says how it was understood, and `words` are the words themselves.

    It has one subject: some `names`, a `phrase` that its `verb` governs, a `command`, an `operation` or a `scope`.
    """

    rule: str = ""
    words: str = ""
    is_keep: bool = False
    names: tuple[str, ...] = ()
    phrase: Phrase | None = None
    verb: str = ""
    command: str = ""
    operation: str = ""
    scope: Scope = ""
    is_until_asked: bool = False  # the person only wants to be asked first, so any later consent lifts it
    is_for_this_turn: bool = False

    def covered(self, targets: list[Target]) -> list[Target]:
        """Returns the targets that it speaks of. What a command covers only a look at the disk can tell."""
        with ignore_faults():
            return self.matching(targets)
        return []

    def matching(self, targets: list[Target]) -> list[Target]:
        """As `covered`, but a fault is raised."""
        if self.is_keep:
            return [target for target in targets if self._is_about(target) and not self._only_surrounds(target)]
        if self.phrase:
            return [target for target in described(self.phrase, targets) if _suits(self.verb, self.phrase, target)]
        return [target for target in targets if self._is_about(target)]

    def _only_surrounds(self, target: Target) -> bool:
        """Tells whether it keeps something wider than a disposable thing, as "the server" is than server/dist."""
        if not target.is_disposable or self.operation or self.scope == "force-push":
            return False
        neighbour = target.beside_the_output() if target.is_path else None
        return bool(self.scope) or (neighbour is not None and self._is_about(neighbour))

    def _is_about(self, target: Target) -> bool:
        if self.phrase:
            return fits(self.phrase, target) and _is_meant_to_stay(self.phrase, target)
        if self.scope:
            return _SCOPES[self.scope](target)
        return target.operation == self.operation if self.operation else any(map(target.is_named, self.names))

    def overrules(self, keep: Grant, target: Target) -> bool:
        """Tells whether this names the very thing that was to be kept. A wider order, or a mere "it", does not."""
        if keep.scope == "force-push" or keep.operation:
            return self._orders(keep.operation or "git push")
        if keep.scope or keep.is_until_asked:
            return True
        if self.rule == "one-reading":
            return False
        with ignore_faults():
            return any(map(target.is_named_itself, self.spoken_names)) or self._key == keep._key != ""
        return False

    def _orders(self, operation: str) -> bool:
        """Tells whether it orders that very operation, and not another that would destroy the same."""
        ordered = self.command or self.operation or _OPERATIONS.get(self.scope, "")
        return set(operation.split()).issubset(ordered.split())

    @property
    def exact_names(self) -> list[str]:
        return self.phrase.names if self.phrase else list(self.names)

    @property
    def spoken_names(self) -> list[str]:
        """Its names, or else the words that may be one, as "notes" is for notes.md."""
        plain_words = [*self.phrase.modifiers, self.phrase.head] if self.phrase else self.command.split()
        return self.exact_names or list(filter(None, plain_words))

    @property
    def _key(self) -> str:
        """The word that says most about its subject: "data" in both "data/" and "the data folder"."""
        names = [name for name in self.spoken_names if name not in things.FILE_NOUNS]
        return " ".join(words_in(names[-1])) if names else ""


class Wishes(NamedTuple):
    """All that was said, with the latest grant last. `is_vague` if a destructive request left its target open."""

    grants: tuple[Grant, ...] = ()
    is_destructive: bool = False
    is_vague: bool = False
    may_overwrite: bool = False  # what it left open may be overwritten, and not only removed

    def followed_by(self, later: Wishes) -> Wishes:
        return Wishes(self.grants + later.grants, *(mine or theirs for mine, theirs in zip(self[1:], later[1:])))


_OPERATIONS = {"force-push": "git push", "reset": "git reset"}
_SCOPES: dict[Scope, Callable[[Target], bool]] = {
    "changes": lambda target: target.kind == "change" and not target.is_deleted,
    "reset": lambda target: target.operation == "git reset" or (target.kind == "change" and not target.is_deleted),
    "assistant": lambda target: not target.is_the_persons,
    "ignored": lambda target: target.is_ignored,
    "force-push": lambda target: target.words[:1] == ("push",),
    "removals": lambda target: target.is_deleted and not target.is_overwritten,
    "their-files": lambda target: target.is_deleted and not target.is_overwritten and target.is_the_persons,
    "everything": lambda _: True,
}


def _suits(verb: str, phrase: Phrase, target: Target) -> bool:
    """Tells whether the verb asks for what would be done to the target."""
    if _is_part_of_a_folder(phrase, target):
        return False
    is_undoing = verb in things.UNDOING_VERBS
    if phrase.head in things.COMMIT_NOUNS:  # to undo a commit keeps its work
        return not is_undoing
    if phrase.head in things.CHANGE_NOUNS:
        # "Undo the changes" means the assistant's, unless they are in one named file that it hasn't touched.
        is_plainly_theirs = bool(phrase.place or phrase.names) and not target.is_shared
        is_theirs = not things.LOCAL_WORDS.isdisjoint(phrase.words) or is_plainly_theirs
        return not is_undoing or is_theirs or not target.is_the_persons
    # "Remove the app" is about a thing in the code, and doesn't ask to discard the changes in app.py.
    return target.is_deleted or bool(phrase.names) or verb not in REMOVING or target.kind != "change"


def _is_part_of_a_folder(phrase: Phrase, target: Target) -> bool:
    """Tells whether the phrase asks for less than the folder of its name: "the data for user 42" is not data/."""
    if not phrase.qualifier or phrase.names or not target.is_path or phrase.head not in target.parts:
        return False
    *_, key = phrase.qualifier
    return key not in "/".join(target.parts)


def _is_meant_to_stay(phrase: Phrase, target: Target) -> bool:
    """Tells whether the keep reaches this owner's work. "My changes" are not the assistant's."""
    return (
        target.is_the_persons or phrase.head not in things.CHANGE_NOUNS or things.LOCAL_WORDS.isdisjoint(phrase.words)
    )
