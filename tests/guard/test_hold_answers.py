"""A No at a hold lasts, and a Yes ends when the thing changes or comes back."""

import json

import pytest

from support import data_file

SCRIPTS = "mkdir scripts; echo 'print(1)' > scripts/latency.py; echo ideas > notes.md"


@pytest.fixture
def refused(stage):
    assert stage.set_up(SCRIPTS).prompt("clean up").bash("rm -rf scripts", answer="no")
    return stage


def test_a_no_lasts_into_later_turns_though_the_file_changes(refused):
    refused.prompt("get the tests passing").reply()
    refused.shell("echo more >> scripts/latency.py")
    assert "You said No to that earlier." in refused.prompt("carry on").reason("unlink scripts/latency.py")
    assert refused.reason("rm notes.md") is None


@pytest.mark.usefixtures("refused")
def test_the_holds_file_names_no_path():
    assert "scripts" not in data_file("pronoun-resolver-holds.jsonl").read_text()


@pytest.mark.parametrize(
    ("prompt", "is_held"),
    [
        ("delete latency.py", False),
        ("ok, delete the scripts folder", False),
        ("run `rm -rf scripts`", False),
        ("delete all the python files", True),
        ("run `git clean -fd`", True),
    ],
)
def test_only_naming_that_very_thing_lifts_a_no(refused, prompt, is_held):
    assert bool(refused.prompt(prompt).reason("rm -rf scripts")) == is_held


def test_ordering_the_refused_command_lifts_a_no(stage):
    assert stage.set_up("echo mine >> src/app.py").prompt("fix the build").bash("git checkout .", answer="no")
    assert stage.prompt("run `git checkout .`").reason("git checkout .") is None


def test_a_no_to_many_files_keeps_each_of_them(stage):
    stage.set_up("mkdir vault; for n in $(seq 60); do echo $n > vault/n$n.md; done; echo ideas > notes.md")
    assert stage.prompt("clean up").bash("rm -rf vault", answer="no")
    stage.prompt("carry on")
    assert (bool(stage.reason("rm vault/n9.md")), stage.reason("rm notes.md")) == (True, None)


def test_a_no_to_a_discard_doesnt_keep_claudes_later_change(stage):
    assert stage.set_up("echo mine >> src/app.py").prompt("fix the build").bash("git checkout .", answer="no")
    stage.shell("git commit -qam mine")
    stage.prompt("try another value").write("src/app.py", "a = 5\nb = 2\nmine\n", "Edit")
    assert stage.reason("git checkout .") is None


def test_a_no_holds_in_no_other_conversation(refused):
    refused.prompt("carry on").reply()
    refused.session = "two"
    assert refused.prompt("get the tests passing").reason("rm -rf scripts") is None


def test_the_loss_of_a_refused_thing_is_told_though_the_prompt_names_it(refused):
    refused.prompt("speed up latency.py").bash("python3 -c \"open('scripts/latency.py', 'w').write('pass # x')\"")
    assert "replaced scripts/latency.py" in refused.reply()


def test_a_line_of_the_last_release_still_opens(refused):
    holds = data_file("pronoun-resolver-holds.jsonl")
    line = json.loads(holds.read_text())
    del line["names"]
    holds.write_text(f"{json.dumps(line)}\n")
    assert "doesn't clearly point" in refused.prompt("clean up").reason("rm -rf scripts")
    assert not data_file("pronoun-resolver-error.json").exists()


@pytest.mark.parametrize(
    ("set_up", "command"),
    [
        ("echo ideas > notes.md", "git clean -f"),
        ("echo mine >> src/app.py; git stash -q", "git stash drop"),
        ("git switch -qc spike; echo s > s; git add s; git commit -qm s; git switch -q main", "git branch -D spike"),
    ],
)
def test_a_yes_ends_when_the_thing_is_restored(stage, set_up, command):
    assert stage.set_up(set_up).prompt("get the tests passing").bash(command, answer="yes")
    stage.reply()
    assert stage.restore("last").returncode == 0
    assert stage.prompt("carry on").reason(command)
