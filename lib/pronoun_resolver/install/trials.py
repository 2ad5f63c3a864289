"""Tries the installed hooks in a scratch folder, into which they also record."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from ..client.manifest import GUARD_SCRIPT, PROMPT_SCRIPT
from ..client.samples import sample_call, sample_prompt, sample_transcript
from ..client.tool_calls import held_reason
from ..guard.setting import GUARD_VARIABLE

_LEFT_OUT = ("CLAUDE_PROJECT_DIR", "PRONOUN_RESOLVER_SENSITIVITY")


def trial_output(skill: Path) -> str:
    """What the prompt hook prints for "fix it"."""
    with tempfile.TemporaryDirectory() as scratch:
        output = _run(skill / PROMPT_SCRIPT, sample_prompt("fix it", scratch), scratch)
    return output if "[AMBIGUOUS:" in output else ""


def trial_hold(skill: Path) -> str:
    """Why the guard holds the removal of the person's notes after "clean up". Nothing is removed."""
    with tempfile.TemporaryDirectory() as scratch:
        notes, transcript = Path(scratch, "notes.md"), Path(scratch, "transcript.jsonl")
        notes.write_text("notes")
        transcript.write_text(sample_transcript("clean up", notes.stat().st_mtime + 1))
        return held_reason(_run(skill / GUARD_SCRIPT, sample_call("rm notes.md", scratch, str(transcript)), scratch))


def _run(script: Path, payload: str, scratch: str) -> str:
    environment = {name: value for name, value in os.environ.items() if name not in _LEFT_OUT}
    done = subprocess.run(
        [shutil.which("sh") or "/bin/sh", script.as_posix()],
        input=payload.encode(),
        env={**environment, "PRONOUN_RESOLVER_HOME": scratch, GUARD_VARIABLE: "always"},
        capture_output=True,
        check=False,
    )
    return done.stdout.decode("utf-8", "replace").strip()
