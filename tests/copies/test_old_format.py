"""A store that release 1.2 wrote opens whole, even while a hook of that release still runs."""

import json
import os
import shutil

import pytest

from copies import old_store, rig
from copies.old_store import EDIT, LOSS, RUNNING
from pronoun_resolver.copies.layout import OLD_NAMES
from quick import run_quickly
from support import ROOT, as_plain_user, files_under, run


def assert_opens_whole(stage):
    assert "deleted    notes.md (14 bytes)" in stage.restore().stdout
    for arguments in ([LOSS], ["plan.md", "--version", "last"], [RUNNING]):
        assert stage.restore(*arguments).returncode == 0
    found = stage.shell("cat notes.md plan.md draft.md .env src/app*.py; git show topic:topic.md").stdout.decode()
    assert {"careful notes", "first plan", "draft", "KEY=1", "mine", "topic"} <= set(found.splitlines())


@pytest.mark.parametrize("after_a_prompt", [False, True])
def test_everything_comes_back(stage, after_a_prompt):
    old_store.lay_out(stage)
    if after_a_prompt:
        rig.begin(stage)
    assert_opens_whole(stage)
    assert rig.fault() is None


def test_the_turn_that_only_edited_comes_back_with_turn(stage):
    assert old_store.lay_out(stage).restore(EDIT, "--turn").returncode == 0
    assert stage.shell("cat plan*.md").stdout.count(b"first plan") == 1


def test_a_turn_that_began_before_the_upgrade_ends_with_its_notice(stage):
    old_store.resume_the_running_turn(old_store.lay_out(stage))
    notice = stage.reply()
    assert (".env" in notice, "draft.md" in notice, RUNNING in notice) == (True, True, True)
    assert not rig.is_stored("OTHER=2")
    assert stage.restore("last").returncode == 0
    assert (stage.project / ".env").read_text() == "KEY=1\n"


def test_the_old_files_stay_for_the_old_hooks_until_they_have_been_quiet_for_a_day(stage):
    old_store.lay_out(stage)
    before = {path: data for path, data in files_under(rig.folder()).items() if "notes" not in path.parts}
    rig.begin(stage)
    assert before.items() <= files_under(rig.folder()).items()
    rig.begin(stage, rig.days_later(1.1))
    assert not any((rig.folder() / name).exists() for name in OLD_NAMES)
    assert not rig.is_stored("OTHER=2")
    assert "careful notes" in stage.restore(LOSS, "--diff").stdout


def test_an_old_hooks_sweep_takes_nothing_of_ours(stage):
    """That sweep takes copies and changes out of the records, and at its worst empties every folder that it knows."""
    old_store.lay_out(stage).set_up("echo newer > later.md")
    stage.restore()
    later = rig.turn(stage, "rm later.md")
    for record in rig.folder().glob("turns/*"):
        record.write_text(json.dumps({**json.loads(record.read_text()), "copies": [], "changed": []}))
    rig.begin(stage, rig.days_later(0.1))
    for name in ("contents", "secrets", "turns", "open", "notes"):
        shutil.rmtree(rig.folder() / name)
    assert stage.restore(later).returncode == 0
    assert_opens_whole(stage)


def test_what_an_old_hook_writes_later_is_taken_in(stage):
    old_store.lay_out(stage).restore()
    (record,) = rig.folder().glob(f"turns/*-{LOSS}.json")
    record.write_text(json.dumps({**json.loads(record.read_text()), "restores": 3}))
    listed = {turn["id"]: turn["restores"] for turn in json.loads(stage.restore("--json").stdout)["turns"]}
    assert listed == {LOSS: 3, RUNNING: 0}


def test_old_copies_expire_too(stage):
    old_store.lay_out(stage, days_ago=8)
    for path in rig.folder().rglob("*"):
        os.utime(path, (0, path.stat().st_mtime - 8 * 86400))
    stage.restore()
    assert not rig.is_stored("careful notes")


def test_forget_reaches_the_old_files(stage):
    assert old_store.lay_out(stage).restore("forget", LOSS).returncode == 0
    assert not rig.is_stored("careful notes")
    assert stage.restore(RUNNING).returncode == 0


def test_a_read_only_store_of_the_old_format_gives_files_back(stage):
    old_store.lay_out(stage).shell(f"chmod -R a-w '{rig.folder()}'")
    done = run(*as_plain_user(), ROOT / "bin/restore.py", "notes.md", "--version", "last")
    assert (done.stderr, (stage.project / "notes.md").read_text()) == ("", "careful notes\n")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-20], "it is damaged"),
        (lambda text: json.dumps({**json.loads(text), "ended": "soon"}), "it is damaged"),
        (lambda text: text.replace('"size":14', '"size":"14"'), "it is damaged"),
        (lambda text: text.replace('"schema_version":1', '"schema_version":3'), "a newer release wrote it"),
    ],
)
def test_a_record_that_cant_be_read_keeps_its_copies_and_spoils_no_other(stage, spoil, cause):
    (record,) = old_store.lay_out(stage) and rig.folder().glob(f"turns/*-{LOSS}.json")
    record.write_text(text := spoil(record.read_text()))
    rig.begin(stage, rig.days_later(2))
    assert stage.restore(LOSS).stderr == f"restore.py: the record of {LOSS} can't be read: {cause}\n"
    assert stage.restore(RUNNING).returncode == 0
    assert (record.read_text(), rig.is_stored("careful notes"), rig.fault()) == (text, True, None)


@pytest.mark.long
@rig.FAULTS
def test_a_fault_at_any_step_of_the_migration(stage, tmp_path, kind):
    def migrate(fault):
        return run_quickly("restore.py", prepare=lambda: (rig.days_later(2)(), fault()))

    old_store.lay_out(stage)
    for _ in rig.at_every_step(kind, tmp_path, migrate):
        rig.assert_sound()
        listed = {turn["id"]: len(turn["lost"]) for turn in json.loads(stage.restore("--json").stdout)["turns"]}
        assert listed == {LOSS: 3, RUNNING: 2}
        assert all(rig.copy_of(text).exists() for text in ("careful notes\n", "first plan\n", "KEY=1\n"))
    assert not (rig.folder() / "turns").exists()
    assert_opens_whole(stage)
