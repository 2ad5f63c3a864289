"""Runs the product's entry points in a fork of the test's process, which spares each run a Python's start-up."""

import functools
import importlib
import os
import pkgutil
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

import pronoun_resolver
from pronoun_resolver.cli import restore, stats
from pronoun_resolver.hooks import prompt, tool, turn
from support import ROOT

HOOKS = {"detect.py": prompt.main, "guard.py": tool.main, "turn.py": turn.main}
COMMANDS = {"restore.py": restore.main, "stats.py": stats.main}


@functools.cache
def load_everything():
    for module in pkgutil.walk_packages(pronoun_resolver.__path__, "pronoun_resolver."):
        importlib.import_module(module.name)


def starts_python(payload):
    """Runs the real guard.sh up to the point where it would start Python."""
    script = (ROOT / "bin/guard.sh").read_text().partition("\ncase $0 in")[0] + "\necho started"
    return bool(subprocess.run(["sh", "-c", script], input=payload.encode(), capture_output=True, check=True).stdout)


def run_quickly(script, *arguments, stdin="", cwd=None, prepare=lambda: None):
    """`prepare` runs in the child first, so a test can plant a fault there."""
    if script == "guard.py" and not starts_python(stdin):
        return subprocess.CompletedProcess(script, 0, "", "")
    load_everything()
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "error")]
        streams[0].write_text(stdin)
        if not (child := os.fork()):
            _as_child(script, list(map(str, arguments)), streams, cwd, prepare)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return subprocess.CompletedProcess(script, status, *(path.read_text(errors="replace") for path in streams[1:]))


def _as_child(script, arguments, streams, cwd, prepare):
    status = 70
    try:
        for number, path in enumerate(streams):
            os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), number)
        sys.stdin, sys.stdout, sys.stderr = (
            os.fdopen(number, mode, encoding="utf-8") for number, mode in enumerate("rww")
        )
        sys.argv = [script, *arguments]
        if cwd:
            os.chdir(cwd)
        prepare()
        status = (HOOKS[script]() or 0) if script in HOOKS else COMMANDS[script](arguments)
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
