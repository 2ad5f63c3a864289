"""The report and the history replay. UPDATE_SNAPSHOTS=1 rewrites the snapshots."""

import json
import os
import pty
import random
import shutil
import subprocess
import sys

import pytest

from picture import as_svg
from pronoun_resolver.learning.calibration import SIGNALS
from pronoun_resolver.learning.entries import add
from pronoun_resolver.learning.entry import new_entry
from pronoun_resolver.report.canvas import Canvas
from pronoun_resolver.report.terminal import report_lines
from pronoun_resolver.runtime.clock import timestamp
from pronoun_resolver.storage.ledger import LedgerFile
from support import DATA, ROOT, append, called, files_under, refusal, rejected, report, said, script, user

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
            if is_flagged:
                line["types"] = chance.choices(["pronoun", "vague", "implicit"], [12, 2, 1])[0]
                line["tier"] = tier = chance.choices(["green", "yellow", "red", "black"], [22, 14, 3, 1])[0]
                line["session_health"] = chance.choices(["stable", "healthy", "strained"], [5, 2, 1])[0]
                line["ic_score"] = 0.8 + chance.random() / 5
                entry = {**new_entry("", "it", "x", tier, 0.92 if tier == "green" else 0.8), "timestamp": line["ts"]}
                entry["was_corrected"] = chance.random() < {"green": 0.04, "yellow": 0.12}.get(tier, 0)
                made.append({**entry, "context_signal_used": chance.choices(SIGNALS, [6, 1, 3, 1, 4, 5, 2])[0]})
            lines.append(line)
    append(data / "pronoun-resolver-analytics.jsonl", *lines)
    LedgerFile(str(data)).change(lambda ledger: [add(ledger, entry) for entry in made])
    return lines


def assert_same(path, text):
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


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
def test_the_picture_in_the_readme_is_todays_report():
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
def test_large_numbers_and_trouble_still_fit_the_screen():
    def scaled(value):
        if isinstance(value, dict):
            return {key: scaled(inner) for key, inner in value.items()}
        return [*map(scaled, value)] if isinstance(value, list) else value * 9999 if type(value) is int else value

    fault = {"ts": timestamp(), "type": "PermissionError", "place": "storage/files.py:30"}
    lines = report_lines({**scaled(report()), "last_error": fault, "unreadable_lines": 3}, Canvas())
    assert (len(lines) <= 24, max(map(len, lines)) <= 80) == (True, True)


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
