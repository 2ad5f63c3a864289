"""Folders that the person added to the conversation."""

import json
import os

import pytest

from copies import rig
from end_to_end.harness import pause, tool_use
from pronoun_resolver.client.added_folders import added_folders
from support import install


def announce(stage, *folders):
    snapshot = {"additionalWorkingDirectories": [str(folder) for folder in folders]}
    record = {"attachment": {"type": "environment", "snapshot": snapshot}, "type": "attachment"}
    with stage.transcript.open("a") as file:
        print(json.dumps(record, separators=(",", ":")), file=file)


@pytest.fixture
def docs(home):
    (home / "docs").mkdir()
    (home / "docs/plan.md").write_text("the only plan\n")
    return home / "docs"


def test_the_last_record_counts_and_a_quoted_one_does_not(stage, docs):
    announce(stage, stage.home)
    announce(stage, docs, "relative", docs / "gone")
    stage.record("user", stage.transcript.read_text().splitlines()[0])
    assert added_folders(str(stage.transcript)) == [str(docs)]


def test_the_first_record_of_a_long_conversation_is_found(stage, docs):
    announce(stage, docs)
    stage.record("user", "x" * 2_000_000)
    assert added_folders(str(stage.transcript)) == [str(docs)]


def test_a_turn_copies_an_added_folder(stage, docs):
    announce(stage, docs)
    rig.begin(stage)
    assert rig.is_stored("the only plan")


def test_a_folder_that_is_named_only_after_the_turns_copy_is_copied_too(stage, docs, monkeypatch):
    def write_the_records():  # as the client does, once the hook has found no transcript
        if rig.is_stored("my ideas") and not stage.transcript.exists():
            stage.record("user", "get the tests passing", promptId=stage.turn)
            announce(stage, docs)

    monkeypatch.setenv("CLAUDE_PID", str(os.getpid()))
    rig.begin(stage.set_up("echo my ideas > notes.md"), rig.on_opening(stage.transcript.name, write_the_records))
    assert rig.is_stored("the only plan")


def test_an_added_folder_is_not_outside(stage, docs):
    stage.set_up().prompt("get the tests passing")
    assert "outside" in stage.reason("rm ~/docs/plan.md")
    announce(stage, docs)
    assert stage.reason("rm ~/docs/plan.md") is None


def test_the_real_clients_first_prompt_copies_an_added_folder(claude, clone, docs):
    install(clone)
    replies = [[pause(3), tool_use("Bash", command="true")], "Done."]
    claude(turns=["run the checks"], replies=replies, args=["--add-dir", str(docs), "--allowedTools", "Bash"])
    assert rig.is_stored("the only plan")
