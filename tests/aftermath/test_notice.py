"""What the person is told when a turn ends."""

import json
import time

import pytest

NOTES = "echo ideas > notes.md"
MINE = "seq 40 >> src/app.py"


def test_it_names_what_went_and_how_to_get_it_back(stage):
    stage.set_up(f"{NOTES}; {MINE}").prompt("get the tests passing").bash("rm notes.md; git checkout .", answer="yes")
    assert stage.reply() == (
        "Claude deleted notes.md and discarded 40 lines of yours in src/app.py. "
        "To get them back: /pronoun-resolver --restore"
    )


def test_a_turn_that_ran_no_command_says_nothing(stage):
    stage.set_up(f"{NOTES}; {MINE}").prompt("explain the app").write("src/app.py", "pass\n")
    stage.shell("rm notes.md")
    assert stage.reply() == ""


@pytest.mark.parametrize(
    "command",
    [
        "sed -i.bak s/ideas/plans/ notes.md",
        "echo more >> notes.md",
        "sort -r src/app.py > t && mv t src/app.py",
        "mv notes.md src/ideas.md && echo more >> src/ideas.md",
        'python3 -c \'import os; os.rename("notes.md", "old.md")\'',
        "git stash -u",
        "git add -A && git commit -qm wip && git checkout -q HEAD~1",
        "git commit -q --amend -am other",
        "git commit -qam wip && git reset --soft HEAD~1",
    ],
)
def test_nothing_is_said_of_what_was_edited_moved_stashed_or_committed(stage, command):
    stage.set_up(f"{NOTES}; {MINE}").prompt("get the tests passing").bash(command)
    assert stage.reply() == ""


def test_what_the_person_discards_meanwhile_is_not_laid_at_claudes_door(stage):
    stage.set_up(MINE).prompt("run the tests").bash("true")
    stage.shell("git checkout .")
    assert stage.reply() == ""


def test_a_deletion_that_no_command_is_known_to_have_caused_blames_nobody(stage):
    stage.set_up(NOTES).prompt("run the tests").bash("true")
    stage.shell("rm notes.md")
    assert stage.reply().startswith("During this turn, something deleted notes.md.")


def test_a_refused_call_followed_by_an_edit_is_no_loss(stage):
    stage.set_up(MINE).prompt("fix the app").bash("git checkout .", answer="no")
    stage.write("src/app.py", "a = 1\n", "Edit")
    assert stage.reply() == ""


def test_after_an_interrupt_the_next_prompt_tells_it_once(stage):
    stage.set_up(NOTES).prompt("get the tests passing").bash("rm notes.md")
    stage.prompt("fix it")
    assert stage.notices == ["Claude deleted notes.md. To get it back: /pronoun-resolver --restore"]
    assert "[AMBIGUOUS:" in stage.advice
    stage.prompt("carry on").reply()
    assert len(stage.notices) == 1


def test_the_notice_waits_for_a_session_that_ended_to_be_resumed(stage):
    stage.set_up(NOTES).prompt("get the tests passing").bash("rm notes.md")
    assert stage.hook("turn.py", hook_event_name="SessionEnd") == ""
    assert "deleted notes.md" in stage.prompt("/pronoun-resolver --stats").notices[0]


def test_what_the_person_does_after_an_interrupt_is_not_the_turns(stage):
    stage.set_up(f"{NOTES}; {MINE}").prompt("run the tests").bash("true")
    time.sleep(1.1)
    stage.shell("rm notes.md; git checkout .")
    assert stage.prompt("carry on").notices == []


def test_a_message_typed_mid_turn_ends_nothing_and_its_own_turn_has_a_copy(stage):
    stage.set_up(f"{NOTES}; echo 'rm notes.md' > job.sh").prompt("run the tests")
    for script in ("detect.py", "turn.py"):
        assert stage.hook(script, hook_event_name="UserPromptSubmit", prompt="then run the job") == ""
    stage.reply()
    stage.turn = "an id that no prompt hook saw"
    stage.record("user", "then run the job", promptId=stage.turn)
    stage.bash("sh job.sh")
    assert "Claude deleted notes.md" in stage.reply()


def test_a_secret_that_had_no_copy_is_still_reported(stage):
    stage.set_up("echo KEY=1 > .env; echo 'rm .env' > job.sh").prompt("run the job").bash("sh job.sh")
    assert stage.reply() == "Claude deleted .env. No copy was kept, as it is named like a secret."


def test_registered_twice_it_is_told_once(stage):
    stage.set_up(NOTES).prompt("get the tests passing").bash("rm notes.md")
    assert stage.reply()
    assert stage.hook("turn.py", hook_event_name="Stop") == ""
    assert len(json.loads(stage.restore("--json").stdout)["turns"]) == 1
