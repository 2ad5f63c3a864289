"""What the installer says about the copies, and what it does with their store."""

import json
import os
import shutil
from pathlib import Path

import pytest

from pronoun_resolver.client import fact_lines
from support import files_under, install, refusal, run

ABOUT_COPIES = "Copies of your unsaved files are kept for 7 days in {}; PRONOUN_RESOLVER_COPIES=off stops that."


@pytest.fixture
def store(home):
    return home / ".claude/pronoun-resolver/copies"


@pytest.fixture
def after_a_loss(clone, stage):
    """The skill is installed, and the store alone has the person's notes."""
    install(clone)
    stage.set_up("echo ideas > notes.md").play({"prompt": "get the tests passing", "calls": [{"bash": "rm notes.md"}]})
    assert not Path("notes.md").exists()
    return stage


@pytest.fixture
def untold(stage, store):
    store.with_name("pronoun-resolver-told").unlink()
    return stage


def write_in_project(name, content):
    Path(".claude").mkdir()
    Path(".claude", name).write_text(content)
    return Path(".claude", name).resolve()


def test_each_install_says_in_one_line_that_copies_are_kept(clone, store):
    for _ in range(2):
        assert [line for line in install(clone).splitlines() if "Copies" in line] == [ABOUT_COPIES.format(store)]


def test_an_install_with_copies_off_promises_none(clone, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_COPIES", "off")
    assert "Copies" not in install(clone)


def test_someone_who_only_pulls_is_told_once_at_the_end_of_a_turn(untold, store):
    assert untold.prompt("hello").notices == []
    untold.reply()
    untold.prompt("thanks").reply()
    untold.session = "two"
    untold.prompt("hello").reply()
    assert untold.notices == [ABOUT_COPIES.format(store)]


def test_someone_who_ran_the_installer_is_not_told_again(clone, untold):
    install(clone)
    untold.prompt("hello").reply()
    assert untold.notices == []


def test_check_restores_a_file_of_its_own_and_leaves_no_copy(clone, store):
    install(clone)
    assert "ok    a deleted file was copied, reported and restored" in install(clone, "--check").splitlines()
    assert not store.exists()


@pytest.mark.parametrize(
    ("broken", "content", "cause"),
    [
        ("bin/restore.py", "", "restore.py did nothing"),
        ("lib/pronoun_resolver/restore/write_files.py", "raise OSError('torn')", "restore.py: torn"),
        ("bin/turn.py", "", "no copy was taken when the turn began"),
    ],
)
def test_check_fails_when_a_file_does_not_come_back(clone, broken, content, cause):
    install(clone)
    (clone / broken).write_text(content)
    assert refusal(run(clone / "install.sh", "--check")).endswith(f"a deleted file did not come back: {cause}")


@pytest.mark.parametrize(
    ("variable", "what"), [("PRONOUN_RESOLVER_GUARD", "the guard is"), ("PRONOUN_RESOLVER_COPIES", "copies are")]
)
def test_check_names_what_a_projects_settings_switch_off(clone, variable, what):
    install(clone)
    path = write_in_project("settings.json", json.dumps({"env": {variable: "off"}}))
    notes = [line for line in install(clone, "--check").splitlines() if "switched off" in line]
    assert notes == [f"note  {what} switched off by {variable} in {path}"]


def test_check_names_a_projects_globs_that_are_invalid(clone):
    install(clone)
    path = write_in_project("pronoun-resolver.json", '{"keep": "notes.md"}')
    assert f'{path} is ignored: "keep" must be a list' in refusal(run(clone / "install.sh", "--check"))


def test_uninstall_keeps_the_store_and_says_where(clone, after_a_loss, store):
    before = files_under(store)
    assert f"keep the copies of your files in {store}; --purge deletes them" in install(clone, "--uninstall")
    assert files_under(store) == before
    after_a_loss.restore("last")
    assert Path("notes.md").read_text() == "ideas\n"


@pytest.mark.usefixtures("after_a_loss")
def test_purge_deletes_the_store(clone, store):
    assert f"delete the copies in {store}" in install(clone, "--purge")
    assert not store.parent.exists()


def test_the_store_follows_a_newly_chosen_folder(clone, after_a_loss, store, tmp_path, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_HOME", str(tmp_path / "chosen"))
    assert ABOUT_COPIES.format(tmp_path / "chosen/copies") in install(clone)
    assert not store.exists()
    after_a_loss.restore("last")
    assert Path("notes.md").read_text() == "ideas\n"


def test_a_python_with_sqlite_is_preferred_and_check_names_one_without(clone, skill, tmp_path):
    tools = tmp_path / "tools"
    (tools / "python3").rename(tools / "python")
    (tools / "python3").write_text(
        '#!/bin/sh\ncase $* in *sqlite3*) echo "No module named _sqlite3" >&2; exit 1 ;; esac\n'
        f'echo "$*" >> "{tmp_path}/calls"; exec python "$@"\n'
    )
    (tools / "python3").chmod(0o755)
    install(clone)
    assert "cli import install" not in (tmp_path / "calls").read_text()
    (skill / ".interpreter").write_text(f"{tools}/python3\n")
    assert f"{tools}/python3 lacks sqlite3" in refusal(run(clone / "install.sh", "--check"))
    (tools / "python").rename(tools / "hidden")
    (tools / "python3").write_text((tools / "python3").read_text().replace("exec python", "exec hidden"))
    (tools / "dirname").symlink_to(shutil.which("dirname"))
    alone = {**os.environ, "PATH": str(tools)}
    done = run(clone / "install.sh", "--uninstall", env=alone)
    assert ("python3 lacks sqlite3" in done.stdout, done.returncode, skill.exists()) == (True, 0, False)


@pytest.mark.parametrize("longest_path", [0, 1000], ids=["by its name", "by its path"])
def test_the_models_command_needs_no_python3_and_is_guarded(after_a_loss, skill, tmp_path, monkeypatch, longest_path):
    monkeypatch.setattr(fact_lines, "_LONGEST_PATH", longest_path)
    command = fact_lines.restore_line([], "last").partition("run: ")[2].removesuffix("]")
    assert after_a_loss.prompt("tidy").reason(command.replace("restore last", "restore forget --all"))
    (stub := tmp_path / "tools/python3").unlink()
    stub.write_text("#!/bin/sh\nexit 49\n")
    stub.chmod(0o755)
    after_a_loss.shell(f'PATH="$PATH:{skill}/bin"; {command}')
    assert Path("notes.md").read_text() == "ideas\n"


def test_two_stores_become_one(clone, after_a_loss, tmp_path, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_HOME", str(tmp_path / "chosen"))
    after_a_loss.set_up("echo later > later.md").prompt("get the tests passing").bash("rm later.md")
    after_a_loss.reply()
    install(clone)
    assert after_a_loss.restore("notes.md", "later.md", "--version", "last").returncode == 0
