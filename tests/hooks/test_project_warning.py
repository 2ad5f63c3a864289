"""The warning that the project's file is invalid."""

import json
import sys

import pytest

from pronoun_resolver.client.places import PROJECT_FILE
from pronoun_resolver.storage.data_paths import SEEN
from support import FLAGGED_IT, ROOT, data_file, payload, run

INVALID, VALID = '{"keep": ["a",]}', '{"keep": ["a"]}'


@pytest.fixture
def file(stage):
    (stage.project / ".claude").mkdir()
    return stage.project / PROJECT_FILE


def test_the_cause_is_told_once_a_conversation_beside_the_flags(stage, file):
    file.write_text(INVALID)
    assert FLAGGED_IT in stage.prompt("fix it").advice
    [warning] = stage.notices
    assert warning.startswith(f"{file} is ignored: it is not valid JSON (")
    data_file(SEEN).unlink()  # as in a long conversation, whose first prompts are forgotten
    file.write_text("[]")
    assert stage.prompt("hello").notices == [warning]
    stage.session = "two"
    assert "it must be a JSON object" in stage.prompt("hello").notices[1]


def test_a_file_that_breaks_later_is_told_of_also_from_a_subfolder(stage, file, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(stage.project / "src"))
    file.write_text(VALID)
    assert stage.prompt("hello").notices == []
    file.write_text(INVALID)
    assert len(stage.prompt("hello").notices) == 1


def test_with_the_guard_off_nothing_is_said(stage, file, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_GUARD", "off")
    file.write_text(INVALID)
    assert stage.prompt("hello").notices == []


def test_only_a_file_that_is_new_to_the_conversation_is_read(file):
    def reads():
        done = run(sys.executable, "-S", "-X", "importtime", ROOT / "bin/detect.py", stdin=payload("hello"))
        return "workspace.globs" in done.stderr

    assert not reads()
    file.write_text(json.dumps({"keep": ["a"]}))
    assert [reads(), reads()] == [True, False]
