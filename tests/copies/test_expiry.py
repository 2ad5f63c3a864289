"""How long copies last, and what gives way when room is short."""

import time

import pytest

from copies import rig
from pronoun_resolver.copies import writer
from pronoun_resolver.copies.writer import Writer

DAY = 86400
SIZE = 200_000


def days_later(days):
    def prepare():
        now = time.time
        time.time = lambda: now() + days * DAY

    return prepare


def write_large(stage, name):
    (stage.project / name).write_text(large(name))


def large(name):
    return name.ljust(SIZE, "\n")


def kept(*names):
    return [name for name in names if rig.copy_of(large(name)).exists()]


@pytest.fixture
def small_store(monkeypatch):
    """It has room for three large files."""
    monkeypatch.setattr(writer, "ROOM_FOR_RECORDS", 50_000)
    monkeypatch.setattr(writer, "CAP", 3 * SIZE + 190_000)
    monkeypatch.setattr(writer, "_RESERVED_AT_ONCE", 1)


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


def test_a_sweep_takes_what_a_killed_hook_left(stage):
    rig.turn(stage.set_up("echo ideas > notes.md"), "rm notes.md")
    (rig.folder() / "secrets/abcdef").mkdir()
    for name in ("drafts/content", f"contents/{'0' * 64}", "secrets/abcdef/one", "open/nobody"):
        (rig.folder() / name).write_text("litter")
    with Writer(rig.store(), 0) as sweeper:
        sweeper.sweep()
    assert not rig.is_stored("litter")
    assert rig.is_stored("ideas")


@pytest.mark.usefixtures("small_store")
def test_precautions_give_way_before_an_older_real_loss(stage):
    write_large(stage, "lost")
    rig.turn(stage, "rm lost")
    for name in ("one", "two", "three", "four"):
        write_large(stage, name)
        rig.turn(stage)
        (stage.project / name).unlink()
        assert rig.store().size() <= writer.CAP
    assert kept("lost", "one", "four") == ["lost", "four"]


@pytest.mark.usefixtures("small_store")
def test_the_oldest_real_loss_gives_way_only_to_a_calls_target(stage):
    for name in ("one", "two", "three"):
        write_large(stage, name)
        rig.turn(stage, f"rm {name}")
    write_large(stage, "four")
    rig.begin(stage)
    assert kept("one", "two", "three", "four") == ["one", "two", "three"]
    assert stage.bash("rm four") is None
    assert kept("one", "two", "three", "four") == ["two", "three", "four"]
    assert rig.store().size() <= writer.CAP


@pytest.mark.usefixtures("small_store")
def test_one_turn_cant_outgrow_the_cap(stage):
    for name in "abcde":
        write_large(stage, name)
    rig.begin(stage)
    assert "no room" in stage.reason("rm a b c d e")
    assert len(kept(*"abcde")) == 3
    assert rig.store().size() <= writer.CAP


def test_the_disk_keeps_its_free_gigabyte(stage, monkeypatch):
    monkeypatch.setattr(writer, "_free_bytes", lambda _: writer.LEFT_FREE)
    rig.begin(stage.set_up("echo ideas > notes.md"))
    assert "no room" in stage.reason("rm notes.md")
    assert not rig.is_stored("ideas")


@pytest.mark.usefixtures("small_store")
def test_precautions_give_way_on_a_nearly_full_disk(stage, monkeypatch):
    monkeypatch.setattr(writer, "_free_bytes", lambda _: writer.LEFT_FREE + 2.8 * SIZE - rig.store().size())
    write_large(stage, "lost")
    rig.turn(stage, "rm lost")
    write_large(stage, "precaution")
    rig.turn(stage)
    (stage.project / "precaution").unlink()
    write_large(stage, "new")
    rig.begin(stage)
    assert kept("lost", "precaution", "new") == ["lost", "new"]
