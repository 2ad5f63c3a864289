"""Moves a store into another folder, which may hold a store already."""

from __future__ import annotations

import os

from .forget import delete_store
from .layout import OBJECTS
from .old_format import import_old_turns
from .store import Store
from .writer import Writer

_PATIENCE = 60


def move_store(source: Store, target: Store) -> None:
    """Deletes the source only once the target has it all. After a kill, doing this again finishes the job."""
    import_old_turns(source)
    with Writer(source, _PATIENCE), Writer(target, _PATIENCE) as writer:
        for content in source.names(OBJECTS):
            writer.adopt(source.content_path(content))
        known = set(target.index.column("SELECT id FROM turns"))
        if not known.issuperset(source.index.column("SELECT id FROM turns")):
            _add_rows(source, target)
        for turn in target.turns("mark > ''"):
            writer.save(turn)
    if not source.unreadable:
        delete_store(source.directory)


def _add_rows(source: Store, target: Store) -> None:
    """Copies every row, under ids that the target doesn't use."""
    copy, version, loss = (target.index.newest_id(table) for table in ("copies", "versions", "losses"))
    timeline = 1 + int.from_bytes(os.urandom(4), "big")
    shifted = {
        "turns": "*",
        "copies": f"id + {copy}, turn, timeline + {timeline}, time, call, is_held, branch, record, named",
        "versions": f"id + {version}, kind, path, content, record",
        "spans": f"timeline + {timeline}, until + {copy}, version + {version}, since + {copy}",
        "losses": f"id + {loss}, turn, list, path, content, record",
    }
    for table, columns in shifted.items():
        if rows := source.index.rows(f"SELECT {columns} FROM {table}"):
            target.index.for_each(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
