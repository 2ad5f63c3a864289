"""Candidates from the work just done: changes, files and symbols."""

from __future__ import annotations

from ..conversation.sentences import ending, sentences_of, words_of
from ..patterns.replies import DONE_WORDS
from ..text.labels import clean_label, first_clause, short_path
from .candidate import Candidate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.turn import Turn
    from ..detection.request import Request

_TOOLS_WITH_SUBCOMMANDS = ("git", "gh", "npm", "pnpm", "yarn", "cargo", "go", "docker", "kubectl", "make", "uv")
_CHANGING_COMMANDS = ("git commit", "git push", "git merge", "git rebase", "gh pr", "mv", "rm", "cp", "sed")


def changes(reply: Turn, _request: Request) -> list[Candidate]:
    if reply.files:
        more = f" and {len(reply.files) - 1} more" if len(reply.files) > 1 else ""
        return [Candidate(f"edit to {short_path(reply.files[-1])}{more}", "change", "last_edited_file", 0.7)]
    for sentence in sentences_of(reply.excerpt()):
        if not DONE_WORDS.isdisjoint(words_of(sentence.lower())[:4]) and not sentence.endswith("?"):
            label = clean_label(first_clause(sentence))
            return [Candidate(label if " " in label else "work just done", "change", "last_tool_call", 0.5)]
    for name in map(command_name, reversed(reply.commands)):
        if name in _CHANGING_COMMANDS:
            return [Candidate(f"result of {name}", "change", "last_tool_call", 0.5)]
    return []


def files(reply: Turn, request: Request) -> list[Candidate]:
    if reply.files:
        labels, signal = [short_path(path) for path in reversed(reply.files[-20:])], "last_edited_file"
    else:
        labels, signal = _named_things(ending(reply.closing, 600)), "recent_symbol"
    if request.plural and len(labels) > 1:
        return [Candidate(clean_label(", ".join(labels)), "file", signal, 0.3)]
    return [Candidate(label, "file", signal, 0.3, is_one_of_several=len(labels) > 1) for label in labels[:3]]


def command_name(command: str) -> str:
    """The program and its subcommand. Arguments stay out: they may hold secrets."""
    words = [word for word in command.rpartition("&&")[2].split()[:6] if "=" not in word]
    program = words[0].rpartition("/")[2] if words and "=" not in command.split()[0] else ""
    has_subcommand = program in _TOOLS_WITH_SUBCOMMANDS and len(words) > 1 and words[1].isalpha()
    return clean_label(f"{program} {words[1]}" if has_subcommand else program, 30)


def _named_things(text: str) -> list[str]:
    """Paths, and names in backticks, latest first."""
    names = []
    for sentence in sentences_of(text):
        for chunk, word in zip(sentence.split(), words_of(sentence)):
            stem, _, extension = word.rpartition(".")
            is_file = len(stem) > 1 and extension.isalpha() and "://" not in word
            if is_file or (chunk.count("`") == 2 and word.replace(".", "").isidentifier()):
                names.append(short_path(word))
    return list(dict.fromkeys(reversed(names)))
