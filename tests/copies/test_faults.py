"""Whatever goes wrong, nothing that was stored is lost, and no prompt or call is blocked."""

import os
import sqlite3
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from copies import rig
from copies.rig import FAULTS, assert_sound, at_every_step
from pronoun_resolver.aftermath import turn_end
from pronoun_resolver.copies import file_copy, index, session_copies, sweep, writer
from pronoun_resolver.copies.layout import INDEX
from pronoun_resolver.copies.writer import Writer
from pronoun_resolver.guard import call
from pronoun_resolver.hooks import turn_hook
from pronoun_resolver.storage import locks
from quick import run_quickly
from support import refusal


@FAULTS
def test_a_fault_at_any_step_of_a_copy(stage, tmp_path, kind):
    stage.set_up("echo earlier > earlier.md")
    rig.turn(stage, "rm earlier.md")
    rig.begin(stage)
    stage.shell("echo ideas > notes.md; echo KEY=1 > .env")

    for done in at_every_step(kind, tmp_path, lambda fault: rig.before_call(stage, "cp README.md notes.md", fault)):
        assert kind == "kill" or (done.returncode, done.stderr) == (0, "")
        assert '"deny"' not in done.stdout
        assert_sound()
        sweep.sweep_if_due(rig.store())
        assert_sound()
        assert rig.copy_of("earlier\n").exists()
        assert rig.store().names("incoming") == []
        assert rig.store().counted_size() == pytest.approx(rig.store().size(), abs=30_000)
        assert rig.is_stored("KEY=1") == (len(rig.turns()[-1].copies) == 2)

    assert rig.copied() == [".env", "notes.md"]


@FAULTS
def test_a_fault_at_any_step_of_a_turns_start(stage, tmp_path, kind):
    stage.set_up("echo earlier > earlier.md")
    rig.turn(stage, "rm earlier.md")
    stage.shell("echo ideas > notes.md")

    for done in at_every_step(kind, tmp_path, lambda fault: rig.begin(stage, fault)):
        assert kind == "kill" or (done.returncode, done.stdout, done.stderr) == (0, "", "")
        assert_sound()
        rig.before_call(stage, "rm notes.md")
        assert rig.copied() == ["notes.md"]


@FAULTS
def test_a_fault_at_any_step_of_a_turns_end(stage, tmp_path, kind):
    stage.set_up("echo ideas > notes.md; echo KEY=1 > .env; echo OTHER=2 > .env.local")
    rig.begin(stage)
    stage.bash("rm notes.md .env", answer="yes")
    stage.record("assistant", [{"type": "text", "text": "Done."}])

    for done in at_every_step(kind, tmp_path, lambda fault: rig.event(stage, "Stop", fault)):
        assert kind == "kill" or (done.returncode, done.stderr) == (0, "")
        assert_sound()
        rig.event(stage, "SessionEnd")
        assert_sound()
        assert len(rig.turns()[-1].lost) == 2
        assert kind == "kill" or "notes.md" in done.stdout or rig.turns()[-1].mark
        sweep.sweep_if_due(rig.store())
        assert not rig.is_stored("OTHER=2")


@FAULTS
def test_a_fault_at_any_step_of_a_restore(stage, tmp_path, kind):
    stage.set_up("echo ideas > notes.md; echo 'the plan' > plan.md")
    rig.turn(stage, "rm notes.md; echo other > plan.md")
    notes, plan = stage.project / "notes.md", stage.project / "plan.md"
    left = plan.stat().st_mtime_ns

    for done in at_every_step(kind, tmp_path, lambda fault: run_quickly("restore.py", "last", prepare=fault)):
        assert kind == "kill" or len(done.stderr.splitlines()) <= 1
        assert_sound()
        assert plan.read_text() == "other\n" or rig.copy_of("other\n").exists()
        assert stage.restore("last").returncode == 0
        assert (notes.read_text(), plan.read_text()) == ("ideas\n", "the plan\n")
        assert not list(stage.project.glob(".pronoun*"))
        notes.unlink()
        plan.write_text("other\n")
        os.utime(plan, ns=(left, left))


@pytest.mark.long
@FAULTS
def test_a_fault_at_any_step_of_a_sweep(stage, tmp_path, monkeypatch, kind):
    stage.set_up("echo expired > old.md; echo ideas > notes.md; seq 99999 > large.txt")
    rig.turn(stage, "rm old.md")
    rig.begin(stage, rig.days_later(6))
    rig.before_call(stage, "rm notes.md", rig.days_later(6))
    stage.shell("rm notes.md")
    assert "notes.md" in rig.event(stage, "Stop", rig.days_later(6)).stdout
    monkeypatch.setattr(writer, "CAP", 500_000)

    def swept(fault=lambda: None):
        return run_quickly("restore.py", prepare=lambda: (rig.days_later(8)(), fault()))

    for _ in at_every_step(kind, tmp_path, swept):
        assert_sound()
        assert rig.copy_of("ideas\n").exists()
        rig.begin(stage, rig.days_later(8))
        assert not rig.is_stored("expired")
    assert (rig.is_stored("expired"), rig.is_stored("99999"), rig.is_stored("ideas")) == (False, False, True)


@FAULTS
def test_a_fault_at_any_step_of_forget(stage, tmp_path, kind):
    stage.set_up("echo ideas > notes.md; echo leaked > leaked.csv")
    rig.turn(stage, "rm notes.md leaked.csv")
    for _ in at_every_step(
        kind, tmp_path, lambda fault: run_quickly("restore.py", "forget", "leaked.csv", prepare=fault)
    ):
        assert_sound()
        stage.restore("forget", "leaked.csv")
        sweep.sweep_if_due(rig.store())
        assert (rig.copy_of("ideas\n").exists(), rig.is_stored("leaked\n")) == (True, False)


def test_the_notice_is_shown_though_the_notes_after_it_fail(stage, monkeypatch):
    stage.set_up("echo ideas > notes.md")
    rig.begin(stage)
    stage.bash("rm notes.md")
    monkeypatch.setattr(turn_end, "note_the_end", lambda *_, **__: os.stat("/no/such/file"))
    assert "notes.md" in stage.reply()


def test_old_copies_expire_though_the_turns_copy_fails(stage, monkeypatch):
    stage.set_up("echo ideas > notes.md")
    rig.turn(stage, "rm notes.md")
    monkeypatch.setattr(turn_hook, "_start", lambda *_: os.stat("/no/such/file"))
    rig.begin(stage, rig.days_later(8))
    assert not rig.is_stored("ideas")


def test_two_conversations_in_one_checkout(stage):
    stage.set_up("echo first > first.md; echo second > second.md; echo KEY=1 > .env")
    other = rig.another_conversation(stage)
    rig.begin(stage)
    rig.begin(other)
    stage.bash("rm first.md")
    other.bash("echo x > scratch.txt")
    assert "first.md" in stage.reply()
    other.bash("rm second.md .env", answer="yes")
    assert "second.md" in other.reply()

    one, two = rig.turns()
    assert [os.path.basename(loss.name) for loss in one.lost] == ["first.md"]
    assert [stage.restore(turn.id).returncode for turn in (one, two)] == [0, 0]
    assert stage.shell("cat first.md second.md .env").stdout == b"first\nsecond\nKEY=1\n"


def test_copies_at_the_same_moment_are_all_kept(stage):
    stage.set_up("for name in a b c d; do echo $name > $name.md; done")
    rig.begin(stage)
    children = []
    for name in "abcd":
        if not (child := os.fork()):
            os._exit(rig.before_call(stage, f"rm {name}.md").returncode)
        children.append(child)
    assert [os.waitpid(child, 0)[1] for child in children] == [0] * 4
    assert len(rig.turns()[-1].copies) == 5
    assert_sound()


def test_a_store_that_stays_locked_blocks_nothing(stage, monkeypatch):
    stage.set_up("echo ideas > notes.md")
    monkeypatch.setattr(turn_hook, "_SECONDS_TO_COPY", 0.01)
    monkeypatch.setattr(call, "_SECONDS_TO_COPY", 0.02)
    with Writer(rig.store(), 0):
        assert rig.begin(stage).returncode == 0
        assert "the copy failed" in stage.reason("rm notes.md")


def test_expiry_waits_for_a_restore(stage, tmp_path):
    stage.set_up("echo ideas > notes.md")
    rig.turn(stage, "rm notes.md")

    def try_to_sweep():
        with pytest.raises(TimeoutError), Writer(rig.store(), 0):
            pass
        (tmp_path / "kept out").touch()

    done = run_quickly("restore.py", "last", prepare=rig.on_opening(rig.copy_of("ideas\n").name, try_to_sweep))
    assert done.returncode == 0
    assert (tmp_path / "kept out").exists()


def test_a_restore_replaces_nothing_that_it_cant_copy_first(stage, monkeypatch):
    rig.turn(stage.set_up("echo 'the plan' > plan.md"), "echo other > plan.md")
    monkeypatch.setattr(writer, "free_bytes", lambda _: 0)
    assert "could not be copied first" in stage.restore("last").stdout
    assert stage.shell("cat plan.md plan.restored.md").stdout == b"other\nthe plan\n"


def test_a_disk_without_locks_still_keeps_copies(stage, monkeypatch):
    monkeypatch.setattr(locks, "_system_lock", lambda _: os.close(-1))
    rig.turn(stage.set_up("echo ideas > notes.md"), "rm notes.md")
    assert (rig.folder() / "no-locks").exists()
    (left_by_a_kill := rig.folder() / f"{INDEX}.lock").mkdir()
    os.utime(left_by_a_kill, (0, 0))
    rig.turn(stage)
    assert stage.restore("last").returncode == 0


def test_a_file_that_changes_once_while_it_is_copied_is_read_again(stage):
    notes = stage.set_up("echo ideas > notes.md").project / "notes.md"
    rig.begin(stage, rig.on_opening("notes.md", lambda: notes.read_text() == "ideas\n" and notes.write_text("more\n")))
    file = rig.snapshot().files[str(notes)]
    assert (file.content, file.note) == (rig.copy_of("more\n").name, "")


def test_a_file_that_keeps_changing_says_so(stage):
    notes = stage.set_up("echo ideas > notes.md").project / "notes.md"
    rig.begin(stage, rig.on_opening("notes.md", lambda: notes.write_text(notes.read_text() + "more\n")))
    rig.unseen(stage, "rm notes.md")
    stage.reply()
    assert "may be partial" in stage.restore("last").stdout
    assert notes.read_text().startswith("ideas\n")


def test_a_file_that_becomes_a_fifo_costs_only_its_own_copy(stage):
    notes = stage.set_up("echo ideas > notes.md; echo other > other.md").project / "notes.md"
    rig.begin(stage, rig.on_opening("notes.md", lambda: (notes.unlink(), os.mkfifo(notes))))
    assert rig.copied() == ["other.md"]


def test_a_fifo_is_never_read_or_replaced(stage):
    stage.set_up("mkdir box; mkfifo box/pipe; echo ideas > box/notes.md")
    rig.turn(stage, "rm -r box; mkdir box; mkfifo box/notes.md")
    assert stage.restore("last", "--diff").returncode == 0
    assert stage.restore("last").returncode == 0
    assert (stage.project / "box/notes.md").is_fifo()
    assert (stage.project / "box/notes.restored.md").read_text() == "ideas\n"


def test_a_fifo_in_a_repository_doesnt_spoil_its_copy(stage):
    stage.set_up("git init -q inner; cd inner; echo a > a; git add a; git commit -qm a; mkfifo .git/daemon")
    rig.begin(stage)
    assert "A copy is kept" in stage.reason("rm -rf inner")


@pytest.mark.parametrize("obstacle", ["ln -s ~/elsewhere docs", "ln -s nowhere docs", "echo text > docs"])
def test_a_restore_goes_round_what_replaced_a_parent_folder(stage, obstacle):
    stage.set_up("mkdir -p docs/old ~/elsewhere; echo ideas > docs/old/notes.md")
    rig.turn(stage, "rm -r docs")
    stage.shell(obstacle)
    assert "stands where its folder was" in stage.restore("last").stdout
    assert (stage.project / "docs.restored/old/notes.md").read_text() == "ideas\n"
    assert list((stage.home / "elsewhere").iterdir()) == []
    assert "already there" in stage.restore("last").stdout


def test_a_restore_doesnt_write_through_a_link_that_it_restored(stage):
    stage.set_up("mkdir ~/elsewhere; ln -s ~/elsewhere docs")
    rig.turn(stage, "rm docs; mkdir docs; echo new > docs/notes.md", "rm -r docs")
    assert stage.restore("last").returncode == 0
    assert (stage.project / "docs").is_symlink()
    assert list((stage.home / "elsewhere").iterdir()) == []


def test_a_damaged_copy_is_refused_and_the_others_come_back(stage):
    stage.set_up("echo ideas > notes.md; echo other > other.md")
    rig.turn(stage, "rm notes.md other.md")
    rig.copy_of("ideas\n").write_text("idea?\n")
    assert "notes.md: its copy is damaged" in stage.restore("last", "--diff").stdout
    done = stage.restore("last")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "notes.md: its copy is damaged" in done.stderr
    assert rig.git(stage, "status --porcelain") == "?? other.md"


def test_a_copy_that_was_cut_short_is_taken_again(stage):
    stage.set_up("echo ideas > notes.md")
    rig.begin(stage)
    rig.copy_of("ideas\n").write_text("")
    stage.bash("rm notes.md")
    assert rig.copy_of("ideas\n").read_text() == "ideas\n"


def change_the_index(statement):
    with closing(sqlite3.connect(rig.folder() / INDEX, isolation_level=None)) as database:
        database.execute(statement)


@pytest.mark.leaves_bad_data
@pytest.mark.parametrize("record", ["'{'", """json_set(record, '$.ended', 'soon')"""])
def test_a_record_that_cant_be_read_keeps_its_copies_and_is_not_passed_over_by_last(stage, record):
    stage.set_up("echo first > first.md; echo ideas > notes.md; echo more > more.md")
    rig.turn(stage, "rm first.md")
    spoilt = rig.turn(stage, "rm notes.md")
    change_the_index(f"UPDATE turns SET record = {record} WHERE id = '{spoilt}'")
    sweep.sweep(rig.store())

    assert "can't be read: it is damaged" in stage.restore().stdout
    assert refusal(stage.restore(spoilt)) == f"restore.py: the record of {spoilt} can't be read: it is damaged"
    assert "last is not known" in refusal(stage.restore("last"))
    assert stage.restore("notes.md", "--version", "last").returncode == 0
    rig.turn(stage, "rm more.md")
    assert (stage.restore("last").returncode, rig.fault()) == (0, None)


@pytest.mark.leaves_bad_data
def test_a_damaged_copy_record_makes_the_turn_partial(stage):
    rig.begin(stage.set_up("echo ideas > notes.md"))
    change_the_index("UPDATE copies SET record = '{'")
    stage.bash("rm notes.md")
    assert "notes.md" in stage.reply()
    assert "partial" in stage.restore("last").stdout


@pytest.mark.parametrize("part", ["header", "spans"])
def test_a_damaged_index_is_rebuilt_and_no_content_is_deleted(stage, part):
    earlier = rig.turn(stage.set_up("echo ideas > notes.md; echo more > more.md"), "rm notes.md")
    (page,) = rig.store().index.column("SELECT rootpage FROM sqlite_master WHERE name = 'spans'")
    with (rig.folder() / INDEX).open("r+b") as file:
        file.seek(0 if part == "header" else (page - 1) * 4096)
        file.write(b"x" * 100)
    rig.turn(stage.prompt("hello"), "rm more.md")
    assert stage.restore("last").returncode == 0
    assert "index was damaged" in stage.restore().stdout
    assert rig.copy_of("ideas\n").exists()
    assert (stage.restore(earlier).returncode == 0) == (part == "spans")


@pytest.mark.leaves_bad_data
def test_a_newer_releases_store_is_left_untouched(stage):
    rig.turn(stage.set_up("echo ideas > notes.md; echo more > more.md"), "rm notes.md")
    change_the_index("PRAGMA user_version = 3")
    before = (rig.folder() / INDEX).read_bytes()
    rig.begin(stage, rig.days_later(8))
    assert "No copy is kept" in stage.reason("rm more.md")
    assert "a newer release wrote it" in refusal(stage.restore())
    assert ((rig.folder() / INDEX).read_bytes(), rig.is_stored("ideas")) == (before, True)


def test_a_turn_ends_though_its_repository_broke(stage):
    stage.set_up("echo 'my own words' > src/app.py")
    rig.turn(stage, "echo other > src/app.py; echo junk > .git/HEAD")
    assert stage.restore("last").returncode == 0
    assert (stage.project / "src/app.py").read_text() == "my own words\n"


def test_a_long_conversation_is_read_only_at_its_start_and_its_end(stage, monkeypatch):
    monkeypatch.setattr(session_copies, "_MOST_COPIES", 1)
    notes = stage.set_up("echo ideas > notes.md").project / "notes.md"
    for _ in range(3):
        rig.turn(stage)
    seen = session_copies.SessionCopies(rig.store(), rig.turns()[0].session).of(str(notes))
    assert [moment for moment, _ in seen] == [turn.copies[0].time for turn in rig.turns()[::2]]


def test_a_clock_that_is_behind_the_disks_makes_no_copy_wait(stage, monkeypatch):
    monkeypatch.setattr(file_copy, "time", SimpleNamespace(time_ns=lambda: 0, monotonic=time.monotonic, sleep=sys.exit))
    rig.begin(stage.set_up("echo ideas > notes.md"))
    assert rig.copied() == ["notes.md"]


@pytest.mark.leaves_bad_data
def test_a_python_without_sqlite_holds_what_it_cant_copy(stage, monkeypatch):
    monkeypatch.setattr(index, "HAS_SQLITE", False)
    assert "No copy is kept" in stage.set_up("echo ideas > notes.md").prompt("get the tests passing").reason("rm *.md")
    assert "lacks sqlite3" in refusal(stage.restore())
