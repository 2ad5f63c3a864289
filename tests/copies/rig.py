"""Looks into the store, and plays turns whose hooks can be given a fault."""

import errno
import hashlib
import json
import os
import shutil
import signal
import sys
import time
import uuid
from itertools import count
from pathlib import Path

import pytest

from pronoun_resolver.copies.index import Index
from pronoun_resolver.copies.store import Store, content_hash
from pronoun_resolver.storage.data_paths import FAULT, store_directory
from quick import run_quickly

# The reflog of refs/stash is the list of stashes, so it must stay.
PRUNE = "git reflog expire --expire=now HEAD $(git branch --format='%(refname)'); git gc -q --prune=now"
CHANGES = {"os.rename", "os.remove", "os.rmdir", "os.symlink", "os.link", "os.chmod", "os.utime", "commit"}
FAULTS = pytest.mark.parametrize("kind", ["kill", "full disk"])


def store():
    return Store(store_directory())


def folder():
    return Path(store_directory())


def copy_of(content):
    return folder() / "objects" / hashlib.sha256(content.encode()).hexdigest()


def is_stored(text):
    """Whether any file of the store has the text in it."""
    return any(text.encode() in path.read_bytes() for path in folder().rglob("*") if path.is_file())


def turns():
    """Every turn, oldest first."""
    return list(store().turns())[::-1]


def snapshot():
    """The newest copy."""
    return store().taken(turns()[-1].copies[-1:])[0][1]


def copied():
    """The names of the files whose contents the newest copy has, sorted."""
    return sorted(os.path.basename(path) for path, file in snapshot().files.items() if file.content)


def fault():
    path = folder().parent / FAULT
    return path.read_text() if path.exists() else None


def git(stage, arguments):
    return stage.shell(f"git {arguments}").stdout.decode().strip()


def event(stage, name, prepare=lambda: None, **fields):
    place = {"session_id": stage.session, "transcript_path": str(stage.transcript), "cwd": str(stage.project)}
    payload = {**place, "prompt_id": stage.turn, "hook_event_name": name, **fields}
    return run_quickly("turn.py", stdin=json.dumps(payload), prepare=prepare)


def begin(stage, prepare=lambda: None):
    """Begins a turn without the prompt hook, which these tests don't need."""
    stage.turn = str(uuid.uuid4())
    done = event(stage, "UserPromptSubmit", prepare, prompt="get the tests passing")
    stage.record("user", "get the tests passing", promptId=stage.turn)
    return done


def before_call(stage, command, prepare=lambda: None):
    """Runs the guard, but not the command."""
    return run_quickly("guard.py", stdin=json.dumps(stage.payload(command)), prepare=prepare)


def unseen(stage, script):
    """Runs a script whose effects no reader of commands can see."""
    call = stage.call("Bash", command="./script")
    stage.shell(script)
    stage.result(call)


def turn(stage, *commands):
    """Plays a whole turn, saying Yes to every hold, and returns its id."""
    begin(stage)
    for command in commands:
        stage.bash(command, answer="yes")
    stage.reply()
    return turns()[-1].id


def another_conversation(stage):
    other = type(stage).__new__(type(stage))
    vars(other).update(vars(stage), session="two", transcript=stage.transcript.with_name("two.jsonl"), notices=[])
    return other


def days_later(days):
    """A `prepare` that moves the clock."""

    def prepare():
        now = time.time
        time.time = lambda: now() + days * 86400

    return prepare


def at_every_step(kind, tmp_path, run):
    """Yields after each run that met the fault, one step later every time, and always from the same store."""
    saved, witness = tmp_path / "saved", tmp_path / "refused"
    shutil.copytree(folder(), saved)
    for step in count():
        done = run(killed_at(step) if kind == "kill" else disk_full_from(step, witness))
        if done.returncode != -signal.SIGKILL and not witness.exists():
            break
        assert "Traceback" not in done.stderr
        yield done
        shutil.rmtree(witness, ignore_errors=True)
        shutil.rmtree(folder())
        shutil.copytree(saved, folder())
    shutil.rmtree(saved)
    assert step > 1


def assert_sound():
    """Every record can be read, and every content that one names is whole."""
    one = store()
    list(one.turns())
    assert (one.unreadable, one.index.column("PRAGMA integrity_check")) in (({}, ["ok"]), ({}, []))
    for content in filter(None, one.index.column("SELECT content FROM versions UNION SELECT content FROM losses")):
        assert content_hash(one.content_path(content)) == content


def audit_commits():
    """Makes each commit of the index an event, which SQLite's own writes are not."""
    rows = Index.rows

    def audited(index, statement, *values):
        if statement == "COMMIT":
            sys.audit("commit")
        return rows(index, statement, *values)

    Index.rows = audited


def killed_at(step):
    """A `prepare` that kills the process just before it changes the disk for the step-th time."""

    def prepare():
        left = [step]

        def audit(name, _):
            left[0] -= name in CHANGES
            if name in CHANGES and left[0] < 0:
                os.kill(os.getpid(), signal.SIGKILL)

        audit_commits()
        sys.addaudithook(audit)

    return prepare


def disk_full_from(step, witness):
    """A `prepare` after which only so many files and commits can be made. `witness` is made when one is refused."""

    def prepare():
        left = [step]

        def audit(name, arguments):
            is_new_file = name == "commit" or (name == "open" and arguments[1] is None and arguments[2] & os.O_CREAT)
            left[0] -= bool(is_new_file)
            if is_new_file and left[0] < 0:
                witness.mkdir(exist_ok=True)
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        audit_commits()
        sys.addaudithook(audit)

    return prepare


def on_opening(name, action):
    """A `prepare` that runs the action each time the file of that name is about to be opened."""

    def prepare():
        busy = []

        def audit(what, arguments):
            if what == "open" and str(arguments[0]).endswith(name) and not busy:
                busy.append(True)
                action()
                busy.clear()

        sys.addaudithook(audit)

    return prepare
