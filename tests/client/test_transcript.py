import json
import os
from pathlib import Path

import pytest

from pronoun_resolver.client import transcript as reader
from pronoun_resolver.client.transcript import Transcript
from support import DATA, append, called, hook, rejected, result, said, user


@pytest.fixture
def path(tmp_path):
    return tmp_path / "session.jsonl"


def turns(path):
    return Transcript(str(path)).turns()


def texts(path):
    return [(turn.role, turn.text) for turn in turns(path)]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("01-tools", ["why does login fail?", "fix it", "thanks"]),
        ("02-reject-interrupt-ask", ["refactor that", "no, wait for the build", "clean up", "cart.py", "thanks"]),
        ("03-input-kinds", ["read the cart", "no, the other one", "explain the cart", "then fix it", "and that too"]),
        ("04-rewind-compact-resume", ["look at auth", "look at the README", "fix it", "resumed, fix it"]),
        ("05-after-clear", ["fix that"]),
        ("06-machine-turns", ["build in the background", "ask an agent"]),
    ],
)  # fmt: skip
def test_the_typed_words_of_real_transcripts(name, typed):
    latest = [text for role, text in texts(DATA / f"transcripts/{name}.jsonl") if role == "user"]
    assert latest[-len(typed) :] == typed


def test_a_real_turn_holds_its_edits_commands_and_error():
    _, first, _, second, *_ = turns(DATA / "transcripts/01-tools.jsonl")
    assert "FAILED test_login" in first.error
    assert [Path(file).name for file in second.files] == ["auth.py", "test_auth.py"]
    assert (second.tries, second.error) == (4, "")


@pytest.mark.parametrize(
    "record",
    [
        user("expanded command", isMeta=True),
        user("words", isSidechain=True),
        user("words", origin={"kind": "task-notification"}),
        user("Caveat: The messages below were generated"),
        user("<local-command-stderr>x</local-command-stderr>"),
        user("<teammate-message teammate_id=a>x"),
        user("Stop hook feedback: x"),
        user("Implement the following plan: x"),
        user("<system-reminder>x</system-reminder>"),
        user([{"type": "text", "text": "[Request interrupted by user]"}]),
        {"type": "api-request-blob", "message": {"role": "user", "content": "x"}},
        {"type": "progress", "data": {"message": user("x")}},
        {"type": "attachment", "attachment": {"type": "queued_command", "commandMode": "bash", "prompt": "x"}},
        {"type": "from-the-future", "message": ["user"]},
    ],
)
def test_machine_records_are_left_out(path, record):
    append(path, user("hi"), said("One."), record, said("Two."))
    assert texts(path) == [("user", "hi"), ("assistant", "One.\nTwo.")]


@pytest.mark.parametrize(
    "record",
    [
        user("<system_instruction>x</system_instruction>\n\nhello"),
        user([{"type": "text", "text": "<ide_selection>x</ide_selection>"}, {"type": "text", "text": "hello"}]),
        {"type": "attachment", "attachment": {"type": "queued_command", "commandMode": "prompt", "prompt": "hello"}},
        rejected("hello"),
        result("answered", toolUseResult={"answers": {"Which?": "hello"}}),
    ],
)
def test_typed_words_are_found_inside_machine_shapes(path, record):
    assert texts(append(path, record)) == [("user", "hello")]


def test_a_rerun_that_passes_clears_the_error(path):
    append(path, user("test"), called("Bash", command="pytest"), result("FAILED test_a", is_error=True))
    assert turns(path)[-1].error
    append(path, called("Bash", command="pytest"), result("1 passed"))
    assert not turns(path)[-1].error


@pytest.mark.parametrize("outcome", [rejected(""), result("String not found", is_error=True)])
def test_an_edit_that_did_not_happen_is_no_change(path, outcome):
    reply = turns(append(path, user("tidy it"), called("Edit", file_path="a.py"), outcome))[-1]
    assert (reply.files, reply.tries) == ([], 1)


def test_a_missing_empty_or_bookkeeping_file_is_a_first_message(path):
    assert turns(path) == []
    assert turns(append(path)) == []
    assert turns(append(path, {"type": "mode"}, user("<command-name>/clear</command-name>"))) == []


@pytest.mark.parametrize("content", [bytes(range(256)) * 50, b"plain text\n", b'{"role": "user", "content": "hi"}\n'])
def test_another_format_is_unknown(path, content):
    path.write_bytes(content)
    assert turns(path) is None


def test_a_directory_a_fifo_and_a_bad_path_are_unknown(path, tmp_path):
    os.mkfifo(path)
    assert [turns(path), turns(tmp_path), turns("a\0b")] == [None, None, None]


def test_a_compaction_summary_alone_is_not_a_first_message(path):
    assert turns(append(path, user("This session is being continued", isCompactSummary=True))) is None


def test_a_long_run_of_tool_output_hides_no_turn(path):
    append(path, user("build"), said("Building."), *[result("x" * 50_000)] * 200)
    assert texts(path) == [("user", "build"), ("assistant", "Building.")]


def test_more_tool_output_than_is_read_is_unknown_not_first(path):
    assert turns(append(path, user("build"), *[result("x")] * 5000)) is None


@pytest.mark.parametrize("filler", ["x", '"', "a\\", "é", "\n"])
@pytest.mark.parametrize("shift", range(3))
def test_a_huge_record_keeps_its_meaning(path, filler, shift):
    write = called("Write", file_path="a" * shift + "big.txt", content=filler * 1_100_000)
    append(path, user("write"), write)
    for found in (turns(path), Transcript(str(path)).since(0)):
        assert found[-1].files == ["a" * shift + "big.txt"]


def test_a_bom_crlf_blank_and_torn_lines_cost_only_themselves(path):
    lines = [json.dumps(user("hi")), "", '{"type": "user", "mess', json.dumps(said("Hello.")), '{"type": "assistant"']
    path.write_bytes(b"\xef\xbb\xbf" + "\r\n".join(lines).encode())
    assert texts(path) == [("user", "hi"), ("assistant", "Hello.")]


def test_the_work_does_not_grow_with_the_file(path, monkeypatch):
    sample = (DATA / "transcripts/01-tools.jsonl").read_bytes()
    seen = []
    parse = reader.parse_record
    monkeypatch.setattr(reader, "parse_record", lambda line: seen.append(line) or parse(line))
    counts = []
    for copies in (5, 500):
        path.write_bytes(sample * copies)
        seen.clear()
        turns(path)
        counts.append(len(seen))
    assert 0 < counts[0] == counts[1]


def test_a_payloads_context_replaces_the_transcript(path):
    append(path, user("hi"), said("Hello."))
    assert "no earlier turns found" in hook("fix it", transcript_path=str(path), context=[])
