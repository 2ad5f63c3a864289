"""Seeded properties. HYPOTHESIS_EXAMPLES sets how hard they are tried."""

import hashlib
import io
import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pronoun_resolver.client.transcript import Transcript
from pronoun_resolver.client.transcript_lines import lines_backward, lines_forward
from pronoun_resolver.consent.offer_grants import approved
from pronoun_resolver.consent.prompt_grants import request_in, wishes_of
from pronoun_resolver.consent.target import Target
from pronoun_resolver.conversation.context import Context
from pronoun_resolver.conversation.turn import Turn
from pronoun_resolver.learning.document import NewerLedgerError, checked_ledger
from pronoun_resolver.learning.entry import DamagedLedgerError
from pronoun_resolver.patterns import words
from pronoun_resolver.runtime import digests, fastjson
from pronoun_resolver.text.prose import count_words
from pronoun_resolver.text.spans import exact_name
from support import DATA, analyse, analyse_in, exchange, hook_bytes

PIECES = words(
    """it its it's this that these those them they theyre that'll other something everything both the one ones same fix
    make delete better not no I meant is to and wrong exactly bug src/a.py ``` ` " ' ’ <!-- --> /* */ <b> </b> [Image ]
    <pasted_content> . , : ? ! ( ) - _ * / ... — # > TypeError: İ ß 🙏 \ufeff 1. Assuming Want me test_a fails
    | or keep Unused: Shall I clean up junk before show revert except `a.csv` here:"""
)
WORDS = st.sampled_from(sorted(PIECES))
GAPS = st.sampled_from([" ", "\n", "\r\n"])
PROMPTS = st.lists(WORDS | GAPS | st.text(max_size=2)).map("".join) | st.lists(WORDS, min_size=3).map(" ".join)
ENDINGS = st.sampled_from(["", "\n", " \n\n", "?", ": anything\n"])
MESSAGES = st.tuples(PROMPTS, ENDINGS).map("".join)
ANSWERS = st.sampled_from(["delete it", "remove the junk", "yes", "no", "the second", "keep it"])
TARGETS = [Target("file", "/shop/src/a.py", ("/shop",)), Target("change", "/shop/a.csv"), Target("branch", "bug")]
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters())
JSON = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4))
RECORDS = [
    record
    for path in sorted(DATA.glob("transcripts/*.jsonl"))
    for record in map(json.loads, path.read_text(encoding="utf-8").splitlines())
    if record["type"] in ("user", "assistant") or "queued_command" in str(record)
]


def mutated(value, data):
    """The value with one part, at any depth, replaced by any JSON."""
    if isinstance(value, (dict, list)) and value and data.draw(st.integers(0, 7)):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        inner = [key for key in keys if isinstance(value[key], (dict, list))]
        key = data.draw(st.sampled_from([*keys, *inner * 8]))
        copy = value.copy()
        copy[key] = mutated(value[key], data)
        return copy
    return data.draw(JSON)


@settings(max_examples=40)
@given(st.binary() | JSON.map(lambda value: json.dumps({"prompt": "fix it", "context": value}).encode()))
def test_any_bytes_exit_0(data):
    assert len(hook_bytes(data)) < 700


@given(PROMPTS)
def test_every_offset_points_at_its_word(prompt):
    for mention in analyse(prompt)["mentions"]:
        assert prompt[mention["start"] :].lower().startswith(mention["word"])


@given(PROMPTS)
def test_a_code_fence_silences_any_text(text):
    fence = "`" * max(3, text.count("`") + 1)
    answer = analyse(f"{fence}\n{text}\n{fence}")
    assert (answer["mentions"], answer["output"]) == ([], "")


@given(st.lists(WORDS.filter(str.isascii).filter(lambda word: "<" not in word), min_size=1).map(" ".join))
def test_case_curly_apostrophes_and_crlf_change_nothing(prompt):
    prompt = f"{prompt}\n{prompt}"
    assert analyse(prompt.upper().replace("'", "’").replace("\n", "\r\n"))["output"] == analyse(prompt)["output"]


@given(
    PROMPTS,
    PROMPTS,
    PROMPTS,
    st.sampled_from(["delete it", "fix them", "do it", "the last two", "yes", "drop that table", "wrong file"]),
)
def test_any_conversation_gives_whole_bracketed_lines(request_text, reply, path, prompt):
    for line in analyse(prompt, exchange(request_text, reply, *path.split()[:2]))["output"].splitlines():
        unquoted = "".join(line.split('"')[::2])
        assert (line[0], line[-1], unquoted.count("["), unquoted.count("]")) == ("[", "]", 1, 1)
        assert line.isprintable()


@given(MESSAGES, MESSAGES, ANSWERS | MESSAGES)
@example("what is left here: anything\n", "Only `a.csv` is left.", "delete it")
@example("", "! İ !", "delete it")
@example("", "!'and", "delete it")
def test_any_earlier_prompt_and_reply_are_read_without_a_fault(earlier, reply, prompt):
    """These are the functions behind the barrier that would hide a fault."""
    said = wishes_of(request_in(prompt), [Turn("user", earlier), Turn("assistant", reply)])
    for grant in said.followed_by(approved(reply)).grants:
        assert set(grant.matching(TARGETS)) <= set(TARGETS)


@given(MESSAGES)
def test_the_name_at_any_offset_is_part_of_the_text(text):
    assert all(exact_name(text, start) in text for start in range(len(text) + 1))


@given(st.data())
def test_any_transcript_line_is_survived(tmp_path, data):
    records = data.draw(st.lists(st.sampled_from(RECORDS), min_size=1, max_size=4))
    lines = [json.dumps(mutated(record, data)).encode() for record in records]
    path = tmp_path / "transcript.jsonl"
    path.write_bytes(b"\n".join([*lines, data.draw(st.binary())]))
    transcript = Transcript(str(path))
    for conversation in (transcript, Context(transcript.since(0))):
        assert analyse_in("delete it", conversation)["destructive"]


@given(st.data())
def test_any_ledger_is_usable_or_refused(data):
    document = json.loads((DATA / "legacy/ledger-0.1.json").read_text())
    try:
        ledger = checked_ledger(mutated(data.draw(st.sampled_from([document, checked_ledger(document)])), data))
    except (DamagedLedgerError, NewerLedgerError):
        return
    assert analyse("fix it", exchange("run", "test_a fails", "a.py"), ledger)["tier"]


@given(st.lists(st.sampled_from([b"\n", b"a", b"b" * 40_000]), max_size=12).map(b"".join))
def test_lines_read_the_same_from_either_end(content):
    backward = [line for _, line in lines_backward(io.BytesIO(content), len(content), 0)]
    assert backward[::-1] == content.split(b"\n")
    assert b"".join(lines_forward(io.BytesIO(content))) == content


def outcome(loads, text):
    try:
        return repr(loads(text))
    except ValueError:
        return "refused"


@given(JSON.map(json.dumps) | st.text('{}[]",:\\u0d8e-.1 \t\n\x0c\ufeffNaInfitytrue'), st.text(" \n\x0cx", max_size=2))
def test_the_json_shortcut_reads_as_json_does(text, padding):
    for padded in (padding + text, text + padding):
        assert outcome(fastjson.loads, padded) == outcome(json.loads, padded)


@given(JSON)
def test_the_json_shortcut_writes_as_json_does(value):
    assert fastjson.dumps(value) == json.dumps(value)


def test_json_works_without_the_accelerator(monkeypatch):
    monkeypatch.setattr(fastjson, "_scan", None)
    monkeypatch.setattr(fastjson, "_encode", None)
    assert fastjson.dumps(fastjson.loads('{"a": [1]}')) == '{"a": [1]}'


@given(st.text())
def test_the_hash_shortcut_agrees_with_hashlib(text):
    assert digests.prompt_hash(text) == hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.parametrize("unit", ["ab ", "abcd", " ", "abc "])
def test_words_are_counted_as_split_does(unit):
    assert count_words(unit * 70_000) == len((unit * 70_000).split())
