"""The guard before a Write and an ExitWorktree, and the calls that it lets run with no copy."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from copies import rig
from pronoun_resolver.client.payload import Payload
from pronoun_resolver.hooks import guard_triage
from pronoun_resolver.shell.actions import actions_of
from quick import starts_python
from support import ROOT, data_file, files_under

WORKTREE = "git worktree add -q -b worktree-side .claude/worktrees/side; cd .claude/worktrees/side"
DISCARD = {"action": "remove", "discard_changes": True}


def is_stored(content):
    return any(content in stored for stored in files_under(data_file("copies")).values() if stored)


def write_starts_python(path, content="x", **options):
    call = {"tool_name": "Write", "tool_input": {"file_path": str(path), "content": content}}
    return starts_python(json.dumps(call, **options))


def exit_worktree(stage, arguments, folder=".claude/worktrees/side/src"):
    return stage.reason("", tool_name="ExitWorktree", tool_input=arguments, cwd=str(stage.project / folder))


def test_a_write_over_a_kept_file_is_held(stage):
    stage.set_up("seq 9 > NOTES.md").prompt("never touch NOTES.md").reply()
    reason = stage.prompt("write up the design").write("NOTES.md", "design\n", answer="no")
    assert ("NOTES.md" in reason, 'You said "never touch NOTES.md".' in reason) == (True, True)


def test_no_other_rule_holds_a_write(stage, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_COPIES", "off")
    stage.set_up("seq 9 > NOTES.md").prompt("overwrite it")
    assert stage.reason("echo x > NOTES.md")
    assert stage.write("NOTES.md", "x\n") is None


def test_a_write_copies_its_target_even_a_secret_and_nothing_else(stage):
    stage.set_up("echo KEY=mine > .env").prompt("add a port setting").shell("echo later > other.md")
    assert stage.write(".env", "PORT=1\n") is None
    assert (is_stored(b"KEY=mine"), is_stored(b"later")) == (True, False)


def test_a_write_over_what_git_has_stores_nothing(stage):
    assert (stage.set_up().write("src/app.py", "x\n"), data_file("copies").exists()) == (None, False)


@pytest.mark.parametrize("separators", [(",", ":"), (", ", ": ")])
def test_a_write_starts_python_only_over_a_file(separators):
    Path("my notes.md").touch()
    content = 'rm -rf a > b "file_path": "/etc/passwd" "discard_changes"'
    paths = (Path("my notes.md").resolve(), Path("new/file.md").resolve())
    assert [write_starts_python(path, content, separators=separators) for path in paths] == [True, False]


@pytest.mark.parametrize("path", ["/new/é.md", '/new/a".md', "/new/a\\b", "C:\\nowhere\\a.md", "a.md", "~/a.md"])
def test_a_write_to_a_path_that_the_script_cannot_check_starts_python(path):
    assert write_starts_python(path)


def test_a_windows_path_is_checked_where_the_shell_can_follow_it():
    Path(r"C:\\users").mkdir()  # here these are whole names, with the backslashes as JSON doubles them
    Path(r"C:\\users\\old.md").touch()
    assert [write_starts_python(rf"C:\users\{name}") for name in ("old.md", "new.md", "é.md")] == [True, False, True]


def test_a_command_cannot_pass_for_a_write():
    command = """rm a; echo '"tool_name": "Write", "tool_input": {"file_path": "/new"}'"""
    assert starts_python(json.dumps({"tool_name": "Bash", "tool_input": {"command": command}}))


@pytest.mark.parametrize(
    ("work", "named"),
    [("echo ideas > notes.md", "notes.md"), ("echo 1 >> README.md; git commit -qam a", "worktree-side")],
)
def test_discarding_a_worktree_with_the_persons_work_is_held(stage, work, named):
    stage.set_up(f"{WORKTREE}; {work}").prompt("go back to main")
    assert named in exit_worktree(stage, DISCARD)
    assert exit_worktree(stage, {**DISCARD, "action": "keep"}) is None
    assert exit_worktree(stage, {**DISCARD, "discard_changes": False}) is None


def test_discarding_an_untouched_worktree_runs(stage):
    assert exit_worktree(stage.set_up(WORKTREE).prompt("go back to main"), DISCARD) is None


def test_a_worktree_in_an_unknown_place_is_copied(stage):
    stage.set_up("git worktree add -q ../side; echo ideas > ../side/notes.md").prompt("go back to main")
    assert (exit_worktree(stage, DISCARD, "../side"), is_stored(b"ideas")) == (None, True)


def needs_a_copy(command):
    payload = Payload(json.dumps({"tool_name": "Bash", "tool_input": {"command": command}}).encode())
    return guard_triage._needs_a_copy(payload, actions_of(command, os.getcwd(), {}))


def test_calls_that_can_destroy_nothing():
    Path("a.md").touch()
    commands = (
        "git checkout -b x", "git switch -c x && git add -A && git commit -m 'rm a.md'", "cp a.md b.md", "ls > b.md",
        "ls | tee -a a.md", "cd . && ls > b.md", "git stash list", "grep -r 'rm ' .", "cat > b.md <<E\nrm $a\nE",
    )  # fmt: skip
    assert list(filter(needs_a_copy, commands)) == []


def test_calls_that_need_their_copy():
    Path("a.md").touch()
    Path("site/out").mkdir(parents=True)
    commands = (
        "git checkout main", "git checkout -b x origin/x", "git checkout -B x", "git checkout -f -b x", "git stash",
        "git stash pop", "git stash -p", "git merge x", "git rebase x", "git pull", "git reset", "mv a.md b.md",
        "sed -i s/a/b/ a.md", "cp b.md a.md", "ls > $OUT", "rm $X", "rm !(a.md)", "ls | parallel rm", "$RM b.md",
        "python -c 'os.system(\"rm a.md\")'", "flock lock git reset --hard", "make out && cp -r out site",
        "cd site & ls > a.md", "cd site | cat; ls > a.md",
        "gzip a.md && rm a.md.gz", "[ -d nope ] && cd site; ls > a.md", "if true; then t=a.md; else t=b; fi; ls > $t",
        "bash -c '[ -d nope ] && cd site; ls > a.md'",
    )  # fmt: skip
    assert [command for command in commands if not needs_a_copy(command)] == []


def test_a_call_that_can_destroy_nothing_loads_no_store(stage):
    payload = json.dumps(stage.set_up().payload("git checkout -b x"))
    script = "import sys; from pronoun_resolver.hooks import guard_triage; guard_triage.main(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT / "lib", input=payload, capture_output=True, text=True, check=True
    ).stdout
    assert "pronoun_resolver.shell.actions" in loaded
    assert [
        part for part in ("copies", "workspace", "client.transcript_activity") if f"resolver.{part}" in loaded
    ] == []


@pytest.mark.parametrize("command", ["Remove-Item .env -WhatIf:$false", "Git clean -fdx", "cd nowhere; del .env"])
def test_powershell_forms_that_look_harmless_get_their_copy(stage, command):
    stage.set_up("echo KEY=1 > .env").prompt("get the tests passing").reason(command, tool_name="PowerShell")
    assert rig.is_stored("KEY=1")
