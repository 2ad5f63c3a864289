"""Candidates from failed commands and reported faults."""

from __future__ import annotations

from ..conversation.sentences import ending, last_list, sentences_of, words_of
from ..patterns.replies import ALL_CLEAR_WORDS, FAILURE_WORDS, PROBLEM_WORDS
from ..patterns.requests import VERBS_BY_KIND
from ..text.labels import clean_label
from .candidate import Candidate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.turn import Turn
    from ..detection.request import Request


def problems(reply: Turn, request: Request) -> list[Candidate]:
    reports = [sentence for sentence in sentences_of(ending(reply.closing)) if reports_a_problem(sentence)]
    output = [line for line in reply.error.splitlines() if line.strip() and not line.startswith("Exit code")]
    tests = _failing_tests(reports) or _failing_tests(output)
    if tests and (request.plural or len(tests) == 1):
        return [Candidate(clean_label(f"failing {', '.join(tests)}"), "problem", "last_error", 0.65)]
    if tests:
        labels = [clean_label(f"failing {name}") for name in tests[:3]]
        return [Candidate(label, "problem", "last_error", 0.65, is_one_of_several=True) for label in labels]
    if reports:
        salience = 0.3 if reply.files else 0.45
        items = last_list(ending(reply.closing))[0] if request.plural else []
        label = f"the {len(items)} findings listed" if items else clean_label(reports[0])
        return [Candidate(label, "problem", "last_error", salience)]
    if output:
        line = next((line for line in reversed(output) if reports_a_problem(line)), output[-1])
        return [Candidate(clean_label(line), "problem", "last_error", 0.5)]
    if request.verb in VERBS_BY_KIND["problem"] and len(reply.closing) > 200 and not reply.files:
        return [Candidate("finding in the last reply", "problem", "conversation_topic", 0.3)]
    return []


def reports_a_problem(sentence: str) -> bool:
    words = words_of(sentence.lower())
    has_fault = not PROBLEM_WORDS.isdisjoint(words) or any(word.endswith(("error", "exception")) for word in words)
    return has_fault and ALL_CLEAR_WORDS.isdisjoint(words)


def _failing_tests(lines: list[str]) -> list[str]:
    names: list[str] = []
    for line in lines:
        if not FAILURE_WORDS.isdisjoint(words_of(line.lower())):
            found = [word.rpartition("::")[2] for word in words_of(line)]
            names += (
                [name for name in found if _is_test_name(name)][-1:] if "::" in line else filter(_is_test_name, found)
            )
    functions = [name for name in names if "." not in name]
    return list(dict.fromkeys(functions or names))


def _is_test_name(word: str) -> bool:
    is_function = word.startswith("test_") or (word.startswith(("Test", "test")) and word[4:5].isupper())
    return is_function or ".test." in word or ".spec." in word or "_test." in word
