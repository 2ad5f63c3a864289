"""What the two copies hold, and what they leave out."""

import os
import shutil
import stat

import pytest

from copies import rig
from pronoun_resolver.copies import dialogs, survey, take_copy
from pronoun_resolver.copies.survey import Limits
from pronoun_resolver.guard import call
from pronoun_resolver.hooks import turn_hook
from pronoun_resolver.workspace import risks

EVERY_KIND = """
mkdir data node_modules
echo ignored > data/a.csv; echo untracked > b.md; echo changed >> src/util.py
echo junk > node_modules/index.js; echo junk > debug.log
"""


def limit_calls(monkeypatch, limits):
    for module in (survey, take_copy):
        monkeypatch.setattr(module, "CALL_LIMITS", limits)


def test_the_limits_are_those_promised():
    assert Limits(10 << 20, 100 << 20, 5_000) == survey.TURN_LIMITS
    assert Limits(500 << 20, 500 << 20, 20_000) == survey.CALL_LIMITS


def test_a_turn_copies_changed_untracked_and_ignored_files(stage):
    rig.begin(stage.set_up(EVERY_KIND))
    assert rig.copied() == ["a.csv", "b.md", "util.py"]
    assert not rig.snapshot().is_partial


@pytest.mark.parametrize(
    ("limits", "copied", "is_partial"),
    [
        (Limits(99, 25, 9), ["b.md", "util.py"], False),
        (Limits(99, 99, 1), ["util.py"], True),
    ],
)
def test_a_turns_limits_leave_out_the_least_valuable(stage, monkeypatch, limits, copied, is_partial):
    monkeypatch.setattr(survey, "TURN_LIMITS", limits)
    rig.begin(stage.set_up(EVERY_KIND))
    assert (rig.copied(), rig.snapshot().is_partial) == (copied, is_partial)


def test_a_large_file_is_copied_once_it_is_at_rest(stage, monkeypatch):
    monkeypatch.setattr(survey, "TURN_LIMITS", Limits(9, 999, 9))
    stage.set_up("seq 20 > weights.bin").shell("seq 21 > download.part")
    rig.begin(stage)
    assert rig.copied() == ["weights.bin"]
    rig.unseen(stage, "rm download.part")
    assert "only just been written" in stage.reply()
    stage.shell("seq 21 > download.part")
    rig.begin(stage, rig.days_later(601 / 86400))
    assert rig.copied() == ["download.part", "weights.bin"]


def test_small_files_get_the_room_before_a_large_one_of_a_higher_rank(stage, monkeypatch):
    monkeypatch.setattr(survey, "TURN_LIMITS", Limits(9, 2_000_000, 9))
    rig.begin(stage.set_up("head -c 2000000 /dev/zero > video.mp4; mkdir data; echo rows > data/a.csv"))
    assert rig.copied() == ["a.csv"]


def test_weights_that_a_script_trains_anew_are_told_and_come_back(stage):
    rig.begin(stage.set_up("mkdir data; head -c 11000000 /dev/urandom | tee ~/expected > data/best.pt"))
    rig.unseen(stage, "head -c 11000000 /dev/urandom > data/best.pt")
    assert "best.pt" in stage.reply()
    stage.restore("last")
    stage.shell("cmp data/best.pt ~/expected")


@pytest.mark.parametrize(("script", "is_told"), [(": > rows.csv", True), ("echo more >> rows.csv", False)])
def test_the_loss_of_a_file_that_was_only_listed_is_told(stage, monkeypatch, script, is_told):
    monkeypatch.setattr(survey, "TURN_LIMITS", Limits(9, 9, 9))
    rig.begin(stage.set_up("seq 99 > rows.csv"))
    rig.unseen(stage, script)
    assert ("rows.csv" in stage.reply()) == is_told


def test_the_loss_of_a_folder_too_large_to_list_is_told(stage, monkeypatch):
    monkeypatch.setattr(survey, "TURN_LIMITS", Limits(99, 99, 2))
    monkeypatch.setattr(survey, "MOST_LISTED", 2)
    rig.begin(stage.set_up("mkdir data; for n in $(seq 9); do echo $n > data/$n.csv; done"))
    rig.unseen(stage, "rm -r data")
    assert "no copy of data" in stage.reply().lower()


def test_a_file_in_the_cloud_is_listed_and_never_read(stage, monkeypatch):
    monkeypatch.setattr(take_copy, "is_in_the_cloud", lambda status: status.st_size == 6)
    stage.set_up("echo cloud > photo.jpg; echo on disk > notes.md")
    assert rig.begin(stage, rig.on_opening("photo.jpg", lambda: os._exit(1))).returncode == 0
    assert "in the cloud" in stage.restore("photo.jpg").stderr


def test_a_committed_file_that_git_encrypts_is_not_stored_in_clear_for_being_touched(stage):
    stage.set_up("""
        git config filter.vault.clean base64; git config filter.vault.smudge 'base64 -d'
        echo 'prod.yaml filter=vault' > .gitattributes; echo hunter2 > prod.yaml; git add -A; git commit -qm vault
        echo ideas > notes.md
    """)
    rig.turn(stage, "rm notes.md")
    assert not rig.is_stored("hunter2")


def test_a_secret_stays_while_another_conversations_turn_may_need_it(stage):
    other = rig.another_conversation(stage.set_up("echo KEY=1 > .env; echo a > a.md"))
    rig.begin(other)
    other.reason("make clean")
    rig.turn(stage, "rm a.md")
    rig.unseen(other, "rm .env")
    other.reply()
    assert stage.restore(".env", "--version", "last").returncode == 0


def test_a_promise_in_another_project_keeps_no_secret_of_this_one(stage, monkeypatch):
    stage.set_up("echo KEY=1 > .env; echo a > a.md; mkdir ../two; cp .env ../two")
    other = rig.another_conversation(stage)
    other.project = stage.home / "two"
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(other.project))
    assert other.prompt("clean up").bash("rm .env", answer="no")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(stage.project))
    rig.turn(stage, "rm a.md")
    other.reply()
    assert not rig.is_stored("KEY=1")


def test_backup_tools_are_told_to_skip_the_store(stage):
    rig.begin(stage)
    assert (rig.folder() / "CACHEDIR.TAG").read_text().startswith("Signature: 8a477f597d28d172789f06886806bc55")


def test_a_turn_copies_conflicts_hidden_changes_and_inner_repositories(stage):
    stage.set_up("""
        git init -q ~/library; git -C ~/library commit -q --allow-empty -m start; git submodule -q add ~/library
        git commit -qm library; git checkout -qb other; echo theirs > README.md; git commit -qam theirs
        git checkout -q main; echo ours > README.md; git commit -qam ours; git merge other || echo resolved > README.md
        git update-index --assume-unchanged src/app.py; echo hidden >> src/app.py
        echo inner > library/inner.md; git init -q nested; echo nested > nested/nested.md
    """)
    rig.begin(stage)
    assert sorted(rig.copied()) == ["README.md", "app.py", "inner.md", "nested.md"]
    assert len(rig.snapshot().refs) == 3


def test_what_is_staged_is_copied_with_its_mode_even_in_a_partial_copy(stage, monkeypatch):
    monkeypatch.setattr(survey, "TURN_LIMITS", Limits(99, 99, 2))
    stage.set_up("echo staged > run.sh; chmod +x run.sh; git add run.sh; echo newer > run.sh; touch a b c")
    rig.begin(stage)
    (staged,) = rig.snapshot().staged.values()
    assert (staged.content, staged.mode) == (rig.copy_of("staged\n").name, 0o100755)


def test_without_a_repository_every_file_is_copied(stage):
    rig.begin(stage.set_up("rm -rf .git"))
    assert {"README.md", "app.py", "old.yaml"} <= set(rig.copied())


@pytest.mark.parametrize("is_a_repository", [False, True])
def test_a_whole_home_folder_is_never_copied(stage, monkeypatch, is_a_repository):
    stage.set_up("echo diary > ~/diary.md; echo ideas > ~/notes.md" + "; git init -q ~" * is_a_repository)
    stage.project = stage.home
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(stage.home))
    rig.begin(stage)
    assert rig.copied() == []
    stage.reason('rm notes.md "$(cat list)"')
    assert rig.copied() == ["notes.md"]


def test_a_call_copies_its_targets_first_anywhere_and_over_a_turns_limits(stage, monkeypatch):
    monkeypatch.setattr(survey, "TURN_LIMITS", Limits(20, 99, 9))
    rig.begin(stage.set_up(EVERY_KIND + "seq 100 > ~/large.txt"))
    stage.reason("rm ~/large.txt data/a.csv")
    assert rig.copied() == ["a.csv", "b.md", "large.txt", "util.py"]


@pytest.mark.parametrize("limits", [Limits(99, 8, 9), Limits(99, 99, 1)])
def test_a_call_over_its_limits_is_held(stage, monkeypatch, limits):
    limit_calls(monkeypatch, limits)
    monkeypatch.setattr(survey, "TURN_LIMITS", Limits(0, 0, 9))
    rig.begin(stage.set_up("echo one > a.md; echo second > b.md"))
    assert "over the limits" in stage.reason("rm a.md b.md")
    assert rig.copied() == ["a.md"]


def test_a_copy_that_runs_out_of_time_opens_no_more_files_and_is_recorded(stage, monkeypatch):
    monkeypatch.setattr(turn_hook, "_SECONDS_TO_COPY", 0)
    monkeypatch.setattr(call, "_SECONDS_TO_COPY", 0)
    rig.begin(stage.set_up("echo ideas > notes.md"), rig.on_opening("notes.md", lambda: os._exit(1)))
    assert [file.note for file in rig.snapshot().files.values()] == ["the copy took too long"]
    assert "took too long" in stage.reason("rm notes.md")


def test_a_look_that_stops_early_makes_the_copy_partial(stage, monkeypatch):
    monkeypatch.setattr(risks, "MOST_FILES", 2)
    stage.set_up("mkdir ~/photos; for name in a b c; do echo $name > ~/photos/$name.jpg; done")
    rig.turn(stage, "rm -r ~/photos")
    assert "The copy is partial" in stage.restore("last").stdout


def test_no_secret_is_copied_when_a_turn_begins(stage):
    stage.set_up("echo KEY=1 | tee .env id_rsa server.pem credentials.json; git add server.pem; echo 2 > server.pem")
    rig.begin(stage)
    assert not rig.is_stored("KEY=1")


@pytest.mark.parametrize("ending", ["stop", "next prompt", "session end", "abandoned"])
def test_only_a_touched_secret_outlives_its_turn(stage, monkeypatch, ending):
    rig.begin(stage.set_up("echo KEY=1 > .env; echo GONE=2 > .env.local"))
    stage.bash("rm .env.local", answer="yes")
    assert rig.is_stored("KEY=1")
    if ending == "stop":
        stage.reply()
    elif ending == "next prompt":
        stage.prompt("carry on with the tests")
    elif ending == "session end":
        rig.event(stage, "SessionEnd")
    else:
        monkeypatch.setattr(dialogs, "ABANDONED_SECONDS", 0)
        stage.session = "two"
        rig.begin(stage)
    assert not rig.is_stored("KEY=1")
    assert rig.copy_of("GONE=2\n").exists()


def test_the_store_is_private_and_holds_no_prompt_or_command(stage):
    stage.set_up("echo ideas > notes.md; echo KEY=1 > .env; chmod 666 notes.md")
    mask = os.umask(0)
    try:
        stage.prompt("get the zebra tests passing")
        stage.bash("rm notes.md && echo giraffe")
        modes = {stat.S_IMODE(path.stat().st_mode) for path in (rig.folder(), *rig.folder().rglob("*"))}
        stage.reply("The zebra tests pass.")
    finally:
        os.umask(mask)
    assert modes == {0o600, 0o700}
    assert not rig.is_stored("zebra")
    assert not rig.is_stored("giraffe")


def test_nothing_is_written_in_the_repository(stage):
    def everything():
        return {path: path.lstat().st_ctime_ns for path in (stage.project, *stage.project.rglob("*"))}

    stage.set_up("""
        git checkout -qb topic; git commit -q --allow-empty -m topic; git checkout -q main
        echo stashed >> README.md; git stash -q; echo staged >> src/app.py; git add src; echo newer >> src/app.py
    """)
    before = everything()
    rig.begin(stage)
    stage.reason("git reset --hard; git stash clear; git branch -D topic; git clean -fdx")
    stage.reply()
    stage.restore()
    assert rig.snapshot().packs
    assert everything() == before


def test_no_unchanged_file_is_read_again(stage):
    stage.set_up("echo ideas > notes.md; echo other > other.md")
    rig.turn(stage)
    must_not_read = rig.on_opening("notes.md", lambda: os._exit(1))
    assert rig.begin(stage, must_not_read).returncode == 0
    assert rig.before_call(stage, "rm other.md", must_not_read).returncode == 0
    assert rig.event(stage, "Stop", must_not_read).returncode == 0
    assert sorted(rig.copied()) == ["notes.md", "other.md"]


def test_a_change_that_keeps_size_and_time_is_copied(stage):
    rig.begin(stage.set_up("echo ideas > notes.md"))
    stage.set_up("echo IDEAS > notes.md").reason("rm notes.md")
    assert rig.copy_of("IDEAS\n").exists()


@pytest.mark.parametrize("variable", ["PRONOUN_RESOLVER_COPIES", "PRONOUN_RESOLVER_GUARD"])
def test_switched_off_there_is_no_store(stage, monkeypatch, variable):
    monkeypatch.setenv(variable, "off")
    rig.begin(stage.set_up("echo ideas > notes.md"))
    reason = stage.bash("rm notes.md", answer="yes")
    assert reason is None if variable.endswith("GUARD") else "copies are switched off" in reason
    assert stage.reply() == ""
    assert "Copies are switched off" in stage.restore().stdout
    assert not rig.folder().exists()


def test_a_store_that_is_deleted_mid_turn_is_made_again(stage):
    rig.begin(stage.set_up("echo ideas > notes.md"))
    shutil.rmtree(rig.folder())
    stage.bash("rm notes.md")
    assert "notes.md" in stage.reply()


@pytest.mark.parametrize("name", ["site/.env", "env/.env.production", "public/app.db", "data/public/survey.csv"])
def test_an_ignored_file_below_a_folder_that_is_not_itself_ignored_is_work(stage, name):
    stage.set_up(
        "for d in site env public; do mkdir $d; echo x > $d/index.html; done; git add -A; git commit -qm more\n"
        f"mkdir -p data/public; echo precious > {name}"
    )
    rig.turn(stage, "git clean -fdx")
    stage.restore("last")
    assert (stage.project / name).read_text() == "precious\n"


@pytest.mark.parametrize("name", ["terraform.tfstate.backup", "passwords.md", "prod.env.local", "server.pem.bak"])
def test_an_untouched_secret_isnt_kept(stage, name):
    stage.set_up(f"echo hunter2 > {name}")
    rig.turn(stage)
    assert not rig.is_stored("hunter2")


def test_a_slow_git_status_doesnt_skip_the_named_file(stage):
    stage.set_up("echo careful notes > notes.md")
    slow_git = stage.home.parent / "tools/git"
    slow_git.write_text(f'#!/bin/sh\ncase "$*" in *" status "*) exec sleep 5;; esac\nexec {shutil.which("git")} "$@"\n')
    slow_git.chmod(0o755)
    stage.turn = "a turn with no copy of its own"
    stage.record("user", "delete notes.md", promptId=stage.turn)
    stage.bash("rm notes.md", answer="yes")
    assert rig.is_stored("careful notes")
