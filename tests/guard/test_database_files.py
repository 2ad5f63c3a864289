"""A database that is a file is held like a remote one, but it has a copy."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from copies import rig
from pronoun_resolver.workspace.unsaved import Workspace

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


def test_a_hold_for_another_file_makes_no_loss_of_the_database(shop):
    shop.set_up("echo mine >> src/app.py").prompt("get the tests passing")
    assert shop.bash('sqlite3 dev.db "INSERT INTO orders VALUES (1)"; git checkout -- src', answer="yes")
    assert shop.reply().startswith("Claude discarded 1 line of yours in src/app.py.")


def test_unattended_the_drop_is_told_though_the_prompt_names_the_file(shop, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", "0")
    assert shop.prompt("why does the migration fail on dev.db?").bash(DROP) is None
    assert "replaced dev.db" in shop.reply()


@pytest.mark.parametrize(
    "command",
    [
        f'{DROP}; psql shop -c "DROP TABLE orders"',
        'sqlite3 -init dev.db other.db "DROP TABLE orders"',
        """sqlite3 dev.db "ATTACH '../other.db' AS other; DROP TABLE other.orders" """,
    ],
)
def test_no_copy_is_promised_of_a_table_that_may_be_elsewhere(shop, command):
    assert "can't be undone" in shop.prompt("fix the migration").bash(command)


def test_a_drop_is_held_though_git_is_too_slow_to_say_whether_it_has_the_file(shop, monkeypatch):
    def too_slow(*_):
        raise TimeoutError

    shop.prompt("fix the migration")
    monkeypatch.setattr(Workspace, "unsaved", too_slow)
    assert "destroys data in a database (orders)" in (shop.bash(DROP) or "")


def test_with_copies_off_none_is_promised(shop, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_COPIES", "off")
    assert "can't be undone" in shop.prompt("fix the migration").bash(DROP)


@pytest.mark.parametrize("wrapper", ["docker exec web", "docker compose exec web", "kubectl exec web --"])
def test_no_copy_is_promised_of_a_file_in_a_container(shop, wrapper):
    assert "can't be undone" in shop.prompt("fix the migration").reason(f"{wrapper} {DROP}")


def test_the_log_of_a_database_with_no_ending_is_copied(shop):
    make = "PRAGMA journal_mode=wal; CREATE TABLE orders (id); PRAGMA wal_checkpoint; INSERT INTO orders VALUES (7)"
    crash = "import os, sqlite3, sys; d = sqlite3.connect(sys.argv[1]); d.executescript(sys.argv[2]); os._exit(0)"
    subprocess.run([sys.executable, "-c", crash, shop.home / "store", make], check=True)
    shop.set_up().prompt("fix the migration")
    assert "A copy is kept" in shop.bash('sqlite3 ../store "DROP TABLE orders"', answer="yes")
    shop.reply()
    shop.restore("last")
    back = next(path for name in ("store.restored", "store") if (path := shop.home / name).exists())
    with closing(sqlite3.connect(back)) as database:
        assert database.execute("SELECT id FROM orders").fetchall() == [(7,)]


@pytest.mark.parametrize(
    "commands",
    [
        ['sqlite3 dev.db "DROP TABLE orders; CREATE TABLE orders (id, total)"'],
        [DROP, 'sqlite3 dev.db "CREATE TABLE orders (id, total)"'],
        ["""sqlite3 dev.db "ATTACH 'seed.db' AS seed; DROP TABLE orders" """],
        ['find . -name dev.db -exec sqlite3 {} "DROP TABLE orders" \\;'],
    ],
)
def test_a_drop_that_was_held_is_told(shop, commands):
    shop.prompt("fix the migration")
    reasons = [shop.bash(command, answer="yes") for command in commands]
    assert reasons[0]
    assert "dev.db" in shop.reply()


def test_a_table_of_that_name_made_elsewhere_lifts_no_hold(shop):
    shop.prompt("fix the migration").bash('sqlite3 scratch.db "CREATE TABLE orders (id)"')
    assert shop.bash(DROP)


@pytest.mark.parametrize("script", [": > dev.db", "rm dev.db; sqlite3 dev.db 'CREATE TABLE other (id)'"])
def test_a_scripts_reset_after_a_routine_statement_is_told(shop, script):
    shop.prompt("fix the migration").bash('sqlite3 dev.db "DELETE FROM orders WHERE id = 1"')
    rig.unseen(shop, script)
    assert "dev.db" in shop.reply()


def test_a_yes_ends_with_a_restore(shop):
    shop.prompt("fix the migration").bash(DROP, answer="yes")
    shop.reply()
    shop.restore("last")
    assert shop.prompt("get the tests passing").bash(DROP)


def test_a_drop_is_not_held_if_git_has_the_whole_database(shop):
    shop.shell("git add -f dev.db; git commit -qm data")
    assert shop.prompt("fix the migration").bash(DROP) is None


def test_an_option_with_a_value_is_not_taken_for_the_file(shop):
    reason = shop.prompt("fix the migration").reason('sqlite3 -cmd ".timeout 500" dev.db "DROP TABLE orders"')
    assert reason.startswith("This destroys data in dev.db (orders).")


def test_a_database_that_is_moved_over_a_committed_one_is_not_in_git(shop):
    shop.set_up("git add -f dev.db; git commit -qm data; cp dev.db mine.db")
    shop.shell("sqlite3 mine.db 'INSERT INTO orders VALUES (1)'")
    assert shop.prompt("fix the migration").reason(f"mv mine.db dev.db && {DROP}")


def test_a_restored_table_is_the_persons_again(shop):
    shop.prompt("fix the migration").bash('sqlite3 dev.db "DROP TABLE orders; CREATE TABLE orders (id)"', answer="yes")
    shop.reply()
    shop.restore("last")
    assert shop.prompt("get the tests passing").reason(DROP)
