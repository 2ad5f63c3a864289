"""Finds the shell commands that a text orders or forbids word for word."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..patterns import words
from ..patterns.grammar import NEGATIONS
from ..patterns.guarded_commands import COMMANDS, ORDINARY
from ..shell.recognition import destructive_operation
from ..text.blocks import split_blocks
from ..text.prose import Prose
from .grant import Grant

_PROGRAMS = {command.program for command in COMMANDS if command.effect not in ORDINARY}
_START = rf"(?:{'|'.join(map(re.escape, sorted(_PROGRAMS)))}|checkout|reset(?= --hard))"
_COMMAND = rf"`([^`\n]+ [^`\n]*)`|(?<![\w`./-])({_START} [^`\n]*)"
_END_OF_COMMAND = (
    r"[,!?]|(?<=[^\s.])\.(?:\s|$)|\s(?:and|then|but|to|so|for|please|now|if|because|on|first|instead|the|from)(?:\s|$)"
)
_SENTENCE_END = r"[^\n]*?(?:[.!?](?:\s|$)|\n|$)"
_CLAUSE_START = r"(?s).*(?:[.!?,;]\s|\n|\b(?:but|then|just)\s)"
_RUNNING = words("run execute do use try")
_LEAD_WORDS = words(
    "please just ok okay yes now then and go ahead can could would you a the with us let - : <number> ."
)
_BEFORE_A_COMMAND = _LEAD_WORDS | words("this these following command commands it again exactly for me")
_LONGEST = 20_000


def commands_said(text: str) -> Iterator[Grant]:
    """A command is ordered if it stands alone or after "run". One that is asked about, reported or pasted is not."""
    if "`" not in text and "--hard" not in text and _PROGRAMS.union(["checkout"]).isdisjoint(text.split()):
        return
    before = ""
    for kind, start, end in split_blocks(text[:_LONGEST]):
        block = text[start:end]
        if kind == "prose":
            yield from _in_prose(block)
            before = block.rstrip()
        elif block.startswith("```") and (_is_order(_lead(before), "") if before else not text[end:].strip()):
            command = "\n".join(line.removeprefix("$ ") for line in block.strip("`").splitlines()[1:])
            yield Grant("ordered-command", command, command=command)


def _in_prose(text: str) -> Iterator[Grant]:
    position = 0
    while found := re.compile(_COMMAND).search(text, position):
        said = found[1] or re.split(_END_OF_COMMAND, found[2])[0]
        position = found.end() if found[1] else found.start() + len(said)
        rest = re.compile(_SENTENCE_END).match(text, position)
        command = f"git {said}" if said.startswith(("reset", "checkout")) else said
        lead = _lead(text[: found.start()])
        if not NEGATIONS.isdisjoint(lead):
            yield from _forbidden(command, lead)
        elif _is_order(lead, rest[0] if rest else ""):
            yield Grant("ordered-command", said, command="git clean -d" if command.strip() == "git clean" else command)


def _lead(before: str) -> list[str]:
    """Returns the words of the clause that lead up to a command."""
    return Prose(re.sub(_CLAUSE_START, "", before[-200:], count=1)).words


def _forbidden(command: str, lead: list[str]) -> Iterator[Grant]:
    """`rm` with a file's name forbids only that, and the rules for orders read it."""
    operation = destructive_operation(command.split())
    has_operands = any(not word.startswith("-") for word in command.split()[1:])
    is_a_ban = lead[-1] in (*NEGATIONS, *_RUNNING, "ever") and not {"did", "does", "can", "could", "i"}.intersection(
        lead
    )
    if operation and is_a_ban and (" " in operation or not has_operands):
        yield Grant("forbidden-command", f"{' '.join(lead)} {command}", is_keep=True, operation=operation)


def _is_order(lead: list[str], after: str) -> bool:
    is_request = lead[:2] in (["can", "you"], ["could", "you"], ["would", "you"])
    if not NEGATIONS.isdisjoint(lead) or (after.strip().endswith("?") and not is_request):
        return False
    if _RUNNING.isdisjoint(lead):  # then it stands alone, and is not the subject of "deleted my work"
        return _LEAD_WORDS.issuperset(lead) and (not after.strip(" .!?\n") or bool(re.match(_END_OF_COMMAND, after)))
    return _is_what_is_run(lead) and ({"if", "what", "did", "i"}.isdisjoint(lead) or "want" in lead)


def _is_what_is_run(lead: list[str]) -> bool:
    """Tells "run X" and "run the tests and X" from "use git stash instead of X" and "a dry run of X"."""
    verb = max(at for at, word in enumerate(lead) if word in _RUNNING)
    is_next = _BEFORE_A_COMMAND.issuperset(lead[verb + 1 :]) or lead[-1] == "and"
    return is_next and "dry" not in lead
