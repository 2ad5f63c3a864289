"""restore.py, as a person uses it."""

import json
import os
import stat

import pytest

from copies import rig
from pronoun_resolver.copies import survey
from pronoun_resolver.copies.survey import Limits
from quick import run_quickly
from support import ROOT, run

NOTES = "echo careful notes > notes.md"


@pytest.fixture
def lost(stage):
    """The id of a turn that deleted two files and discarded a change."""
    stage.set_up("mkdir docs; echo ideas > notes.md; echo guide > docs/guide.md; echo mine >> src/app.py")
    return rig.turn(stage, "rm -r notes.md docs; git checkout -- src")


def text(stage, name):
    path = stage.project / name
    return path.read_text() if path.exists() else None


def test_an_empty_list_says_so_and_makes_no_store(stage):
    assert stage.restore().stdout.splitlines() == [
        "No turn has destroyed anything in this project in the last 7 days.",
        "Any file's earlier versions:  restore.py FILE",
    ]
    assert json.loads(stage.restore("--json").stdout) == {"turns": []}
    assert not rig.folder().exists()


def test_the_list_has_this_projects_turns_newest_first(stage, lost):
    stage.set_up("echo later > later.md")
    later = rig.turn(stage, "rm later.md")
    rig.turn(stage)
    listing = stage.restore().stdout
    assert listing.index(later) < listing.index("(last)") < listing.index(lost)
    for part in ('"get the tests passing"', "deleted    notes.md (6 bytes)", "discarded  src/app.py (1 line of yours)"):
        assert part in listing

    turns = json.loads(stage.restore("--json").stdout)["turns"]
    assert [(turn["id"], turn["prompt"], len(turn["lost"])) for turn in turns] == [
        (later, "get the tests passing", 1),
        (lost, "get the tests passing", 3),
    ]
    stage.transcript.unlink()
    assert json.loads(stage.restore("--json").stdout)["turns"][0]["prompt"] is None

    elsewhere = run(ROOT / "bin/restore.py", cwd=stage.home / "tmp").stdout
    assert lost not in elsewhere
    assert "run this there" in elsewhere


@pytest.mark.parametrize("by_id", [False, True])
def test_a_turn_comes_back_and_doing_it_twice_changes_nothing(stage, lost, by_id):
    which = lost.upper() if by_id else "last"
    assert stage.restore(which).stdout.count("restored") == 3
    assert stage.restore(which).stdout.count("already there") == 3
    assert stage.shell("cat notes.md docs/guide.md src/app.py").stdout == b"ideas\nguide\na = 1\nb = 2\nmine\n"
    assert "restored)" in stage.restore().stdout


def test_paths_choose_files_and_folders(stage, lost):
    assert stage.restore(lost, "docs/").returncode == 0
    assert (text(stage, "docs/guide.md"), text(stage, "notes.md")) == ("guide\n", None)
    assert run_quickly("restore.py", lost, "app.py", "notes.md", cwd=stage.project / "src").returncode == 0
    assert (text(stage, "notes.md"), text(stage, "src/app.py")) == ("ideas\n", "a = 1\nb = 2\nmine\n")


def test_a_dry_run_and_a_diff_change_nothing(stage, lost):
    assert stage.restore(lost, "--dry-run").stdout.count("would restore") == 3
    plan = json.loads(stage.restore(lost, "--dry-run", "--json").stdout)
    assert (plan["dry_run"], sorted(row["result"] for row in plan["things"])) == (True, ["create", "create", "replace"])
    assert {"+ideas", "+mine", " b = 2"} <= set(stage.restore(lost, "--diff").stdout.splitlines())
    assert rig.git(stage, "status --porcelain") == ""


def test_to_writes_the_files_elsewhere(stage, lost):
    assert stage.restore(lost, "--to", "~/out").returncode == 0
    assert stage.shell("cd ~/out; cat notes.md docs/guide.md; tail -1 src/app.py").stdout == b"ideas\nguide\nmine\n"
    assert "restored)" not in stage.restore().stdout
    assert rig.git(stage, "status --porcelain") == ""


def test_a_restore_can_be_undone(stage, lost):
    undo = json.loads(stage.restore(lost, "--json").stdout)["undo"]
    assert "restore this to undo it" in stage.restore().stdout
    assert stage.restore(undo).returncode == 0
    assert (text(stage, "src/app.py"), text(stage, "notes.md")) == ("a = 1\nb = 2\n", "ideas\n")


def test_a_file_that_changed_since_is_left_alone(stage, lost):
    stage.shell("echo newer > notes.md; echo newer > src/app.py; echo taken > notes.restored.md")
    assert stage.restore(lost).stdout.count("it has changed since") == 2
    assert stage.shell("cat notes.md src/app.py notes.restored*").stdout == b"newer\nnewer\nideas\ntaken\n"
    assert text(stage, "src/app.restored.py").endswith("mine\n")


def test_turn_undoes_edits(stage):
    stage.set_up("echo ideas > notes.md; echo other > other.md")
    deleting = rig.turn(stage, "rm other.md")
    rig.begin(stage)
    stage.write("notes.md", "something else\n", "Edit")
    stage.reply()
    assert json.loads(stage.restore("last", "--dry-run", "--json").stdout)["id"] == deleting
    assert "edited     notes.md" in stage.restore("--turn").stdout
    assert stage.restore("last", "--turn").returncode == 0
    assert (text(stage, "notes.md"), text(stage, "other.md")) == ("ideas\n", None)


@pytest.mark.parametrize("command", ["git add README.md", "git reset -q"])
def test_what_was_staged_never_replaces_the_newer_file(stage, command):
    rig.turn(stage.set_up("echo staged > README.md; git add README.md; echo newer > README.md"), command)
    assert stage.restore("last", "--turn").returncode == 0
    assert (text(stage, "README.md"), text(stage, "README.staged.md")) == ("newer\n", "staged\n")


def test_a_turn_that_is_still_running_can_be_restored_by_its_id(stage):
    rig.begin(stage.set_up("echo KEY=1 > .env"))
    stage.bash("rm .env", answer="yes")
    assert stage.restore(stage.restore("last").stderr.split()[-1]).returncode == 0
    assert text(stage, ".env") == "KEY=1\n"
    assert stage.reply() == ""


def test_modes_links_times_and_odd_names_come_back(stage):
    def everything():
        statuses = {path: path.lstat() for path in (stage.project / "box").iterdir()}
        return {path: (stat.filemode(one.st_mode), one.st_size, one.st_mtime_ns) for path, one in statuses.items()}

    stage.set_up(r"""
        mkdir box; cd box; echo run > run.sh; chmod 750 run.sh; echo fixed > fixed; chmod 400 fixed; : > empty
        ln -s run.sh link; ln -s nowhere dangling; echo odd > $'two\nlines \033[31m'
    """)
    before = everything()
    rig.turn(stage, "rm -rf box")
    assert "\033" not in stage.restore().stdout + stage.restore("last").stdout
    assert everything() == before
    assert os.readlink(stage.project / "box/dangling") == "nowhere"


def test_a_partial_copy_says_so(stage, monkeypatch):
    monkeypatch.setattr(survey, "TURN_LIMITS", Limits(9, 99, 2))
    rig.begin(stage.set_up("echo a > a.md; seq 99 > b.md; echo c > c.md"))
    rig.unseen(stage, "rm a.md b.md c.md")
    assert "There is no copy of b.md" in stage.reply()
    listing, done = stage.restore().stdout, stage.restore("last")
    assert "b.md (NO COPY: it is over the limits" in listing
    assert "The copy is partial" in listing
    assert "The copy is partial" in done.stdout
    assert (done.returncode, text(stage, "a.md")) == (1, "a\n")


def test_forget_deletes_one_turns_copies_or_all(stage):
    stage.set_up("echo ideas > notes.md; echo other > other.md")
    rig.turn(stage)
    first, second = rig.turn(stage, "rm notes.md"), rig.turn(stage, "rm other.md")
    assert stage.restore("forget", first, first).stdout == f"Deleted the copies of {first} for good.\n"
    assert not rig.is_stored("ideas")
    assert stage.restore(second).returncode == 0
    assert stage.restore("forget", "--all").stdout == "Deleted every copy for good.\n"
    assert not rig.is_stored("other")


def test_bad_input_gives_one_clear_line_and_changes_nothing(stage, lost):
    for arguments, complaint in {
        ("abcdef",): "no turn has the id abcdef",
        ("../turns",): "no copy of ../turns",
        ("last", "missing.md"): f"{lost} has no copy of missing.md",
        ("last", "--force"): "unrecognized arguments",
        ("last", "--to"): "expected one argument",
        ("last", "--to", ""): "needs a folder",
        ("last", "--to", "README.md"): "needs a folder",
        ("last", "--diff", "--json"): "doesn't go with",
        ("--dry-run",): "say which turn",
        ("notes.md", "--turn"): "no turn has the id notes.md",
        ("notes.md", "--version", "0000"): "has no version 0000",
        ("notes.md", "--version", ""): "needs an id",
        ("forget",): "takes an id",
        ("forget", ""): "can't be empty",
        ("forget", lost, "--all"): "takes an id",
        ("forget", lost, "--dry-run"): "no other option",
        ("forget", lost, "abcdef"): "no turn has the id abcdef",
    }.items():
        done = stage.restore(*arguments)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), arguments
        assert complaint in done.stderr
    assert rig.git(stage, "status --porcelain") == ""
    assert rig.is_stored("ideas")


def is_in_the_project(stage, words):
    return any(words.encode() in path.read_bytes() for path in stage.project.rglob("*") if path.is_file())


def test_the_second_discard_of_a_file_comes_back_too(stage):
    stage.set_up().prompt("get the tests passing").write("src/app.py", "a = 1\nb = 2\ntrial = 1\n", "Edit")
    assert not stage.bash("git checkout -- src/app.py")
    stage.shell("sleep 0.1; echo 'typed_by_the_person = 1' >> src/app.py")
    assert "A copy is kept" in stage.bash("git checkout -- .", answer="yes")
    assert stage.reply()
    stage.restore("last")
    assert is_in_the_project(stage, "typed_by_the_person")


def test_a_file_moved_over_another_and_then_removed_comes_back(stage):
    stage.set_up(f"{NOTES}; echo 'another draft' > draft.md")
    rig.turn(stage, "mv notes.md draft.md", "rm draft.md")
    stage.restore("last")
    assert is_in_the_project(stage, "careful notes")


def test_a_restore_that_claude_runs_is_no_loss(stage):
    rig.turn(stage.set_up(NOTES), "echo generated stub > notes.md")
    call = stage.prompt("get my notes back").call("Bash", command="restore.py last")
    stage.restore("last")
    stage.result(call)
    assert stage.reply() == ""
    stage.restore("last")
    assert text(stage, "notes.md") == "careful notes\n"


def test_a_secret_that_is_restored_beside_a_newer_one_comes_with_a_warning(stage):
    rig.turn(stage.set_up("echo .env > .gitignore; git commit -qam ignore; echo KEY=1 > .env"), "rm .env")
    stage.shell("echo KEY=2 > .env")
    assert "take care not to commit it" in stage.restore("last").stdout


def test_a_private_folder_comes_back_private(stage):
    stage.set_up("mkdir -m 700 private; echo diary > private/a.txt")
    rig.turn(stage, "rm -r private")
    stage.restore("last")
    assert stat.S_IMODE((stage.project / "private").stat().st_mode) == 0o700


def test_forgetting_one_turn_leaves_anothers_copy(stage):
    stage.set_up(NOTES)
    first = rig.turn(stage, "rm notes.md")
    stage.restore("last")
    stage.prompt("get the tests passing").write("notes.md", "rewritten\n")
    stage.reply()
    stage.restore("forget", first)
    stage.restore("last", "--turn")
    assert "careful" in text(stage, "notes.md")


def test_the_list_says_that_copies_are_switched_off_in_config(stage):
    settings = stage.home / ".claude/settings.json"
    settings.parent.mkdir(exist_ok=True)
    settings.write_text(json.dumps({"pluginConfigs": {"pronoun-resolver@skills-dir": {"options": {"copies": "off"}}}}))
    assert "Copies are switched off by its row in /config" in stage.set_up().restore().stdout
