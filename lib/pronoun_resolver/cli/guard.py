"""`guard.py` with arguments: says what a command would lose here. It runs and writes nothing."""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from ..client.transcript_activity import TranscriptActivity
from ..client.user_options import keeps_copies
from ..copies.store import Store
from ..guard.call import GuardedCall
from ..report.tried_command import verdict_json, verdict_lines
from ..runtime.digests import short_hash
from ..shell.actions import actions_of
from ..storage.data_paths import store_directory
from .common import INVALID_INPUT, Parser, UsageError, invalid_input, run


def main(arguments: Sequence[str]) -> int:
    return run("guard.py", lambda: _try(arguments))


def _try(arguments: Sequence[str]) -> int:
    parser = Parser(
        prog="guard.py", description="Try a command without running it. With no arguments this is the hook."
    )
    parser.add_argument("command", metavar="COMMAND", help="a shell command, in quotes")
    parser.add_argument("--prompt", metavar="TEXT", help="what the person typed; it follows the transcript")
    parser.add_argument("--transcript", metavar="FILE", default="", help="a Claude Code transcript of the conversation")
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    try:
        options = parser.parse_args(arguments)
        if not options.command.strip():
            raise UsageError("the command is empty")
    except UsageError as error:
        print(json.dumps(invalid_input(str(error))), file=sys.stderr)
        return INVALID_INPUT
    cwd = os.getcwd()
    call = GuardedCall(cwd, cwd, Store(store_directory()), time.monotonic(), keeps_copies=keeps_copies())
    if problem := call.workspace.globs.problem:
        print(f"guard.py: {problem}", file=sys.stderr)
    call.look_at(actions_of(options.command, cwd, os.environ))
    if keeps_copies():
        call.predict_copy()
    session = short_hash(Path(options.transcript).stem) if options.transcript else ""
    prompt = options.prompt if options.transcript else options.prompt or ""
    with TranscriptActivity(options.transcript, prompt) as activity:
        verdict = call.verdict(activity, session)
    unchecked = call.unchecked()
    if options.json:
        print(json.dumps(verdict_json(verdict, unchecked, cwd)))
    else:
        print("\n".join(verdict_lines(verdict, unchecked, cwd)))
    return 0
