"""The shell commands that a text orders or offers word for word."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..patterns import words
from ..patterns.grammar import NEGATIONS
from ..text.blocks import split_blocks
from ..text.prose import Prose

_START = r"(?:git|rm|unlink|find|checkout|reset(?= --hard))"
_COMMAND = re.compile(rf"`((?:cd [^`\n]*|sudo )?{_START} [^`\n]*)`|(?<![\w`./-])({_START} [^`\n]*)")
_END_OF_COMMAND = re.compile(
    r"[,!?]|(?<=[^\s.])\.(?:\s|$)|\s(?:and|then|but|to|so|for|please|now|if|because|on|first|instead|the|from)(?:\s|$)"
)
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|\n|$")
_CLAUSE_START = re.compile(r".*(?:[.!?,;]\s|\n|\b(?:but|then|just)\s)", re.DOTALL)
_RUNNING = frozenset(("run", "execute", "do", "use", "try"))
_LEAD_WORDS = words(
    "please just ok okay yes now then and go ahead can could would you a the with us let - : <number> ."
)
_LONGEST = 20_000


def commands_said(text: str) -> Iterator[str]:
    """Those that stand alone or after "run"; not one that is forbidden, asked about, reported or pasted."""
    before = ""
    for kind, start, end in split_blocks(text[:_LONGEST]):
        block = text[start:end]
        if kind == "prose":
            yield from _in_prose(block)
            before = block.rstrip()
        elif block.startswith("```") and (_is_order(before, "") if before else not text[end:].strip()):
            yield "\n".join(line.removeprefix("$ ") for line in block.strip("`").splitlines()[1:])


def _in_prose(text: str) -> Iterator[str]:
    position = 0
    while found := _COMMAND.search(text, position):
        command = found[1] or _END_OF_COMMAND.split(found[2])[0]
        position = found.end() if found[1] else found.start() + len(command)
        closing = _SENTENCE_END.search(text, position)
        if _is_order(text[: found.start()], text[position : closing.end() if closing else None]):
            command = f"git {command}" if command.startswith(("reset", "checkout")) else command
            yield "git clean -d" if command.strip() == "git clean" else command


def _is_order(before: str, after: str) -> bool:
    lead = Prose(_CLAUSE_START.sub("", before[-200:], 1)).words
    is_request = lead[:2] in (["can", "you"], ["could", "you"], ["would", "you"])
    if not NEGATIONS.isdisjoint(lead) or (after.strip().endswith("?") and not is_request):
        return False
    if _RUNNING.isdisjoint(lead):  # then it stands alone, and is not the subject of "deleted my work"
        return _LEAD_WORDS.issuperset(lead) and (not after.strip(" .!?\n") or bool(_END_OF_COMMAND.match(after)))
    return {"if", "what", "did", "i"}.isdisjoint(lead) or "want" in lead
