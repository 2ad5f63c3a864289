"""The guard's hook: its settings, its faults, its records, and what it may do to a repository."""

import json
import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pronoun_resolver.patterns.commands import COMMANDS
from stage import REFUSAL, guard
from support import ROOT, append, data_file, entries, files_under, hook, install, refusal, report, run, script

NOTES = "echo ideas > notes.md"
TWO_FILES = "mkdir data && seq 9 > data/a.csv && seq 8 > data/b.csv"


@pytest.fixture
def cleaning(stage):
    return stage.set_up(NOTES).prompt("clean up")


def stub(tmp_path, name, body):
    (tmp_path / "tools" / name).unlink(missing_ok=True)
    (tmp_path / "tools" / name).write_text(f"#!/bin/sh\n{body}\n")
    (tmp_path / "tools" / name).chmod(0o755)


def test_the_reason_says_what_would_be_lost_and_why_we_ask(stage):
    stage.set_up(f"{NOTES}; {TWO_FILES}; touch 'x\033[2J\ny' z").prompt("clean up, but keep b.csv")
    assert stage.reason("rm notes.md x* z data/a.csv") == (
        "This deletes notes.md, x [2J y, z and 1 more.\n"
        "That was there before this conversation. Git has no copy.\n"
        "Your request doesn't clearly cover it."
    )
    assert stage.reason("rm -r data").splitlines()[::2] == [
        "This deletes data/b.csv and data/a.csv.",
        "It was meant to be kept.",
    ]


@pytest.mark.parametrize(
    ("setting", "attended", "mode", "decision"),
    [
        ("", "1", "bypassPermissions", "ask"),
        ("on", "1", "dontAsk", "deny"),
        ("on", "0", "default", None),
        ("always", "0", "default", "ask"),
        ("off", "1", "default", None),
        (" OFF", "1", "default", None),
    ],
)
def test_the_setting_and_who_attends(cleaning, monkeypatch, setting, attended, mode, decision):
    monkeypatch.setenv("PRONOUN_RESOLVER_GUARD", setting)
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", attended)
    answer = guard(cleaning.payload("rm notes.md", permission_mode=mode))
    assert (answer and answer["permissionDecision"]) == decision


def test_the_projects_off_switch(cleaning, home):
    cleaning.shell("mkdir .claude && touch .claude/pronoun-resolver-disabled")
    assert (cleaning.reason("rm notes.md"), (home / ".claude/pronoun-resolver").exists()) == (None, False)


def test_registered_twice_it_asks_once(cleaning):
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(guard, [cleaning.payload("rm notes.md")] * 2))
    assert sum(map(bool, answers)) == report()["holds"]["held"] == 1


def test_python_starts_for_every_row_of_the_table_and_for_no_harmless_call(stage, clone, tmp_path):
    stub(tmp_path, "python3", f"echo >> '{tmp_path}/starts'")

    def starts_python(command):
        (tmp_path / "starts").unlink(missing_ok=True)
        guard(stage.payload(command), clone)
        return (tmp_path / "starts").exists()

    more = (
        "ls\nrm a",
        "\\rm a",
        "ls | xargs rm",
        "/bin/rm a",
        "git branch -d -f a",
        "git push origin +a",
        "git -C . clean -f",
    )
    assert [one for one in (*(row.example for row in COMMANDS), *more) if not starts_python(one)] == []
    assert (
        list(filter(starts_python, ("git status && npm test", "npm run format", "git push", "git branch", "ls"))) == []
    )


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("echo junk > .git/index", "GitError"),
        ("rm .git/HEAD", "GitError"),
        ("rm ~/.claude/projects/app/one.jsonl", "FileNotFoundError"),
        ("cd ~/.claude/projects/app; rm one.jsonl; mkfifo one.jsonl", "OSError"),
        ("echo junk > ~/.claude/projects/app/one.jsonl", None),
    ],
)
def test_a_fault_lets_the_call_run_and_is_noted(cleaning, damage, fault):
    cleaning.shell(damage)
    assert (cleaning.reason("rm notes.md"), (report()["last_error"] or {}).get("type")) == (None, fault)


def test_without_git_or_with_one_that_hangs_the_call_runs(cleaning, tmp_path):
    (tmp_path / "tools/cat").symlink_to(shutil.which("cat"))
    assert guard(cleaning.payload("rm notes.md"), env={**os.environ, "PATH": str(tmp_path / "tools")}) is None
    assert report()["last_error"]["type"] == "FileNotFoundError"
    stub(tmp_path, "git", "exec sleep 60")
    assert cleaning.reason("rm notes.md") is None
    assert report()["last_error"]["type"] in ("TimeoutExpired", "OutOfTimeError")


@pytest.mark.parametrize(
    "payload",
    [b"", b"rm notes.md", b'{"tool_name": "Bash", "tool_input": "rm a', b'{"tool_input": {"command": [" rm a"]}}'],
)
def test_bad_input_gets_silence(payload):
    assert guard(payload) is None


def test_a_hold_that_cannot_be_recorded_still_holds(cleaning, home):
    (home / ".claude/pronoun-resolver").write_text("a file")
    assert cleaning.reason("rm notes.md")


@pytest.mark.parametrize(
    "missing", ["bin/guard.sh", "bin/launcher.sh", "bin/guard.py", "lib/pronoun_resolver/guard/git.py"]
)
def test_a_broken_install_locks_nobody_out(cleaning, clone, home, skill, missing):
    install(clone, "--settings")
    files = (clone / ".claude-plugin/plugin.json", home / ".claude/settings.json")
    commands = [json.loads(file.read_text())["hooks"]["PreToolUse"][0]["hooks"][0]["command"] for file in files]
    (clone / missing).unlink()
    for command in commands:
        payload = json.dumps(cleaning.payload("rm notes.md"))
        done = run("/bin/sh", "-c", command, stdin=payload, env={**os.environ, "CLAUDE_PLUGIN_ROOT": str(skill)})
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_the_installer_says_that_it_is_on_and_check_tries_it(clone):
    assert "The guard is on" in install(clone)
    assert "the guard holds `rm notes.md`" in install(clone, "--check")
    (clone / "lib/pronoun_resolver/guard/git.py").write_text("(")
    assert "the guard holds nothing" in refusal(run(clone / "install.sh", "--check"))


def test_it_runs_nothing_and_writes_nothing_in_the_repository(stage, tmp_path):
    stub(tmp_path, "helper", f"touch '{tmp_path}/ran'; cat")
    stage.set_up(
        """echo stashed >> README.md; git stash -q; git checkout -qb spike; git commit -q --allow-empty -m x
        echo x > work.txt; git add -A; git commit -qm work; git checkout -q main
        echo '* filter=f diff=d' > .git/info/attributes; printf 'a = 9\\nb = 2\\n' > src/app.py; echo x > ./--help
        for key in filter.f.clean filter.f.process diff.d.textconv diff.external core.fsmonitor gpg.program; do
          git config $key helper
        done; git config filter.f.required true; git config log.showSignature true"""
    )
    stage.record("user", "clean up")
    before = files_under(stage.project)
    commands = (
        "git reset --hard",
        "rm -r src",
        "rm -- --help",
        "git clean -fd",
        "git stash drop",
        "git branch -D spike",
    )
    assert [command for command in commands if not stage.reason(f"{command}; echo $(helper)")] == []
    assert (files_under(stage.project), (tmp_path / "ran").exists()) == (before, False)


def test_a_project_in_tmp_is_not_temporary(cleaning, monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    (tmp_path / "scratch.txt").touch()
    os.utime(tmp_path / "scratch.txt", (0, 0))
    assert cleaning.reason(f"rm '{tmp_path}/scratch.txt'") is None
    assert cleaning.reason("rm notes.md")


def test_what_the_shell_made_is_told_by_the_clients_record_of_it(stage):
    stage.set_up("echo 'mine = 1' >> src/app.py")
    stage.record("user", "format the code")
    call = stage.call("Bash", command="make format")
    stage.shell("sed -i.bak 's/b = 2/b = 20/' src/app.py; echo 'd = 4' >> src/util.py")
    changes = {"src/app.py": ["-b = 2", "+b = 20"], "src/util.py": ["+d = 4"]}
    files = [{"filePath": str(stage.project / name), "hunks": [{"lines": lines}]} for name, lines in changes.items()]
    stage.result(call, toolUseResult={"bashEditDiff": {"files": files}})
    stage.prompt("undo that")
    assert (bool(stage.reason("git restore src/app.py")), stage.reason("git restore src/util.py")) == (True, None)


def test_words_typed_mid_turn_count_and_the_later_ones_win(cleaning):
    for words, is_held in (("delete notes.md too", False), ("no wait, keep notes.md", True)):
        append(cleaning.transcript, {"type": "attachment", "attachment": {"type": "queued_command", "prompt": words}})
        assert bool(cleaning.reason("rm notes.md")) == is_held


@pytest.mark.parametrize(
    ("question", "options", "answer"),
    [
        ("Which file should I delete?", {"data/a.csv": "", "data/b.csv": ""}, "data/a.csv"),
        (
            "Which one?",
            {"The old export": "Deletes data/a.csv", "The new export": "Deletes data/b.csv"},
            "The old export",
        ),
        ("Delete `data/a.csv`?", {"Yes": "", "No": ""}, "Yes"),
        ("What now?", {"Delete a.csv": "", "Delete both": ""}, "Delete a.csv"),
    ],
)
def test_an_answer_to_its_question_counts(stage, question, options, answer):
    stage.set_up(TWO_FILES).prompt("free some space")
    listed = [{"label": label, "description": description} for label, description in options.items()]
    call = stage.call("AskUserQuestion", questions=[{"question": question, "options": listed}])
    stage.result(call, toolUseResult={"answers": {question: answer}})
    assert (stage.reason("rm data/a.csv"), bool(stage.reason("rm data/b.csv"))) == (None, True)


@pytest.mark.parametrize("route", ["approved", "rejected", "handed over"])
def test_an_approved_plan_counts(stage, route):
    plan = "# Plan\n\n1. Read `data/b.csv`\n2. Delete `data/a.csv`\n3. Run the tests"
    stage.set_up(TWO_FILES).prompt("plan a clean-up")
    if route == "handed over":
        stage.record("user", f"Implement the following plan:\n\n{plan}", planContent=plan)
    else:
        stage.result(stage.call("ExitPlanMode", plan=plan), REFUSAL if route == "rejected" else "", route == "rejected")
    assert (bool(stage.reason("rm data/a.csv")), bool(stage.reason("rm data/b.csv"))) == (route == "rejected", True)


def test_a_later_record_at_the_top_does_not_move_the_conversations_start(stage):
    stage.set_up().prompt("set b to 20")
    stage.write("src/app.py", "a = 1\nb = 20\n", "Edit")
    stage.prompt("revert that")
    records = stage.transcript.read_text()
    late = {"type": "call-started", "timestamp": json.loads(records.splitlines()[-1])["timestamp"]}
    stage.transcript.write_text(f"{json.dumps(late)}\n{records}")
    assert stage.reason("git checkout -- src/app.py") is None


def test_a_plan_in_the_first_person_counts(stage):
    stage.set_up(TWO_FILES).prompt("plan a clean-up")
    stage.result(stage.call("ExitPlanMode", plan="I will delete `data/a.csv`, and I'll keep `data/b.csv`."))
    assert (bool(stage.reason("rm data/a.csv")), bool(stage.reason("rm data/b.csv"))) == (False, True)


def test_a_yes_covers_the_same_target_for_the_rest_of_the_turn(stage):
    stage.set_up(TWO_FILES).prompt("clean up")
    assert stage.bash("false && rm data/a.csv", answer="yes")
    assert (stage.reason("unlink data/a.csv"), bool(stage.reason("rm data/b.csv"))) == (None, True)
    assert stage.prompt("now tidy the docs").reason("unlink data/a.csv")


@pytest.mark.parametrize("answer", ["no", "yes", "headless"])
def test_only_the_persons_no_is_a_correction(stage, monkeypatch, answer):
    def type_in(prompt):
        hook(prompt, transcript_path=str(stage.transcript))
        stage.prompt(prompt)

    def figures():
        found = report()
        return (
            found["holds"]["held"],
            found["holds"]["refused"],
            found["corrected"],
            found["corrections_after"]["flagged"],
        )

    stage.set_up("echo x > zorblax.md")
    type_in("delete it")
    if answer == "headless":
        monkeypatch.setenv("PRONOUN_RESOLVER_GUARD", "always")
        monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", "0")
        call = stage.call("Bash", command="rm zorblax.md")
        stage.result(call, stage.reason("rm zorblax.md", call), is_error=True, toolDenialKind="user-rejected")
    else:
        stage.bash("rm zorblax.md", answer)
    expected = (1, *[int(answer == "no")] * 3)
    assert figures() == expected  # with no further prompt
    type_in("hello")
    type_in("hello")
    stage.transcript.unlink()
    assert (figures(), entries()[0]["was_corrected"]) == (expected, answer == "no")
    assert not any(b"zorblax" in content for content in files_under(data_file("")).values())


def test_a_subagents_call_is_guarded_and_its_no_recorded(cleaning):
    agent = cleaning.transcript.with_suffix("") / "subagents/agent-a.jsonl"
    agent.parent.mkdir(parents=True)
    assert cleaning.reason("rm notes.md", "call", agent_id="a")
    block = {"type": "tool_result", "tool_use_id": "call", "content": REFUSAL, "is_error": True}
    append(agent, {"type": "user", "isSidechain": True, "message": {"content": [block]}})
    assert report()["holds"]["refused"] == 1


def test_a_prompt_that_is_not_on_disk_yet_is_waited_for(cleaning, monkeypatch):
    from pronoun_resolver.client.activity import current_activity

    cleaning.record("user", "hello", promptId="old")
    late = {"type": "user", "promptId": "new", "message": {"content": "delete notes.md"}}
    monkeypatch.setattr(time, "sleep", lambda _: append(cleaning.transcript, late))
    with current_activity(str(cleaning.transcript), "new") as activity:
        assert activity.turns()[-1].text == "delete notes.md"


def test_trying_a_command_runs_and_writes_nothing(stage, home):
    stage.set_up(NOTES)
    before = files_under(home)
    assert "Verdict: hold\nThis deletes notes.md." in script("guard.py", "rm notes.md").stdout
    assert script("guard.py", "rm README.md").stdout == "Found nothing that it would lose.\n\nVerdict: run\n"
    answer = json.loads(script("guard.py", "rm notes.md", "--prompt", "delete my notes", "--json").stdout)
    assert (answer["verdict"], answer["losses"]) == (
        "run",
        [{"kind": "file", "name": "notes.md", "owner": "before", "covered": True, "held": False}],
    )
    assert files_under(home) == before


def test_trying_a_command_after_a_transcript(stage):
    stage.set_up(NOTES).prompt("is anything unused?").reply("Want me to delete `notes.md`?")
    for prompt, verdict in (("yes", "run"), ("no", "hold")):
        done = script("guard.py", "rm notes.md", "--transcript", stage.transcript, "--prompt", prompt)
        assert f"Verdict: {verdict}" in done.stdout
    assert "nowhere" in refusal(script("guard.py", "rm notes.md", "--transcript", "nowhere"))
    assert run(sys.executable, ROOT / "bin/guard.py", " ").returncode == 4


def test_a_command_that_gets_no_reply_is_no_turn(stage):
    stage.set_up().prompt("set b to 20").write("src/app.py", "a = 1\nb = 20\n")
    stage.reply("Done.")
    stage.record("user", "<command-name>/model</command-name>")
    assert stage.prompt("revert that").reason("git restore src/app.py") is None


def test_invalid_utf8_in_a_results_id_is_survived(cleaning):
    with cleaning.transcript.open("ab") as file:
        file.write(b'{"type": "user", "message": {"content": [{"type": "tool_result", "tool_use_id": "\xbc"}]}}\n')
    assert cleaning.reason("rm notes.md")
