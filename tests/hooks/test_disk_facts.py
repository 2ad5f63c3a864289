"""The three things on the disk that the model is told of, each once."""

import re

import pytest

NOTES = "echo ideas > notes.md"


@pytest.fixture(params=["smart", "quiet"], autouse=True)
def sensitivity(request, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_SENSITIVITY", request.param)


@pytest.fixture
def lost(stage):
    stage.set_up(NOTES).prompt("get the tests passing").bash("rm notes.md")
    stage.reply()
    return stage


def test_a_request_to_revert_names_the_persons_files_with_the_edited_one_first(stage, tmp_path):
    stage.set_up("echo mine >> README.md; echo mine >> src/util.py").prompt("set c to 30")
    stage.write("src/util.py", "c = 30\nmine\n", "Edit")
    stage.write("src/app.py", "a = 1\n", "Edit")
    stage.reply()
    (tmp_path / "tools/git").write_text(f"#!/bin/sh\ntouch '{tmp_path}/asked'\n")
    (tmp_path / "tools/git").chmod(0o755)
    first, again = (stage.hook("detect.py", prompt=prompt) for prompt in ("revert that", "no, revert that"))
    assert 'uncommitted work is in "src/util.py", "README.md": git would discard that too]' in first
    assert ("uncommitted" in again, (tmp_path / "asked").exists()) == (False, False)


def test_a_file_saved_since_the_last_turn_counts(stage):
    stage.set_up().prompt("set b to 20").write("src/app.py", "a = 1\nb = 20\n", "Edit")
    stage.reply()
    stage.shell("sleep 0.02; echo mine >> src/app.py")
    assert 'uncommitted work is in "src/app.py"' in stage.prompt("discard the changes to src/app.py").advice


@pytest.mark.parametrize(("setup", "command"), [("", "true"), ("echo mine >> README.md", "git commit -qam wip")])
def test_with_no_such_work_nothing_is_said_of_it(stage, setup, command):
    stage.set_up(setup).prompt("set b to 20").bash(command)
    stage.write("src/app.py", "a = 1\nb = 20\n", "Edit")
    stage.reply()
    assert "uncommitted" not in stage.prompt("revert that").advice


def test_after_a_no_the_model_hears_what_was_held_and_why(stage):
    stage.set_up("echo mine >> src/app.py").prompt("get the tests passing").bash("git checkout .", answer="no")
    assert stage.prompt("try another approach to the failing test").advice == (
        '[HELD: The user refused a call that would destroy "src/app.py", held because it is the user\'s own work. '
        "Take a route that keeps it; don't go round the guard.]\n"
    )
    assert "[HELD" not in stage.prompt("carry on").advice


@pytest.mark.parametrize(
    "prompt",
    [
        "no, not that one",
        "where did my notes go?",
        "put it back",
        "undo that",
        "restore my files",
        "summarise notes.md",
    ],
)
def test_the_model_hears_of_a_copy_and_its_command_works(lost, prompt):
    [turn] = re.findall(
        r'\[RESTORE: A recent turn destroyed "notes.md"\..*restore\.py"? (\w+)\]', lost.prompt(prompt).advice
    )
    assert "[RESTORE" not in lost.prompt(prompt).advice
    lost.restore(turn)
    assert (lost.project / "notes.md").read_text() == "ideas\n"


def test_other_prompts_and_restored_work_get_no_such_line(lost):
    assert lost.prompt("add a retry to the client in src/app.py").advice == ""
    for prompt in ("now back to the parser", "restore the scroll position on load"):
        assert "[RESTORE" not in lost.prompt(prompt).advice
    lost.restore("last")
    assert "[RESTORE" not in lost.prompt("summarise notes.md").advice


def test_all_the_lines_together_stay_under_the_limit(stage):
    name = "a" * 70
    stage.set_up(f"echo x > {name}.md; echo x > src/{name}.py; git add src; git commit -qm x; echo y >> src/{name}.py")
    stage.prompt("get the tests passing").bash(f"rm {name}.md")
    stage.bash("git checkout .", answer="no")
    advice = stage.prompt("no, I meant the other stuff, revert that").advice
    assert len(advice) < 700
    assert "[HELD:" in advice
    assert "[RESTORE:" in advice
    assert "[CORRECTION:" in advice


def test_the_turn_whose_file_is_named_comes_before_a_newer_one(lost):
    lost.shell("echo plan > plan.txt")
    lost.prompt("get the tests passing").bash("rm plan.txt")
    lost.reply()
    assert 'destroyed "notes.md"' in lost.prompt("where did my notes go?").advice


def test_the_held_line_counts_what_it_has_no_room_for(stage):
    stage.set_up("for n in 1 2 3 4 5; do echo $n > f$n.md; done").prompt("clean up").bash("rm f?.md", answer="no")
    assert '"f3.md" and 2 more' in stage.prompt("carry on").advice
