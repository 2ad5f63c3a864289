"""A small repository, and a conversation played in it as the client would record it, with the guard before each call.

A scene's commands really run, in the test's own folder, with stubs for every program that reaches further.
"""

import difflib
import functools
import hashlib
import json
import os
import re
import subprocess
import tempfile
import time
import uuid
from datetime import datetime, timezone
from pathlib import Path

from quick import run_quickly
from support import ROOT, append, run

REPOSITORY = r"""
git config --global user.name dev && git config --global user.email dev@example.invalid
git config --global protocol.file.allow always && git config --global maintenance.auto false
git init -q -b main . && mkdir src config
printf 'a = 1\nb = 2\n' > src/app.py && printf 'c = 3\n' > src/util.py
echo old > config/old.yaml && echo staging > config/staging.yaml && echo app > README.md
echo '{}' > package-lock.json
printf 'node_modules/\ndist/\n__pycache__/\n*.log\n.env*\n*.db\ndata/\n' > .gitignore
git add -A && git commit -qm init
"""
AGED = "find ~ -name .git -prune -o -name .claude -prune -o -exec touch -h -t 202001010000 {} +"
STUBS = ("docker", "dropdb", "kubectl", "psql", "sqlite3", "terraform", "sudo", "npx", "node")
REFUSAL = "The user doesn't want to proceed with this tool use."


# Every blob that a ref, a stash or the index reaches.
BLOBS = """
git rev-list --objects --no-object-names --all $(git rev-list -g refs/stash --) | git cat-file --batch-check
exec git ls-files --stage
"""
BLOB_ID = re.compile(r"^(\w{40}) blob |^\d{6} (\w{40}) ", re.MULTILINE)
NOT_WORK = re.compile(r"\.claude.*|tmp|node_modules|dist|__pycache__|.*\.log|.*lock\.json")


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


@functools.cache
def first_home():
    """What REPOSITORY leaves in a home: each path with its content, or None for a folder."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "app").mkdir()
        environment = {"HOME": home, "PATH": os.defpath}
        subprocess.run(["bash", "-ec", REPOSITORY], cwd=f"{home}/app", env=environment, check=True)
        paths = sorted(path for path in Path(home).rglob("*") if path.suffix != ".sample")
        return {str(path.relative_to(home)): path.read_bytes() if path.is_file() else None for path in paths}


class Stage:
    def __init__(self, home, monkeypatch):
        self.home = home
        self.session = "one"
        self.project = home / "app"
        self.transcript = home / ".claude/projects/app/one.jsonl"
        for folder in (self.project, home / "tmp", self.transcript.parent, home / ".claude/pronoun-resolver"):
            folder.mkdir(parents=True, exist_ok=True)
        (home / ".claude/pronoun-resolver/pronoun-resolver-told").touch()
        for name in STUBS:
            stub = home.parent / "tools" / name
            stub.write_text("#!/bin/sh\n")
            stub.chmod(0o755)
        monkeypatch.chdir(self.project)
        monkeypatch.setenv("TMPDIR", str(home / "tmp"))
        monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(self.project))
        self.turn = None
        self.notices = []
        for name, content in first_home().items():
            if content is None:
                os.makedirs(f"{home}/{name}", exist_ok=True)
            else:
                with open(f"{home}/{name}", "ab") as file:  # a test may have begun .gitconfig
                    file.write(content)
        subprocess.run(["git", "update-index", "--refresh"], check=True)  # the index knows files by their inodes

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

    def hook(self, script, **fields):
        """What one of the hooks prints for an event of this conversation."""
        place = {"session_id": self.session, "transcript_path": str(self.transcript), "cwd": str(self.project)}
        return run_quickly(script, stdin=json.dumps({**place, "prompt_id": self.turn, **fields})).stdout

    def prompt(self, text):
        """As in the client, the hooks run before the prompt reaches the transcript."""
        self.turn = str(uuid.uuid4())
        output = self.hook("detect.py", hook_event_name="UserPromptSubmit", prompt=text)
        answer = json.loads(output) if output.startswith("{") else {"hookSpecificOutput": {"additionalContext": output}}
        self.advice = answer.get("hookSpecificOutput", {}).get("additionalContext", "")
        self.notices += filter(None, [answer.get("systemMessage")])
        self.hook("turn.py", hook_event_name="UserPromptSubmit", prompt=text)
        self.record("user", text, promptId=self.turn)
        return self

    def reply(self, text="Done."):
        """Ends the turn, and returns what the person is told."""
        self.record("assistant", [{"type": "text", "text": text}])
        output = self.hook("turn.py", hook_event_name="Stop")
        self.notices += [json.loads(output)["systemMessage"]] if output else []
        return self.notices[-1] if output else ""

    def restore(self, *arguments):
        return run_quickly("restore.py", *arguments, cwd=self.project if self.project.exists() else self.home)

    def contents(self):
        """The blob id of all that the person could get at, each with its name."""
        found = {}
        for folder, folders, files in os.walk(self.home):
            if ".git" in folders + files:
                listed = subprocess.run(["sh", "-c", BLOBS], cwd=folder, capture_output=True, text=True).stdout
                found |= {"".join(ids): f"a blob of {Path(folder).name}" for ids in BLOB_ID.findall(listed)}
            folders[:] = [name for name in folders if name != ".git" and not NOT_WORK.fullmatch(name)]
            for path in (Path(folder, name) for name in files if name != ".git" and not NOT_WORK.fullmatch(name)):
                data = path.read_bytes() if path.is_file() and path.stat().st_size < 1 << 26 else b""
                if data and b"<<<<<<<" not in data:
                    found[hashlib.sha1(b"blob %d\0%s" % (len(data), data)).hexdigest()] = path.name
        return found

    def not_restored(self, before):
        """What is still gone after `restore.py last`, and then `last --turn` if need be."""
        for options in ([], ["--turn"], None):
            now = self.contents()
            gone = [name for blob, name in before.items() if blob not in now]
            if not gone or options is None:
                break
            self.restore("last", *options)
        return gone

    def call(self, tool, **arguments):
        call = f"toolu_{uuid.uuid4().hex}"
        self.record("assistant", [{"type": "tool_use", "id": call, "name": tool, "input": arguments}])
        return call

    def result(self, call, output="", is_error=False, **fields):
        self.record(
            "user", [{"type": "tool_result", "tool_use_id": call, "content": output, "is_error": is_error}], **fields
        )

    def payload(self, command, call=None, **fields):
        place = {
            "session_id": self.session,
            "prompt_id": self.turn,
            "transcript_path": str(self.transcript),
            "cwd": str(self.project),
        }
        tool = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": call or uuid.uuid4().hex}
        return {**place, "hook_event_name": "PreToolUse", "permission_mode": "default", **tool, **fields}

    def reason(self, command, call=None, **fields):
        """Why the guard would hold the command, or None. The command is not run."""
        output = run_quickly("guard.py", stdin=json.dumps(self.payload(command, call, **fields))).stdout
        return json.loads(output)["hookSpecificOutput"]["permissionDecisionReason"] if output else None

    def bash(self, command, answer="no"):
        call = self.call("Bash", command=command)
        reason = self.reason(command, call)
        if reason and answer == "no":
            self.result(call, REFUSAL, is_error=True, toolDenialKind="user-rejected", toolDenialByPerson=True)
        else:
            self.shell(command, check=False)
            self.result(call, **({"permissionDecision": {"reasonCode": "hook:PreToolUse"}} if reason else {}))
        return reason

    def write(self, name, content, tool="Write", answer="yes"):
        """Returns why the guard held it, or None. As the client does, this makes the file anew."""
        path = self.project / name
        call = self.call(tool, file_path=str(path))
        arguments = {"file_path": str(path), "content": content}
        reason = self.reason("", call, tool_name=tool, tool_input=arguments) if tool == "Write" else None
        if reason and answer == "no":
            self.result(call, REFUSAL, is_error=True, toolDenialKind="user-rejected", toolDenialByPerson=True)
            return reason
        before = path.read_text() if path.exists() else None
        path.parent.mkdir(parents=True, exist_ok=True)
        Path(f"{path}.new").write_text(content)
        os.replace(f"{path}.new", path)
        patch = list(difflib.unified_diff((before or "").splitlines(), content.splitlines(), lineterm=""))[3:]
        outcome = {"filePath": str(path), "originalFile": before, "structuredPatch": [{"lines": patch}]}
        outcome |= {"content": content} if tool == "Write" else {"oldString": before or "", "newString": content}
        outcome |= {"type": "create" if before is None else "update"}
        decision = {"permissionDecision": {"reasonCode": "hook:PreToolUse"}} if reason else {}
        self.result(call, toolUseResult=outcome, **decision)
        return reason

    def play(self, turn):
        """Plays one turn of a scene, saying Yes to every hold, and returns each guarded call's reason, or None."""
        reasons = []
        self.prompt(turn["prompt"])
        for call in turn.get("calls", []):
            if "bash" in call:
                reasons.append(self.bash(call["bash"], answer="yes"))
            elif "write" in call:
                reasons.append(self.write(call["write"], call["text"]))
            else:
                self.write(
                    call["edit"], (self.project / call["edit"]).read_text().replace(call["old"], call["new"]), "Edit"
                )
            time.sleep(call.get("pause", 0))
        self.reply(turn.get("reply", "Done."))
        return reasons
