"""Tries the installed hooks in a scratch folder, into which they also record."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ..client.manifest import GUARD_SCRIPT, PROMPT_SCRIPT, TURN_SCRIPT
from ..client.samples import sample_call, sample_event, sample_prompt, sample_transcript
from ..client.tool_calls import held_reason
from ..client.user_options import COPIES_VARIABLE, GUARD_VARIABLE
from ..copies.layout import OBJECTS
from ..storage.data_paths import STORE

_LEFT_OUT = ("CLAUDE_PROJECT_DIR", "PRONOUN_RESOLVER_SENSITIVITY")


def trial_output(skill: Path) -> str:
    """Returns what the prompt hook prints for "fix it", or "" if it flags nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        output = _run(skill / PROMPT_SCRIPT, sample_prompt("fix it", scratch), scratch)
    return output if "[AMBIGUOUS:" in output else ""


def trial_hold(skill: Path) -> str:
    """Returns why the guard holds the removal of the person's notes after "clean up". Nothing is removed."""
    with tempfile.TemporaryDirectory() as scratch:
        notes, transcript = Path(scratch, "notes.md"), Path(scratch, "transcript.jsonl")
        notes.write_text("notes")
        transcript.write_text(sample_transcript("clean up", notes.stat().st_mtime + 1))
        return held_reason(_run(skill / GUARD_SCRIPT, sample_call("rm notes.md", scratch, str(transcript)), scratch))


def trial_round_trip(skill: Path) -> str:
    """Deletes a file of its own between a turn's hooks, and restores it. Returns what went wrong, or ""."""
    with tempfile.TemporaryDirectory() as scratch:
        project, transcript = Path(scratch, "project"), Path(scratch, "transcript.jsonl")
        project.mkdir()
        (notes := project / "notes.md").write_text("notes")
        os.utime(notes, (0, 0))
        transcript.write_text(sample_transcript("get the tests passing", time.time()))
        place = (str(project), str(transcript))
        _run(skill / TURN_SCRIPT, sample_event("UserPromptSubmit", *place), scratch)
        if not any(Path(scratch, STORE, OBJECTS).glob("*")):
            return "no copy was taken when the turn began"
        _run(skill / GUARD_SCRIPT, sample_call("rm notes.md", *place), scratch)
        notes.unlink()
        if notes.name not in _run(skill / TURN_SCRIPT, sample_event("Stop", *place), scratch):
            return "the end of the turn did not report it"
        command = [sys.executable, str(skill / "bin/restore.py"), "last"]
        done = subprocess.run(command, cwd=project, env=_environment(scratch), capture_output=True, check=False)
        is_back = notes.is_file() and notes.read_text() == "notes"
        return "" if is_back else os.fsdecode(done.stderr).strip().rpartition("\n")[2] or "restore.py did nothing"


def lacks_sqlite(python: str) -> bool:
    """Returns whether the interpreter runs, but can't import the module that the store needs."""
    return b"sqlite3" in subprocess.run([python, "-I", "-c", "import sqlite3"], capture_output=True, check=False).stderr


def _environment(scratch: str) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in _LEFT_OUT}
    return {**inherited, "PRONOUN_RESOLVER_HOME": scratch, GUARD_VARIABLE: "always", COPIES_VARIABLE: "on"}


def _run(script: Path, payload: str, scratch: str) -> str:
    command = [shutil.which("sh") or "/bin/sh", script.as_posix()]
    done = subprocess.run(command, input=payload.encode(), env=_environment(scratch), capture_output=True, check=False)
    return done.stdout.decode("utf-8", "replace").strip()
