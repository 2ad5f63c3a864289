"""A fault in reading words costs only the message or the grant that caused it."""

import json

import pytest

from pronoun_resolver.consent import grant, turn_grants
from pronoun_resolver.consent.target import Target
from pronoun_resolver.conversation.turn import Turn
from pronoun_resolver.review.replay import Replay
from pronoun_resolver.runtime.fault_barrier import ignore_faults
from pronoun_resolver.text.prose import Prose
from quick import run_quickly
from support import data_file

FILES = [Target("file", f"/shop/{name}", ("/shop",)) for name in ("a.csv", "b.csv")]


def break_reading(patch=setattr):
    """From now on, reading any text with the word "boom" raises."""
    read = Prose.__init__
    patch(Prose, "__init__", lambda prose, text: [][0] if "boom" in text else read(prose, text))


@pytest.fixture
def noted(monkeypatch):
    break_reading(monkeypatch.setattr)
    faults = []
    monkeypatch.setattr(ignore_faults, "note", faults.append)
    return faults


def test_the_turns_other_messages_still_count(noted):
    reply = Turn("assistant", "Working.")
    reply.approved = ["boom"]
    turns = [Turn("user", "boom, delete a.csv"), reply, Turn("user", "keep b.csv", "interjection")]
    assert [(one.is_keep, one.covered(FILES)) for one in turn_grants.turn_wishes(turns).grants] == [(True, FILES[1:])]
    assert {type(fault) for fault in noted} == {IndexError}


def test_an_unreadable_earlier_prompt_keeps_nothing(noted):
    assert (turn_grants.lasting_keeps([Turn("user", "boom, keep a.csv")]), len(noted)) == ([], 1)


def test_a_grant_that_cant_be_matched_covers_nothing(noted, monkeypatch):
    monkeypatch.setattr(Target, "is_named", lambda *_: [][0])
    order = grant.Grant(names=("a.csv",))
    assert (order.covered(FILES), order.overrules(order, FILES[0]), len(noted)) == ([], False, 2)


def test_the_guard_still_holds_and_notes_the_fault(stage):
    stage.set_up("echo mine > notes.md").prompt("boom")
    output = run_quickly("guard.py", stdin=json.dumps(stage.payload("git clean -fd")), prepare=break_reading).stdout
    assert "notes.md" in json.loads(output)["hookSpecificOutput"]["permissionDecisionReason"]
    assert "IndexError" in data_file("pronoun-resolver-error.json").read_text()


def test_the_next_prompt_still_tells_a_loss(stage):
    stage.set_up("echo mine > notes.md").prompt("get the tests passing").bash("rm notes.md")
    payload = stage.payload("", hook_event_name="UserPromptSubmit", prompt="boom", prompt_id="next")
    output = run_quickly("detect.py", stdin=json.dumps(payload), prepare=break_reading).stdout
    assert "notes.md" in json.loads(output)["systemMessage"]


def test_a_replay_goes_on_after_an_unreadable_prompt(stage, noted):
    for prompt in ("boom", "add a footer"):
        stage.record("user", prompt)
    replay = Replay("", lambda _: None)
    replay.add_transcript(stage.transcript)
    assert (replay.as_json()["scanned"], len(noted)) == (1, 1)
