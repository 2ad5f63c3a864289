"""A restore does no harm, and `last` means what the person expects."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from copies import rig
from quick import run_quickly
from support import files_under, refusal

# It leaves its rows in the log, as an app that is still running does.
WRITE_ROWS = """python3 -c "
import os, sqlite3, sys
c = sqlite3.connect('{name}', isolation_level=None)
c.executescript('PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS t (x); INSERT INTO t VALUES ({row})')
os._exit(0)"
"""
READ_ROWS = "import sqlite3, sys; print(*(x for x, in sqlite3.connect(sys.argv[1]).execute('SELECT x FROM t')))"


def write_row(row, name="app.db"):
    return WRITE_ROWS.format(row=row, name=name)


def rows(stage, name):
    return stage.shell(f"python3 -c \"{READ_ROWS}\" '{name}'").stdout.decode().split()


def last(**options):
    return json.loads(run_quickly("restore.py", "last", "--dry-run", "--json", **options).stdout)["id"]


@pytest.mark.parametrize("is_closed", [False, True])
def test_an_old_database_goes_whole_beside_a_new_one(stage, is_closed):
    rig.turn(stage.set_up(f"echo ideas > notes.md; {write_row(1)}"), "git clean -fdx")
    stage.shell(write_row(2))
    if is_closed:
        rows(stage, "app.db")
    assert "mixing their files would corrupt it" in stage.restore("last").stdout
    assert "put beside" not in stage.restore("last").stdout
    assert (rows(stage, "app.db"), rows(stage, "app.restored.db")) == (["2"], ["1"])


def test_a_closed_database_doesnt_come_back_beside_anothers_log(stage):
    stage.set_up(write_row(1))
    rows(stage, "app.db")
    rig.turn(stage, "rm app.db")
    stage.shell(f"{write_row(2)}rm app.db")
    stage.restore("last")
    assert not (stage.project / "app.db").exists()
    assert rows(stage, "app.restored.db") == ["1"]


@pytest.mark.parametrize("arguments", [["last", "--turn"], ["app.db", "--version", "last"]])
def test_an_open_database_is_left_alone(stage, arguments):
    rig.begin(stage.set_up(write_row(1)))
    rig.unseen(stage, write_row(2))
    assert stage.reply() == ""
    assert stage.restore(*arguments).returncode == 0
    assert (rows(stage, "app.db"), rows(stage, "app.restored.db")) == (["1", "2"], ["1"])


@pytest.mark.parametrize("is_open", [True, False])
def test_a_database_with_no_log_is_replaced_only_if_nothing_has_it_open(stage, is_open):
    with closing(sqlite3.connect(stage.project / "app.db", isolation_level=None)) as app:
        app.executescript("CREATE TABLE t (x); INSERT INTO t VALUES (1)")
        rig.turn(stage)
        app.execute("INSERT INTO t VALUES (2)")
        if not is_open:
            app.close()
        assert stage.restore("app.db", "--version", "last").returncode == 0
    assert rows(stage, "app.db") == (["1", "2"] if is_open or sys.platform != "linux" else ["1"])


def test_a_folder_gives_back_a_database_without_the_log_of_an_earlier_moment(stage):
    rig.turn(stage.set_up(f"mkdir data; echo other > data/other.csv; {write_row(1, 'data/app.db')}"))
    stage.shell(write_row(2, "data/app.db"))
    rows(stage, "data/app.db")
    rig.turn(stage)
    stage.shell("rm -r data")
    assert stage.restore("data", "--version", "last").returncode == 0
    assert sorted(path.name for path in (stage.project / "data").iterdir()) == ["app.db", "other.csv"]
    assert rows(stage, "data/app.db") == ["1", "2"]


@pytest.mark.parametrize("names", [["app.db", "app.db-wal"], ["app.db-wal", "app.db"]])
def test_two_moments_of_a_database_never_share_a_place(stage, names):
    rig.turn(stage.set_up(write_row(1)))
    stage.shell(write_row(2))
    rows(stage, "app.db")
    rig.turn(stage)
    stage.shell("rm app.db")
    assert stage.restore(*names, "--version", "last").returncode == 0
    assert sorted(rows(stage, path.name) for path in list(stage.project.glob("app*.db"))) == [["1"], ["1", "2"]]


def test_a_diary_is_no_databases_journal(stage):
    rig.turn(stage.set_up("echo script > dev; echo diary > dev-journal"), "rm dev-journal")
    stage.restore("last")
    assert rig.git(stage, "status --porcelain").splitlines() == ["?? dev", "?? dev-journal"]


def test_a_database_is_copied_with_its_log_though_only_it_was_named(stage):
    rig.turn(stage.set_up(write_row(1, "../shop.db")), "rm ~/shop.db")
    stage.shell("rm ~/shop.db-*")
    assert stage.restore("shop.db", "--version", "last").returncode == 0
    assert rows(stage, "../shop.db") == ["1"]


def test_a_database_that_takes_in_its_log_has_lost_nothing(stage):
    rig.begin(stage.set_up(write_row(1)))
    rig.unseen(stage, f'python3 -c "{READ_ROWS}" app.db')
    assert (stage.reply(), rig.turns()[-1].lost) == ("", ())


def test_locks_and_placeholders_come_back_only_by_name(stage):
    stage.set_up("echo ideas > notes.md; echo index > .git/index.lock; echo 12 > app.pid; touch .mcp.json")
    turn = rig.turn(stage, "rm notes.md .git/index.lock app.pid .mcp.json")
    for options in ([], ["--turn"]):
        assert stage.restore(turn, *options).returncode == 0
    assert rig.git(stage, "status --porcelain") == "?? notes.md"
    assert not (stage.project / ".git/index.lock").exists()
    assert stage.restore(turn, "app.pid").returncode == stage.restore(".mcp.json", "--version", "last").returncode == 0
    assert stage.shell("cat app.pid .mcp.json").stdout == b"12\n"


def test_an_empty_file_comes_back_with_its_folder(stage):
    rig.turn(stage.set_up("mkdir -p pkg/sub; touch pkg/sub/__init__.py; echo code > pkg/a.py"), "rm -r pkg")
    stage.restore("last")
    assert (stage.project / "pkg/sub/__init__.py").exists()


def test_a_whole_repository_comes_back_without_gits_lock(stage):
    stage.set_up("git init -q inner; cd inner; echo a > a; git add a; git commit -qm a; echo x > .git/index.lock")
    rig.turn(stage, "rm -rf inner")
    assert stage.restore("last").returncode == 0
    stage.shell("cd inner; echo b > a; git commit -qam b")


def test_an_old_repository_goes_whole_beside_a_new_one(stage):
    old = rig.git(stage.set_up("git commit -q --allow-empty -m mine"), "rev-parse HEAD")
    rig.turn(stage, "rm -rf .git; git init -q -b main; git add -A; git commit -qm anew")
    stage.shell("git commit -q --allow-empty -m since")
    new = rig.git(stage, "rev-parse HEAD")
    assert "another repository is there" in stage.restore("last").stdout
    assert (rig.git(stage, "rev-parse HEAD"), rig.git(stage, "-C ../app.restored rev-parse HEAD")) == (new, old)


@pytest.mark.parametrize("is_a_repository", [True, False])
@pytest.mark.parametrize("how", ["last", "by name", "from elsewhere"])
def test_a_moved_project_gets_its_files_where_it_is_now(stage, how, is_a_repository):
    turn = rig.turn(stage.set_up("echo ideas > notes.md" + "; rm -rf .git" * (not is_a_repository)), "rm notes.md")
    old, stage.project = stage.project, stage.project.rename(stage.home / "renamed")
    arguments = {"last": ["last"], "by name": ["notes.md", "--version", "last"], "from elsewhere": [turn]}[how]
    done = run_quickly("restore.py", *arguments, cwd=stage.home / "tmp" if how == "from elsewhere" else stage.project)
    assert "The project has moved" in done.stdout
    assert ((stage.project / "notes.md").read_text(), old.exists()) == ("ideas\n", False)


def test_a_different_project_at_the_same_path_gets_nothing_of_the_old_one(stage):
    turn = rig.turn(stage.set_up("echo KEY=1 > .env; echo mine >> src/app.py"), "rm .env; git checkout -- src")
    shutil.rmtree(stage.project)
    stage.project.mkdir()
    stage.shell("git init -q; echo other > README.md; git add .; git commit -qm other")
    assert "no turn in this project" in refusal(stage.restore("last"))
    assert "a different project" in stage.restore(turn).stdout
    stage.restore(".env", "--version", "last")
    assert rig.git(stage, "status --porcelain") == ""
    assert (stage.home / "app.restored/.env").read_text() == "KEY=1\n"
    assert (stage.home / "app.restored/src/app.py").read_text().endswith("mine\n")


@pytest.mark.parametrize("move", ["cp -a app new; rm -rf app", "mv app new; ln -s new app"])
@pytest.mark.parametrize("arguments", [["last"], ["notes.md", "--version", "last"]])
def test_a_project_is_found_on_another_disk_or_behind_a_link(stage, move, arguments):
    rig.turn(stage.set_up("echo ideas > notes.md"), "rm notes.md")
    stage.shell(f"sleep 0.02; cd; {move}")
    stage.project = stage.home / "new"
    assert stage.restore(*arguments).returncode == 0
    assert [path.parent for path in stage.home.glob("*/notes.md") if not path.parent.is_symlink()] == [stage.project]


def test_a_deleted_worktrees_files_dont_go_into_the_main_checkout(stage, monkeypatch):
    main, stage.project = stage.set_up("git worktree add -q ~/side").project, stage.home / "side"
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(stage.project))
    turn = rig.turn(stage.set_up("echo ideas > notes.md"), "rm notes.md")
    shutil.rmtree(stage.project)
    assert run_quickly("restore.py", turn, cwd=main).returncode == 0
    assert not (main / "notes.md").exists()


def test_a_new_project_at_a_moved_ones_path_doesnt_see_its_files(stage):
    rig.turn(stage.set_up("echo ideas > notes.md"))
    stage.project.rename(stage.home / "renamed")
    stage.project.mkdir()
    assert "no copy of notes.md" in refusal(stage.restore("notes.md"))


def test_two_projects_that_had_one_path_keep_their_own_versions(stage):
    rig.turn(stage.set_up("echo old > notes.md"), "rm notes.md")
    renamed = stage.project.rename(stage.home / "renamed")
    stage.project.mkdir()
    rig.turn(stage.set_up("echo new > notes.md"))
    stage.shell("echo newer > notes.md")
    assert run_quickly("restore.py", "notes.md", "--version", "last", "--to", "out", cwd=renamed).returncode == 0
    assert (renamed / "out/notes.md").read_text() == "old\n"
    stage.restore("forget", "notes.md")
    assert (rig.copy_of("old\n").exists(), rig.copy_of("new\n").exists()) == (True, False)


def test_two_projects_that_had_one_path_may_share_a_content(stage):
    rig.turn(stage.set_up("echo same > notes.md"), "rm notes.md")
    renamed = stage.project.rename(stage.home / "renamed")
    stage.project.mkdir()
    stage.shell("echo same > notes.md")
    rig.turn(stage)
    assert "Another project that had this path" in stage.restore("forget", "notes.md").stdout
    assert run_quickly("restore.py", "notes.md", "--version", "last", cwd=renamed).returncode == 0
    assert (renamed / "notes.md").read_text() == "same\n"


def test_a_clone_doesnt_take_over_a_project_that_was_renamed(stage):
    rig.turn(stage.set_up("echo ideas > notes.md"), "rm notes.md")
    stage.shell("sleep 0.02; cd; mv app renamed; git clone -q renamed scratch")
    assert "no turn in this project" in refusal(run_quickly("restore.py", "last", cwd=stage.home / "scratch"))


def test_forgetting_a_database_forgets_its_log(stage):
    rig.turn(stage.set_up(write_row(123456789012) + "mkdir priv; touch priv/empty a.md"))
    log = (stage.project / "app.db-wal").read_bytes()
    stage.shell("echo work > a.md")
    assert "a.md" not in stage.restore("forget", "app.db", "priv").stdout
    assert log not in files_under(rig.folder()).values()


def test_a_new_clone_at_the_same_path_is_the_same_project(stage):
    rig.turn(stage.set_up("echo ideas > notes.md; git clone -q --bare . ~/origin.git"), "rm notes.md")
    shutil.rmtree(stage.project)
    subprocess.run(["git", "clone", "-q", "origin.git", "app"], cwd=stage.home, check=True)
    assert stage.restore("last").returncode == 0
    assert (stage.project / "notes.md").read_text() == "ideas\n"


@pytest.mark.parametrize(("switch", "now"), [("main", "main"), ("--detach main", "none")])
def test_another_branchs_change_goes_beside_and_says_so(stage, switch, now):
    stage.set_up("git checkout -qb feature; echo 'half done' >> src/app.py; echo ideas > notes.md")
    rig.turn(stage, "git checkout -- src; rm notes.md")
    stage.shell(f"git checkout -q {switch}")
    assert stage.restore("last").stdout.count(f"it is from the branch feature, and you are on {now}") == 2
    assert rig.git(stage, "status --porcelain").splitlines() == ["?? notes.md", "?? src/app.restored.py"]


@pytest.mark.parametrize(("claude_edits_it_too", "name"), [(False, "app"), (True, "app"), (False, "renamed")])
def test_turn_leaves_another_writers_edit_alone(stage, claude_edits_it_too, name):
    rig.begin(stage.set_up("echo ideas > notes.md; echo plan > plan.md"))
    stage.write("plan.md", "plan\nof Claude\n", "Edit")
    stage.shell("sleep 0.05; echo 'typed meanwhile' >> notes.md")
    if claude_edits_it_too:
        stage.write("notes.md", "ideas\ntyped meanwhile\nof Claude\n", "Edit")
    stage.reply()
    stage.project = stage.project.rename(stage.home / name)
    assert stage.restore("last", "--turn").returncode == 0
    assert "typed meanwhile" in (stage.project / "notes.md").read_text()
    assert (stage.project / "plan.md").read_text() == "plan\n"


def test_turn_leaves_a_line_alone_that_was_saved_between_two_edits(stage):
    rig.begin(stage.set_up("echo ideas > notes.md"))
    stage.write("notes.md", "ideas\nof Claude\n", "Edit")
    stage.shell("echo 'typed meanwhile' >> notes.md")
    stage.write("notes.md", "ideas\nof Claude\ntyped meanwhile\nand more\n", "Edit")
    stage.reply()
    stage.restore("last", "--turn")
    assert "typed meanwhile" in (stage.project / "notes.md").read_text()


def test_turn_says_what_it_doesnt_undo(stage):
    rig.begin(stage.set_up("echo plan > plan.md"))
    stage.bash("git commit -q --allow-empty -m more")
    for name in ("plan.md", "src/app.py", "new.py"):
        stage.write(name, "of Claude\n", "Edit")
    stage.reply()
    remark = "doesn't undo edits to files that were clean (src/app.py; git has them), new files (new.py) and commits"
    assert f"{remark} (it made 1)." in stage.restore("last", "--turn").stdout


@pytest.mark.parametrize("how", ["autocrlf", "sha256", "reftable"])
def test_a_scripts_discard_is_a_loss_in_any_kind_of_repository(stage, how):
    option = {"autocrlf": "", "sha256": "--object-format=sha256", "reftable": "--ref-format=reftable"}[how]
    if stage.shell(f"rm -rf .git; git init -q {option}", check=False).returncode:
        pytest.skip("this git is too old")
    stage.shell("seq 100 > big.py; git add -A; git commit -qm big" + "; git config core.autocrlf true" * (not option))
    rig.begin(stage.set_up("rm big.py; git checkout -q big.py; echo mine >> big.py"))
    rig.unseen(stage, "git checkout -q .")
    assert "big.py" in stage.reply()
    stage.restore("last")
    assert "mine" in (stage.project / "big.py").read_text()


def test_last_is_the_notice_and_not_a_later_deletion_that_was_ordered(stage):
    told = rig.turn(stage.set_up("echo ideas > notes.md; echo rows | tee leaked.csv > old.csv"), "rm notes.md")
    stage.prompt("delete leaked.csv").bash("rm leaked.csv")
    assert stage.reply() == ""
    for _ in range(2):
        assert f"From {told}" in stage.restore("last").stdout
    assert not (stage.project / "leaked.csv").exists()
    stage.prompt("delete old.csv").bash("rm old.csv")
    stage.reply()
    assert last() == rig.turns()[-1].id


def test_last_is_of_this_very_project(stage, monkeypatch):
    own = rig.turn(stage.set_up("echo ideas > notes.md; mkdir ~/Downloads; echo iso > ~/Downloads/old.iso"), "rm *.md")
    project, stage.project = stage.project, stage.home
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(stage.home))
    of_the_home = rig.turn(stage, "rm Downloads/old.iso")
    assert (last(cwd=project / "src"), last(cwd=stage.home / "Downloads")) == (own, of_the_home)


def test_last_is_never_the_running_turn_unless_it_was_stopped(stage):
    earlier = rig.turn(stage.set_up("echo ideas > notes.md; echo other > other.md"), "rm notes.md")
    rig.begin(stage)
    stage.bash("rm other.md")
    assert last() == earlier
    stage.record("user", "[Request interrupted by user]")
    assert last() == rig.turns()[-1].id


def test_all_lists_more_than_ten_turns(stage):
    stage.set_up("for n in $(seq 11); do echo $n > $n.md; done")
    first, *_ = [rig.turn(stage, f"rm {number}.md") for number in range(1, 12)]
    listing = stage.restore().stdout
    assert (first in listing, "1 more turn; --all lists them." in listing) == (False, True)
    assert first in stage.restore("--all").stdout


def test_a_file_that_was_moved_over_another_and_written_anew_stays_on_the_disk(stage):
    stage.set_up("echo 'first draft' > old.md; echo 'my latest ideas' > notes.md").prompt("get the tests passing")
    stage.bash("mv notes.md old.md", answer="yes")
    stage.write("notes.md", "fresh\n")
    stage.reply()
    stage.restore("last")
    contents = {path.read_text() for path in stage.project.glob("*.md")}
    assert {"first draft\n", "my latest ideas\n"} <= contents
