"""The report and the history replay. UPDATE_SNAPSHOTS=1 rewrites the snapshots."""

import json
import os
import pty
import random
import shutil
import subprocess
import sys
import time

import pytest

from picture import as_svg
from pronoun_resolver.copies.records import FileCopy, Loss, StoredTurn
from pronoun_resolver.copies.store import Store
from pronoun_resolver.copies.writer import Writer
from pronoun_resolver.learning.calibration import SIGNALS
from pronoun_resolver.learning.entries import add
from pronoun_resolver.learning.entry import new_entry
from pronoun_resolver.report.canvas import Canvas
from pronoun_resolver.report.terminal import report_lines
from pronoun_resolver.runtime.clock import timestamp
from pronoun_resolver.storage.ledger import LedgerFile
from support import (
    DATA,
    ROOT,
    Session,
    append,
    assert_same,
    called,
    files_under,
    refusal,
    rejected,
    report,
    said,
    script,
    user,
)

DAY = 86400


@pytest.fixture
def fortnight(data, monkeypatch):
    """Made-up use, the same on every run."""
    monkeypatch.setenv("TZ", "UTC")
    chance = random.Random(7)
    lines, made = [], []
    for day in reversed(range(14)):
        for _ in range(int(chance.random() * 90)):
            is_flagged = chance.random() < 0.16
            line = {"ts": timestamp(day * DAY), "flagged": int(is_flagged), "types": "", "word_count": 9}
            line["hook_ms"] = 16 + 10 * is_flagged + 3 * chance.random()
            line["identity_type"] = chance.choices(["none", "goal", "capability", "confirmation"], [20, 4, 3, 1])[0]
            line.update(correction=chance.random() < 0.02, follows_flag=chance.random() < 0.2)
            if is_flagged:
                line["types"] = chance.choices(["pronoun", "vague", "implicit"], [12, 2, 1])[0]
                line["tier"] = tier = chance.choices(["green", "yellow", "red", "black"], [22, 14, 3, 1])[0]
                line["session_health"] = chance.choices(["stable", "healthy", "strained"], [5, 2, 1])[0]
                line["ic_score"] = 0.8 + chance.random() / 5
                entry = {**new_entry("", "it", "x", tier, 0.92 if tier == "green" else 0.8), "timestamp": line["ts"]}
                entry["was_corrected"] = chance.random() < {"green": 0.04, "yellow": 0.12}.get(tier, 0)
                made.append({**entry, "context_signal_used": chance.choices(SIGNALS, [6, 1, 3, 1, 4, 5, 2])[0]})
            lines.append(line)
    next(line for line in lines if line["correction"] and line["follows_flag"])["refusal"] = True
    append(data / "pronoun-resolver-analytics.jsonl", *lines)
    holds = ("kept refused", "guess refused", "guess allowed", "discard refused", "discard refused", "no-copy allowed")
    for number, (rule, answer) in enumerate(map(str.split, holds)):
        hold = {"ts": timestamp(), "call": f"{number:016}", "session_id": "0" * 16}
        held = {**hold, "event": "held", "asked": True, "rule": rule}
        append(data / "pronoun-resolver-holds.jsonl", held, {**hold, "event": answer})
    with Writer(Store(str(data / "copies")), 0) as writer:
        lost = (Loss("file", "/shop/notes.md", "deleted", 0.0, FileCopy(*writer.put([bytes(1_100_000)]), 0o100644, 0)),)
        for number, restores in enumerate((1, 0, 1)):
            turn = StoredTurn(f"abc12{number}", "0" * 16, "/shop", "", time.time(), ended=time.time())
            writer.save(turn._replace(lost=lost, restores=restores))
    LedgerFile(str(data)).change(lambda ledger: [add(ledger, entry) for entry in made])
    return lines


def assert_snapshot(name, text):
    assert_same(ROOT / f"tests/snapshots/{name}.txt", text)
    assert len(text.splitlines()) <= 24
    assert max(map(len, text.splitlines())) <= 80


def stats(*arguments, encoding="utf-8"):
    return script("stats.py", *arguments, env={**os.environ, "PYTHONIOENCODING": encoding}).stdout


def on_a_terminal(*arguments):
    ours, theirs = pty.openpty()
    with subprocess.Popen([sys.executable, ROOT / "bin/stats.py", *arguments], stdout=theirs, stderr=theirs):
        os.close(theirs)
        output = b""
        try:
            while chunk := os.read(ours, 4096):
                output += chunk
        except OSError:  # Linux's way to say that the other end has closed
            pass
    os.close(ours)
    return output.decode()


def test_with_no_data_it_says_what_to_do(home):
    assert_snapshot("empty", stats())
    assert files_under(home) == {}


@pytest.mark.usefixtures("fortnight")
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_report(encoding):
    assert_snapshot(f"report-{encoding}", stats(encoding=encoding))


@pytest.mark.usefixtures("fortnight")
def test_the_picture_in_the_manual_is_todays_report():
    assert_same(ROOT / "docs/report.svg", as_svg(report_lines(report(), Canvas(colour=True))))


def test_json_and_since(fortnight):
    flagged = [line for line in fortnight if line["flagged"]]
    assert [report()[key] for key in ("scanned", "flagged", "resolutions")] == [
        len(fortnight),
        len(flagged),
        len(flagged),
    ]
    recent = [line for line in flagged if line["ts"] > timestamp(2.5 * DAY)]
    assert report("--since", "60h")["flagged"] == report("--since", "60h")["resolutions"] == len(recent)


@pytest.mark.usefixtures("fortnight")
def test_large_numbers_and_trouble_add_few_lines_and_no_width():
    def scaled(value):
        if isinstance(value, dict):
            return {key: scaled(inner) for key, inner in value.items()}
        return [*map(scaled, value)] if isinstance(value, list) else value * 9999 if type(value) is int else value

    fault = {"ts": timestamp(), "type": "PermissionError", "place": "storage/atomic_files.py:30"}
    figures = {**scaled(report()), "work_saved": report()["work_saved"], "last_error": fault, "unreadable_lines": 3}
    lines = report_lines(figures, Canvas())
    assert (len(lines) <= 25, max(map(len, lines)) <= 80) == (True, True)


@pytest.mark.usefixtures("fortnight")
def test_colour_only_on_a_terminal_and_not_with_no_color(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[32m" in on_a_terminal()
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in on_a_terminal()


@pytest.mark.leaves_bad_data
def test_odd_analytics_values_are_survived(data):
    odd = {"ts": "9999", "flagged": 1, "types": 3, "tier": {}, "hook_ms": float("nan"), "ic_score": "high"}
    append(data / "pronoun-resolver-analytics.jsonl", odd, [1], {"ts": 5}, {"ts": "2026", "flagged": "1"})
    assert (report()["scanned"], report()["unreadable_lines"]) == (1, 3)


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--since", "soon"], "--since"), (["--history", "nowhere"], "nowhere")]
)
def test_bad_arguments(arguments, cause):
    assert cause in refusal(script("stats.py", *arguments))


def test_history_replays_the_persons_transcripts_and_writes_nothing(home):
    shutil.copytree(DATA / "transcripts", home / ".claude/projects/shop")
    before = files_under(home)
    assert_snapshot("history", stats("--history"))
    assert files_under(home) == before
    assert "Reading transcripts" in on_a_terminal("--history")


def test_history_counts_corrections_and_skips_forks_and_subagents(tmp_path):
    records = [
        user("tidy it"), said("Done."), user("I meant the footer"), said("Done."), user("wrong file"), said("Done."),
        user("fix that"), called("Edit", file_path="a"), rejected("no, the other one"),
    ]  # fmt: skip
    (tmp_path / "past/subagents").mkdir(parents=True)
    append(tmp_path / "past/a.jsonl", *records)
    append(tmp_path / "past/fork.jsonl", *records[:2], user("Add tests"))
    append(tmp_path / "past/subagents/agent.jsonl", user("fix it"))
    history = json.loads(stats("--history", tmp_path / "past", "--json"))
    assert [history[key] for key in ("scanned", "flagged", "corrected", "corrected_when_clear")] == [5, 2, 2, 1]


def test_no_share_or_reliability_is_shown_below_ten(data):
    def screen_after(count):
        entries = [
            {**new_entry("", "it", "x", "green", 0.92), "context_signal_used": "last_error"} for _ in range(count)
        ]
        LedgerFile(str(data)).change(lambda ledger: [add(ledger, entry) for entry in entries])
        lines = [{"ts": timestamp(), "flagged": 1, "types": "pronoun", "word_count": 2}] * count
        append(data / "pronoun-resolver-analytics.jsonl", *lines)
        return stats()

    few, enough = screen_after(9), screen_after(1)
    assert ("%" in few, "last_error" in few, "9 of 9" in few) == (False, False, True)
    assert ("100%" in enough, "last_error" in enough, '"Uncorrected" is not "right"' in enough) == (True, True, True)


def test_corrections_are_split_by_whether_the_prompt_before_was_flagged():
    session = Session()
    for prompt in ("hello", "tidy it", "wrong file", "add tests", "wrong file", "wrong file"):
        session.say(prompt, "Done.")
    assert report()["corrections_after"] == {"flagged": 1, "clear": 2, "unknown": 0}


def test_history_lists_the_prompts_behind_the_counts_safely(tmp_path):
    place = {"timestamp": "2026-01-31T09:30:00Z", "cwd": "/work/sh\x1b[2Jop"}
    prompts = ("add tests", "tidy it \x1b]0;x\x07\n" + "長" * 60, "I meant the footer")
    append(tmp_path / "a.jsonl", *(record for prompt in prompts for record in (user(prompt, **place), said("Done."))))
    assert stats("--history", tmp_path, "--list").splitlines()[:5] == [
        "2026-01-31  sh [2Jop            yellow, corrected, flagged it",
        "  tidy it ]0;x " + "長" * 31 + "...",
        "2026-01-31  sh [2Jop            correction",
        "  I meant the footer",
        "",
    ]
    assert [one["corrected"] for one in report("--history", tmp_path, "--list")["prompts"]] == [True, False]
