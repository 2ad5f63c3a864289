"""Runs the product's entry points in a fork of the test's process, which spares each run a Python's start-up."""

import functools
import gc
import importlib
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
import traceback
from contextlib import ExitStack
from pathlib import Path

from pronoun_resolver.cli import detect, ledger_update, restore, stats
from pronoun_resolver.hooks import guard_triage, prompt_hook, turn_hook

ROOT = Path(__file__).resolve().parent.parent
HOOKS = {"detect.py": prompt_hook.main, "guard.py": guard_triage.main, "turn.py": turn_hook.main}
COMMANDS = {
    "detect.py": detect.main,
    "ledger-update.py": ledger_update.main,
    "restore.py": restore.main,
    "stats.py": stats.main,
}


def _import_all():
    package = importlib.import_module("pronoun_resolver")
    for module in pkgutil.walk_packages(package.__path__, "pronoun_resolver."):
        importlib.import_module(module.name)


@functools.cache
def load_everything():
    _import_all()
    importlib.import_module("pronoun_resolver.workspace.birth").birth_time(__file__)  # loads the C library


def modules_of(clone):
    """The product as imported from a clone, for a child to put in `sys.modules`. The installer goes by its place."""

    def take_out():
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] == "pronoun_resolver"}

    ours = take_out()
    sys.path.insert(0, str(clone / "lib"))
    try:
        _import_all()
    finally:
        sys.path.remove(str(clone / "lib"))
        theirs = take_out()
        sys.modules.update(ours)
    assert clone.samefile(theirs["pronoun_resolver.runtime.bundle"].ROOT)
    return theirs


def starts_python(payload):
    """Runs the real guard.sh up to the point where it would start Python."""
    script = (ROOT / "bin/guard.sh").read_text().partition("\ncase $0 in")[0] + "\necho started"
    return bool(subprocess.run(["sh", "-c", script], input=payload.encode(), capture_output=True, check=True).stdout)


def run_quickly(script, *arguments, stdin="", cwd=None, prepare=lambda: None):
    """`prepare` runs in the child first, so a test can plant a fault there."""
    if script == "guard.py" and not starts_python(stdin):
        return subprocess.CompletedProcess(script, 0, "", "")

    def main():
        sys.argv = [script, *map(str, arguments)]
        if cwd:
            os.chdir(cwd)
        prepare()
        is_hook = script in HOOKS and not (arguments and script in COMMANDS)
        return HOOKS[script]() if is_hook else COMMANDS[script](sys.argv[1:])

    return run_forked(main, stdin)


def run_forked(main, stdin=""):
    """Like `subprocess.run`, for a function that returns its exit status."""
    with ExitStack() as stack:
        given, *printed = streams = [stack.enter_context(tempfile.TemporaryFile(buffering=0)) for _ in range(3)]
        os.pwrite(given.fileno(), stdin.encode() if isinstance(stdin, str) else stdin, 0)
        status = wait_for(fork(main, [stream.fileno() for stream in streams]))
        for stream in printed:
            stream.seek(0)
        return subprocess.CompletedProcess(main, status, *(one.read().decode(errors="replace") for one in printed))


def fork(main, descriptors):
    """Starts the function with these as its three streams, and returns the child's id."""
    load_everything()
    if child := os.fork():
        return child
    status = 70
    try:
        gc.disable()  # a collection would copy most of the parent's memory
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(120)  # a hang fails the test
        for number, descriptor in enumerate(descriptors):
            os.dup2(descriptor, number)
        os.closerange(3, 1024)  # the test's locks and other children's pipes
        sys.stdin, sys.stdout, sys.stderr = (
            os.fdopen(number, mode, encoding="utf-8") for number, mode in enumerate("rww")
        )
        status = main() or 0
    except SystemExit as stop:  # --help
        status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except BaseException:
        traceback.print_exc()
    finally:
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(status)


def wait_for(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
