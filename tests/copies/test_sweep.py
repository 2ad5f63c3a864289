"""How long copies last, what gives way when room is short, and that a promised copy stays."""

import os
import time

import pytest

from copies import rig
from copies.rig import days_later
from pronoun_resolver.copies import free_space, sweep, writer
from quick import run_quickly
from support import ROOT, run

SIZE = 1_000_000


def write_large(stage, name, size=SIZE, word=""):
    (stage.project / name).write_text(large(word or name, size))
    os.utime(stage.project / name, (1e9, 1e9))


def large(name, size=SIZE):
    return name.ljust(size, "\n")


def kept(*names):
    return [name for name in names if rig.copy_of(large(name)).exists()]


def lose(stage, name, size=SIZE):
    write_large(stage, name, size)
    rig.turn(stage, f"rm {name}")
    assert name in stage.notices[-1]


@pytest.fixture
def small_store(monkeypatch):
    """It has room for three large files. A sweep that a hook starts is run at once, where the test can wait for it."""
    monkeypatch.setattr(writer, "CAP", 3.9 * SIZE)
    monkeypatch.setattr(free_space, "start_sweep", lambda: sweep.sweep_if_due(rig.store()))


def test_the_cap_and_the_free_room_are_a_gigabyte():
    assert (writer.CAP, writer.LEFT_FREE) == (10**9, 2**30)


@pytest.mark.parametrize("switched_off", [None, "PRONOUN_RESOLVER_COPIES", "PRONOUN_RESOLVER_GUARD"])
def test_copies_last_seven_days(stage, monkeypatch, switched_off):
    rig.turn(stage.set_up("echo ideas > notes.md"), "rm notes.md")
    if switched_off:
        monkeypatch.setenv(switched_off, "off")
    rig.begin(stage, days_later(6.9))
    assert rig.is_stored("ideas")
    rig.begin(stage, days_later(7.1))
    assert not rig.is_stored("ideas")
    assert not rig.is_stored("notes.md")


def test_a_version_lasts_seven_days_from_the_last_copy_that_saw_it(stage):
    rig.turn(stage.set_up("echo ideas > notes.md"))
    rig.begin(stage, days_later(6))
    stage.shell("rm notes.md")
    rig.begin(stage, days_later(12))
    assert rig.is_stored("ideas")
    rig.begin(stage, days_later(14))
    assert not rig.is_stored("ideas")


@pytest.mark.parametrize("command", [["restore.py"], ["stats.py"], ["ledger-update.py", "show"]])
def test_any_command_lets_old_copies_expire(stage, command):
    rig.turn(stage.set_up("echo ideas > notes.md"), "rm notes.md")
    assert run_quickly(*command, prepare=days_later(7.1)).returncode == 0
    assert not rig.is_stored("ideas")


def test_a_record_from_the_future_expires_a_week_after_it_was_noticed(stage):
    rig.begin(stage.set_up("echo ideas > notes.md"), days_later(400))
    rig.event(stage, "Stop", days_later(400))
    stage.shell("rm notes.md")
    assert "1 stored version" in stage.restore("notes.md").stdout
    run_quickly("restore.py", prepare=days_later(7.1))
    assert not rig.is_stored("ideas")


def test_a_clock_that_was_set_back_costs_no_copy(stage):
    rig.turn(stage.set_up("echo ideas > notes.md"), "rm notes.md")
    rig.begin(stage, days_later(-9000))
    rig.begin(stage)
    assert rig.is_stored("ideas")


def test_a_sweep_takes_what_a_killed_hook_left(stage):
    rig.turn(stage.set_up("echo ideas > notes.md"), "rm notes.md")
    for name in ("incoming/content", "incoming/unfinished", f"objects/{'0' * 64}", "outgoing/one", "marks/nobody"):
        (rig.folder() / name).write_text("litter")
    rig.begin(stage)
    assert not rig.is_stored("litter")
    assert rig.is_stored("ideas")


def test_a_turn_stores_only_what_it_changed(stage):
    def rows():
        return [rig.store().index.column(f"SELECT count(*) FROM {table}")[0] for table in ("versions", "spans")]

    rig.turn(stage.set_up("mkdir data; for n in $(seq 300); do echo $n > data/$n.csv; done; echo 0 > notes.md"))
    (versions, spans), size = rows(), rig.store().size()
    for number in range(1, 6):
        rig.turn(stage, f"echo {number} > notes.md; mv src lib; mv lib src")
    assert rows() == [versions + 4, spans + 4]
    assert rig.store().size() - size < 5 * 15_000


def test_the_guard_never_sweeps_but_starts_a_sweep_when_the_store_is_over_its_cap(stage, monkeypatch, tmp_path):
    lose(stage, "lost")
    rig.begin(stage)
    write_large(stage, "recording")
    monkeypatch.setattr(writer, "CAP", 1.5 * SIZE)
    monkeypatch.setattr(sweep, "sweep", lambda _: os._exit(1))
    monkeypatch.setattr(free_space, "start_sweep", (tmp_path / "started").touch)
    assert rig.before_call(stage, "rm recording", days_later(30)).returncode == 0
    assert kept("lost", "recording") == ["lost", "recording"]
    assert (tmp_path / "started").exists()


def test_the_sweep_that_a_hook_starts_runs_by_itself(stage, monkeypatch):
    rig.turn(stage.set_up("echo ideas > notes.md"))
    (litter := rig.folder() / "outgoing/one").touch()
    with writer.Writer(rig.store(), 0) as one:
        one.index.rows("UPDATE totals SET swept = 0")
    starter = "import sys; from pronoun_resolver.copies import free_space as f; sys.argv.pop(0); f.start_sweep()"
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "lib"))
    assert run("python3", "-c", starter, ROOT / "bin/guard.py").returncode == 0
    for _ in range(3000):
        if rig.store().index.column("SELECT swept FROM totals") != [0]:
            break
        time.sleep(0.02)
    assert not litter.exists()


def test_a_guarded_call_gets_its_copy_in_the_middle_of_a_sweep(stage, monkeypatch):
    lose(stage, "old")
    rig.begin(stage)
    names = []

    def between_steps(_):
        (stage.project / (name := f"new-{len(names)}")).write_text(large(name))
        names.append(name)
        assert "A copy is kept" in stage.reason(f"git clean -f {name}")

    monkeypatch.setattr(writer, "time", type("Time", (), {"monotonic": time.monotonic, "sleep": between_steps}))
    sweep.sweep(rig.store())
    assert len(names) > 2
    assert kept("old", *names) == ["old", *names]


@pytest.mark.usefixtures("small_store")
def test_precautions_give_way_before_an_older_real_loss(stage):
    lose(stage, "lost")
    for name in ("one", "two", "three", "four"):
        write_large(stage, "work", word=name)
        rig.turn(stage)
        assert rig.store().size() <= writer.CAP
    assert kept("lost", "one", "two", "three")[0] == "lost"
    assert len(kept("one", "two", "three")) < 3


@pytest.mark.usefixtures("small_store")
def test_a_small_loss_outlasts_an_export_that_claude_rewrites(stage):
    rig.turn(stage.set_up("echo 'ten bytes' > notes.md"), "rm notes.md")
    rewrites = [f"yes {number} | head -c {int(1.4 * SIZE)} > export.csv" for number in range(6)]
    rig.begin(stage)
    for command in rewrites:
        assert stage.bash(command) is None
        assert rig.store().size() <= writer.CAP
    stage.reply()
    assert stage.restore("notes.md", "--version", "last").returncode == 0


@pytest.mark.usefixtures("small_store")
def test_real_losses_and_small_versions_outlast_ordered_deletions(stage):
    rig.turn(stage.set_up("echo 'ten bytes' > notes.md; echo first > plan.md"), "rm notes.md")
    write_large(stage, "thesis", SIZE // 5)
    lose(stage, "lost")
    stage.shell("echo second > plan.md; : > thesis")
    for name in ("a.iso", "b.iso", "c.iso", "d.iso"):
        write_large(stage, name)
        stage.prompt(f"delete {name}").bash(f"rm {name}")
        assert stage.reply() == ""
        assert rig.store().size() <= writer.CAP
    assert (kept("lost"), rig.is_stored("ten bytes"), rig.copy_of("first\n").exists()) == (["lost"], True, True)
    assert rig.copy_of(large("thesis", SIZE // 5)).exists()


@pytest.mark.usefixtures("small_store")
def test_of_real_losses_the_largest_goes_first_but_not_the_one_just_promised(stage):
    for name, size in (("small", 10), ("medium", SIZE), ("large", int(1.2 * SIZE)), ("largest", int(1.9 * SIZE))):
        lose(stage, name, size)
    assert rig.store().size() <= writer.CAP
    assert "given up to make room" in stage.restore("large").stderr
    assert stage.restore("small", "medium", "largest", "--version", "last").returncode == 0


@pytest.mark.usefixtures("small_store")
def test_the_copy_for_a_refused_call_pushes_out_no_real_loss(stage):
    for name in ("one", "two", "three"):
        lose(stage, name)
    write_large(stage, "recording", 2 * SIZE)
    assert "A copy is kept" in stage.prompt("clean up").bash("rm recording", answer="no")
    stage.prompt("get the tests passing").reply()
    assert kept("one", "two", "three") == ["one", "two", "three"]
    assert rig.store().size() <= writer.CAP


@pytest.mark.usefixtures("small_store")
def test_records_that_fill_the_store_give_way_but_a_loss_stays(stage, monkeypatch):
    monkeypatch.setattr(writer, "CAP", 600_000)
    rig.turn(stage.set_up("echo ideas > notes.md"), "rm notes.md")
    for _ in range(8):
        stage.shell("rm -rf data; mkdir data; cd data; touch $(seq 200)")
        rig.turn(stage)
    assert rig.store().size() <= 1.3 * writer.CAP
    assert stage.restore("notes.md", "--version", "last").returncode == 0


def test_the_disk_keeps_its_free_gigabyte(stage, monkeypatch):
    monkeypatch.setattr(writer, "free_bytes", lambda _: writer.LEFT_FREE)
    rig.begin(stage.set_up("echo ideas > notes.md"))
    assert "no room" in stage.reason("rm notes.md")
    assert not rig.is_stored("ideas")


@pytest.mark.usefixtures("small_store")
def test_precautions_give_way_on_a_nearly_full_disk(stage, monkeypatch):
    lose(stage, "lost")
    write_large(stage, "precaution")
    rig.turn(stage)
    (stage.project / "precaution").unlink()
    monkeypatch.setattr(writer, "free_bytes", lambda _: writer.LEFT_FREE + 2 * SIZE - rig.store().size())
    rig.begin(stage)
    assert kept("lost", "precaution") == ["lost"]


@pytest.mark.parametrize("days", [0.6, 20])
def test_a_promised_copy_lasts_however_long_the_dialog_stays_open(stage, days):
    stage.set_up("echo KEY=1 > .env; echo OTHER=2 > .env.local; echo ideas > notes.md").prompt("clean up")
    call = stage.call("Bash", command="rm .env notes.md")
    assert "A copy is kept" in stage.reason("rm .env notes.md", call)
    rig.begin(rig.another_conversation(stage), days_later(days))
    assert not rig.is_stored("OTHER=2")
    stage.shell("rm .env notes.md")
    stage.result(call, permissionDecision={"reasonCode": "hook:PreToolUse"})
    assert ".env" in stage.reply()
    assert stage.restore("last").returncode == 0
    assert stage.shell("cat .env notes.md").stdout == b"KEY=1\nideas\n"


def test_two_open_dialogs_keep_only_the_secrets_that_they_promised(stage):
    stage.set_up("echo KEY=1 > .env; echo OTHER=2 > .env.local; echo ideas > notes.md")
    second = rig.another_conversation(stage)
    for one, command in ((stage, "rm notes.md"), (second, "rm .env")):
        assert one.prompt("clean up").reason(command, one.call("Bash", command=command))
    stage.session, stage.transcript = "three", stage.transcript.with_name("three.jsonl")
    rig.begin(stage, days_later(1))
    assert (rig.is_stored("KEY=1"), rig.is_stored("OTHER=2")) == (True, False)


def test_an_open_dialog_keeps_the_log_of_a_secret_database(stage):
    stage.set_up("echo pages > secrets.db; echo latest rows > secrets.db-wal").prompt("clean up")
    assert stage.reason("rm secrets.db", stage.call("Bash", command="rm secrets.db"))
    rig.begin(rig.another_conversation(stage), days_later(1))
    assert rig.is_stored("latest rows")


def test_a_turn_that_was_taken_for_abandoned_still_gets_its_notice(stage):
    rig.begin(stage.set_up("echo ideas > notes.md"))
    rig.begin(rig.another_conversation(stage), days_later(0.6))
    stage.bash("rm notes.md")
    assert "notes.md" in stage.reply()


@pytest.mark.parametrize("by_name", [False, True])
def test_a_promised_copy_outlasts_the_forgetting_of_an_earlier_loss(stage, by_name):
    earlier = rig.turn(stage.set_up("echo ideas > notes.md"), "rm notes.md")
    stage.restore(earlier)
    call = stage.prompt("clean up").call("Bash", command="rm notes.md")
    assert "A copy is kept" in stage.reason("rm notes.md", call)
    assert "still running was promised" in stage.restore("forget", "notes.md" if by_name else earlier).stdout
    stage.shell("rm notes.md")
    stage.result(call)
    stage.reply()
    assert stage.restore("last").returncode == 0
    assert (stage.project / "notes.md").read_text() == "ideas\n"


def test_a_restore_says_that_the_copy_is_from_before_the_dialog(stage):
    call = stage.set_up("echo ideas > notes.md; echo other > other.md").prompt("clean up").call("Bash", command="rm")
    assert stage.reason("rm notes.md", call)
    stage.shell("echo 'saved meanwhile' >> notes.md; rm notes.md")
    stage.result(call)
    rig.event(stage, "Stop", days_later(0.01))
    assert "its copy is older than that save" in stage.restore("last").stdout
    assert "older" not in stage.restore(rig.turn(stage, "rm other.md")).stdout
