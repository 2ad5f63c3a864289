"""Whatever goes wrong, nothing that was stored is lost, and no prompt or call is blocked."""

import hashlib
import json
import os
import shutil
import signal
import sys
import time
from itertools import count
from types import SimpleNamespace

import pytest

from copies import rig
from pronoun_resolver.aftermath import ending
from pronoun_resolver.cli import restore as command
from pronoun_resolver.copies import expiry, reading, sightings, taking, writer
from pronoun_resolver.copies.layout import USAGE
from pronoun_resolver.copies.writer import Writer
from pronoun_resolver.guard import call
from pronoun_resolver.hooks import turn as turn_hook
from quick import run_quickly

FAULTS = pytest.mark.parametrize("kind", ["kill", "full disk"])


def at_every_step(kind, tmp_path, run):
    """Yields after each run that met the fault, one step later every time, and always from the same store."""
    saved, witness = tmp_path / "saved", tmp_path / "refused"
    shutil.copytree(rig.folder(), saved)
    for step in count():
        done = run(rig.killed_at(step) if kind == "kill" else rig.disk_full_from(step, witness))
        if done.returncode != -signal.SIGKILL and not witness.exists():
            break
        assert "Traceback" not in done.stderr
        yield done
        shutil.rmtree(witness, ignore_errors=True)
        shutil.rmtree(rig.folder())
        shutil.copytree(saved, rig.folder())
    shutil.rmtree(saved)
    assert step > 1


def assert_sound():
    """Every record can be read, every content that it names is whole, and the count of bytes is not too low."""
    store = rig.store()
    for turn in store.turns():
        files = [loss.file for loss in (*turn.lost, *turn.changed) if loss.file]
        if turn.ended is None:
            files += [file for copy in turn.copies for file in store.snapshot(copy.snapshot).files.values()]
        for content in filter(None, (file.content for file in files)):
            with open(store.content_path(content, turn.id), "rb") as copy:
                assert hashlib.sha256(copy.read()).hexdigest() == content
    assert store.unreadable == {}
    assert int(store.read(USAGE).split()[0]) >= store.size() - 2 * 4224  # less the count's own file, and a draft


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
        with Writer(rig.store(), 0) as tidier:
            tidier.sweep()
        assert_sound()
        assert rig.copy_of("earlier\n").exists()
        assert rig.store().names("drafts") == []

    assert rig.copied() == ["notes.md", ".env"]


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
        assert len(rig.store().turns()[-1].lost) == 2
        assert not rig.is_stored("OTHER=2")
        assert kind == "kill" or "notes.md" in done.stdout or rig.store().names("open")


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


def test_another_conversation_finishes_an_end_that_was_cut_short(stage):
    stage.set_up("echo ideas > notes.md; echo KEY=1 > .env")
    rig.begin(stage)
    stage.bash("rm notes.md")
    stage.record("assistant", [{"type": "text", "text": "Done."}])
    rig.event(stage, "Stop", lambda: setattr(Writer, "settle_secrets", lambda *_: os._exit(0)))
    assert rig.is_stored("KEY=1")

    stage.session = "two"
    rig.begin(stage)
    assert not rig.is_stored("KEY=1")


def test_the_notice_is_shown_though_the_notes_after_it_fail(stage, monkeypatch):
    stage.set_up("echo ideas > notes.md")
    rig.begin(stage)
    stage.bash("rm notes.md")
    monkeypatch.setattr(ending, "note_the_end", lambda *_, **__: os.stat("/no/such/file"))
    assert "notes.md" in stage.reply()


def test_old_copies_expire_though_the_turns_copy_fails(stage, monkeypatch):
    stage.set_up("echo ideas > notes.md")
    rig.turn(stage, "rm notes.md")
    monkeypatch.setattr(expiry, "KEPT_SECONDS", 0)
    monkeypatch.setattr(writer, "_SECONDS_BETWEEN_SWEEPS", -1)
    monkeypatch.setattr(turn_hook, "_start", lambda *_: os.stat("/no/such/file"))
    rig.begin(stage)
    assert not rig.is_stored("ideas")


def test_two_conversations_in_one_checkout(stage):
    stage.set_up("echo first > first.md; echo second > second.md; echo KEY=1 > .env")
    other = type(stage).__new__(type(stage))
    vars(other).update(vars(stage), session="two", transcript=stage.transcript.with_name("two.jsonl"), notices=[])
    rig.begin(stage)
    rig.begin(other)
    stage.bash("rm first.md")
    other.bash("echo x > scratch.txt")
    assert "first.md" in stage.reply()
    other.bash("rm second.md .env", answer="yes")
    assert "second.md" in other.reply()

    one, two = rig.store().turns()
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
    assert len(rig.store().turns()[-1].copies) == 5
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


def test_a_restores_own_sweep_spares_its_turn(stage, monkeypatch):
    stage.set_up("echo 'the plan' > plan.md")
    rig.turn(stage, "echo other > plan.md")
    monkeypatch.setattr(expiry, "KEPT_SECONDS", 0)
    monkeypatch.setattr(writer, "CAP", writer.ROOM_FOR_RECORDS)
    assert "could not be copied first" in stage.restore("last").stdout
    assert stage.shell("cat plan.md plan.restored.md").stdout == b"other\nthe plan\n"


def test_a_turn_that_expires_while_a_restore_waits_for_the_lock(stage, monkeypatch):
    stage.set_up("echo ideas > notes.md; echo shared > shared.md")
    rig.turn(stage, "rm notes.md shared.md")

    def after_a_sweep(store, patience):
        with Writer(store, patience) as sweeper:
            sweeper.in_use.add(rig.copy_of("shared\n").name)
            sweeper.sweep()
        return Writer(store, patience)

    monkeypatch.setattr(expiry, "KEPT_SECONDS", 0)
    monkeypatch.setattr(command, "Writer", after_a_sweep)
    assert "notes.md: its copy is no longer in the store" in stage.restore("last").stderr
    assert (stage.project / "shared.md").exists()
    assert rig.store().turns() == []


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


@pytest.mark.leaves_bad_data
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-20], "it is damaged"),
        (lambda text: json.dumps({**json.loads(text), "ended": "soon"}), "it is damaged"),
        (lambda text: text.replace('"size":6', '"size":"6"'), "it is damaged"),
        (lambda text: text.replace('"schema_version":1', '"schema_version":2'), "a newer release wrote it"),
    ],
)
def test_a_record_that_cant_be_read_keeps_its_copies_and_spoils_no_other(stage, spoil, cause):
    stage.set_up("echo ideas > notes.md; echo more > more.md")
    spoilt = rig.turn(stage, "rm notes.md")
    (record,) = rig.folder().glob("turns/*")
    record.write_text(text := spoil(record.read_text()))
    (rig.folder() / USAGE).unlink()  # so that a sweep is due
    rig.turn(stage, "rm more.md")

    assert f"can't be read: {cause}" in stage.restore().stdout
    assert stage.restore(spoilt).stderr == f"restore.py: the record of {spoilt} can't be read: {cause}\n"
    assert stage.restore("last").returncode == 0
    assert (record.read_text(), rig.copy_of("ideas\n").exists(), rig.fault()) == (text, True, None)


@pytest.mark.leaves_bad_data
def test_a_damaged_snapshot_makes_the_turn_partial(stage):
    stage.set_up("echo ideas > notes.md")
    rig.begin(stage)
    first = rig.folder() / "contents" / rig.store().turns()[0].copies[0].snapshot
    first.write_text(first.read_text().replace('"size":6', '"size":"6"'))
    stage.bash("rm notes.md")
    assert "notes.md" in stage.reply()
    assert "partial" in stage.restore("last").stdout


def test_a_turn_ends_though_its_repository_broke(stage):
    stage.set_up("echo 'my own words' > src/app.py")
    rig.turn(stage, "echo other > src/app.py; echo junk > .git/HEAD")
    assert stage.restore("last").returncode == 0
    assert (stage.project / "src/app.py").read_text() == "my own words\n"


def test_a_very_long_turn_keeps_what_its_first_calls_destroyed(stage, monkeypatch):
    monkeypatch.setattr(taking, "_MOST_WHOLE_COPIES", 1)
    stage.set_up("echo ideas > ~/notes.md; echo other > other.md")
    rig.turn(stage, "rm ~/notes.md", "echo 1 > one.txt", "echo 2 > two.txt")
    thinned = rig.store().snapshot(rig.store().turns()[0].copies[1].snapshot)
    assert list(thinned.files) == [str(stage.home / "notes.md")]
    stage.restore("last")
    assert (stage.home / "notes.md").read_text() == "ideas\n"


def test_a_long_conversation_is_read_only_at_its_start_and_its_end(stage, monkeypatch):
    monkeypatch.setattr(sightings, "_MOST_FILES", 1)
    notes = stage.set_up("echo ideas > notes.md").project / "notes.md"
    ids = [rig.turn(stage) for _ in range(3)]
    seen = sightings.Sightings(rig.store(), rig.store().turns()[0].session).of(str(notes))
    assert [turn_id for *_, turn_id in seen] == [ids[0], ids[2]]


def test_a_clock_that_is_behind_the_disks_makes_no_copy_wait(stage, monkeypatch):
    monkeypatch.setattr(reading, "time", SimpleNamespace(time_ns=lambda: 0, monotonic=time.monotonic, sleep=sys.exit))
    rig.begin(stage.set_up("echo ideas > notes.md"))
    assert rig.copied() == ["notes.md"]
