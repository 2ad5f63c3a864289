"""The hook that carries out our slash command. tests/end_to_end/test_own_command.py runs it in the client."""

import json
import shutil
import uuid
from pathlib import Path

import pytest

from pronoun_resolver.cli import restore, slash_command
from pronoun_resolver.client.typed_command import split_words
from quick import run_forked
from support import ROOT, run


def payload(arguments, **fields):
    event = {"hook_event_name": "UserPromptExpansion", "command_name": "pronoun-resolver", "command_args": arguments}
    return json.dumps({**event, "session_id": "one", "prompt_id": uuid.uuid4().hex, "cwd": str(Path.cwd()), **fields})


def typed(arguments, **fields):
    """What the person is shown and what the model is told, or None."""
    output = run_forked(slash_command.main, payload(arguments, **fields)).stdout
    answer = json.loads(output or "null")
    return answer and (answer["systemMessage"], answer["hookSpecificOutput"]["additionalContext"])


@pytest.fixture
def notes(stage):
    stage.set_up('echo "a private idea" > "Bob\'s notes.md"').prompt("get the tests passing")
    stage.bash('rm "Bob\'s notes.md"', answer="yes")
    stage.reply()
    return stage.project / "Bob's notes.md"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("  last  a.md\tb.md ", ["last", "a.md", "b.md"]),
        ("\"my notes.md\" 'a b' --to=\"c d\" ~/'e f'/g ''", ["my notes.md", "a b", "--to=c d", "~/e f/g", ""]),
        (r"my\ notes\ \(1\).md", ["my notes (1).md"]),
        ("Bob's.md Ann's.md 'tis", ["Bob's.md", "Ann's.md", "'tis"]),
        ("'Bob's notes.md' \"open", ["Bob's notes.md", '"open']),
        (r"C:\out\ src\new.py \\host\share D:\app\[id]", ["C:\\out\\", r"src\new.py", r"\\host\share", r"D:\app\[id]"]),
        (r'"C:\My Files\" x', ["C:\\My Files\\", "x"]),
        ("$(id) `id`; *.md #1", ["$(id)", "`id`;", "*.md", "#1"]),
    ],
)
def test_arguments_are_split_and_never_expanded(text, words):
    assert split_words(text) == words


@pytest.mark.parametrize("name", ["pronoun-resolver", "pronoun-resolver:pronoun-resolver"])
def test_a_restore_is_shown_and_the_model_learns_what_came_back(notes, name):
    shown, told = typed('--restore last "Bob\'s notes.md"', command_name=name)
    assert notes.read_text() == "a private idea\n"
    assert (notes.name in shown, notes.name in told, "Don't run it again" in told) == (True, True, True)


@pytest.mark.parametrize(
    ("arguments", "part"),
    [
        ("--restore", "/pronoun-resolver --restore "),
        ("--restore last --diff", "+a private idea"),
        ("--restore --help", "usage:"),
        ("--stats --since 7d", "1 scanned"),
        ("--history", "transcript"),
    ],
)
def test_what_only_shows_changes_nothing_and_stays_out_of_the_conversation(notes, arguments, part):
    shown, told = typed(arguments)
    assert (part in shown, notes.exists()) == (True, False)
    assert "\n" not in told or "--help" in arguments


def test_stored_work_stays_within_reach_when_all_is_switched_off(notes, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_COPIES", "off")
    monkeypatch.setenv("PRONOUN_RESOLVER_GUARD", "off")
    (notes.parent / ".claude").mkdir()
    (notes.parent / ".claude/pronoun-resolver-disabled").touch()
    assert run("sh", ROOT / "bin/slash-command.sh", stdin=payload("--restore last")).returncode == 0
    assert notes.exists()


def test_it_runs_in_the_conversations_folder_or_the_nearest_that_is_left(notes, monkeypatch, home):
    monkeypatch.chdir(home)
    monkeypatch.delenv("CLAUDE_PROJECT_DIR")
    shutil.rmtree(notes.parent / "src")
    typed("--restore last", cwd=str(notes.parent / "src"))
    assert notes.exists()


def test_registered_twice_it_runs_once(tmp_path):
    assert [bool(typed("--stats", prompt_id=one)) for one in "aab"] == [True, False, True]
    transcript, answers = tmp_path / "one.jsonl", []
    for content in ("{}", "{}", "{}\n{}"):
        transcript.write_text(content)
        answers.append(bool(typed("--stats", prompt_id=None, transcript_path=str(transcript))))
    assert answers == [True, False, True]


@pytest.mark.parametrize(
    ("arguments", "fields"),
    [
        ("", {}),
        ("what does --restore do?", {}),
        (7, {}),
        ("--stats", {"command_name": "other:pronoun-resolver"}),
        ("--stats", {"hook_event_name": "PreToolUse"}),
    ],
)
def test_anything_else_is_left_to_the_model(arguments, fields):
    assert typed(arguments, **fields) is None


def test_an_error_is_one_line_for_both(monkeypatch):
    shown, told = typed("--stats --since soon")
    assert shown == "stats.py: --since takes a number and h, d or w, such as 7d, not 'soon'"
    assert told.endswith(f"It failed: {shown}")
    monkeypatch.setattr(restore, "main", lambda *_, **__: {}["no\nkey"])
    assert typed("--restore last")[0] == "KeyError: 'no\\nkey'"


def test_long_output_loses_its_middle_and_says_so(monkeypatch):
    monkeypatch.setattr(restore, "main", lambda *_, **__: print(*(f"file {n} 🙂" for n in range(5000)), sep="\n"))
    shown, told = typed("--restore last")
    lines = shown.strip().splitlines()
    assert (lines[0], lines[-1]) == ("file 0 🙂", "file 4999 🙂")
    assert f"... {5001 - len(lines):,} more lines; the same command in a terminal shows all ..." in lines
    assert (len(shown.encode("utf-16-le")) // 2 < 10_000, len(told) < 1300) == (True, True)


def test_a_path_that_the_client_completed_loses_its_mark(monkeypatch):
    monkeypatch.setattr(restore, "main", lambda arguments, **_: print(*arguments))
    for name in ("notes.md", "types", "@types"):
        Path(name).touch()
    assert typed("--restore @notes.md @types @gone")[0] == "notes.md @types @gone"


@pytest.mark.usefixtures("notes")
@pytest.mark.parametrize("arguments", ['--restore "Bob\'s notes.md"', "--restore --json"])
def test_the_model_is_not_shown_an_earlier_prompt(arguments):
    shown, told = typed(arguments)
    assert ("get the tests passing" in shown, "get the tests passing" in told) == (True, False)
