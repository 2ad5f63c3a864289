"""If the conversation can't be read the person has said nothing, and the rules and the notice still work."""

import time

import pytest

from pronoun_resolver.client.transcript_activity import TranscriptActivity
from support import append, report

NOTES = "echo ideas > notes.md"
READERS = [
    "consent.turn_grants.last_message_wishes",
    "guard.judge.lasting_keeps",
    "client.transcript_activity.TurnBuilder",
    "client.transcript_activity.events_of",
    "client.transcript_activity._time_of",
    "guard.ownership.Ownership.of",
]


def fail(*_, **__):
    raise IndexError


@pytest.mark.parametrize("reader", READERS)
def test_a_fault_of_ours_switches_off_no_rule_and_no_notice(stage, monkeypatch, reader):
    stage.set_up(NOTES).prompt("keep the tests green").reply()
    stage.prompt("delete old.yaml")
    monkeypatch.setattr(f"pronoun_resolver.{reader}", fail)
    assert "notes.md" in stage.bash("git clean -f", answer="yes")
    assert "Claude deleted notes.md" in stage.reply()
    assert report()["last_error"]["type"] == "IndexError"


def test_with_no_transcript_a_scripts_loss_is_told_and_nobody_is_blamed(stage):
    stage.set_up(NOTES).prompt("run the job")
    stage.shell("rm notes.md")
    stage.transcript.unlink()
    assert "During this turn, something deleted notes.md" in stage.hook("turn.py", hook_event_name="Stop")


def test_nothing_more_is_read_after_the_deadline(stage):
    stage.prompt("never delete notes.md").reply()
    append(stage.transcript, *[{"type": "user", "message": {"content": f"step {n}"}} for n in range(5)])
    with TranscriptActivity(str(stage.transcript)) as activity:
        assert len(activity.turns()) == 3
        activity.read_until(time.monotonic())
        assert (len(activity.turns()), list(activity.earlier_exchanges(bool, bool))) == (3, [])
