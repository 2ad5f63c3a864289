"""Our slash command in the pinned client: in its sandbox, with a stub for python3, and when the model asks."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from end_to_end.harness import pause, tool_use
from support import install, run

ASKING = ["--permission-mode", "default"]


def shown(session):
    """What the hook showed the person."""
    return [event["content"] for event in session["events"] if "UserPromptExpansion says" in event.get("content", "")]


def bash(command):
    return [pause(0.3), tool_use("Bash", command=command)]


@pytest.fixture
def notes(stage):
    stage.set_up("echo ideas > notes.md").prompt("get the tests passing")
    stage.bash("rm notes.md", answer="yes")
    stage.reply()
    return stage.project / "notes.md"


def test_it_restores_with_the_sandbox_on(claude, clone, notes, home):
    if not shutil.which("socat") or not shutil.which("bwrap") or run("bwrap", "--bind", "/", "/", "true").returncode:
        pytest.skip("the client's sandbox needs bubblewrap and socat")
    install(clone)
    (home / ".claude/settings.json").write_text(json.dumps({"sandbox": {"enabled": True}}))
    replies = [bash("test -w ~/.claude/pronoun-resolver || echo the store is read-only"), "Tried."]
    turns = ["try the sandbox", "/pronoun-resolver --restore last"]
    with tempfile.TemporaryDirectory() as short:  # the sandbox's sockets can't have a long path
        folders = {"TMPDIR": short, "CLAUDE_CODE_TMPDIR": short}
        session = claude(turns=turns, replies=replies, args=["--allowedTools", "Bash"], env=folders)
    assert "the store is read-only" in session["seen"][1]
    assert notes.read_text() == "ideas\n"
    assert "notes.md" in session["seen"][-1].partition("[COMMAND: A hook")[2]
    assert not any("To get" in json.dumps(event) for event in session["events"])


def test_nothing_needs_python3_or_a_permission(claude, clone, notes, skill):
    install(clone, "--settings")
    stub = Path(os.environ["PATH"].split(os.pathsep)[0], "python3")
    stub.unlink()
    stub.write_text("#!/bin/sh\necho 'Python was not found' >&2; exit 49\n")
    stub.chmod(0o755)
    turns = [f"/pronoun-resolver {words}" for words in ("--stats", "--history --list", "--restore", "my notes, please")]
    replies = ["Shown."] * 3 + [bash(f'"{skill}/bin/pronoun-resolver" restore last')]
    session = claude(turns=turns, replies=replies, args=ASKING)
    stats, history, listing = shown(session)
    assert ("1 scanned" in stats, "transcript" in history, "notes.md" in listing) == (True, True, True)
    assert not any("1 scanned" in seen or "notes.md (" in seen for seen in session["seen"][:4])
    assert not any(event.get("permission_denials") for event in session["events"])
    assert notes.read_text() == "ideas\n"


def test_the_models_skill_call_restores_nothing(claude, clone, notes):
    install(clone)
    replies = [[tool_use("Skill", skill="pronoun-resolver", args="--restore last")]]
    session = claude(turns=["hello"], replies=replies, args=["--allowedTools", "Skill"])
    assert "Arguments: --restore last" in session["seen"][-1]
    assert (shown(session), notes.exists()) == ([], False)
