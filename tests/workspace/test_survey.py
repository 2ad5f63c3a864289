"""What a survey lists: how far it goes in a large project, what it takes for work, and what for a secret."""

import json
import os
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from pronoun_resolver.copies import survey
from pronoun_resolver.copies.survey import Limits, Survey
from pronoun_resolver.shell.actions import actions_of
from pronoun_resolver.workspace import contents, unsaved, walk
from pronoun_resolver.workspace.cloud import is_in_the_cloud
from pronoun_resolver.workspace.names import is_secret, is_vcs_state_or_lock
from pronoun_resolver.workspace.risks import risks_of
from pronoun_resolver.workspace.unsaved import Rank, Workspace, everything_in


def surveyed(stage, command="", added=()):
    project = str(stage.project)
    found = Survey(Workspace(project, time.monotonic() + 30, str(stage.home / "store"), added))
    if command:
        actions = actions_of(command, project, os.environ)
        found.add_call(actions, risks_of(actions, found.workspace), project)
    else:
        found.add_project(project)
    return found


def names(listed, **fields):
    chosen = (one for one in listed.values() if all(getattr(one, name) == value for name, value in fields.items()))
    return sorted(os.path.relpath(one.path) for one in chosen)


def fill(*paths):
    for path in map(Path, paths):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("x\n")


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(survey, "MOST_LISTED", 200)
    monkeypatch.setattr(survey, "TURN_LIMITS", Limits(99, 99, 100))


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize(
    ("ignored", "large", "unlisted"),
    [
        ("data/\nmodels/", "data/{n}.csv", "data"),
        ("all/", "all/a/{n}.csv", "all/a"),
        ("*.csv\n*.pt", "data/{n}.csv", "data"),
        ("*.csv\n*.pt", "{n}.csv", "."),
        ("models/", "inbox/{n}.csv", "inbox"),
    ],
)
def test_a_large_folder_crowds_out_nothing_and_is_marked_unlisted(stage, ignored, large, unlisted):
    Path(".gitignore").write_text(ignored)
    best = "all/models/run1/best.pt" if ignored == "all/" else "models/run1/best.pt"
    fill(best, *(large.format(n=n) for n in range(500)))
    found = surveyed(stage)
    assert {best, ".gitignore"} <= set(names(found.others, is_unlisted=False))
    assert len(names(found.others, is_unlisted=False)) == 200
    assert (names(found.others, is_unlisted=True), found.is_partial, found.folders) == ([unlisted], True, [])
    assert list(surveyed(stage).others) == list(found.others)


@pytest.mark.usefixtures("small_limits")
def test_a_folder_that_just_fits_is_listed_whole(stage):
    fill(*(f"data/{n}.csv" for n in range(200)))
    found = surveyed(stage)
    assert (len(found.others), found.is_partial, found.folders) == (200, False, [str(stage.project)])


def test_a_file_costs_no_system_call(stage, monkeypatch):
    fill(*(f"{folder}/{n}.db" for folder in ("data", "src") for n in range(100)), *(f"new/{n}" for n in range(100)))
    asked, lstat = [], os.lstat
    monkeypatch.setattr(os, "lstat", lambda path, **more: asked.append(path) or lstat(path, **more))
    assert len(surveyed(stage).others) == 300
    assert len(asked) < 100


def test_a_very_deep_folder_is_marked_unlisted(stage, monkeypatch):
    monkeypatch.setattr(walk, "_DEEPEST", 2)
    fill("data/a/b/c.csv")
    assert names(surveyed(stage).others, is_unlisted=True) == ["data/a/b"]


SECRETS = """
serviceAccountKey.json accessToken.txt kubeconfig.yaml apiKeys.json APIKeys.json apikeys.txt API_KEY my-kubeconfig
ClientSecret.json clientsecret.json awsCreds.csv dbPassword.txt GitHubToken privatekey.der .git-credentials .htpasswd
ServiceAccount.json app-firebase-adminsdk-x1.json token2.txt recovery-codes.txt api-keys.md .ENV.prod Secrets/db.yaml
"""
NO_SECRETS = """
tokenizer.json keyboard.json monkey.txt keywords.csv hotkeys.json secretary.txt credits.txt accessToken.ts useApiKey.tsx
TokenService.kt PasswordReset.vue how-we-rotate-keys.md keyIcon.svg environment.yml author.json
"""


@pytest.mark.parametrize("name", SECRETS.split())
def test_a_secret_is_known_in_any_spelling(name):
    assert is_secret(f"/shop/{name}")


@pytest.mark.parametrize("name", NO_SECRETS.split())
def test_source_and_prose_are_no_secrets(name):
    assert not is_secret(f"/shop/{name}")


def test_secrets_are_marked_among_the_others_and_the_targets(stage):
    fill("apiKeys.json", "secrets/db.yaml", "data/accessToken.txt", "notes.md")
    found = surveyed(stage, "rm apiKeys.json notes.md")
    assert names(found.others, is_secret=True) == ["apiKeys.json", "data/accessToken.txt", "secrets/db.yaml"]
    assert names(found.targets, is_secret=True) == ["apiKeys.json"]


@pytest.mark.parametrize(("driver", "is_marked"), [("git-crypt", True), ("lfs", False), ("nbstripout", False)])
def test_a_file_under_a_filter_that_may_encrypt_is_a_secret(stage, driver, is_marked):
    stage.shell(f"""
        git config filter.{driver}.clean 'tr a-z n-za-m'; echo 'config/* filter={driver}' > .git/info/attributes
        echo more >> config/old.yaml; echo new > config/new.yaml; echo ideas > notes.md
    """)
    found = surveyed(stage, "rm config/old.yaml")
    assert ({"config/new.yaml", "config/old.yaml"} <= set(names(found.others, is_secret=True))) == is_marked
    assert names(found.targets, is_secret=True) == ["config/old.yaml"] * is_marked
    assert "notes.md" in names(found.others, is_secret=False)


@pytest.mark.parametrize("started_in", [".claude", ".claude/projects"])
def test_the_clients_folder_is_not_surveyed_but_a_target_in_it_is(stage, started_in):
    stage.transcript.write_text("a conversation\n")
    stage.project = stage.home / started_in
    found = surveyed(stage, f"rm '{stage.transcript}'")
    assert (list(found.others), list(found.targets)) == ([], [str(stage.transcript)])


def test_the_clients_folder_is_skipped_inside_a_project(stage, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(stage.project / "config"))
    fill("config/old.yaml", "config/projects/one.jsonl", "notes.md")
    assert names(surveyed(stage).others) == ["notes.md"]


@pytest.mark.parametrize(
    ("fields", "is_away"),
    [
        ({"st_flags": 0x40000060}, True),
        ({"st_flags": 0x20}, False),
        ({"st_file_attributes": 0x400020}, True),
        ({"st_file_attributes": 0x40010}, True),
        ({"st_file_attributes": 0x80020}, False),
        ({}, False),
    ],
)
def test_a_cloud_placeholder_is_known_by_its_flags(fields, is_away):
    assert is_in_the_cloud(SimpleNamespace(**fields)) == is_away


def test_what_is_in_the_cloud_is_neither_read_nor_listed(stage, monkeypatch):
    fill("data/away/a.csv", "data/b.csv")
    away = {os.lstat(path).st_ino for path in ("data/away", "data/b.csv")}
    for module in (contents, unsaved, walk):
        monkeypatch.setattr(module, "is_in_the_cloud", lambda status: status.st_ino in away)
    found = surveyed(stage)
    assert (names(found.others), names(found.others, is_unlisted=True)) == (["data/away", "data/b.csv"], ["data/away"])
    assert list(everything_in("data")) == ["data/b.csv", "data/away"]
    assert (contents.content_of("data/b.csv"), contents.blob_id("data/b.csv")) == (contents.TOO_LARGE, "")


@pytest.mark.parametrize("place", ["", "data/"])
@pytest.mark.parametrize("mark", [".venv311/pyvenv.cfg", "ml/pyvenv.cfg", ".jj/x", ".hg/x", ".svn/x"])
def test_an_environment_or_another_systems_state_is_skipped_and_disposable(stage, place, mark):
    folder = place + os.path.dirname(mark)
    fill(place + mark, f"{folder}/lib/site.py", f"{place}notes.md")
    found = surveyed(stage, f"rm -rf {folder}")
    assert (names(found.others), names(found.targets)) == ([f"{place}notes.md"], [])


def test_an_environment_made_among_the_sources_hides_no_work(stage):
    fill("src/pyvenv.cfg", "src/new.py")
    assert "src/new.py" in names(surveyed(stage).others, is_disposable=False)


def test_gits_lock_is_not_copied(stage):
    fill(".git/index.lock")
    assert names(surveyed(stage, "rm .git/index.lock .git/config").targets) == [".git/config"]


@pytest.mark.parametrize(
    ("name", "is_one"),
    [(".git/index.lock", True), (".git/refs/heads/a.lock", True), (".jj/repo/x", True), (".hg", True),
     ("Cargo.lock", False), (".git/config", False), (".hgignore", False)],
)  # fmt: skip
def test_locks_and_version_control_state_are_known_by_their_path(name, is_one):
    assert is_vcs_state_or_lock(f"/shop/{name}") == is_one


@pytest.mark.parametrize(
    ("glob", "kept"),
    [
        ("*.csv", ["build/r.csv", "dist/deep/r.csv"]),
        ("*.log", ["run.log"]),
        ("dist/deep", ["dist/deep/app.js", "dist/deep/r.csv"]),
        ("node_modules/x/*.csv", ["node_modules/x/r.csv"]),
    ],
)
def test_what_a_keep_glob_names_is_work(stage, glob, kept):
    fill("build/r.csv", "dist/deep/r.csv", "dist/deep/app.js", "node_modules/x/r.csv", "run.log", ".claude/x")
    Path(".claude/pronoun-resolver.json").write_text(json.dumps({"keep": [glob], "disposable": [".claude"]}))
    assert names(surveyed(stage).others, is_disposable=False) == kept


def test_an_added_folder_is_surveyed_and_belongs_to_the_workspace(stage):
    fill("../docs/plan.md", "../other/plan.md")
    found = surveyed(stage, added=[str(stage.home / "docs"), str(stage.home / "tmp")])
    assert names(found.others, rank=Rank.UNTRACKED) == ["../docs/plan.md"]
    assert [found.workspace.contains(f"{stage.home}/{name}/plan.md") for name in ("docs", "other")] == [True, False]
