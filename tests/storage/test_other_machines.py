"""Faults of systems that the tests don't run on, injected."""

import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pronoun_resolver.client.places import config_directory
from pronoun_resolver.runtime.system import syscalls
from pronoun_resolver.storage.atomic_files import replace_file
from support import FLAGGED_IT, ROOT, hook, payload, report, run

HOOK_WITHOUT_LOCKS = """
import errno, fcntl, sys
def flock(*_):
    raise OSError(errno.ENOLCK, "No locks available")
fcntl.flock = flock
sys.path.insert(0, sys.argv[1])
from pronoun_resolver.hooks import prompt_hook
prompt_hook.main()
"""


def hook_without_locks(number):
    return run(sys.executable, "-c", HOOK_WITHOUT_LOCKS, ROOT / "lib", stdin=payload("fix it", session_id=f"s{number}"))


def test_a_disk_without_locks_records_every_prompt(data):
    with ThreadPoolExecutor(8) as pool:
        assert all(FLAGGED_IT in done.stdout for done in pool.map(hook_without_locks, range(16)))
    assert [report()[key] for key in ("scanned", "resolutions", "last_error")] == [16, 16, None]
    assert list(data.glob("*.held")) == []


def test_the_marker_of_a_killed_hook_is_taken_over(data):
    (data / "pronoun-ledger.lock.held").touch()
    os.utime(data / "pronoun-ledger.lock.held", (0, 0))
    hook_without_locks(0)
    assert report()["resolutions"] == 1


def test_a_python3_that_is_only_a_stub_gives_way_to_python(clone, tmp_path):
    tools = tmp_path / "tools"
    (tools / "python3").rename(tools / "python")
    (tools / "python3").write_text("#!/bin/sh\necho Python was not found\nexit 49\n")
    (tools / "python3").chmod(0o755)
    output = hook("fix it", clone)
    assert (FLAGGED_IT in output, "not found" in output) == (True, False)


@pytest.mark.parametrize(("refusals", "content"), [(3, b"new"), (1000, b"old")])
def test_a_replace_waits_for_a_reader_to_close_the_file(tmp_path, monkeypatch, refusals, content):
    replace, attempts = syscalls.replace, []

    def as_on_windows(source, target):
        attempts.append(source)
        if len(attempts) <= refusals:
            raise PermissionError(errno.EACCES, "in use")
        replace(source, target)

    monkeypatch.setattr(syscalls, "replace", as_on_windows)
    (tmp_path / "file").write_bytes(b"old")
    try:
        replace_file(str(tmp_path / "file"), b"new")
    except PermissionError:
        assert content == b"old"
    assert [path.read_bytes() for path in tmp_path.glob("file*")] == [content]


@pytest.mark.parametrize(("platform", "expected"), [("win32", "/profile/.claude"), ("linux", "/home/.claude")])
def test_on_windows_the_clients_home_is_userprofile(monkeypatch, platform, expected):
    with monkeypatch.context() as patch:
        patch.setenv("HOME", "/home")
        patch.setenv("USERPROFILE", "/profile")
        patch.setattr(sys, "platform", platform)
        assert config_directory() == expected
