"""A database that is a file is held like a remote one, but it has a copy."""

import sqlite3
import sys
from contextlib import closing

import pytest

DROP = 'sqlite3 dev.db "DROP TABLE orders"'


def tables(stage):
    with closing(sqlite3.connect(stage.project / "dev.db")) as database:
        return [name for (name,) in database.execute("SELECT name FROM sqlite_master")]


@pytest.fixture
def shop(stage):
    """The stage with a database of the person's, and a stub of the client that runs one statement."""
    run = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])"
    (stage.home.parent / "tools/sqlite3").write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{run}" "$@"\n')
    return stage.set_up("sqlite3 dev.db 'CREATE TABLE orders (id)'")


def test_a_dropped_table_is_held_told_and_restored(shop):
    reason = shop.prompt("fix the migration").bash(DROP, answer="yes")
    assert reason.startswith("This destroys data in dev.db (orders).")
    assert "A copy is kept if you go on." in reason
    assert tables(shop) == []
    assert shop.reply().startswith("Claude replaced dev.db.")
    assert shop.restore("last").returncode == 0
    assert tables(shop) == ["orders"]


def test_after_a_no_the_apps_own_writes_are_no_loss(shop):
    assert shop.prompt("fix the migration").bash(DROP, answer="no")
    shop.shell("sqlite3 dev.db 'INSERT INTO orders VALUES (1)'")
    assert shop.reply() == ""


@pytest.mark.parametrize(
    ("prompt", "command"),
    [("drop the orders table", DROP), ("seed it", 'sqlite3 dev.db "INSERT INTO orders VALUES (1)"')],
)
def test_what_was_not_held_is_only_an_edit(shop, prompt, command):
    assert shop.prompt(prompt).bash(command) is None
    assert shop.reply() == ""


def test_a_database_that_git_has_is_not_held(shop):
    shop.shell("git add -f dev.db; git commit -qm data")
    assert shop.prompt("fix the migration").bash(DROP) is None


def test_with_copies_off_none_is_promised(shop, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_COPIES", "off")
    assert "can't be undone" in shop.prompt("fix the migration").bash(DROP)
