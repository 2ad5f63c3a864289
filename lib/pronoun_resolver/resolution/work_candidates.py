"""Candidates from the work just done: changed files and failing tests."""

from __future__ import annotations

from ..patterns.reply_words import FAILURE_WORDS
from ..text.labels import first_clause, joined_label, name_label
from ..text.prose import NAME, Prose
from ..text.spans import exact_name
from .candidate import Candidate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.turn import Turn

_TEST_FILE_MARKS = (".test.", ".spec.", "_test.")
_MENDED = frozenset(("fixed", "passes", "passing", "passed"))
_MOST_LINES = 60


def change(files: list[str]) -> list[Candidate]:
    """The files that a turn changed, as one."""
    label = joined_label([name_label(path) for path in reversed(files)])
    return [Candidate(label, "change", "last_edited_file", files)] if files else []


def changed_files(files: list[str]) -> list[Candidate]:
    return [Candidate(name_label(path), "file", "last_edited_file", [path]) for path in reversed(files)]


def failing_tests(turn: Turn, *, as_one: bool) -> list[Candidate]:
    """Returns the tests that the turn left failing. Their names are all that is taken from a tool's output."""
    names = _listed_as_failing(turn.closing) or _failing(turn.closing.replace(". ", ".\n")) or _failing(turn.error)
    groups = [names] if as_one and names else [[name] for name in names]
    return [Candidate(joined_label(list(map(name_label, group))), "problem", "last_error", group) for group in groups]


def _listed_as_failing(closing: str) -> list[str]:
    """Returns the tests that a reply lists under a heading such as "Two tests fail:"."""
    if "fail" not in closing.lower() or "\n" not in closing:
        return []

    from ..conversation.reply import Reply

    lists = [listing for listing in Reply(closing).lists if _says_failing(Prose(listing.heading))]
    items = [item for listing in lists for item in listing.items if _MENDED.isdisjoint(Prose(item).words)]
    return _failing("\n".join(f"failing {first_clause(item)}" for item in items))


def _says_failing(prose: Prose) -> bool:
    return not FAILURE_WORDS.isdisjoint(prose.words) and {"no", "not", "fixed"}.isdisjoint(prose.words)


def _failing(text: str) -> list[str]:
    names: list[str] = []
    for line in [line for line in text.splitlines() if "fail" in line.lower() and "test" in line.lower()][:_MOST_LINES]:
        # A runner's marks would have the line masked as a log, and after " - " it quotes the error.
        prose = Prose("and " + line.replace("::", " ").replace(":", " ").partition(" - ")[0])
        if _says_failing(prose):
            found = (
                exact_name(prose.source, start)
                for word, start in zip(prose.words, prose.starts)
                if word == NAME or word.startswith("test")
            )
            names += filter(_is_test_name, (name.partition("[")[0] for name in found))
    functions = [name for name in names if "." not in name]
    return list(dict.fromkeys(functions or names))


def _is_test_name(word: str) -> bool:
    if word.isidentifier():
        return word.startswith("test_") or (word.startswith(("Test", "test")) and word[4:5].isupper())
    return any(mark in word for mark in _TEST_FILE_MARKS) and all(mark.isalnum() or mark in "._-/" for mark in word)
