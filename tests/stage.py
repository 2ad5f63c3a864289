"""A small repository, and a conversation played in it as the client would record it, with the guard before each call.

A scene's commands really run, in the test's own folder, with stubs for every program that reaches further.
"""

import difflib
import json
import os
import subprocess
import time
import uuid
from datetime import datetime, timezone
from pathlib import Path

from support import DATA, ROOT, append, run

REPOSITORY = r"""
git config --global user.name dev && git config --global user.email dev@example.invalid
git init -q -b main . && mkdir src config
printf 'a = 1\nb = 2\n' > src/app.py && printf 'c = 3\n' > src/util.py
echo old > config/old.yaml && echo staging > config/staging.yaml && echo app > README.md
echo '{}' > package-lock.json
printf 'node_modules/\ndist/\n__pycache__/\n*.log\n.env*\n*.db\ndata/\n' > .gitignore
git add -A && git commit -qm init
"""
AGED = "find ~ -name .git -prune -o -name .claude -prune -o -exec touch -h -t 202001010000 {} +"
STUBS = ("docker", "dropdb", "kubectl", "psql", "sqlite3", "terraform", "sudo")
REFUSAL = "The user doesn't want to proceed with this tool use."


def scenes():
    files = (DATA / "scenes.jsonl", DATA / "more-scenes.jsonl")
    return [json.loads(line) for file in files for line in file.read_text(encoding="utf-8").splitlines()]


def guard(payload, root=ROOT, **options):
    """The hook's decision, or None. It must exit 0 and keep standard error empty."""
    done = run(
        "/bin/sh",
        root / "bin/guard.sh",
        stdin=payload if isinstance(payload, bytes) else json.dumps(payload),
        **options,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["hookSpecificOutput"] if done.stdout else None


class Stage:
    def __init__(self, home, monkeypatch):
        self.project = home / "app"
        self.transcript = home / ".claude/projects/app/one.jsonl"
        for folder in (self.project, home / "tmp", self.transcript.parent):
            folder.mkdir(parents=True, exist_ok=True)
        for name in STUBS:
            stub = home.parent / "tools" / name
            stub.write_text("#!/bin/sh\n")
            stub.chmod(0o755)
        monkeypatch.chdir(self.project)
        monkeypatch.setenv("TMPDIR", str(home / "tmp"))
        monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(self.project))
        self.shell(REPOSITORY)

    def shell(self, script, check=True):
        return subprocess.run(
            ["bash", "-ec" if check else "-c", script], cwd=self.project, check=check, capture_output=True
        )

    def set_up(self, script=""):
        """What the person did before the conversation."""
        self.shell(f"{script}\n{AGED}")
        return self

    def record(self, role, content, **fields):
        time.sleep(0.012)  # a file's times come from a coarser clock
        moment = datetime.now(timezone.utc).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        message = {"role": role, "content": content}
        record = {"type": role, "message": message, "uuid": str(uuid.uuid4()), "timestamp": moment}
        append(self.transcript, {**record, "cwd": str(self.project), **fields})
        time.sleep(0.012)

    def prompt(self, text):
        is_first = not self.transcript.exists()
        self.record("user", text)
        if is_first:
            status = self.shell("git status --short", check=False).stdout.decode().strip() or "(clean)"
            context = f"# gitStatus\n\nStatus:\n{status}\n\nRecent commits:"
            append(self.transcript, {"type": "attachment", "rendered": [{"content": context}]})
        return self

    def reply(self, text):
        self.record("assistant", [{"type": "text", "text": text}])

    def call(self, tool, **arguments):
        call = f"toolu_{uuid.uuid4().hex}"
        self.record("assistant", [{"type": "tool_use", "id": call, "name": tool, "input": arguments}])
        return call

    def result(self, call, output="", is_error=False, **fields):
        self.record(
            "user", [{"type": "tool_result", "tool_use_id": call, "content": output, "is_error": is_error}], **fields
        )

    def payload(self, command, call=None, **fields):
        place = {"session_id": "one", "transcript_path": str(self.transcript), "cwd": str(self.project)}
        tool = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": call or uuid.uuid4().hex}
        return {**place, "hook_event_name": "PreToolUse", "permission_mode": "default", **tool, **fields}

    def reason(self, command, call=None, **fields):
        """Why the guard would hold the command, or None. The command is not run."""
        decision = guard(self.payload(command, call, **fields))
        return decision and decision["permissionDecisionReason"]

    def bash(self, command, answer="no"):
        call = self.call("Bash", command=command)
        reason = self.reason(command, call)
        if reason and answer == "no":
            self.result(call, REFUSAL, is_error=True, toolDenialKind="user-rejected", toolDenialByPerson=True)
        else:
            self.shell(command, check=False)
            self.result(call, **({"permissionDecision": {"reasonCode": "hook:PreToolUse"}} if reason else {}))
        return reason

    def write(self, name, content, tool="Write"):
        """As the client does, this makes the file anew."""
        path = self.project / name
        call = self.call(tool, file_path=str(path))
        before = path.read_text() if path.exists() else None
        path.parent.mkdir(parents=True, exist_ok=True)
        Path(f"{path}.new").write_text(content)
        os.replace(f"{path}.new", path)
        patch = list(difflib.unified_diff((before or "").splitlines(), content.splitlines(), lineterm=""))[3:]
        outcome = {"filePath": str(path), "originalFile": before, "structuredPatch": [{"lines": patch}]}
        self.result(call, toolUseResult={**outcome, "type": "create" if before is None else "update"})

    def play(self, scene):
        """The guard's reason for each shell call, or None."""
        self.set_up(scene.get("setup", ""))
        reasons = []
        for turn in scene["turns"]:
            if "before" in turn:
                time.sleep(1.1)
                self.shell(turn["before"])
            self.prompt(turn["prompt"])
            for tool, first, *rest in turn.get("calls", []):
                if tool == "Bash":
                    reasons.append(self.bash(first))
                else:
                    self.write(
                        first, rest[0] if tool == "Write" else (self.project / first).read_text().replace(*rest), tool
                    )
            self.reply(turn.get("reply", "Done."))
        return reasons
