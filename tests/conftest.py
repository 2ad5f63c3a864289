import compileall
import gc
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from pronoun_resolver.copies.layout import INDEX
from pronoun_resolver.copies.store import Store
from pronoun_resolver.storage.validation import schema_violations, violations
from stage import Stage
from support import ROOT, copy_tree

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("HYPOTHESIS_EXAMPLES", "150")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

DATA_FILES = (
    "pronoun-ledger.json",
    "pronoun-ledger-archive.jsonl",
    "pronoun-resolver-analytics.jsonl",
    "pronoun-resolver-holds.jsonl",
)
IN_CI = bool(os.environ.get("CI"))
SPACING = 8  # --maxschedchunk in pyproject.toml
VALID = set()  # the names and contents that have passed, since many tests leave the same files


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since scenes spend a third of their time waiting for the clock."""
    if os.environ.get("PYTEST_XDIST_AUTO_NUM_WORKERS"):
        return None
    return 1 + (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    """No worker should be left alone with a long test at the end. Tests are dealt in batches, so these are spaced."""
    for item in items:
        if "claude" in item.fixturenames:
            item.add_marker("real_client")
    long = [item for item in items if item.get_closest_marker("long")]
    items[:] = [item for item in items if not item.get_closest_marker("long")]
    for place, item in enumerate(long):
        items.insert(place * SPACING, item)
    gc.freeze()  # what is loaded by now stays, so no collection need look at it


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, request):
    """Every test gets a throwaway HOME and none of the real set-up; what it leaves must satisfy the schemas."""
    for name in list(os.environ):
        if name.startswith(("CLAUDE", "ANTHROPIC", "PRONOUN_RESOLVER", "XDG_", "GIT_", "NO_COLOR", "PYTHONPATH")):
            monkeypatch.delenv(name)
    home, project, tools = tmp_path / "my home", tmp_path / "other-app", tmp_path / "tools"
    for directory in (home, project, tools):
        directory.mkdir()
    (tools / "python3").symlink_to(Path(sys.executable).resolve())
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", f"{tools}{os.pathsep}{os.defpath}")
    monkeypatch.chdir(project)
    yield home
    if not request.node.get_closest_marker("leaves_bad_data"):
        for path in records_under(tmp_path):
            if (known := (path.name, path.read_bytes())) not in VALID:
                assert list(schema_violations(path)) == [], path
                VALID.add(known)
        if records := list(stored_records(tmp_path)):
            assert list(violations("copies", records)) == []


def records_under(top):
    for folder, folders, files in os.walk(top):
        yield from (Path(folder, name) for name in (*folders, *files) if name in DATA_FILES)


def stored_records(top):
    """The rows of every store, but only one of those that differ in nothing but their numbers and hashes."""
    for folder, _, files in os.walk(top):
        if INDEX in files:
            for place, record in Store(folder).records():
                if (shape := re.sub(r"[0-9a-f]{6,}|\d+", "", json.dumps(record))) not in VALID:
                    VALID.add(shape)
                    yield place, record


@pytest.fixture
def data(home):
    """The data directory while no skill directory exists."""
    directory = home / ".claude/pronoun-resolver"
    directory.mkdir(parents=True)
    return directory


@pytest.fixture
def skill(home):
    return home / ".claude/skills/pronoun-resolver"


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The working tree as a git repository of its own, so that no test installs from the checkout."""
    repository = tmp_path_factory.mktemp("origin") / "pronoun-resolver"
    ignored = shutil.ignore_patterns(
        ".git", ".dev", ".venv", ".claude", ".interpreter", "__pycache__", ".*_cache", "tests"
    )
    shutil.copytree(ROOT, repository, ignore=ignored)
    environment = {"HOME": str(repository.parent), "PATH": os.environ["PATH"]}
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Snapshot"]):
        subprocess.run(["git", *command], cwd=repository, env=environment, check=True)
    return repository


@pytest.fixture(scope="session")
def cloned(repository):
    clone = repository.with_name("cloned")
    environment = {"HOME": str(repository.parent), "PATH": os.environ["PATH"]}
    subprocess.run(["git", "clone", "-q", repository.as_uri(), clone], env=environment, check=True)
    return clone


@pytest.fixture(scope="session")
def compiled(cloned):
    clone = copy_tree(cloned, cloned.with_name("compiled"))
    compileall.compile_dir(clone / "lib", quiet=2)
    return clone


@pytest.fixture
def clone(request, tmp_path):
    """A clone with its bytecode, as after a first install, unless the test is marked `uncompiled`."""
    template = "cloned" if request.node.get_closest_marker("uncompiled") else "compiled"
    return copy_tree(request.getfixturevalue(template), tmp_path / "a clone")


@pytest.fixture(scope="session")
def isolation():
    """A command prefix that leaves only loopback, where the system has network namespaces."""
    for flags in ("-n", "-rn"):
        unshare = shutil.which("unshare")
        if unshare and subprocess.run([unshare, flags, "true"], capture_output=True).returncode == 0:
            return [unshare, flags]
    return []


@pytest.fixture
def claude(home, isolation):
    """Runs the pinned client: a conversation with `turns` and `replies`, or else a command with `args`."""
    binary = next(iter(sorted(ROOT.glob(".dev/client/node_modules/@anthropic-ai/claude-code-*/claude"))), None)
    if binary is None:
        (pytest.fail if IN_CI else pytest.skip)("the pinned client is missing: tests/run.sh installs it, with npm")

    def run(**job):
        places = {"client": str(binary), "home": str(home), "project": os.getcwd(), "path": os.environ["PATH"]}
        job = {"replies": [], "args": [], "is_isolated": bool(isolation), **places, **job}
        command = [*isolation, sys.executable, ROOT / "tests/end_to_end/driver.py"]
        return json.loads(
            subprocess.run(command, input=json.dumps(job).encode(), stdout=subprocess.PIPE, check=True).stdout
        )

    return run


@pytest.fixture
def stage(home, monkeypatch):
    return Stage(home, monkeypatch)
