"""Input as the client would give it, for trying the hooks."""

from __future__ import annotations

import json
from datetime import datetime, timezone


def sample_prompt(prompt: str, cwd: str) -> str:
    return json.dumps({"prompt": prompt, "cwd": cwd})


def sample_event(event: str, cwd: str, transcript: str) -> str:
    return json.dumps({"hook_event_name": event, "transcript_path": transcript, "cwd": cwd})


def sample_call(command: str, cwd: str, transcript: str) -> str:
    return json.dumps(
        {"transcript_path": transcript, "cwd": cwd, "tool_name": "Bash", "tool_input": {"command": command}}
    )


def sample_transcript(prompt: str, moment: float) -> str:
    typed = datetime.fromtimestamp(moment, timezone.utc).isoformat()
    return json.dumps({"type": "user", "timestamp": typed, "message": {"content": prompt}})
