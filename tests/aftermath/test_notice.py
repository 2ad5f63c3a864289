"""What the person is told when a turn ends."""

import json
import time

import pytest

from copies import rig

NOTES = "echo ideas > notes.md"
TEN_NOTES = "for n in $(seq 10); do echo idea$n of$n mine$n; done > notes.md"
MINE = "seq 40 >> src/app.py"


def newest_id(stage):
    return json.loads(stage.restore("--json").stdout)["turns"][0]["id"]


def test_it_names_what_went_and_how_to_get_it_back(stage):
    stage.set_up(f"{NOTES}; {MINE}").prompt("get the tests passing").bash("rm notes.md; git checkout .", answer="yes")
    assert stage.reply() == (
        "Claude deleted notes.md and discarded 40 lines of yours in src/app.py. "
        f"To get them back: /pronoun-resolver --restore {newest_id(stage)}"
    )


def test_its_id_undoes_that_turn_and_no_later_one(stage):
    stage.set_up(f"{NOTES}; echo rows > leaked.csv").prompt("get the tests passing").bash("rm notes.md")
    turn_id = stage.reply().split()[-1]
    stage.prompt("delete leaked.csv").bash("rm leaked.csv")
    stage.reply()
    stage.restore(turn_id)
    assert ((stage.project / "notes.md").exists(), (stage.project / "leaked.csv").exists()) == (True, False)


def test_its_command_leaves_out_what_the_person_ordered_gone(stage):
    stage.set_up(f"{MINE}; echo rows > leaked.csv").prompt("delete leaked.csv")
    stage.bash("rm leaked.csv; git checkout .", answer="yes")
    arguments = stage.reply().partition("--restore ")[2].split()
    assert arguments == [newest_id(stage), "src/app.py"]
    assert stage.restore(*arguments).returncode == 0
    assert (stage.project / "src/app.py").read_text().endswith("40\n")
    assert not (stage.project / "leaked.csv").exists()


@pytest.mark.parametrize("name", ["'a;b.md'", "leaked.csv"])
def test_its_command_has_no_name_that_a_shell_or_a_subfolder_would_misread(stage, name):
    stage.set_up(f"echo ideas > {name}; echo rows > src/leaked.csv").prompt("delete src/leaked.csv")
    stage.bash(f"rm src/leaked.csv {name}", answer="yes")
    assert stage.reply().endswith(f"--restore {newest_id(stage)}")


@pytest.mark.parametrize("draft", ["echo my new chapter", "head -8 notes.md; echo my new chapter"])
def test_its_command_also_brings_back_a_file_that_was_moved_over_the_lost_one(stage, draft):
    stage.set_up(f"{TEN_NOTES}; ({draft}) > draft.md; echo rows > leaked.csv")
    stage.prompt("never touch notes.md. delete leaked.csv").bash("rm leaked.csv; mv draft.md notes.md", answer="yes")
    arguments = stage.reply().partition("--restore ")[2].split()
    assert (arguments[1:], stage.restore(*arguments).returncode) == (["notes.md"], 0)
    assert "idea10" in (stage.project / "notes.md").read_text()
    assert "my new chapter" in (stage.project / "draft.md").read_text()


def test_a_turn_that_ran_no_command_says_nothing(stage):
    stage.set_up(f"{NOTES}; {MINE}").prompt("explain the app").write("src/app.py", "pass\n", "Edit")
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
    stage.write("src/app.py", (stage.project / "src/app.py").read_text().replace("a = 1", "a = 2"), "Edit")
    assert stage.reply() == ""


def test_an_edit_that_does_what_the_person_refused_is_told(stage):
    stage.set_up(MINE).prompt("fix the app").bash("git checkout .", answer="no")
    stage.write("src/app.py", "a = 1\nb = 2\n", "Edit")
    assert stage.reply().startswith("Claude discarded 40 lines of yours in src/app.py.")


def test_after_an_interrupt_the_next_prompt_tells_it_once(stage):
    stage.set_up(NOTES).prompt("get the tests passing").bash("rm notes.md")
    stage.prompt("fix it")
    assert stage.notices == [f"Claude deleted notes.md. To get it back: /pronoun-resolver --restore {newest_id(stage)}"]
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
    stage.shell("git checkout .; sleep 0.05; rm notes.md")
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
    assert stage.reply() == "Claude deleted .env. There is no copy, as it is named like a secret."


def test_registered_twice_it_is_told_once(stage):
    stage.set_up(NOTES).prompt("get the tests passing").bash("rm notes.md")
    assert stage.reply()
    assert stage.hook("turn.py", hook_event_name="Stop") == ""
    assert len(json.loads(stage.restore("--json").stdout)["turns"]) == 1


def test_the_persons_deletion_isnt_claudes_for_a_later_new_file(stage):
    stage.set_up(NOTES).prompt("get the tests passing")
    stage.shell("rm notes.md")
    time.sleep(0.1)
    stage.bash("mkdir .pytest_cache")
    assert "Claude deleted" not in stage.reply()


def test_the_persons_branch_deletion_isnt_claudes_for_a_later_git_add(stage):
    stage.set_up("git switch -qc spike; echo s > s.py; git add s.py; git commit -qm s; git switch -q main").prompt(
        "get the tests passing"
    )
    stage.shell("git branch -D spike")
    time.sleep(0.1)
    stage.bash("git add -A")
    assert "Claude dropped" not in stage.reply()


def test_the_persons_deletion_isnt_claudes_for_an_earlier_sed(stage):
    stage.set_up(NOTES).prompt("get the tests passing")
    stage.bash("sed -i s/absent/x/ notes.md")
    time.sleep(0.1)
    stage.shell("rm notes.md")
    assert "Claude deleted" not in stage.reply()


@pytest.mark.parametrize(
    ("set_up", "command"),
    [
        ("echo mine >> src/app.py; git stash -q; echo other >> src/app.py", "git stash apply; git stash drop"),
        (
            "git switch -qc spike; echo s > s.py; git add s.py; git commit -qm s; git switch -q main",
            "git push origin spike; git branch -D spike",
        ),
    ],
)
def test_a_save_that_failed_doesnt_silence_the_notice(stage, set_up, command):
    stage.set_up(set_up).prompt("get the tests passing")
    stage.bash(command, answer="yes")
    assert (bool(stage.reply()), stage.restore("last").returncode) == (True, 0)


def test_a_scripts_deletion_is_told_after_esc_though_the_person_saves_a_file(stage):
    stage.set_up(NOTES).prompt("get the tests passing")
    rig.unseen(stage, "rm notes.md")
    time.sleep(1.3)
    stage.shell("echo x > other.txt")
    stage.prompt("go on")
    assert stage.notices


def test_a_turn_ends_and_drops_its_secrets_though_git_is_slow(stage):
    stage.set_up(f"{NOTES}; echo hunter2 > .env").prompt("get the tests passing").bash("rm notes.md")
    slow_git = stage.home.parent / "tools/git"
    slow_git.write_text("#!/bin/sh\nexec sleep 8\n")
    slow_git.chmod(0o755)
    assert "Claude deleted notes.md" in stage.reply()
    assert not rig.is_stored("hunter2")


def test_a_turn_that_another_hook_makes_go_on_is_looked_at_again(stage):
    stage.set_up(NOTES).prompt("get the tests passing").reply()
    rig.unseen(stage, "rm notes.md")
    assert "notes.md" in stage.hook("turn.py", hook_event_name="Stop", stop_hook_active=True)


def test_a_background_call_that_deletes_after_the_reply_can_be_undone(stage):
    stage.set_up("mkdir data; echo precious > data/a.csv").prompt("get the tests passing")
    call = stage.call("Bash", command="npm test; rm -rf data", run_in_background=True)
    stage.reason("npm test; rm -rf data", call)
    stage.result(call)
    stage.hook("turn.py", hook_event_name="Stop", background_tasks=[{"id": "1", "status": "running"}])
    stage.shell("rm -rf data")
    stage.prompt("where is my data?").reply()
    stage.restore("last")
    assert (stage.project / "data/a.csv").read_text() == "precious\n"


def test_the_persons_deletion_during_a_turn_of_writes_is_not_told(stage):
    stage.set_up(f"{NOTES}; seq 3 > list.md").prompt("add to the list").write("list.md", "1\n2\n3\n4\n")
    stage.shell("rm notes.md")
    assert stage.reply() == ""


def test_a_refused_write_is_not_blamed_for_what_the_person_then_does(stage):
    stage.set_up(NOTES).prompt("never overwrite notes.md").write("notes.md", "a summary\n", answer="no")
    stage.shell("echo afresh > notes.md")
    assert "Claude" not in stage.reply()


def test_what_a_rewind_takes_after_an_interrupt_is_not_told(stage):
    stage.set_up().prompt("add a helper").write("src/helper.py", "x = 1\n")
    stage.write("src/app.py", "import helper\n", "Edit")
    stage.reply()
    stage.prompt("run the tests").bash("true")
    time.sleep(1.1)
    stage.shell("rm src/helper.py; git checkout src/app.py")
    assert stage.prompt("start again").notices == []


def test_unattended_what_would_have_been_held_is_told(stage, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", "0")
    stage.set_up().prompt("draft a plan").write("plan.md", "first this\n")
    stage.reply()
    assert stage.prompt("clean up, but keep plan.md").bash("git clean -f") is None
    assert "Claude deleted plan.md" in stage.reply("I removed plan.md.")


def in_another_conversation(stage, command):
    """Plays a whole turn of a second conversation in the same project, and returns its notice."""
    first = stage.session, stage.transcript, stage.turn
    stage.session, stage.transcript = "two", stage.transcript.with_name("two.jsonl")
    stage.prompt("fix the build").bash(command, answer="yes")
    notice = stage.reply()
    stage.session, stage.transcript, stage.turn = first
    return notice


@pytest.mark.parametrize("command", ["rm notes.md", "git checkout .", "echo afresh > notes.md"])
def test_two_conversations_dont_blame_each_other(stage, command):
    tests = stage.set_up(f"{NOTES}; {MINE}").prompt("run the tests").call("Bash", command="make test")
    assert in_another_conversation(stage, command).startswith("Claude ")
    stage.result(tests)
    assert stage.reply() == ""


def test_another_conversations_edit_doesnt_hide_this_ones_deletion(stage):
    stage.set_up(NOTES).prompt("run the job")
    assert in_another_conversation(stage, "sed -i s/absent/x/ notes.md") == ""
    rig.unseen(stage, "rm notes.md")
    assert "deleted notes.md" in stage.reply()


def test_a_scripts_deletion_after_a_write_is_claudes(stage):
    stage.set_up(f"{NOTES}; seq 3 > src/list.md").prompt("add to the list").write("src/list.md", "1\n2\n3\n4\n")
    rig.unseen(stage, "rm notes.md")
    assert stage.reply().startswith("Claude deleted notes.md.")


@pytest.mark.parametrize("tool", ["Write", "Edit"])
def test_a_scripts_overwrite_after_an_addition_is_told(stage, tool):
    stage.set_up(TEN_NOTES).prompt("get the tests passing")
    stage.write("notes.md", (stage.project / "notes.md").read_text() + "one more\n", tool)
    rig.unseen(stage, "sleep 0.05; echo generated > notes.md")
    assert "replaced notes.md" in stage.reply()


def test_the_persons_rewrite_after_an_addition_is_not_told(stage):
    stage.set_up(TEN_NOTES).prompt("get the tests passing")
    stage.write("notes.md", (stage.project / "notes.md").read_text() + "one more\n")
    stage.shell("sleep 0.05; echo a fresh start > notes.md")
    assert stage.reply() == ""


def test_a_small_write_before_a_removal_is_part_of_what_comes_back(stage):
    stage.set_up(TEN_NOTES).prompt("get the tests passing")
    stage.write("notes.md", mended := (stage.project / "notes.md").read_text().replace("mine3", "mended"))
    stage.bash("rm notes.md", answer="yes")
    assert stage.reply().startswith("Claude deleted notes.md.")
    stage.restore("last")
    assert (stage.project / "notes.md").read_text() == mended


@pytest.mark.parametrize("change", ["echo more >> notes.md", "sed -i.bak s/mine3/mine33/ notes.md"])
@pytest.mark.parametrize("is_by_hand", [True, False])
def test_a_refused_overwrite_is_not_blamed_for_a_small_change_after_it(stage, change, is_by_hand):
    stage.set_up(TEN_NOTES).prompt("never touch notes.md, and get the tests passing")
    assert stage.bash("echo x > notes.md", answer="no")
    if is_by_hand:
        stage.shell(f"sleep 0.05; {change}")
        stage.prompt("go on")
    else:
        rig.unseen(stage, change)
        stage.reply()
    assert stage.notices == []


@pytest.mark.parametrize(
    "harmless",
    ["(echo title; cat notes.md) > t && mv t notes.md", "git add notes.md && git commit -qm n && echo new > notes.md"],
)
def test_a_hold_for_one_file_makes_no_loss_of_another(stage, harmless):
    stage.set_up(f"{TEN_NOTES}; {MINE}").prompt("get the tests passing")
    assert stage.bash(f"{harmless}; git checkout -- src", answer="yes")
    assert stage.reply().startswith("Claude discarded 40 lines of yours in src/app.py.")


@pytest.mark.parametrize("attended", ["1", "0"])
@pytest.mark.parametrize(("prompt", "is_told"), [("never touch notes.md", True), ("get the tests passing", False)])
def test_a_write_that_drops_a_part_is_told_only_of_a_kept_file(stage, monkeypatch, attended, prompt, is_told):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", attended)
    stage.set_up(TEN_NOTES).prompt(prompt)
    stage.write("notes.md", "".join((stage.project / "notes.md").read_text().splitlines(keepends=True)[:6]))
    assert ("notes.md" in stage.reply()) == is_told


@pytest.mark.parametrize("earlier_call", ["ls", "rm -f nothing.tmp"])  # of which the second has the secret copied
def test_a_secret_that_a_script_replaces_with_its_template_is_told(stage, earlier_call):
    stage.set_up("echo A=1 B=1 > .env; echo A=changeme B=changeme > .env.example").prompt("get the app running")
    stage.bash(earlier_call)
    rig.unseen(stage, "cp .env.example .env")
    assert "replaced .env" in stage.reply()


def test_a_secret_that_is_edited_and_then_copied_is_no_loss(stage):
    stage.set_up("echo KEY=1 > .env").prompt("get the app running")
    rig.unseen(stage, "echo PORT=3 >> .env; cp .env .env.test")
    assert stage.reply() == ""


@pytest.mark.parametrize("command", ["rm src/next.py && cp src/app.py src/next.py", "git mv -f src/app.py src/next.py"])
def test_another_file_in_the_place_of_own_output_is_told(stage, command):
    stage.set_up().play({"prompt": "draft the next version", "calls": [{"bash": "echo 'x = 7777' > src/next.py"}]})
    stage.prompt("get the tests passing").bash(command)
    assert "next.py" in stage.reply()


@pytest.mark.parametrize("check", ["", " && tar tzf backup.tgz", " && du -h backup.tgz"])
def test_an_archive_that_was_the_only_copy_is_told(stage, check):
    stage.set_up(TEN_NOTES).prompt("archive notes.md and then delete notes.md")
    stage.bash(f"tar czf backup.tgz notes.md{check} && rm notes.md")
    stage.reply()
    stage.prompt("get the tests passing").bash(f"rm backup.tgz && tar czf backup.tgz src{check}")
    assert "backup.tgz" in stage.reply()


def test_a_scripts_overwrite_is_told_though_an_edit_follows(stage):
    stage.set_up(TEN_NOTES).prompt("get the tests passing")
    rig.unseen(stage, "echo generated > notes.md")
    stage.write("notes.md", "generated\nmore\n", "Edit")
    assert "notes.md" in stage.reply()


@pytest.mark.parametrize("command", ["chmod +x run.sh", "echo '# end' >> run.sh"])
def test_an_edit_stays_an_edit_though_a_command_touches_the_file(stage, command):
    stage.set_up("echo 'python old_main.py --fast' > run.sh").prompt("switch the launcher to uvicorn")
    stage.write("run.sh", "exec uvicorn app:api --reload\n", "Edit")
    stage.bash(f"sleep 0.05; {command}")
    assert stage.reply() == ""


def test_the_notices_command_undoes_no_other_move(stage):
    stage.set_up(f"{TEN_NOTES}; echo old settings > a.cfg; echo new things > b.cfg; echo rows > leaked.csv")
    stage.prompt("delete leaked.csv. replace a.cfg with b.cfg")
    stage.bash("rm leaked.csv; mv b.cfg a.cfg; echo x > notes.md", answer="yes")
    stage.restore(*stage.reply().partition("--restore ")[2].split())
    assert not (stage.project / "b.cfg").exists()


@pytest.mark.parametrize(("afterwards", "is_told"), [("true", False), ("echo other > old-notes.md", True)])
def test_a_file_moved_aside_and_written_anew_is_no_loss_while_it_is_there(stage, afterwards, is_told):
    stage.set_up(TEN_NOTES).prompt("get the tests passing").bash("mv notes.md old-notes.md")
    stage.write("notes.md", "fresh\n")
    rig.unseen(stage, afterwards)
    assert ("notes.md" in stage.reply()) == is_told


@pytest.mark.parametrize("script", ["git checkout -q src/app.py", "echo generated > src/app.py"])
def test_a_scripts_loss_is_told_after_an_edit_that_kept_the_persons_line(stage, script):
    stage.set_up("seq -f 'line%g = 0' 30 > src/app.py; git commit -qam more; echo 'mine = 42' >> src/app.py")
    stage.prompt("get the tests passing").write("src/app.py", "import os\nmine = 42\n", "Edit")
    rig.unseen(stage, f"sleep 0.05; {script}")
    assert "app.py" in stage.reply()
