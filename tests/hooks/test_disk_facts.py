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


def said_of_copies(stage, prompt):
    """The names in the RESTORE line, "look up" for the line that has none, or None."""
    lines = [line for line in stage.hook("detect.py", prompt=prompt).splitlines() if line.startswith("[RESTORE")]
    return (re.findall(r'destroyed (".*")\. ', lines[0]) or ["look up"])[0] if lines else None


def another_turn(stage, command="true"):
    stage.prompt("get the tests passing").bash(command)
    stage.reply()
    return stage


@pytest.mark.parametrize("prompt", ["no, not that one", "where did my notes go?", "undo that", "restore NOTES.md"])
def test_the_model_hears_of_the_last_turns_loss_once_and_its_command_works(lost, prompt):
    advice = lost.hook("detect.py", prompt=prompt)
    [turn] = re.findall(r'\[RESTORE: A recent turn destroyed "notes.md"\..*resolver"? restore (\w+)\]', advice)
    assert said_of_copies(lost, f"{prompt} ") is None
    lost.restore(turn)
    assert (lost.project / "notes.md").read_text() == "ideas\n"


def test_a_prompt_that_asks_for_nothing_back_gets_no_such_line(lost):
    prompts = (
        "now back to the parser",
        "restore the scroll position on load",
        "the back button is broken",
        "show the notes in a sidebar",
        "summarise notes.md",
        "the errors are gone",
        "revert the pool size to 5",
        "explain this:\n2026-01-31 09:30:00 ERROR restore notes.md: the file is gone",
        "explain this:\n```\nwhere did my notes go\n```",
    )
    assert [prompt for prompt in prompts if said_of_copies(lost, prompt)] == []


def test_an_earlier_loss_is_named_only_if_the_prompt_names_it(lost):
    another_turn(lost)
    prompts = ("revert that", "no, not that one", "put it back", "get my file back", "restore a/notes.md")
    assert [said_of_copies(lost, prompt) for prompt in prompts] == [None, None, None, "look up", "look up"]
    assert said_of_copies(lost, "where is notes.md?") == '"notes.md"'


def test_the_last_turns_loss_is_not_offered_for_another_file(lost):
    assert said_of_copies(lost, "restore plan.txt") == "look up"


def test_with_no_loss_on_record_the_model_hears_how_to_look_a_file_up(stage):
    assert said_of_copies(stage, "where did my draft go?") is None  # there is no copy yet
    another_turn(stage.set_up(NOTES))
    assert "PATH lists the stored versions" in stage.prompt("where did my notes go").advice
    assert said_of_copies(stage, "my notes are gone") is None
    assert said_of_copies(stage, "I lost some lines in app.py after /rewind") == "look up"
    assert said_of_copies(stage, "where is app.py?") is None


def test_restored_work_is_no_longer_named(lost):
    lost.restore("last")
    assert said_of_copies(lost, "where is notes.md?") is None


@pytest.mark.parametrize("prompt", ["I reset the commit myself", "does this undo my work?", "reset the timer on load"])
def test_a_mention_of_undoing_says_nothing_of_uncommitted_work(stage, prompt):
    another_turn(stage.set_up("echo mine >> README.md"))
    assert "uncommitted" not in stage.hook("detect.py", prompt=prompt)
    assert "uncommitted" in stage.hook("detect.py", prompt="can you undo that?")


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
    another_turn(lost, "rm plan.txt")
    assert 'destroyed "notes.md"' in lost.prompt("where did my notes go?").advice


def test_the_held_line_counts_what_it_has_no_room_for(stage):
    stage.set_up("for n in 1 2 3 4 5; do echo $n > f$n.md; done").prompt("clean up").bash("rm f?.md", answer="no")
    assert '"f3.md" and 2 more' in stage.prompt("carry on").advice


def test_the_command_for_one_named_file_leaves_the_turns_other_losses(stage):
    stage.set_up("echo ideas > notes.md; echo other > other.md").prompt("get the tests passing").bash("rm [no]*.md")
    stage.reply()
    assert stage.prompt("restore notes.md").advice.endswith(" 'notes.md']\n")
