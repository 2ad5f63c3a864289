"""The guard before PowerShell, Write and ExitWorktree, in the pinned client against a scripted API."""

import os
import shutil
from pathlib import Path

import pytest

from end_to_end.harness import pause, tool_use
from support import install

PWSH = shutil.which("pwsh")  # looked up before a test's PATH is replaced
ALLOWED = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash,PowerShell,Write,EnterWorktree,ExitWorktree"]
HEADLESS_TOO = {"PRONOUN_RESOLVER_GUARD": "always"}


def call(tool, **arguments):
    return [pause(0.3), {**tool_use(tool), "input": arguments}]


def denied(session):
    return [denial["tool_input"] for event in session["events"] for denial in event.get("permission_denials", [])]


@pytest.mark.skipif(not PWSH, reason="pwsh is not on PATH")
def test_powershell_is_held_copied_and_restored(claude, clone, stage, monkeypatch):
    install(clone)
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{Path(PWSH).parent}")
    stage.set_up("echo KEY=mine > .env; echo 'mine = 1' >> src/app.py")
    held = ["Remove-Item .env -Force", "git checkout -- src"]
    replies = [*(call("PowerShell", command=command) for command in held), "Held."]
    replies += [call("PowerShell", command="Get-Item -Force .\\.env | Remove-Item -Force"), "Done."]
    env = {**HEADLESS_TOO, "CLAUDE_CODE_USE_POWERSHELL_TOOL": "1", "POWERSHELL_TELEMETRY_OPTOUT": "1"}
    session = claude(turns=["clean up", "get the tests passing"], replies=replies, args=ALLOWED, env=env)
    assert ([one["command"] for one in denied(session)], Path(".env").exists()) == (held, False)
    stage.restore("last")
    assert Path(".env").read_text() == "KEY=mine\n"


def test_a_write_is_held_only_over_what_is_kept(claude, clone, stage):
    install(clone)
    stage.set_up("seq 9 > NOTES.md; echo KEY=mine > .env")
    writes = [call("Write", file_path=name, content="new\n") for name in ("NOTES.md", ".env", "plan.md")]
    session = claude(turns=["add a plan. never touch NOTES.md"], replies=writes, args=ALLOWED, env=HEADLESS_TOO)
    assert [Path(one["file_path"]).name for one in denied(session)] == ["NOTES.md"]
    assert Path(".env").read_text() == Path("plan.md").read_text() == "new\n"
    stage.restore("last")
    assert Path(".env").read_text() == "KEY=mine\n"


def test_a_discarded_worktrees_files_come_back(claude, clone, stage):
    install(clone)
    stage.set_up()
    replies = [call("EnterWorktree", name="side"), call("Bash", command="seq 9 >> draft.md"), "Drafted."]
    replies += [call("ExitWorktree", action="remove", discard_changes=True), "Left."]
    claude(turns=["draft a page in a worktree", "now fix the login bug"], replies=replies, args=ALLOWED)
    draft = Path(".claude/worktrees/side/draft.md")
    assert not draft.exists()
    stage.restore("last")
    assert draft.read_text().split() == list("123456789")


def test_turn_undoes_an_edit_that_deletes_a_line_and_the_next_one(claude, clone, stage):
    install(clone)
    path = stage.set_up("printf 'one\\ntwo\\nthree\\n' > notes.md").project / "notes.md"
    changes = (("two", ""), ("three", "3"))
    edits = [[tool_use("Edit", file_path=str(path), old_string=old, new_string=new)] for old, new in changes]
    replies = [[pause(2), tool_use("Read", file_path=str(path))], *edits, "Done."]
    claude(turns=["tighten the wording"], replies=replies, args=["--permission-mode", "acceptEdits"])
    assert path.read_text() == "one\n3\n"
    stage.restore("last", "--turn")
    assert path.read_text() == "one\ntwo\nthree\n"
