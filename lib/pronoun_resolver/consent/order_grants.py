"""What an order grants or keeps by its own words, with no help from the conversation."""

from __future__ import annotations

from collections.abc import Iterator

from ..detection.antecedents import Antecedents
from ..detection.find_orders import Order
from ..patterns import things
from ..patterns.grammar import BE, NEGATIONS
from ..patterns.verbs import REVERSING
from ..text.prose import NAME
from ..text.tagging import Tagged
from .grant import Grant, Scope
from .noun_phrase import PLACE_WORDS, Phrase, phrases_in

_ABORTED = ("merge", "rebase", "cherry-pick", "revert")
_ANYTHING = (["anything"], ["any", "files"], ["any", "file"], ["files"], ["any", "of", "my", "files"], ["my", "files"])
_BANNED: dict[str, Scope] = {
    **dict.fromkeys(("delete", "remove", "rm"), "removals"),
    **dict.fromkeys(("revert", "undo", "discard"), "changes"),
}
_STANDING = frozenset(("never", "ever", "always", "before", "asking", "permission"))
_LONGEST_QUOTE = 14
_LONGEST_LEAD = 6


def quoted(order: Order) -> str:
    """Returns the order's clause as it was written."""
    text = order.text
    start = min(order.object.start, text.clause_starts[order.index], order.index)
    end = min(max(order.object.stop, order.index + 1), start + _LONGEST_QUOTE)
    stop = text.starts[end] if end < len(text.words) else len(text.prose.source)
    return " ".join(text.prose.source[text.starts[start] : stop].split())


def objects_of(order: Order) -> list[Phrase]:
    phrases = list(phrases_in(order.text, order.object))
    for phrase in phrases:
        phrase.is_plural = phrase.is_plural or (order.verb in ("clear", "empty") and not phrase.is_pronoun)
        names_a_version = phrase.place is not None and phrase.place.head in things.VERSION_NOUNS
        is_source = order.text.at(phrase.span.stop) in ("from", "to") and (bool(phrase.names) or names_a_version)
        if order.action == "revert" and is_source:  # it says where the old version is
            phrase.place = None
    return phrases


def may_destroy_work(order: Order) -> bool:
    """Tells whether more than a process or a part of a file is to go."""
    if not order.is_destructive or order.verb in things.STOPPING_VERBS:
        return False
    phrases = objects_of(order)
    return order.action == "revert" or not phrases or not all(phrase.is_code for phrase in phrases)


def granted(order: Order, phrases: list[Phrase]) -> Iterator[Grant]:
    yield from (Grant("ordered", quoted(order), phrase=phrase, verb=order.verb) for phrase in phrases)
    yield from (Grant("ordered-operation", quoted(order), scope=scope) for scope in _scopes(order))


def kept(order: Order) -> Iterator[Grant]:
    """Yields what an order keeps: an operation, everything of a kind, or the things that it names."""
    phrases = objects_of(order)
    keep = Grant("said-to-keep", quoted(order), is_keep=True, is_until_asked=_follows_before(order))
    named = [one for phrase in phrases for one in (antecedents(order, phrase) if phrase.is_pronoun else [phrase])]
    if order.verb in ("force", "force-push"):
        yield keep._replace(scope="force-push")
    elif order.rule == "forbidden" and phrases and _is_anything_at_all(order.text, phrases[0]):
        if _is_said_of_an_edit(order, phrases[0]):
            yield keep._replace(scope="their-files", is_for_this_turn=True)
        elif order.verb != "lose":  # "merge them, and don't lose anything" is about what the files say
            yield keep._replace(scope=_BANNED.get(order.verb, "everything"))
    elif keep.is_until_asked and all(phrase.is_general for phrase in named):  # "ask me before you delete them"
        if order.verb not in things.STOPPING_VERBS:
            scope: Scope = "changes" if order.verb in REVERSING else "removals"
            yield keep._replace(scope=scope, is_for_this_turn=bool(phrases) or order.verb not in _BANNED)
    else:
        yield from (keep._replace(phrase=phrase) for phrase in named)


def _follows_before(order: Order) -> bool:
    """Tells "ask me before you delete it" from "never delete it"."""
    lead = order.text.words[max(0, order.index - _LONGEST_LEAD) : order.index]
    return order.rule == "forbidden" and "before" in lead and NEGATIONS.isdisjoint(lead[lead.index("before") :])


def _is_said_of_an_edit(order: Order, phrase: Phrase) -> bool:
    """Tells whether a ban is about a file's content, as in "reorder the imports, but don't remove anything"."""
    text = order.text
    # People remove text, but "delete" may be said of files just as well.
    if phrase.words != ["anything"] or order.verb != "remove" or _STANDING.intersection(text.words):
        return False
    return any(word in things.EDITING_VERBS and tag == "verb" for word, tag in zip(text.words, text.tags))


def _is_anything_at_all(text: Tagged, phrase: Phrase) -> bool:
    """Tells "anything" from "anything else", "anything in data/" and "anything that I wrote"."""
    return phrase.words in _ANYTHING and text.at(phrase.span.stop) not in (*PLACE_WORDS, "else", "that", "you", "i")


def aborted(text: Tagged) -> Iterator[Grant]:
    """Yields a grant for "abort the rebase" and the like."""
    for at, word in enumerate(text.words):
        if word in ("abort", "cancel") and NEGATIONS.isdisjoint(text.words[text.clause_starts[at] : at]):
            named = [one for one in text.words[at + 1 : at + 4] if one in _ABORTED]
            yield from (Grant("ordered-operation", f"{word} the {one}", operation=f"git {one}") for one in named)


def antecedents(order: Order, phrase: Phrase | None) -> list[Phrase]:
    """Returns what the prompt itself named before "it", "them" or "the file". For a singular the nearest counts."""
    text = order.text
    spans = [range(text.phrase_start(at), at + 1) for at in Antecedents(text).before(order.index)]
    # Neither a place ("in app.py") nor a description ("is junk") is the thing itself.
    spans = [
        span
        for span in spans
        if text.at(span.start - 1) not in (*PLACE_WORDS, *BE) or text.at(span.start - 2) in ("any", "all")
    ]
    names = [span for span in spans if text.words[span[-1]] == NAME]
    if phrase and phrase.is_plural:
        return [Phrase(text, span) for span in names or spans[-1:]]
    spans = spans if phrase and phrase.is_pronoun else names
    is_one_of_two = len(spans) > 1 and text.at(spans[-1].start - 1) in ("and", "or", "with")
    return [] if is_one_of_two else [Phrase(text, span) for span in spans[-1:]]


def _scopes(order: Order) -> Iterator[Scope]:
    """Yields the whole operations that an order asks for: "force push", "hard reset", "undo everything you did"."""
    text, words = order.text, order.text.words[order.object.start : order.object.stop]
    if order.verb in ("force", "force-push"):
        yield "force-push"
    elif order.verb == "reset" and _resets_the_tree(text, order.index, words):
        yield "reset"
    elif _is_the_working_tree(words) or _discards_everything(order, words):
        yield "changes"
    is_of_everything = not {"all", "everything"}.isdisjoint(words) or words[:2] == ["your", "changes"]
    if order.action == "revert" and (is_of_everything or (not words and order.verb in ("roll", "rollback"))):
        yield "assistant"
    if words[-1:] == ["untracked"] and text.words[order.object.stop :][:2] == ["and", "ignored"]:
        yield "ignored"


def _resets_the_tree(text: Tagged, verb: int, words: list[str]) -> bool:
    """Tells "hard reset" and "reset to origin/main" from "reset the timeout to 30"."""
    if "hard" in (text.at(verb - 1), *words[:1]):
        return not {"it", "that", "this"}.intersection(words[:1])
    what, where = (words[: words.index("to")], words[words.index("to") :]) if "to" in words else (words, [])
    is_the_tree = not what or what[-1] in things.TREE_NOUNS
    keeps_files = "soft" in text.words or "head~" in text.prose.source.lower()  # as git does unless told "hard"
    return is_the_tree and not keeps_files and not things.VERSION_NOUNS.union([NAME]).isdisjoint(where)


def _is_the_working_tree(words: list[str]) -> bool:
    return words[-2:] in (["working", "tree"], ["working", "copy"]) and set(words).isdisjoint(PLACE_WORDS)


def _discards_everything(order: Order, words: list[str]) -> bool:
    is_discarding = order.action == "revert" and order.verb in ("discard", "throw")
    return is_discarding and words[:1] == ["everything"] and "you" not in words and "in" not in words
