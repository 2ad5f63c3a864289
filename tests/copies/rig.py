"""Looks into the store, and plays turns whose hooks can be given a fault."""

import errno
import hashlib
import json
import os
import signal
import sys
import uuid
from pathlib import Path

from pronoun_resolver.copies.store import Store
from pronoun_resolver.storage.paths import FAULT, store_directory
from quick import run_quickly

# The reflog of refs/stash is the list of stashes, so it must stay.
PRUNE = "git reflog expire --expire=now HEAD $(git branch --format='%(refname)'); git gc -q --prune=now"
CHANGES = {"os.rename", "os.remove", "os.rmdir", "os.symlink", "os.chmod", "os.utime"}


def store():
    return Store(store_directory())


def folder():
    return Path(store_directory())


def copy_of(content):
    return folder() / "contents" / hashlib.sha256(content.encode()).hexdigest()


def is_stored(text):
    """Whether any file of the store has the text in it."""
    return any(text.encode() in path.read_bytes() for path in folder().rglob("*") if path.is_file())


def snapshot():
    """The newest copy."""
    return store().snapshot(store().turns()[-1].copies[-1].snapshot)


def copied():
    """The names of the files whose contents the newest copy has, in the order in which they were taken."""
    return [os.path.basename(path) for path, file in snapshot().files.items() if file.content]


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
    return store().turns()[-1].id


def killed_at(step):
    """A `prepare` that kills the process just before it changes the disk for the step-th time."""

    def prepare():
        left = [step]

        def audit(name, _):
            left[0] -= name in CHANGES
            if name in CHANGES and left[0] < 0:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(audit)

    return prepare


def disk_full_from(step, witness):
    """A `prepare` after which only so many files can be made. `witness` is made when one is refused."""

    def prepare():
        left = [step]

        def audit(name, arguments):
            is_new_file = name == "open" and arguments[1] is None and arguments[2] & os.O_CREAT
            left[0] -= bool(is_new_file)
            if is_new_file and left[0] < 0:
                witness.mkdir(exist_ok=True)
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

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
