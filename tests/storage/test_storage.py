import fcntl
import json
import os
import shutil
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pronoun_resolver.learning.entries import add
from pronoun_resolver.learning.entry import new_entry
from pronoun_resolver.storage.ledger import LedgerFile
from pronoun_resolver.storage.validation import schema_violations
from quick import run_quickly
from support import (
    DATA,
    FLAGGED_IT,
    analytics,
    data_file,
    entries,
    files_under,
    hook,
    hook_bytes,
    ledger,
    payload,
    report,
    run,
)  # fmt: skip


def hook_killed_at(point):
    """Runs the hook and kills it just before its nth system call of the kinds that change a file."""
    left = point

    def count(frame, event, function):
        nonlocal left
        is_call = event == "c_call" and function.__name__ in ("open", "write", "replace", "close", "__exit__", "flock")
        if is_call and any(part in frame.f_code.co_filename for part in ("resolver/storage/", "regular_file")):
            left -= 1
            if not left:
                os.kill(os.getpid(), signal.SIGKILL)

    return run_quickly("detect.py", stdin=payload("fix it"), prepare=lambda: sys.setprofile(count))


def fill(directory, count):
    def apply(document):
        for number in range(count):
            add(document, new_entry("", "it", f"entry {number}", "green", 0.92))

    LedgerFile(str(directory)).change(apply)


def test_fifty_hooks_at_once_lose_nothing():
    hook("hello")
    with ThreadPoolExecutor(50) as pool:
        outputs = list(pool.map(lambda number: hook("fix it", session_id=f"s{number}"), range(50)))
    assert all(FLAGGED_IT in output for output in outputs)
    assert (len(entries()), ledger()["resolution_count"], len(analytics())) == (50, 50, 51)


def test_a_prompt_that_arrives_twice_is_handled_once():
    with ThreadPoolExecutor(2) as pool:
        outputs = list(pool.map(hook_bytes, [payload("fix it")] * 2))
    assert sum(FLAGGED_IT in output for output in outputs) == len(entries()) == len(analytics()) == 1


def test_mid_turn_messages_share_a_prompt_id_and_are_each_handled():
    assert all(hook(prompt, prompt_id="running") for prompt in ("fix it", "and that too"))


@pytest.mark.long
def test_a_kill_at_any_point_leaves_a_valid_ledger_and_loses_no_entry(data):
    fill(data, 200)
    for point in range(1, 100):
        done = hook_killed_at(point)
        assert list(schema_violations(data_file("pronoun-ledger.json"))) == []
        if done.returncode == 0:
            break
    assert 10 < point < 99
    archived = data_file("pronoun-ledger-archive.jsonl").read_text().splitlines()
    kept = {entry["id"] for entry in (*map(json.loads, archived), *entries())}
    assert len(kept) == ledger()["resolution_count"] == report("--since", "1d")["resolutions"]


def test_old_entries_move_to_the_archive(data):
    fill(data, 205)
    hook("fix it")
    archived = data_file("pronoun-ledger-archive.jsonl").read_text().splitlines()
    assert [json.loads(line)["resolved_to"] for line in archived] == [f"entry {number}" for number in range(6)]
    assert (len(entries()), report()["resolutions"]) == (200, 206)


@pytest.mark.parametrize(
    "damage",
    [b'{"resolutions": [', b"[]", b"\x00\xff\x01", b'{"resolutions": [{"id": "a"}], "schema_version": 1}',
     b'{"resolutions": [], "adaptive_threshold": "high"}', b'{"resolutions": [], "adaptive_threshold": NaN}',
     b"[" * 100_000],
    ids=range(7),
)  # fmt: skip
def test_a_damaged_ledger_is_moved_aside(data, damage):
    for _ in range(2):
        data_file("pronoun-ledger.json").write_bytes(damage)
        assert FLAGGED_IT in hook("fix it")
    assert [path.read_bytes() for path in data.glob("*.damaged-*")] == [damage, damage]
    assert len(entries()) == 1


@pytest.mark.leaves_bad_data
@pytest.mark.usefixtures("data")
def test_a_newer_ledger_is_left_untouched():
    newer = b'{"schema_version": 2, "entries": {}}'
    data_file("pronoun-ledger.json").write_bytes(newer)
    assert FLAGGED_IT in hook("fix it")
    assert data_file("pronoun-ledger.json").read_bytes() == newer
    assert "newer" in report()["ledger_problem"]


def test_a_held_lock_costs_the_entry_but_not_the_flags(data):
    with (data / "pronoun-ledger.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert FLAGGED_IT in hook("fix it")
        assert (report()["scanned"], report()["resolutions"]) == (1, 0)
    assert report()["last_error"]["type"] == "TimeoutError"


@pytest.mark.leaves_bad_data
def test_a_torn_analytics_line_costs_only_itself():
    hook("hello")
    with data_file("pronoun-resolver-analytics.jsonl").open("a") as file:
        file.write('{"ts": "2026-')
    hook("hello")
    assert (report()["scanned"], report()["unreadable_lines"]) == (2, 1)


@pytest.mark.parametrize("name", ["ledger-0.1.json", "ledger-0.10.json"])
def test_a_legacy_ledger_is_read_in_place_and_loses_its_prompt_text(data, name):
    shutil.copy(DATA / "legacy" / name, data / "pronoun-ledger.json")
    assert (report()["resolutions"], report()["corrected"]) == (2, 1)
    hook("fix it")
    assert [entry["was_corrected"] for entry in entries()] == [False, True, False]
    assert not any(b"quince" in content for content in files_under(data).values())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_data_files_as_windows_saves_them(data, encoding):
    hook("fix it")
    for name in ("pronoun-ledger.json", "pronoun-resolver-analytics.jsonl"):
        (data / name).write_bytes((data / name).read_text().replace("\n", "\r\n\r\n").encode(encoding))
    hook("fix it")
    assert [report()[key] for key in ("scanned", "resolutions", "unreadable_lines")] == [2, 2, 0]


@pytest.mark.usefixtures("data")
def test_keys_that_we_do_not_know_are_kept():
    hook("fix it")
    document = ledger()
    document["note"] = document["resolutions"][0]["note"] = "mine"
    data_file("pronoun-ledger.json").write_text(json.dumps(document, indent=2))
    hook("fix it")
    assert ledger()["note"] == entries()[0]["note"] == "mine"


def test_files_are_private_and_ignored_by_git(home):
    subprocess.run(["git", "init", "-q", home], check=True)
    hook("fix it")
    hook_bytes(b"{")
    directory = data_file("")
    assert stat.S_IMODE(directory.stat().st_mode) == 0o700
    assert {stat.S_IMODE(path.stat().st_mode) for path in directory.iterdir()} == {0o600}
    assert run("git", "status", "--porcelain", cwd=home).stdout == ""


@pytest.mark.parametrize("rules", ["", "/pron", "*.bak", "*.bak\r\n"])
def test_our_files_are_ignored_whatever_gitignore_was_there(home, data, rules):
    subprocess.run(["git", "init", "-q", home], check=True)
    hook("fix it")
    (data / ".gitignore").write_bytes(rules.encode())
    for _ in range(2):
        hook("fix it")
    assert "/pronoun-resolver/pronoun" not in run("git", "status", "--porcelain", "-uall", cwd=home).stdout
    kept = (data / ".gitignore").read_bytes().decode()
    assert (kept.startswith(rules), len(set(kept.split()))) == (True, len(kept.split()))


def test_where_the_data_lives(home, skill, tmp_path, monkeypatch):
    def is_written_to(directory):
        hook("hello")
        return (directory / "pronoun-resolver-analytics.jsonl").exists()

    assert is_written_to(home / ".claude/pronoun-resolver")
    skill.mkdir(parents=True)
    assert not is_written_to(skill / ".claude")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "cönfig"))
    assert is_written_to(tmp_path / "cönfig/pronoun-resolver")
    monkeypatch.setenv("PRONOUN_RESOLVER_HOME", "~/chosen")
    assert is_written_to(home / "chosen")
