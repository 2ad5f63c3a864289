"""Any stored version of a file comes back by the file's name."""

import json
import os
import random
import shlex
import sqlite3
from contextlib import closing

import pytest

from copies import rig
from quick import run_quickly
from support import ROOT, as_plain_user, refusal, run


def versions(stage, name):
    return json.loads(stage.restore(name, "--json").stdout)["versions"]


def follow(stage, output, opening="To put one back:"):
    """Runs the command that the output gives."""
    (line,) = [line for line in output.splitlines() if line.startswith(opening)]
    return stage.restore(*shlex.split(line.removeprefix(opening))[1:])


@pytest.fixture
def edited(stage):
    """src/retry.py had three contents, and a turn saw each."""
    for number in (1, 2, 3):
        stage.shell(f"echo 'attempts = {number}' > src/retry.py")
        stage.prompt(f"look at step {number}").reply()
    return stage.project / "src/retry.py"


def test_the_list_has_every_version_newest_first_and_says_which_is_on_the_disk(stage, edited):
    listed = versions(stage, "src/retry.py")
    assert [(one["path"], one["size"], one["on_disk"]) for one in listed] == [
        (str(edited), 13, n == 0) for n in range(3)
    ]
    rows = stage.restore("src/retry.py").stdout.splitlines()
    assert rows[0] == "src/retry.py has 3 stored versions, newest first:"
    assert (listed[0]["version"] in rows[1], rows[1].endswith("on the disk now")) == (True, True)
    assert (rows[2].endswith("has 1 line that the file now lacks"), "look at step 2" in rows[3]) == (True, True)
    assert max(map(len, rows)) <= 80


@pytest.mark.parametrize("name", ["retry.py", "RETRY.py", "./src/retry.py", "~/app/src/retry.py"])
def test_a_version_goes_in_place_and_that_can_be_undone(stage, edited, name):
    done = stage.restore(name, "--version", versions(stage, name)[2]["version"])
    assert edited.read_text() == "attempts = 1\n"
    assert follow(stage, done.stdout, "What this replaced was copied first. To undo:").returncode == 0
    assert edited.read_text() == "attempts = 3\n"


def test_what_a_restore_replaced_is_a_version_too(stage, edited):
    edited.write_text("never seen by a turn\n")
    stage.restore("retry.py", "--version", "last")
    assert "as it was before a restore" in stage.restore("retry.py").stdout
    stage.restore("retry.py", "--version", "last")
    assert edited.read_text() == "never seen by a turn\n"


def test_diff_dry_run_and_to_leave_the_file_alone(stage, edited):
    assert "+attempts = 2" in stage.restore("retry.py", "--version", "last", "--diff").stdout
    assert "would restore" in stage.restore("retry.py", "--version", "last", "--dry-run").stdout
    assert stage.restore("retry.py", "--version", "last", "--to", "~/out").returncode == 0
    assert (edited.read_text(), (stage.home / "out/src/retry.py").read_text()) == ("attempts = 3\n", "attempts = 2\n")


def test_a_file_that_no_turn_is_blamed_for_comes_back_by_following_the_list(stage):
    rig.turn(stage.set_up("mkdir 'my docs'; echo ideas > 'my docs/NOTES.md'"))
    stage.shell("rm -r 'my docs'")
    rig.turn(stage)
    listing = run_quickly("restore.py", "NOTES.md", cwd=stage.project / "src").stdout
    assert "NOTES.md is gone" in listing
    assert follow(stage, stage.restore("NOTES.md").stdout).returncode == 0
    assert (stage.project / "my docs/NOTES.md").read_text() == "ideas\n"


def test_a_bare_name_that_fits_two_files_lists_both_and_restores_neither(stage):
    rig.turn(stage.set_up("echo one > src/notes.md; echo two > config/notes.md"), "rm */notes.md")
    listed = versions(stage, "notes.md")
    assert sorted(os.path.relpath(one["path"]) for one in listed) == ["config/notes.md", "src/notes.md"]
    assert "several fit" in refusal(stage.restore("notes.md", "--version", "last"))
    assert "several fit" in refusal(stage.restore("forget", "notes.md"))
    assert stage.restore("notes.md", "--version", listed[0]["version"]).returncode == 0
    assert rig.git(stage, "status --porcelain").count("notes.md") == 1


def test_a_file_outside_the_project_is_found_by_its_name(stage):
    rig.turn(stage.set_up("echo diary > ~/diary.md"), "rm ~/diary.md")
    assert follow(stage, stage.restore("diary.md").stdout).returncode == 0
    assert (stage.home / "diary.md").read_text() == "diary\n"


def test_a_folder_lists_what_is_gone_or_differs_and_gives_back_only_what_is_gone(stage):
    rig.turn(stage.set_up("mkdir -p docs/old; for n in same differs old/gone; do echo $n > docs/$n.md; done"))
    stage.shell("rm -r docs/old; echo newer > docs/differs.md")
    listing = stage.restore("docs").stdout
    assert ("gone     docs/old/gone.md" in listing, "differs  docs/differs.md" in listing) == (True, True)
    assert "same.md" not in listing
    assert follow(stage, listing, "For all that are gone:").returncode == 0
    assert stage.shell("cat docs/old/gone.md docs/differs.md").stdout == b"old/gone\nnewer\n"


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("util.py", "whenever a copy was taken. Git has it; for its versions: git log -p -- src/util.py"),
        ("config/old.yaml", "Git has it: git restore --source="),
        (".env", "it is named like a secret. Git does not have it either."),
        ("dist/main.js", "build output"),
        ("~/diary.md", "outside this project"),
        ("never.md", "has that name. Git does not have it either."),
    ],
)
def test_with_no_copy_it_says_why_and_whether_git_has_the_file(stage, name, why):
    rig.turn(stage.set_up("git rm -q config/old.yaml; git commit -qm gone; echo KEY=1 > .env"))
    assert why in refusal(stage.restore(name))
    assert why in refusal(stage.restore(name, "--version", "last"))
    assert versions(stage, name) == []


@pytest.mark.parametrize("name", ["darft.md", "draft", "*.md"])
def test_a_typo_a_stem_or_a_pattern_is_shown_what_is_stored(stage, name):
    rig.turn(stage.set_up("echo ideas > src/draft.md"))
    assert refusal(stage.restore(name)).endswith("Stored, with a similar name: src/draft.md")


def test_a_name_with_spaces_needs_no_quotes(stage):
    rig.turn(stage.set_up("echo ideas > 'src/tax plan.txt'"), "rm src/tax*")
    assert stage.restore("tax", "plan.txt", "--version", "last").returncode == 0


def test_the_list_names_another_branch(stage):
    rig.turn(stage.set_up("git checkout -qb feature; echo mine >> src/app.py"), "git checkout -f main")
    assert "as it was on feature at" in stage.restore("app.py").stdout


def test_a_file_that_is_called_like_an_id_or_last_can_be_looked_up(stage):
    rig.turn(stage.set_up("echo one > facade; echo two > last"))
    assert (len(versions(stage, "facade")), len(versions(stage, "./last"))) == (1, 1)


def test_missing_files_come_back_from_a_read_only_store_and_nothing_is_replaced(stage):
    rig.turn(stage.set_up("echo ideas > notes.md; echo 'the plan' > plan.md"), "rm notes.md; echo other > plan.md")
    stage.shell(f"chmod -R a-w '{rig.folder()}'")
    assert run(*as_plain_user(), ROOT / "bin/restore.py", "last").stderr == ""
    assert stage.shell("cat notes.md plan.md plan.restored.md").stdout == b"ideas\nother\nthe plan\n"


@pytest.mark.usefixtures("edited")
def test_forgetting_a_name_deletes_every_version_and_says_what_another_loss_needs(stage):
    assert "next turn copies it again" in stage.restore("forget", "retry.py").stdout
    assert not rig.is_stored("attempts =")
    stage.shell("echo twin | tee a.md b.md")
    lost = rig.turn(stage, "rm a.md b.md")
    assert f"forget {lost}" in stage.restore("forget", "a.md").stdout
    assert versions(stage, "a.md") == []
    assert stage.restore("b.md", "--version", "last").returncode == 0


def test_forgetting_a_turn_spares_and_names_a_twin_that_went_unnoticed(stage):
    rig.turn(stage.set_up("echo ideas | tee notes.md twin.md"))
    stage.shell("rm notes.md")
    assert "notes.md" in stage.restore("forget", rig.turn(stage, "rm twin.md")).stdout
    assert (len(versions(stage, "notes.md")), versions(stage, "twin.md")) == (1, [])


def test_a_name_that_is_not_utf_8(stage):
    rig.turn(stage.set_up(r"echo ideas > $'caf\xe9.md'"), "rm caf*")
    assert len(versions(stage, "caf\udce9.md")) == 1


def test_forgetting_a_turn_deletes_the_earlier_versions_of_what_it_lost(stage, edited):
    stage.restore("forget", rig.turn(stage, f"rm '{edited}'"))
    assert not rig.is_stored("attempts =")


NAMES = ("notes.md", "docs/a.md", "docs/my b.md", "data/rows.csv", "src/app.py", "café.txt")


def open_database(stage):
    """Returns a connection whose rows stay in the log."""
    database = sqlite3.connect(stage.project / "app.db", isolation_level=None)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS t (x);")
    return database


def rows_in(stage, name):
    """Reads them in another process, since closing a second connection would release this one's locks."""
    read = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); print(*c.execute('PRAGMA integrity_check').fetchone(), *(x for x, in c.execute('SELECT x FROM t')))"  # noqa: E501
    verdict, *rows = run("python3", "-c", read, stage.project / name).stdout.split()
    assert verdict == "ok"
    return rows


@pytest.mark.parametrize("seed", range(int(os.environ.get("COPIES_SEEDS", "3"))))
def test_every_version_that_a_copy_saw_comes_back_by_name_and_no_turn_restore_harms(stage, seed):
    chance, seen, turns, rows = random.Random(seed), set(), [], []
    paths = [stage.project / name for name in NAMES]

    def change_something():
        for path in chance.sample(paths, 2):
            path.parent.mkdir(exist_ok=True)
            path.unlink(missing_ok=True) if chance.random() < 0.25 else path.write_text(
                f"w{chance.getrandbits(32):x}\n"
            )

    def note_what_a_copy_sees():
        seen.update((path, path.read_text()) for path in paths if path.exists() and path.read_text().startswith("w"))

    database = open_database(stage)
    for _ in range(5):
        change_something()
        database.execute("INSERT INTO t VALUES (?)", [row := f"r{chance.getrandbits(32):x}"])
        rows.append(row)
        note_what_a_copy_sees()
        rig.begin(stage)
        change_something()
        note_what_a_copy_sees()
        command = chance.choice(("git clean -qfdx", "git checkout -q .; rm -f *.md", "rm -rf docs app.db* data"))
        stage.bash(command, answer="yes")
        if not (stage.project / "app.db").exists():
            database.close()
            database, rows = open_database(stage), []
        database.execute("INSERT INTO t VALUES ('during')")
        rows.append("during")
        stage.reply()
        turns.append(rig.turns()[-1].id)

    with closing(database):
        for path in paths:
            path.parent.mkdir(exist_ok=True)
            path.write_text("newer\n")
        for turn in turns:
            stage.restore(turn, *chance.choice(([], ["--turn"])))
        stage.restore("app.db-wal", "--version", "last")
        assert {path.read_text() for path in paths} == {"newer\n"}
        assert rows_in(stage, "app.db") == rows
        assert all(rows_in(stage, path.name) for path in stage.project.glob("app.restored*.db"))
    for path, text in sorted(seen):
        assert stage.restore(path.name, "--version", rig.copy_of(text).name[:7]).returncode == 0
        assert path.read_text() == text
    assert rig.fault() is None
