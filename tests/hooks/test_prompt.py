"""The hook's input, its off switch, and its faults. `hook_bytes` asserts exit 0 and a silent standard error."""

import json
import os
import resource
import shutil
import sys
from pathlib import Path

import pytest

from support import (
    DATA,
    FLAGGED_IT,
    ROOT,
    Session,
    analytics,
    as_plain_user,
    files_under,
    hook,
    hook_bytes,
    install,
    payload,
    real_script,
    report,
    run,
)  # fmt: skip

ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")
LAUNCHER = ROOT / "bin/detect-pronouns.sh"


@pytest.mark.parametrize(
    ("name", "is_flagged", "is_counted"),
    [
        ("prompt-typed", True, True),
        ("prompt-headless", True, True),
        ("prompt-loop-tick", True, True),
        ("prompt-queued", True, True),
        ("prompt-after-cd", False, True),
        ("prompt-at-mention", False, True),
        ("prompt-image", False, True),
        ("prompt-pasted", False, True),
        ("prompt-queued-running-turn", False, True),
        ("prompt-slash-skill", False, False),
        ("prompt-task-notification-agent", False, False),
        ("prompt-task-notification-bash", False, False),
        ("expansion-slash-skill", False, False),
        ("stop", False, False),
    ],
)
def test_real_payloads(name, is_flagged, is_counted):
    fields = json.loads((DATA / f"payloads/{name}.json").read_text())
    output = hook_bytes(json.dumps({**fields, "transcript_path": "missing.jsonl", "cwd": os.getcwd()}))
    assert (bool(output), report()["scanned"]) == (is_flagged, is_counted)


def test_plain_text_is_the_prompt():
    assert FLAGGED_IT in hook_bytes("fix it\n")
    assert {key: analytics()[0][key] for key in ("flagged", "types", "word_count")} == {
        "flagged": 1,
        "types": "pronoun",
        "word_count": 2,
    }


def test_an_attachment_supplies_the_referent():
    assert hook("fix this", attachments=[{"type": "image"}]) == ""


def test_the_conversation_is_recorded_only_when_it_was_opened():
    session = Session()
    for prompt in ("hello", "Add tests", "fix it", "Add tests", "Add tests", "well done"):
        session.say(prompt, "Sure.")
    assert ["session_health" in line for line in analytics()] == [False, False, True, True, False, True]


def test_a_prompt_loads_none_of_the_slow_modules():
    session = Session()
    session.say("fix it", "Assuming you mean the cart.")
    fields = payload("no, I meant the other one, delete that", transcript_path=str(session.path))
    done = run(sys.executable, "-I", "-S", "-X", "importtime", ROOT / "bin/detect.py", stdin=fields)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pronoun_resolver.learning.settlement" in loaded
    assert loaded & {"os", "re", "json", "typing", "enum", "collections", "hashlib", "socket", "subprocess"} == set()


def switch_off(directory):
    (directory / ".claude").mkdir(parents=True)
    (directory / ".claude/pronoun-resolver-disabled").touch()


def test_the_off_switch_in_the_project_stops_output_and_writes(home, tmp_path, monkeypatch):
    switch_off(tmp_path / "project")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(tmp_path / "project"))
    assert hook("fix it", cwd="/") == hook_bytes(b"{") == ""
    assert files_under(home) == {}


def test_the_off_switch_reaches_up_to_the_repositorys_root(tmp_path):
    switch_off(tmp_path / "outer")
    for directory in ("outer/.git", "outer/src/deep", "outer/inner/.git"):
        (tmp_path / directory).mkdir(parents=True)
    assert hook("fix it", cwd=str(tmp_path / "outer/src/deep")) == ""
    assert FLAGGED_IT in hook("fix it", cwd=str(tmp_path / "outer/inner"))


@pytest.mark.parametrize(
    "data",
    [b"", b"{", b'{"prompt": "fix it"', b'{"prompt": "fix it"} x', b'{"prompt": 7}', b'{"prompt": ["fix it"]}', b"{}",
     b"null", b'{"a":' * 100_000, b"\x00\xff\xfe\x80"],
    ids=range(10),
)  # fmt: skip
def test_bad_input_gets_silence(data):
    assert hook_bytes(data) == ""


@pytest.mark.parametrize(
    "data",
    [
        *map('{\r\n"prompt": "it’s broken"\r\n}\r\n\r\n'.encode, ENCODINGS),
        b'{"prompt": "fix it \xff\x81"}',
        b'{"prompt": "fix it \\ud800", "session_id": "\\udfff", "prompt_id": "a"}',
        b'{"prompt": "fix it", "transcript_path": "\\ud800", "cwd": "/\\ud800"}',
        b'{"prompt": "fix it", "session_id": 1, "prompt_id": [], "cwd": {}, "transcript_path": 0, "attachments": 3}',
        b'{"prompt": "fix it", "context": [{"role": []}], "cwd": "a\\u0000b"}',
    ],
)  # fmt: skip
def test_odd_input_is_still_flagged_and_counted(data):
    assert FLAGGED_IT in hook_bytes(data)
    assert (report()["resolutions"], report()["last_error"]) == (1, None)


@pytest.mark.parametrize("locale", ["C", "POSIX", "en_US.ISO-8859-1", "nonsense"])
def test_any_locale(locale):
    session = Session("é")
    session.say("what is unused?", "1. café.py\n2. naïve.py")
    fields = payload("delete it", transcript_path=str(session.path))
    assert "café.py" in hook_bytes(fields, env={**os.environ, "LC_ALL": locale, "PYTHONIOENCODING": "ascii"})


@pytest.mark.parametrize("shell", [["sh"], ["bash"], ["bash", "--posix"]])
def test_any_shell_and_any_arguments(shell):
    done = run(*shell, LAUNCHER.name, "--nonsense", stdin="fix it", cwd=LAUNCHER.parent)
    assert (done.returncode, FLAGGED_IT in done.stdout) == (0, True)


def test_a_missing_interpreter(clone):
    assert hook_bytes("fix it", clone, env={"PATH": "/nowhere"}) == ""


def test_a_recorded_interpreter_that_is_gone_falls_back_to_path(clone):
    (clone / ".interpreter").write_text("/nowhere/python3\n")
    assert FLAGGED_IT in hook("fix it", clone)


@pytest.mark.parametrize("broken", ["bin/detect.py", "lib/pronoun_resolver/advice.py"])
def test_a_broken_install_is_silent(clone, broken):
    (clone / broken).unlink()
    assert hook("fix it", clone) == ""


def test_both_registered_commands_exit_0_without_the_skill(clone, home, skill):
    install(clone, "--settings")
    files = (clone / ".claude-plugin/plugin.json", home / ".claude/settings.json")
    commands = [json.loads(file.read_text())["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"] for file in files]
    shutil.rmtree(clone)
    for command in commands:
        done = run("/bin/sh", "-c", command, stdin="fix it", env={"CLAUDE_PLUGIN_ROOT": str(skill)})
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_a_data_directory_that_cannot_be_made(home):
    (home / ".claude").write_text("a file")
    assert FLAGGED_IT in hook("fix it")


def test_a_read_only_data_directory(data):
    data.chmod(0o500)
    done = run(*as_plain_user(), "/bin/sh", LAUNCHER, stdin=payload("fix it"))
    assert (done.returncode, FLAGGED_IT in done.stdout, files_under(data)) == (0, True, {})


def test_a_full_disk_leaves_the_files_as_they_were(data):
    hook("fix it")
    before = files_under(data)
    assert FLAGGED_IT in hook_bytes(
        payload("fix it"), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    )
    assert files_under(data) == before


@pytest.mark.leaves_bad_data
def test_fifos_in_place_of_files_hang_nothing(data):
    for name in ("pronoun-ledger.json", "pronoun-resolver-analytics.jsonl", "pronoun-resolver-seen", "transcript"):
        os.mkfifo(data / name)
    assert FLAGGED_IT in hook("fix it", transcript_path=str(data / "transcript"))


def test_a_huge_binary_transcript():
    with Path("huge").open("wb") as file:
        file.truncate(5 << 30)
    output = hook("fix it", transcript_path="huge")
    assert FLAGGED_IT in output
    assert "[CONTEXT:" not in output


def test_a_megabyte_prompt_is_scanned_and_counted():
    assert FLAGGED_IT in hook("fix it now, and do not stop until all is well again.\n" + "lorem ipsum\n" * 90_000)
    assert analytics()[0]["word_count"] == 180_012


def test_an_input_too_large_to_get_through_is_given_up():
    impatient = "from pronoun_resolver.hooks import prompt_hook as hook; hook._ANALYSIS_SECONDS = 0.001; hook.main()"
    done = run(sys.executable, "-c", impatient, stdin="```\n" * 1_000_000, cwd=ROOT / "lib")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert report()["last_error"]["type"] == "OutOfTimeError"


def test_a_fault_is_noted_by_type_and_place():
    hook_bytes(b'{"prompt": "cut')
    fault = report()["last_error"]
    assert (fault["type"], fault["place"].partition(":")[0]) == ("JSONDecodeError", "runtime/fastjson.py")
    assert "JSONDecodeError" in real_script("stats.py").stdout
