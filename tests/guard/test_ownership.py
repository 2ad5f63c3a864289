"""Work is the assistant's only on evidence."""

import os

import pytest

from copies import rig
from pronoun_resolver.client import transcript_activity
from pronoun_resolver.copies.survey import Survey
from support import append

MINE = "echo 'mine = 1' >> src/util.py"


def test_a_file_saved_while_it_only_reads_and_edits_is_the_persons(stage):
    stage.set_up().prompt("set b to 20")
    call = stage.call("Read", file_path="src/app.py")
    stage.shell(f"{MINE}; echo idea > todo.txt")
    stage.result(call)
    stage.write("src/app.py", "a = 1\nb = 20\n", "Edit")
    assert "1 line in src/util.py that" in stage.reason("git checkout .")
    assert "todo.txt" in stage.reason("git clean -f")


def test_what_was_done_between_an_interrupted_session_and_its_resumption_is_the_persons(stage):
    call = stage.set_up().prompt("run the tests").call("Bash", command="sleep 60")
    stage.shell(f"sleep 0.02; {MINE}")
    stage.result(call, "[Tool call interrupted]", True, toolDenialKind="interrupted", toolCallEnded="end_unknown")
    assert "src/util.py" in stage.prompt("carry on").reason("git checkout .")


def test_a_file_saved_while_a_dialog_waits_is_the_persons(stage, monkeypatch):
    monkeypatch.setattr(transcript_activity, "_RUN_AFTER_A_DIALOG_SECONDS", 0.1)
    call = stage.set_up().prompt("run the tests").call("Bash", command="make test")
    stage.shell(f"{MINE}; sleep 0.2")
    stage.result(call, permissionDecision={"decision": "accept", "source": "user_temporary"})
    assert "src/util.py" in stage.reason("git checkout .")


def test_the_persons_changes_count_when_the_client_was_started_in_a_subfolder(stage, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(stage.project / "config"))
    stage.set_up(MINE).prompt("format the code").bash("sed -i.bak 's/c = 3/c=3/' src/util.py")
    stage.reply()
    assert "1 line in src/util.py" in stage.prompt("undo that").reason("git checkout .")


def test_the_persons_change_to_white_space_is_theirs(stage):
    stage.set_up("printf '    a = 1\\nb = 2\\n' > src/app.py").prompt("set b to 20")
    stage.write("src/app.py", "    a = 1\nb = 20\n", "Edit")
    assert "uncommitted changes in src/app.py" in stage.reason("git checkout .")


def test_a_stash_or_a_commit_of_the_persons_work_stays_theirs(stage):
    stage.set_up(MINE).prompt("get the tests passing").bash("git stash")
    assert "stash@{0}" in stage.reason("git stash drop")
    stage.bash("git stash pop")
    assert "src/util.py" in stage.reason("git checkout .")
    stage.bash("git commit -qam wip")
    assert "1 commit from main" in stage.reason("git reset --hard HEAD~1")


def test_a_subagents_commands_count(stage):
    stage.set_up().prompt("format the code")
    own, stage.transcript = stage.transcript, stage.transcript.with_suffix("") / "subagents/agent-a.jsonl"
    stage.transcript.parent.mkdir(parents=True)
    call = stage.call("Bash", command="make format")
    stage.shell(MINE)
    stage.result(call, isSidechain=True)
    stage.transcript = own
    assert stage.reason("git checkout .") is None


def test_a_table_that_it_created_is_its_own(stage):
    stage.set_up().prompt("try the migration").bash("psql -c 'create table trial (id int)'")
    assert (stage.reason("psql -c 'drop table trial'"), bool(stage.reason("psql -c 'drop table users'"))) == (
        None,
        True,
    )


def test_a_keep_is_remembered_however_long_the_conversation(stage):
    stage.set_up("mkdir build; echo x > build/deploy.yaml").prompt("never delete deploy.yaml").reply()
    append(stage.transcript, *[{"type": "user", "message": {"content": f"step {n} {'x' * 1000}"}} for n in range(500)])
    assert os.path.getsize(stage.transcript) > 1 << 19
    assert 'You said "never delete deploy.yaml"' in stage.prompt("rebuild").reason("rm -rf build")
    assert stage.prompt("now delete deploy.yaml").reason("rm -rf build") is None


@pytest.mark.parametrize(
    "command",
    [
        "git reset --hard HEAD~1",
        "git fetch . base && git reset --hard FETCH_HEAD",
        "git reset HEAD~1 && git checkout .",
        "git reset --soft HEAD~1 && git reset --hard",
    ],
)
def test_dropping_the_persons_commit_is_held(stage, command):
    stage.set_up("git branch base; echo mine >> src/app.py; git commit -qam mine").prompt("get the tests passing")
    assert stage.reason(command)


def test_a_forced_checkout_of_a_branch_named_like_a_file_is_held(stage):
    stage.set_up("git branch config; echo mine >> src/app.py").prompt("get the tests passing")
    assert stage.reason("git checkout -f config")


def test_the_persons_commits_in_a_repository_that_claude_made(stage):
    stage.set_up().prompt("start a tool")
    stage.bash("git init -q tool")
    stage.reply()
    stage.shell("sleep 1.1; cd tool; echo mine > a.py; git add a.py; git commit -qm mine")
    stage.prompt("get the tests passing")
    assert stage.reason("rm -rf tool")


def test_a_timestamp_in_a_tools_input_is_not_the_records_time(stage):
    stage.set_up().prompt("try the parser").bash("echo 'x = 1' > probe.py")
    stage.call("mcp__calendar__add", timestamp="2019-05-01T10:00:00Z")
    stage.shell("echo ideas > notes.md")
    assert "deletes notes.md (" in stage.reason("git clean -f")
    with transcript_activity.TranscriptActivity(str(stage.transcript)) as read:
        assert read.started() == read.turn_start(0)


def test_a_powershell_call_counts_as_a_command(stage):
    call = stage.set_up().prompt("try the parser").call("PowerShell", command=r"Set-Content .\src\probe.py 'x = 1'")
    stage.shell("echo 'x = 1' > src/probe.py")
    stage.result(call)
    assert (stage.bash("git clean -f"), stage.reply()) == (None, "")


def test_the_clients_list_of_a_commands_changes_may_hold_what_the_person_saved(stage):
    call = stage.set_up().prompt("get the tests passing").call("Bash", command="make test")
    stage.shell(MINE)
    files = [{"filePath": str(stage.project / "src/util.py"), "hunks": [{"lines": ["+mine = 1"]}]}]
    stage.result(call, toolUseResult={"bashEditDiff": {"files": files}})
    assert stage.bash("git checkout .") is None
    assert "discarded 1 line in src/util.py" in stage.reply()


@pytest.mark.parametrize("is_edited_again", [False, True])
@pytest.mark.parametrize(
    ("tool", "name", "command"), [("Edit", "src/app.py", "git checkout ."), ("Write", "plan.md", "git clean -f")]
)
def test_an_edit_made_while_the_turns_copy_is_taken_is_the_assistants(stage, tool, name, command, is_edited_again):
    def edit_after_git_has_looked():
        add_project = Survey.add_project

        def look_and_then_edit(survey, cwd):
            add_project(survey, cwd)
            stage.write(name, "a = 1\nb = 20\n", tool)

        Survey.add_project = look_and_then_edit

    stage.set_up().record("user", "set b to 20")
    rig.begin(stage, edit_after_git_has_looked)
    if is_edited_again:
        stage.write(name, "a = 10\nb = 20\n", "Edit")
    stage.reply()
    assert (stage.project / name).read_text().endswith("b = 20\n")
    assert stage.prompt("get the tests passing").reason(command) is None


def test_an_edit_doesnt_make_the_rest_of_a_script_the_assistants(stage):
    stage.set_up("printf '# see plan.md\\nexit 1\\n' > check.sh; git add check.sh; git commit -qm check")
    stage.prompt("fix the check").write("check.sh", "# see plan.md\nexit 0\n", "Edit")
    call = stage.call("Bash", command="sh check.sh")
    stage.shell("echo 'my own plan' > plan.md")
    stage.result(call)
    stage.reply()
    stage.prompt("clean up").bash("rm plan.md", answer="yes")
    assert "plan.md" in stage.reply()
