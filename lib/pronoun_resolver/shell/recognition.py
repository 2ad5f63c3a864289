"""Matches a command's words against the table, both for a call and for a command that a text names."""

from __future__ import annotations

from ..patterns.guarded_commands import COMMANDS, ORDINARY
from .options import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..patterns.guarded_commands import Command

GIT_OPTIONS = "-C -c --git-dir --work-tree --namespace"
_LONGEST_NAMED_COMMAND = 12  # words


def matching_rows(words: list[str], given_input: str = "") -> Iterator[tuple[Command, Arguments]]:
    """Yields each row whose effect the command has, with the arguments that follow the row's words."""
    for command, arguments in _rows_named(words):
        text = " ".join((*words, given_input)).lower() if command.cues else ""
        has_cue = not command.cues or any(cue in text for cue in command.cues.lower().split())
        has_options = all(_has(options, arguments, words) for options in command.needs)
        if has_cue and has_options and not arguments.has(command.spared_by):
            yield command, arguments


def destructive_operation(words: list[str]) -> str:
    """Returns the operation, such as "git reset", if with any options it is more than ordinary work. Else ""."""
    return next((command.words for command, _ in _rows_named(words) if command.effect not in ORDINARY), "")


def names_destructive_command(text: str) -> bool:
    """Tells whether a text, such as an offer, holds a command that is more than ordinary work."""
    for part in text.replace(";", "`").split("`"):
        words = part.split()
        for start in range(len(words)):
            if any(_is_destructive(*row) for row in matching_rows(words[start : start + _LONGEST_NAMED_COMMAND])):
                return True
    return False


def _is_destructive(command: Command, arguments: Arguments) -> bool:
    """Tells whether it is more than ordinary work. `git checkout` is, only if it names files."""
    names_files = arguments.after_dashes is not None or any("." in word for word in arguments.operands[:2])
    return command.effect not in ORDINARY and (names_files or command.effect != "checkout")


def _rows_named(words: list[str]) -> Iterator[tuple[Command, Arguments]]:
    program, *rest = words or [""]
    if program == "git":
        rest = Arguments(rest, GIT_OPTIONS, stop_at_operand=True).operands
    for command in (command for command in COMMANDS if command.program == program):
        arguments, subcommand = Arguments(rest, command.valued), command.words.split()[1:]
        if arguments.operands[: len(subcommand)] == subcommand:
            del arguments.operands[: len(subcommand)]
            yield command, arguments


def _has(options: str, arguments: Arguments, words: list[str]) -> bool:
    """Tells whether one of the options is given. `-delete` counts as one, and so does a refspec's `+` or `:`."""
    wanted = options.split()
    return arguments.has(options) or any(word in wanted or word[:1] in wanted for word in words[1:])
