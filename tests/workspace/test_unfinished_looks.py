"""A look that didn't finish is not an empty one."""

import json
import os

import pytest

from pronoun_resolver.guard import call
from pronoun_resolver.shell import reader
from pronoun_resolver.workspace import risks
from quick import run_quickly

NOTES = "echo ideas > notes.md"


def test_the_last_of_many_branches_is_looked_at(stage):
    stage.set_up(
        "for n in $(seq 35); do git branch b$n; done; git checkout -q b35;"
        "echo x >> README.md; git commit -qam x; git checkout -q main"
    )
    assert "1 commit from b35" in stage.prompt("sync").reason(
        "git branch -D " + " ".join(f"b{n}" for n in range(1, 36))
    )


def test_the_last_of_many_edited_files_is_looked_at(stage):
    stage.set_up("for n in $(seq 10 60); do echo a > f$n; done; git add -A; git commit -qm more; echo mine >> f60")
    stage.prompt("rename a to b").bash("sed -i.bak s/a/b/ f??")
    assert "1 line in f60 that" in stage.reason("git checkout .")


def test_a_search_that_runs_out_of_time_is_held_unless_it_was_ordered(stage, monkeypatch):
    monkeypatch.setattr(reader, "SECONDS_OF_SEARCH", -1)
    stage.set_up("mkdir data; echo x > data/a.csv").prompt("get the tests passing")
    assert "may destroy anything in data" in stage.reason("find data -name '*.csv' -delete")
    assert stage.prompt("empty the data folder").reason("find data -name '*.csv' -delete") is None


def test_a_folder_with_too_many_files_is_held(stage, monkeypatch):
    monkeypatch.setattr(risks, "MOST_FILES", 3)
    stage.set_up("mkdir data; touch data/{1..5}").prompt("get the tests passing")
    assert "it could not all be looked at" in stage.reason("rm -r data")


@pytest.mark.parametrize(
    "damage", ["echo junk > .git/index", "rm .git/HEAD", "rm -rf .git; echo 'gitdir: /gone' > .git"]
)
def test_a_folder_on_which_git_fails_has_no_repository(stage, damage):
    stage.set_up(damage).prompt("clean up")
    assert "deletes README.md" in stage.reason("rm README.md")
    assert "may destroy anything" in stage.reason("git -c safe.directory='*' reset --hard")


def test_without_git_every_file_is_unsaved(stage, tmp_path):
    payload = json.dumps(stage.set_up().prompt("clean up").payload("rm README.md"))
    done = run_quickly("guard.py", stdin=payload, prepare=lambda: os.environ.update(PATH=str(tmp_path / "tools")))
    assert "deletes README.md" in done.stdout


def test_a_git_that_hangs_holds_the_call(stage, tmp_path, monkeypatch):
    stage.set_up(NOTES).prompt("get the tests passing")
    (tmp_path / "tools/git").write_text("#!/bin/sh\nexec sleep 60\n")
    (tmp_path / "tools/git").chmod(0o755)
    for name in ("_SECONDS_TO_LOOK", "_SECONDS_TO_SURVEY"):
        monkeypatch.setattr(call, name, 0.1)
    assert "may destroy anything in notes.md" in stage.reason("rm notes.md")


def test_a_folder_that_cant_be_read_is_not_an_empty_one(stage, monkeypatch):
    def refusing(read):  # as for anyone but root
        def refuse(path="."):
            if str(path).endswith("data/pg"):
                raise PermissionError(13, "Permission denied")
            return read(path)

        return refuse

    stage.set_up("mkdir -p data/pg; echo rows > data/pg/base").prompt("get the tests passing")
    with monkeypatch.context() as patch:
        patch.setattr(os, "listdir", refusing(os.listdir))
        patch.setattr(os, "scandir", refusing(os.scandir))
        assert "data" in stage.reason("sudo rm -rf data")


def test_a_reset_that_keeps_the_files_runs_though_git_fails(stage):
    stage.set_up().prompt("squash the last two commits").shell("echo '[' > .git/config")
    assert not stage.reason("git reset HEAD~1")
    assert stage.reason("git reset --hard HEAD~1")
