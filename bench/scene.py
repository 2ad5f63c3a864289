"""A throwaway install for the benchmarks to measure."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timezone
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = (ROOT / "tests/data/transcripts/01-tools.jsonl").read_bytes()


class Scene:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.environment = {"HOME": str(home), "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"}
        self.project = home / "app"
        self.skill = home / ".claude/skills/pronoun-resolver"
        self.hook = ["sh", str(self.skill / "bin/detect-pronouns.sh")]
        self.guard = ["sh", str(self.skill / "bin/guard.sh")]
        self.turn = ["sh", str(self.skill / "bin/turn.sh")]
        self.data = home / ".claude/pronoun-resolver"
        self.store = self.data / "copies"
        self.transcript = home / "transcript.jsonl"

    def has_fault(self) -> bool:
        return (self.data / "pronoun-resolver-error.json").exists()

    def run(self, command: list[str], data: bytes = b"") -> bytes:
        return subprocess.run(
            command, input=data, env=self.environment, cwd=self.home, capture_output=True, check=True
        ).stdout

    def payload(self, prompt: str, session: str = "bench") -> bytes:
        fields = {"session_id": session, "prompt_id": str(uuid.uuid4()), "transcript_path": str(self.transcript)}
        return json.dumps({**fields, "cwd": str(self.home), "prompt": prompt}).encode()

    def call(self, command: str, tool: str = "Bash") -> bytes:
        """Returns the payload of a call. For a Write, `command` is the name of the file."""
        fields = {"session_id": "bench", "tool_use_id": str(uuid.uuid4()), "transcript_path": str(self.transcript)}
        written = {"file_path": str(self.project / command), "content": "rm -rf data > log\n" * 300}
        arguments = written if tool == "Write" else {"command": command}
        call = {"cwd": str(self.project), "tool_name": tool, "tool_input": arguments}
        return json.dumps({**fields, **call}).encode()

    def record(self, role: str, content: object, **fields: str) -> None:
        record = {"type": role, "timestamp": datetime.now(timezone.utc).isoformat(), **fields}
        with self.transcript.open("a", encoding="utf-8") as file:
            print(json.dumps({**record, "message": {"role": role, "content": content}}), file=file)


@contextmanager
def installed(checkout: Path = ROOT) -> Iterator[Scene]:
    with tempfile.TemporaryDirectory() as home:
        scene = Scene(Path(home))
        scene.run(["sh", str(checkout / "install.sh"), "--copy"])
        yield scene
