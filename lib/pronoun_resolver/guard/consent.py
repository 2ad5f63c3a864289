"""Whether the person's words cover a loss."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial

from ..conversation.turn import Turn
from ..detection.mentions import find_mentions
from ..detection.orders import Order, find_orders
from ..detection.request import Request
from ..patterns.things import CHANGE_NOUNS, IGNORED_WORDS, TREE_NOUNS, UNTRACKED_WORDS, VERSION_NOUNS
from ..text.prose import NAME, Prose
from ..text.tagging import Tagged
from .commands_said import commands_said
from .loss import Loss
from .meaning import Meaning, answer_meaning, pointed_meaning
from .ownership import Owner
from .referents import from_the_persons_side, kept_phrases
from .wording import Phrase, is_named, phrases_in

Fits = Callable[[Loss, Owner], bool]


class Consent:
    """Reads the running turn's words in order, so that a later one overrules an earlier."""

    def __init__(self, turns: list[Turn], folders: list[str], losses_of: Callable[[str], Iterable[Loss]]) -> None:
        """`losses_of` says what a command would lose, for one that the person ordered word for word."""
        self._folders = folders
        self._losses_of = losses_of
        self._verdicts: list[tuple[Fits, bool]] = []  # what it fits, and whether it may go
        start = max(
            (at for at, turn in enumerate(turns) if turn.role == "user" and turn.channel == "prompt"), default=0
        )
        for turn in turns[:start]:
            if turn.role == "user":
                self._add_keeps(find_orders(_tagged(turn.own_words)))
        self._earlier_keeps, self._verdicts = self._verdicts, []
        self._names: list[str] = []
        for index in range(start, len(turns)):
            if turns[index].role == "user":
                self._add_words(turns[:index], turns[index].own_words)
            for text in turns[index].approved:
                self._add_statement(from_the_persons_side(text), turns[:index])

    def covers(self, loss: Loss, owner: Owner) -> bool:
        verdict = next((may_go for fits, may_go in reversed(self._verdicts) if fits(loss, owner)), False)
        # What they said to keep in an earlier turn stays, until they name that very thing.
        return verdict and (not self._was_kept(loss, owner) or any(loss.name.endswith(name) for name in self._names))

    def keeps(self, loss: Loss, owner: Owner) -> bool:
        return self._was_kept(loss, owner) or any(fits(loss, owner) for fits, may_go in self._verdicts if not may_go)

    def add_losses(self, losses: Callable[[], Iterable[Loss]]) -> None:
        """All of these may go."""
        self._verdicts.append((_among(losses), True))

    def _was_kept(self, loss: Loss, owner: Owner) -> bool:
        return any(fits(loss, owner) for fits, _ in self._earlier_keeps)

    def _add_words(self, earlier: list[Turn], words: str) -> None:
        prose = Prose(words)
        mentions = find_mentions(prose)
        request = Request(mentions[0].text if mentions else Tagged(prose), [one for one in mentions if one.flagged])
        if not any(order.is_destructive for order in request.orders):
            meaning = answer_meaning(request, earlier)
            if meaning.repeats_request:
                self._add_words(earlier[:-2], earlier[-2].own_words)
            self._add_meaning(meaning, earlier)
        self._add_statement(words, earlier, request)

    def _add_statement(self, words: str, earlier: list[Turn], request: Request | None = None) -> None:
        """With a `request` the words are the person's own, and a pronoun in them may point at the conversation."""
        orders = request.orders if request else find_orders(_tagged(words))
        for command in commands_said(words):
            self.add_losses(partial(self._losses_of, command))
        for order in orders:
            if order.is_destructive and not order.is_question:
                meaning = pointed_meaning(order, request, earlier) if request else Meaning()
                self._add_order(order, meaning.rivals)
                self._add_meaning(meaning, earlier)
        self._add_keeps(orders)

    def _add_meaning(self, meaning: Meaning, earlier: list[Turn]) -> None:
        for offer in meaning.offers:
            self._add_statement(offer, earlier)
        for phrase in meaning.phrases:
            self._verdicts.append((self._fitting(phrase), True))
        self._verdicts.append((self._naming(meaning.names), True))
        self._verdicts.append((self._naming(meaning.kept), False))

    def _add_order(self, order: Order, rivals: list[str]) -> None:
        for phrase in phrases_in(order.text, order.object):
            self._names += phrase.names
            if not phrase.fits_several(rivals, self._folders):
                self._verdicts.append((self._ordered(phrase, order), True))
        if _orders_a_reset(order):
            self._verdicts.append((lambda loss, _: loss.kind == "change" and not loss.is_deleted, True))
        elif _takes_back_all_its_work(order):
            self._verdicts.append((lambda _, owner: owner == "earlier", True))

    def _ordered(self, phrase: Phrase, order: Order) -> Fits:
        phrase.is_plural = phrase.is_plural or order.verb in ("clear", "empty")
        if order.action == "revert" and phrase.names and order.text.at(phrase.span.stop) in ("from", "to"):
            phrase.place = None  # it says where the old version is
        fits = self._fitting(phrase)
        if not UNTRACKED_WORDS.isdisjoint(phrase.words) and IGNORED_WORDS.isdisjoint(order.text.words):
            is_untracked = _among(partial(self._losses_of, "git reset --hard; git clean -d :/"))
            return lambda loss, owner: fits(loss, owner) and is_untracked(loss, owner)
        # "Remove the app" is about a thing in the code; it doesn't ask to discard the changes in app.py.
        needs_deletion = order.action == "remove" and not phrase.names and phrase.head not in CHANGE_NOUNS
        return lambda loss, owner: fits(loss, owner) and (loss.is_deleted or not needs_deletion)

    def _add_keeps(self, orders: list[Order]) -> None:
        for order in orders:
            if order.action == "keep":
                self._verdicts += [(self._describing(phrase), False) for phrase in kept_phrases(order)]

    def _describing(self, phrase: Phrase) -> Fits:
        return lambda loss, _: phrase.fits(loss, self._folders)

    def _naming(self, names: list[str]) -> Fits:
        return lambda loss, _: any(is_named(loss, name, self._folders) for name in names)

    def _fitting(self, phrase: Phrase) -> Fits:
        """A phrase in the singular, such as "the stash", covers one thing."""
        taken: list[str] = []

        def fits(loss: Loss, owner: Owner) -> bool:
            if phrase.is_only_the_assistants:
                return owner == "earlier" and phrase.is_plural and phrase.fits(loss, self._folders)
            if not phrase.fits(loss, self._folders):
                return False
            taken[:] = taken or [phrase.one_thing(loss)]
            return phrase.is_plural or bool(phrase.names) or taken[0] == phrase.one_thing(loss)

        return fits


def _among(losses: Callable[[], Iterable[Loss]]) -> Fits:
    """They are worked out when they are first needed."""
    found = cache(lambda: {(loss.kind, loss.name) for loss in losses()})
    return lambda loss, _: (loss.kind, loss.name) in found()


def _tagged(words: str) -> Tagged:
    return Tagged(Prose(words))


def _orders_a_reset(order: Order) -> bool:
    """ "hard reset", "reset to origin/main", "discard everything"."""
    text, words = order.text, order.text.words[order.object.start : order.object.stop]
    if order.verb == "reset" and "hard" in (text.at(order.index - 1), *words[:1]):
        return not {"it", "that", "this", NAME}.intersection(words[:1])
    if order.verb == "reset" and "to" in words:  # not "reset the timeout to 30"
        what, where = words[: words.index("to")], words[words.index("to") :]
        is_the_tree = not what or what[-1] in TREE_NOUNS
        return is_the_tree and "soft" not in text.words and not VERSION_NOUNS.union([NAME]).isdisjoint(where)
    if words[-2:] in (["working", "tree"], ["working", "copy"]):
        return True
    return order.action == "revert" and words[:1] == ["everything"] and "you" not in words and "in" not in words


def _takes_back_all_its_work(order: Order) -> bool:
    """ "undo everything you did", "revert all your changes", "throw all of that away"."""
    words = order.text.words[order.object.start : order.object.stop]
    return order.action == "revert" and (
        not {"all", "everything"}.isdisjoint(words) or words[:2] == ["your", "changes"]
    )
