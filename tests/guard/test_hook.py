"""The guard's hook: its settings, its faults, its records, and what it may do to a repository."""

import json
import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from quick import run_quickly
from stage import REFUSAL, guard
from support import ROOT, append, data_file, entries, files_under, install, refusal, report, run, script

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
    stage.set_up(f"{NOTES}; {TWO_FILES}; echo | tee 'x\033[2J\ny' z").prompt("clean up, but keep b.csv")
    assert stage.reason("rm notes.md x* z data/a.csv") == (
        "This deletes notes.md, x?[2J?y, z and 1 more (26 bytes), which Claude didn't make and git doesn't have.\n"
        "Your request doesn't clearly point at them.\n"
        "A copy is kept if you go on."
    )
    assert stage.reason("rm -r data").splitlines()[1] == 'You said "keep b.csv".'


def test_the_reason_counts_the_persons_lines_apart_from_the_assistants(stage):
    stage.set_up("seq 40 >> src/util.py").prompt("set b to 20").write("src/app.py", "a = 1\nb = 20\n", "Edit")
    stage.reply()
    assert stage.prompt("revert that").reason("git checkout .").splitlines()[::2] == [
        "This also discards 40 lines in src/util.py that Claude didn't write.",
        "A copy is kept if you go on.",
    ]


def test_with_copies_off_the_persons_work_is_held_and_nothing_is_stored(stage, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_COPIES", "off")
    stage.set_up(NOTES).prompt("get the tests passing").write("probe.py", "x")
    assert stage.reason("rm notes.md").endswith("as copies are switched off. This can't be undone.")
    assert (stage.reason("rm probe.py; sed -i s/a/b/ notes.md"), data_file("copies").exists()) == (None, False)


@pytest.mark.parametrize("command", ["rm -rf ~/.claude/pronoun-resolver", "restore.py forget --all"])
def test_the_store_itself_is_held(stage, command):
    assert "deletes the copies" in stage.set_up().prompt("free some space").reason(command)


@pytest.mark.parametrize(("variable", "row", "is_held"), [("", "off", False), ("on", "off", True), ("", "on", True)])
def test_the_variable_outranks_the_row_in_config(cleaning, monkeypatch, variable, row, is_held):
    monkeypatch.setenv("PRONOUN_RESOLVER_GUARD", variable)
    monkeypatch.setenv("CLAUDE_PLUGIN_OPTION_GUARD", row)
    assert bool(cleaning.reason("rm notes.md")) == is_held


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
    before = files_under(home / ".claude/pronoun-resolver")
    assert (cleaning.prompt("clean up").reason("rm notes.md"), cleaning.reply()) == (None, "")
    assert files_under(home / ".claude/pronoun-resolver") == before


def test_registered_twice_it_asks_once(cleaning):
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(guard, [cleaning.payload("rm notes.md")] * 2))
    assert sum(map(bool, answers)) == report()["holds"]["held"] == 1


@pytest.mark.parametrize("damage", ["rm one.jsonl", "rm one.jsonl; mkfifo one.jsonl", "echo junk > one.jsonl"])
def test_an_unreadable_transcript_grants_nothing(cleaning, damage):
    cleaning.shell(f"cd ~/.claude/projects/app; {damage}")
    assert (cleaning.reason("rm notes.md"), bool(cleaning.reason("git clean -f"))) == (None, True)


@pytest.mark.parametrize("part", ["guard.judge.apply_rules", "guard.call.risks_of", "shell.actions.actions_of"])
def test_a_fault_of_our_own_lets_the_call_run_with_its_copy_and_is_noted(cleaning, monkeypatch, part):
    monkeypatch.setattr(f"pronoun_resolver.{part}", None)
    cleaning.shell("echo more >> notes.md")
    assert run_quickly("guard.py", stdin=json.dumps(cleaning.payload("rm notes.md"))).stdout == ""
    assert report()["last_error"]["type"] == "TypeError"
    assert b"ideas\nmore\n" in files_under(data_file("copies")).values()


@pytest.mark.parametrize(
    "payload",
    [b"", b"rm notes.md", b'{"tool_name": "Bash", "tool_input": "rm a', b'{"tool_input": {"command": [" rm a"]}}'],
)
def test_bad_input_gets_silence(payload):
    assert guard(payload) is None


def test_a_hold_that_cannot_be_recorded_still_holds(cleaning, home):
    shutil.rmtree(home / ".claude/pronoun-resolver")
    (home / ".claude/pronoun-resolver").write_text("a file")
    assert cleaning.reason("rm notes.md")


@pytest.mark.parametrize(
    "missing", ["bin/guard.sh", "bin/launcher.sh", "bin/guard.py", "lib/pronoun_resolver/workspace/git.py"]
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
    (clone / "lib/pronoun_resolver/guard/hold_rules.py").write_text("(")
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
    stage.set_up(TWO_FILES).prompt("clean up")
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
    assert (bool(stage.reason("git clean -fx data/a.csv")), bool(stage.reason("git clean -fx data/b.csv"))) == (
        route == "rejected",
        True,
    )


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
    assert (bool(stage.reason("git clean -fx data/a.csv")), bool(stage.reason("git clean -fx data/b.csv"))) == (
        False,
        True,
    )


def test_a_yes_covers_the_same_things_for_the_rest_of_the_conversation(stage):
    stage.set_up(TWO_FILES).prompt("clean up")
    assert stage.bash("false && rm data/a.csv", answer="yes")
    assert (stage.reason("unlink data/a.csv"), bool(stage.reason("rm data/b.csv"))) == (None, True)
    assert stage.prompt("clean up").reason("unlink data/a.csv") is None
    stage.shell("echo new work >> data/a.csv")
    assert stage.reason("unlink data/a.csv")


def test_a_no_to_any_hold_but_a_guess_is_no_correction(stage):
    stage.set_up(NOTES).prompt("fix it").bash("git clean -f")
    stage.prompt("hello")
    assert (report()["holds"]["refused"], report()["corrected"], report()["correction_prompts"]) == (1, 0, 0)


@pytest.mark.parametrize(
    ("fields", "answer"),
    [
        ({"permissionDecision": {"source": "user_reject"}}, "refused"),
        ({"toolDenialKind": "permission-rule"}, "denied"),
        ({"toolDenialKind": "user-rejected", "toolCallEnded": "interrupted"}, "allowed"),
    ],
)
def test_an_sdk_hosts_answer_is_recorded_as_it_was(cleaning, monkeypatch, fields, answer):
    for name, value in (
        ("CLAUDE_CODE_SESSION_ATTENDED", "0"),
        ("CLAUDE_CODE_ENTRYPOINT", "sdk-ts"),
        ("PRONOUN_RESOLVER_GUARD", "always"),
    ):
        monkeypatch.setenv(name, value)
    call = cleaning.call("Bash", command="rm notes.md")
    assert cleaning.reason("rm notes.md", call)
    cleaning.result(call, "Not now.", is_error=True, **fields)
    cleaning.prompt("hello")
    assert json.loads(data_file("pronoun-resolver-holds.jsonl").read_text().splitlines()[-1])["event"] == answer


@pytest.mark.parametrize("answer", ["no", "yes", "headless"])
def test_only_the_persons_no_is_a_correction(stage, monkeypatch, answer):
    def figures():
        found = report()
        return (
            found["holds"]["held"],
            found["holds"]["refused"],
            found["corrected"],
            found["corrections_after"]["flagged"],
        )

    stage.set_up("echo x > zorblax.md")
    stage.prompt("delete it")
    if answer == "headless":
        monkeypatch.setenv("PRONOUN_RESOLVER_GUARD", "always")
        monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", "0")
        call = stage.call("Bash", command="rm zorblax.md")
        stage.result(call, stage.reason("rm zorblax.md", call), is_error=True, toolDenialKind="user-rejected")
    else:
        stage.bash("rm zorblax.md", answer)
    expected = (1, *[int(answer == "no")] * 3)
    assert figures() == expected  # with no further prompt
    stage.prompt("hello")
    stage.prompt("hello")
    stage.transcript.unlink()
    assert (figures(), entries()[0]["was_corrected"]) == (expected, answer == "no")
    assert not any(
        b"zorblax" in content for path, content in files_under(data_file("")).items() if "copies" not in path.parts
    )


def test_a_subagents_call_is_guarded_and_its_no_recorded(cleaning):
    agent = cleaning.transcript.with_suffix("") / "subagents/agent-a.jsonl"
    agent.parent.mkdir(parents=True)
    assert cleaning.reason("rm notes.md", "call", agent_id="a")
    block = {"type": "tool_result", "tool_use_id": "call", "content": REFUSAL, "is_error": True}
    append(agent, {"type": "user", "isSidechain": True, "message": {"content": [block]}})
    assert report()["holds"]["refused"] == 1


def test_a_prompt_that_is_not_on_disk_yet_is_waited_for(cleaning, monkeypatch):
    from pronoun_resolver.client.transcript_activity import written_activity

    cleaning.record("user", "hello", promptId="old")
    late = {"type": "user", "promptId": "new", "message": {"content": "delete notes.md"}}
    monkeypatch.setattr(time, "sleep", lambda _: append(cleaning.transcript, late))
    with written_activity(str(cleaning.transcript), lambda activity: activity.prompt_id() == "new") as activity:
        assert activity.turns()[-1].text == "delete notes.md"


def test_trying_a_command_runs_and_writes_nothing(stage, home):
    stage.set_up(NOTES)
    before = files_under(home)
    assert "Verdict: hold, by the rule discard\nThis deletes notes.md" in script("guard.py", "git clean -f").stdout
    assert script("guard.py", "rm README.md").stdout == "Found nothing that it would lose.\n\nVerdict: run\n"
    assert script("guard.py", "git push -f").stdout.startswith("Can't check what is on the other side of `git push`.")
    assert script("guard.py", "xargs rm < list").stdout.startswith("Can't check what `rm` would reach.")
    assert (
        'rule discard, lifted by "delete my notes"'
        in script("guard.py", "git clean -f", "--prompt", "delete my notes").stdout
    )
    answer = json.loads(script("guard.py", "git clean -f", "--prompt", "delete my notes", "--json").stdout)
    released = {"kind": "file", "name": "notes.md", "owner": "before", "covered": True, "held": False}
    assert (answer["verdict"], answer["reason"], answer["complete"]) == ("run", None, True)
    assert answer["losses"] == [{**released, "rule": "discard", "lifted_by": "delete my notes"}]
    assert files_under(home) == before


def test_trying_a_command_after_a_transcript(stage):
    stage.set_up(NOTES).prompt("is anything unused?").reply("Want me to delete `notes.md`?")
    for prompt, outcome in (("yes", "run"), ("no", "hold")):
        done = script("guard.py", "rm notes.md", "--transcript", stage.transcript, "--prompt", prompt)
        assert f"Verdict: {outcome}" in done.stdout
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
