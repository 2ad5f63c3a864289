"""What a call would lose, where names, spellings or git's own view would mislead."""

import hashlib
import os
import time
from pathlib import Path

import pytest

from pronoun_resolver.shell.actions import actions_of
from pronoun_resolver.workspace import disk_names
from pronoun_resolver.workspace.git import Git, history_folder
from pronoun_resolver.workspace.refs import DETACHED, read_refs
from pronoun_resolver.workspace.risks import risks_of
from pronoun_resolver.workspace.unsaved import Workspace

WORKTREE = "echo KEY=1 > .env; git worktree add -q ../topic; cp .env ../topic"


def lost(stage, command):
    """The names of the work that the command would lose."""
    project = str(stage.project)
    workspace = Workspace(project, time.monotonic() + 30, str(stage.home / "store"))
    risks = risks_of(actions_of(command, project, os.environ), workspace)
    return sorted(os.path.relpath(risk.name) for risk in risks if not risk.is_disposable and not risk.is_saved)


@pytest.mark.parametrize(("change", "is_held"), [("", False), ("echo KEY=2 > ../topic/.env", True), ("rm .env", True)])
def test_a_worktrees_file_is_disposable_if_the_main_checkout_has_it_too(stage, change, is_held):
    stage.set_up(f"{WORKTREE}; {change}").prompt("merge the topic branch")
    assert bool(stage.reason("git worktree remove ../topic")) == is_held


def test_the_main_checkouts_file_is_work_though_a_worktree_has_it_too(stage):
    assert lost(stage.set_up(WORKTREE), "rm .env") == [".env"]


def test_an_empty_file_is_never_held(stage):
    stage.set_up("touch marker; echo ideas > notes.md").prompt("clean up, but keep marker")
    assert stage.reason("rm marker") is None
    assert stage.reason("rm notes.md")


def test_an_empty_file_is_work_while_only_the_index_has_its_content(stage):
    stage.set_up("echo ideas > notes.md; git add notes.md; : > notes.md")
    assert "notes.md" in stage.prompt("get the tests passing").reason("git reset --hard")


@pytest.mark.parametrize("folder", ["target", "build", "dist"])
def test_a_tracked_file_is_work_whatever_its_folder_is_called(stage, folder):
    stage.set_up(
        f"mkdir {folder}; echo a > {folder}/a.py; git add -f {folder}; git commit -qm a; echo b >> {folder}/a.py"
    )
    assert lost(stage, f"rm -rf {folder}") == [f"{folder}/a.py"]


@pytest.mark.parametrize(("root", "removed"), [("dist", "dist"), ("target", "target"), ("tmp/clone", "tmp")])
def test_a_repository_is_work_whatever_its_folder_is_called(stage, root, removed):
    stage.set_up(
        f"echo tmp/ >> .git/info/exclude; git init -q {root}; cd {root}; git commit --allow-empty -m a; echo b > b.md"
    )
    assert lost(stage, f"rm -rf {removed}") == [root, f"{root}/b.md"]


@pytest.fixture
def disk_that_folds(monkeypatch):
    """Makes `lstat` and `stat` find a name in any case or form of accents, as macOS does."""

    def found(path):
        folder, name = os.path.split(os.fspath(path))
        if not name or not folder:
            return path
        folder = found(folder)
        names = listed(folder)
        return os.path.join(
            folder, next((one for one in names if disk_names._folded(one) == disk_names._folded(name)), name)
        )

    def listed(folder):
        try:
            return os.listdir(folder)
        except OSError:
            return []

    def folding(call):
        return lambda path, **more: call(path if isinstance(path, int) else found(path), **more)

    for name in ("lstat", "stat"):
        monkeypatch.setattr(os, name, folding(getattr(os, name)))


@pytest.mark.usefixtures("disk_that_folds")
@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("rm -rf recordings", ["Recordings/one.wav"]),
        ("rm RECORDINGS/One.wav", ["Recordings/one.wav"]),
        ("echo x > SRC/app.py", ["src/app.py"]),
        ("rm cafe\u0301.md", ["caf\u00e9.md"]),
        ("rm readme.md", []),
        ("rm -r Config", []),
    ],
)
def test_a_target_is_the_file_that_the_disk_would_find(stage, command, names):
    stage.shell("mkdir Recordings; echo a > Recordings/one.wav; echo b >> src/app.py; echo menu > caf\u00e9.md")
    assert lost(stage, command) == names


def test_names_that_differ_in_case_are_two_files_where_the_disk_says_so(stage):
    stage.shell("echo mine > readme.md")
    if Path("README.md").read_text() == "mine\n":
        pytest.skip("this disk ignores case")
    assert (lost(stage, "rm readme.md"), lost(stage, "rm README.md")) == (["readme.md"], [])


def test_a_path_that_git_neither_lists_nor_tracks_is_not_saved(stage):
    stage.shell("git config core.ignorecase true; mkdir -p SRC; echo mine > SRC/app.py")  # git takes it for src/app.py
    assert lost(stage, "rm SRC/app.py") == lost(stage, "rm -r SRC") == ["SRC/app.py"]


@pytest.mark.parametrize(("content", "names"), [("weights", []), ("WEIGHTS", ["model.bin"])])
def test_a_touched_lfs_file_is_compared_with_its_pointer(stage, content, names):
    pointer = (
        f"version https://git-lfs.github.com/spec/v1\noid sha256:{hashlib.sha256(b'weights').hexdigest()}\nsize 7\n"
    )
    Path("model.bin").write_text(pointer)
    stage.shell(
        "echo '*.bin filter=lfs' > .gitattributes; git add -A; git commit -qm a; git config filter.lfs.clean false"
    )
    Path("model.bin").write_text(content)
    assert lost(stage, "git checkout -- .") == names


@pytest.mark.parametrize("objects", ["sha1", "sha256"])
@pytest.mark.parametrize(("content", "names"), [(b"a\n", []), (b"a\r\n", []), (b"b\r\n", ["a.txt"])])
def test_a_file_that_git_assumes_unchanged_is_compared_in_any_repository(stage, objects, content, names):
    stage.shell(f"""
        rm -rf .git; git init -q --object-format={objects}; git config core.autocrlf true
        echo a > a.txt; git add -A; git commit -qm a; git update-index --assume-unchanged a.txt
    """)
    Path("a.txt").write_bytes(content)
    assert lost(stage, "rm a.txt") == names


@pytest.mark.parametrize("options", ["", "--ref-format=reftable"])
def test_every_detached_head_is_among_the_refs(stage, options):
    if stage.shell(f"rm -rf .git; git init -q {options}", check=False).returncode:
        pytest.skip("this git has no reftable")
    commit = "commit -q --allow-empty -m"
    heads = stage.shell(f"""
        git {commit} a; git worktree add -q --detach ../other; git checkout -q --detach
        git {commit} b; git -C ../other {commit} c; git rev-parse HEAD; git -C ../other rev-parse HEAD
    """).stdout.decode()
    refs = read_refs(Git(history_folder(str(stage.project)), time.monotonic() + 30, is_history=True))
    assert {name for name in refs if name.startswith(DETACHED)} == {DETACHED + head for head in heads.split()}
