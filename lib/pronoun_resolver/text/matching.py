"""Runs the token patterns of rules. A pattern is matched outwards from its bracketed step."""

from __future__ import annotations

from ..patterns import adjectives, grammar, references, verbs
from .forms import is_plural, verb_form
from .prose import SENTENCE_ENDS
from .tagging import CLAUSE_EDGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from ..patterns.rules import Rule
    from .tagging import Tagged

    Test = Callable[[Tagged, int], bool]

_WORD_CLASSES = {**vars(adjectives), **vars(grammar), **vars(references), **vars(verbs)}
_FORMS = (":base", ":s", ":past", ":ing")
_ADVERBS = "+"
_GAPS = {"..": ("!:break|:conjunction", 8), "...": ("!$", 14)}
_MOST_REPEATS = 5

_split_patterns: dict[str, tuple[str, list[str], list[str], list[str]]] = {}
_tests: dict[str, Test] = {}


def first_rule(
    rules: Iterable[Rule], text: Tagged, index: int, is_true: Callable[[str, int], bool] = lambda *_: True
) -> Rule | None:
    """Returns the first rule that holds for the word at `index`. `is_true` checks the fact that a rule is `given`."""
    for rule in rules:
        if any(matches(pattern, text, index) for pattern in rule.patterns):
            is_excepted = any(matches(pattern, text, index) for pattern in rule.unless)
            if not is_excepted and (not rule.given or is_true(rule.given, index)):
                return rule
    return None


def matches(pattern: str, text: Tagged, index: int) -> bool:
    if pattern not in _split_patterns:
        before, _, rest = pattern.partition("[")
        anchor, _, after = rest.partition("]")
        leftwards, rightwards = before.split()[::-1], after.split()
        plain = [step for step in (*leftwards, *rightwards) if step.isalpha() and step.islower()]
        _split_patterns[pattern] = anchor, leftwards, rightwards, plain
    anchor, leftwards, rightwards, plain = _split_patterns[pattern]
    if not (text.vocabulary.issuperset(plain) and _test(anchor)(text, index)):
        return False
    return _follows(rightwards, text, index, 1) and _follows(leftwards, text, index, -1)


def _follows(steps: list[str], text: Tagged, index: int, direction: int) -> bool:
    """Tells whether the steps match the words that come after `index` in that direction."""
    if not steps:
        return True
    step, rest = steps[0], steps[1:]
    if step == _ADVERBS:
        return _follows(rest, text, text.past_adverbs(index, direction) - direction, direction)
    if step in _GAPS:
        step, most = _GAPS[step]
    elif step[-1] == "*":
        step, most = step[:-1], _MOST_REPEATS
    elif step[0] == "(":
        step, most = step[1:-1], 1
    else:
        return _test(step)(text, index + direction) and _follows(rest, text, index + direction, direction)
    for _ in range(most):
        if _follows(rest, text, index, direction):
            return True
        index += direction
        if not _test(step)(text, index):
            return False
    return _follows(rest, text, index, direction)


def _test(step: str) -> Test:
    if step not in _tests:
        _tests[step] = _compiled(step)
    return _tests[step]


def _compiled(step: str) -> Test:
    if "&" in step:
        one, other = map(_test, step.split("&", 1))
        return lambda text, index: one(text, index) and other(text, index)
    if step[0] == "!":
        opposite = _test(step[1:])
        return lambda text, index: not opposite(text, index)
    choices = step.split("|")
    words = {choice for choice in choices if not _is_symbol(choice)}
    others = [_symbol_test(choice) for choice in choices if choice not in words]
    if not others:
        return lambda text, index: text.at(index) in words
    if len(choices) == 1:
        return others[0]
    return lambda text, index: text.at(index) in words or any(test(text, index) for test in others)


def _is_symbol(choice: str) -> bool:
    return choice in "_^$" or choice.isupper() or (len(choice) > 1 and choice[0] in ":~-")


def _symbol_test(symbol: str) -> Test:
    name = symbol[1:]
    if symbol[0] == "~":
        bases = _WORD_CLASSES[name] if name.isupper() else (name,)
        return lambda text, index: verb_form(text.at(index))[0] in bases
    if symbol.isupper():
        words = _WORD_CLASSES[symbol]
        return lambda text, index: text.at(index) in words
    if symbol[0] == "-":
        return lambda text, index: text.at(index).endswith(name)
    if symbol in _FORMS:
        return lambda text, index: verb_form(text.at(index))[1] == name
    return _SPECIAL_TESTS.get(symbol) or (lambda text, index: text.tag(index) == name)


_SPECIAL_TESTS: dict[str, Test] = {
    "_": lambda text, index: text.tag(index) != "break",
    "^": lambda text, index: not text.at(index),
    "$": lambda text, index: not text.at(index) or text.at(index) in SENTENCE_ENDS,
    ":edge": lambda text, index: text.tag(index) in CLAUSE_EDGES,
    ":plural": lambda text, index: is_plural(text.at(index)),
    ":finite": lambda text, index: text.tag(index) in ("verb", "auxiliary"),
    ":nominal": lambda text, index: text.is_nominal(index),
}
