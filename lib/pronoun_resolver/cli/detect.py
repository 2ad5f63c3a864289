"""`detect.py` with arguments: tries prompts, and writes nothing."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..advice import advise
from ..client.transcript import Transcript
from ..conversation.context import parse_context
from ..learning.calibration import Calibration
from ..learning.document import empty_ledger
from ..learning.entries import open_entries
from ..report.analysis import analysis, explanation
from ..runtime import fastjson
from ..runtime.digests import short_hash
from ..storage.data_paths import data_directory
from ..storage.ledger import LedgerFile
from ..text.decoding import decode, marked_encoding
from .common import INVALID_INPUT, Parser, UsageError, invalid_input, run

if TYPE_CHECKING:
    from ..advice import Advice
    from ..conversation.context import Conversation
    from ..learning.entry import Ledger


def main(arguments: Sequence[str]) -> int:
    return run("detect.py", lambda: _detect(arguments))


def _parser() -> Parser:
    parser = Parser(
        prog="detect.py", description="Try a prompt. With no arguments this is the hook, on standard input."
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("text", nargs="?", metavar="TEXT", help="the prompt")
    source.add_argument("--prompt", metavar="TEXT", help="the prompt, as an option")
    source.add_argument("--batch", action="store_true", help="JSON Lines in (prompt, context), one analysis a line out")
    parser.add_argument("--context", metavar="JSON", help="earlier messages, oldest first; replaces --transcript")
    parser.add_argument("--transcript", metavar="FILE", help="a Claude Code transcript to read them from")
    parser.add_argument("--session-id", metavar="ID", help="take this session's open ledger entries into account")
    parser.add_argument("--json", action="store_true", help="print the whole analysis")
    parser.add_argument("--explain", action="store_true", help="show each word, its role and the rule that decided")
    return parser


def _detect(arguments: Sequence[str]) -> int:
    ledger = _readable_ledger()
    try:
        options = _parser().parse_args(arguments)
        if options.batch:
            return _batch(ledger)
        prompt = options.text if options.prompt is None else options.prompt
        advice = _try(prompt, _conversation(options), ledger, options.session_id)
    except UsageError as error:
        print(json.dumps(invalid_input(str(error))), file=sys.stderr)
        return INVALID_INPUT
    if options.json:
        print(json.dumps(analysis(advice)))
    elif options.explain:
        print(*explanation(advice), sep="\n")
    elif output := advice.output:
        print(output)
    return 0


def _try(prompt: object, conversation: Conversation, ledger: Ledger, session_id: str | None = None) -> Advice:
    if not isinstance(prompt, str) or not prompt.replace("\ufeff", "").strip():
        raise UsageError("the prompt is missing or empty")
    has_history = bool(session_id and open_entries(ledger, short_hash(session_id)))
    return advise(prompt, conversation.turns, lambda: Calibration(ledger), has_history=has_history, always_read=True)


def _conversation(options: argparse.Namespace) -> Conversation:
    if options.context is not None:
        return _context(_parsed(options.context, "context"))
    if not options.transcript:
        return _context(None)
    transcript = Transcript(options.transcript)
    if transcript.turns() is None:
        print(f"detect.py: found no conversation to read in {options.transcript}", file=sys.stderr)
    elif not Path(options.transcript).exists():
        print(f"detect.py: {options.transcript} does not exist, so this is a first message", file=sys.stderr)
    return transcript


def _batch(ledger: Ledger) -> int:
    """Prints an analysis for each line. A bad line gets an error object, so that the answers stay in step."""
    status = 0
    for number, line in enumerate(_input_lines(), 1):
        if not line.strip():
            continue
        try:
            item = _parsed(line, "the line")
            if not isinstance(item, dict):
                raise UsageError("the line must be an object with a prompt")
            answer = analysis(_try(item.get("prompt"), _context(item.get("context")), ledger))
        except UsageError as error:
            answer, status = invalid_input(f"line {number}: {error}"), INVALID_INPUT
            print(json.dumps(answer), file=sys.stderr)
        print(json.dumps(answer), flush=True)
    return status


def _input_lines() -> Iterator[str]:
    first = sys.stdin.buffer.readline()
    is_wide = marked_encoding(first) != "utf-8"
    for chunk in [first + sys.stdin.buffer.read()] if is_wide else chain([first], sys.stdin.buffer):
        yield from decode(chunk).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


def _parsed(text: str, name: str) -> Any:
    try:
        return fastjson.loads(text.lstrip("\ufeff"))
    except ValueError as error:
        raise UsageError(f"{name} is not valid JSON: {error}") from None


def _context(messages: object) -> Conversation:
    try:
        return parse_context(messages)
    except ValueError as error:
        raise UsageError(str(error)) from None


def _readable_ledger() -> Ledger:
    """Returns the ledger if it can be read. Otherwise the starting values apply, as in the hook."""
    try:
        return LedgerFile(data_directory()).read()
    except (OSError, ValueError):
        return empty_ledger()
