import hashlib
import json
import sys

import pytest

from pronoun_resolver.copies.store import Store
from pronoun_resolver.copies.writer import Writer
from support import (
    DATA,
    ROOT,
    append,
    data_file,
    entries,
    files_under,
    hook,
    ledger,
    refusal,
    report,
    run,
    script,
    user,
)

LOG = ["log", "--pronoun", "it", "--resolved-to", "src/auth.py", "--tier", "yellow", "--confidence", "0.8"]


def update(*arguments, **options):
    return script("ledger-update.py", *arguments, **options)


def test_log_adds_a_settled_entry_with_the_prompts_hash():
    entry_id = update(*LOG, "--signal", "last_error", stdin="fix it").stdout.strip()
    [entry] = entries()
    assert (entry["id"], entry["state"], entry["prompt_hash"]) == (
        entry_id,
        "settled",
        hashlib.sha256(b"fix it").hexdigest(),
    )
    assert ledger()["context_reliability"] == {"last_error": 0.8333}


def test_correct_marks_the_newest_or_the_named_entry_once():
    first = update(*LOG, "--signal", "last_error").stdout.strip()
    update(*LOG)
    update("correct")
    assert [entry["was_corrected"] for entry in entries()] == [False, True]
    for _ in range(2):
        update("correct", first)
    assert (entries()[0]["was_corrected"], ledger()["context_reliability"]) == (True, {"last_error": 0.6667})


def test_show():
    entry_id = update(*LOG).stdout.strip()
    headings, row = update("show").stdout.splitlines()[1:]
    assert headings.split()[:4] == ["Id", "Date", "Claude", "Corrected"]
    assert row.split() == [entry_id, entries()[0]["timestamp"][:10], "assumed", "no", "it", "->", "src/auth.py"]
    assert json.loads(update("show", "--json").stdout) == ledger()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "COMMAND"),
        (LOG[:3], "--resolved-to"),
        ([*LOG, "--tier", "blue"], "--tier"),
        ([*LOG, "--confidence", "1.5"], "--confidence"),
        ([*LOG, "--confidence", "nan"], "--confidence"),
        ([*LOG, "--signal", "hunch"], "--signal"),
        ([*LOG, "--pronoun", "a whole prompt typed in here"], "--pronoun"),
        (["correct", "nobody"], "nobody"),
        (["import", "nowhere.json"], "does not exist"),
        (["import", DATA / "legacy/ledger-0.1.json", DATA / "legacy/settings-0.10.json"], "is not a ledger"),
        (["reset"], "not confirmed"),
    ],
)
def test_bad_arguments_name_the_cause_and_change_nothing(home, arguments, cause):
    update(*LOG)
    before = files_under(home)
    assert cause in refusal(update(*arguments))
    assert files_under(home) == before


def test_importing_twice_adds_nothing(home):
    hook("fix it")
    assert update("import", DATA / "legacy").stdout == "Imported 4 resolutions and 3 analytics lines.\n"
    assert update("import", DATA / "legacy").stdout == "Imported 0 resolutions and 0 analytics lines.\n"
    assert [entry["tier_used"] for entry in entries()] == ["yellow", "red", "green", "yellow", None]
    assert entries()[0]["prompt_hash"] == hashlib.sha256(b"rename them before the quince launch").hexdigest()
    assert not any(b"quince" in content for content in files_under(home).values())


def test_an_import_larger_than_the_ledger_is_not_repeated(tmp_path):
    legacy = json.loads((DATA / "legacy/ledger-0.10.json").read_text())
    (tmp_path / "big.json").write_text(json.dumps({**legacy, "resolutions": legacy["resolutions"] * 150}))
    for _ in range(2):
        update("import", tmp_path / "big.json")
    assert (report()["resolutions"], report()["corrected"]) == (300, 150)


@pytest.mark.leaves_bad_data
def test_validate_names_the_place_of_a_violation():
    hook("fix it")
    assert update("validate").stdout.count("valid: ") == 2
    document = ledger()
    document["resolutions"][0]["tier_used"] = "blue"
    data_file("pronoun-ledger.json").write_text(json.dumps(document))
    assert "resolutions/0/tier_used" in refusal(update("validate"))


@pytest.mark.leaves_bad_data
def test_validate_checks_the_store_and_the_projects_settings(stage):
    stage.set_up("""echo mine > notes.md && mkdir .claude && echo '{"keep": ["a"]}' > .claude/pronoun-resolver.json""")
    stage.prompt("get the tests passing").bash("rm notes.md")
    stage.reply()
    output = update("validate", cwd=stage.project / "src").stdout
    assert ("records in" in output, "app/.claude/pronoun-resolver.json" in output) == (True, True)
    (stage.project / ".claude/pronoun-resolver.json").write_text('{"keep": "a"}')
    with Writer(Store(str(data_file("copies"))), 0) as writer:
        writer.index.rows("UPDATE versions SET record = '{' WHERE id = 1")
    line = refusal(update("validate"))
    assert ("pronoun-resolver.json: keep" in line, "history.sqlite3: versions 1" in line) == (True, True)


def test_show_says_what_claude_did_and_not_a_tier(stage):
    stage.set_up("echo a > a.md && echo b > b.md").prompt("list the notes").reply("There are a.md and b.md.")
    stage.prompt("delete it").bash("rm a.md", answer="yes")
    stage.reply()
    stage.prompt("fix it")
    rows = [line[26:39].strip() for line in update("show").stdout.splitlines()[2:] if line[0] != " "]
    assert rows == ["acted", "(still open)"]


def test_validate_says_how_to_get_jsonschema():
    hook("fix it")
    assert "pip install jsonschema" in refusal(run(sys.executable, "-S", ROOT / "bin/ledger-update.py", "validate"))


@pytest.mark.parametrize(("arguments", "answer"), [([], "y\n"), (["--yes"], "")])
def test_reset_empties_the_ledger_and_keeps_the_analytics(arguments, answer):
    hook("fix it")
    assert update("reset", *arguments, stdin=answer).returncode == 0
    assert (report()["resolutions"], report()["scanned"]) == (0, 1)


@pytest.mark.leaves_bad_data
def test_an_imported_entry_cannot_send_escapes_to_the_terminal(tmp_path):
    update(*LOG)
    escape = "\x1b[2J\x9b\u202e"
    entry = {**entries()[0], **dict.fromkeys(("id", "timestamp", "pronoun", "resolved_to"), escape)}
    (tmp_path / "theirs.json").write_text(json.dumps({**ledger(), "resolutions": [entry]}))
    update("reset", "--yes")
    update("import", tmp_path / "theirs.json")
    for command in ("show", "correct"):
        output = update(command).stdout
        assert ("[2J" in output, output.replace("\n", "").isprintable()) == (True, True)


def test_show_finds_each_entrys_project_and_prompt_and_stores_neither(home):
    (home / ".claude/projects/shop").mkdir(parents=True)
    prompt = "<ide_opened_file>a.py</ide_opened_file>\nfix it for \x1bzorblax"
    hook(prompt, session_id="one")
    hook("fix it", session_id="gone")
    append(home / ".claude/projects/shop/one.jsonl", user("hello"), user(prompt, cwd="/work/shop"))
    before = files_under(home)
    assert [line for line in update("show").stdout.splitlines() if line[0] == " "] == ["  in shop: fix it for zorblax"]
    assert files_under(home) == before
