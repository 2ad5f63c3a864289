"""`ledger-update.py`: shows and changes the ledger by hand."""

from __future__ import annotations

import argparse
import json
import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..copies.store import Store
from ..copies.sweep import bring_up_to_date
from ..guard.wording import counted
from ..install.data import known_folders, own_folders
from ..learning import entries
from ..learning.calibration import SIGNALS, status
from ..learning.document import NewerLedgerError
from ..learning.entry import LONGEST_RESOLVED_TO, DamagedLedgerError, new_entry
from ..report.canvas import Canvas
from ..report.ledger_table import entries_lines
from ..resolution.cutoffs import TIERS
from ..review.project_file import settings_file
from ..review.transcripts import Sessions
from ..review.unrecorded_answers import with_unrecorded_answers
from ..runtime.bundle import ROOT
from ..storage.data_paths import (
    ANALYTICS,
    ARCHIVE,
    HOLDS,
    LEDGER,
    data_directory,
    directory_for_writing,
    store_directory,
)
from ..storage.ledger import LedgerFile
from ..storage.merge import import_entries, import_lines, log_name, read_entries
from ..storage.scrub import holds_labels, scrub
from ..storage.validation import schema_violations, violations
from ..text.decoding import decode
from ..text.labels import one_line
from .common import Parser, UsageError, run

if TYPE_CHECKING:
    from ..learning.entry import Entry, Ledger

_IMPORTED_NAMES = ("*ledger*.json", "*ledger*.jsonl", "*analytics*.jsonl", HOLDS)


def main(arguments: Sequence[str]) -> int:
    return run("ledger-update.py", lambda: _dispatch(arguments))


def _dispatch(arguments: Sequence[str]) -> int:
    bring_up_to_date(Store(store_directory()))
    options = _parser().parse_args(arguments)
    file = LedgerFile(directory_for_writing())
    try:
        options.command(options, file)
    except (DamagedLedgerError, NewerLedgerError) as error:
        raise ValueError(f"can't use {file.path}: {error}") from None
    if file.moved_aside:
        print(f"The ledger was damaged; it is kept as {file.moved_aside}", file=sys.stderr)
    return 0


def _parser() -> Parser:
    parser = Parser(prog="ledger-update.py", description="The hook keeps the ledger; these commands are for you.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    log = commands.add_parser("log", help="add a settled entry; the prompt, on standard input, is stored as a hash")
    log.add_argument("--pronoun", required=True, help="the word that was resolved")
    log.add_argument("--resolved-to", required=True, help=f"a label, cut to {LONGEST_RESOLVED_TO} characters")
    log.add_argument("--tier", required=True, choices=TIERS)
    log.add_argument("--confidence", required=True, type=float, help="from 0 to 1")
    log.add_argument("--signal", choices=SIGNALS)
    log.set_defaults(command=_log)

    correct = commands.add_parser("correct", help="mark an entry as corrected")
    correct.add_argument("id", nargs="?", metavar="ID", help="default: the newest")
    correct.set_defaults(command=_correct)

    show = commands.add_parser("show", help="list the newest entries, each with its project and prompt")
    show.add_argument("--last", type=int, default=20, metavar="N", help="how many (default: 20)")
    show.add_argument("--json", action="store_true", help="print the whole ledger")
    show.set_defaults(command=_show)

    validate = commands.add_parser("validate", help="check the data files against their schemas (needs jsonschema)")
    validate.add_argument(
        "paths", nargs="*", type=Path, metavar="FILE", help="default: the data, the store and the project's settings"
    )
    validate.set_defaults(command=_validate)

    merge = commands.add_parser("import", help="merge ledgers and analytics files, those of 0.x included")
    merge.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file, or a folder that holds such files")
    merge.set_defaults(command=_import)

    scrubbing = commands.add_parser("scrub", help="blank every stored label, and keep the entries")
    scrubbing.set_defaults(command=_scrub)

    reset = commands.add_parser("reset", help="delete the ledger and its archive, after asking")
    reset.add_argument("--yes", "-y", action="store_true", help="don't ask")
    reset.set_defaults(command=_reset)
    return parser


def _log(options: argparse.Namespace, file: LedgerFile) -> None:
    pronoun = options.pronoun.strip().lower()
    resolved_to = one_line(options.resolved_to, LONGEST_RESOLVED_TO)
    if not 0 <= options.confidence <= 1:
        raise UsageError(f"--confidence must be from 0 to 1, not {options.confidence}")
    if not pronoun or len(pronoun) > 30 or len(pronoun.split()) > 3 or not pronoun.isprintable():
        raise UsageError("--pronoun must be the word that was resolved, such as it")
    if not resolved_to:
        raise UsageError("--resolved-to is empty")
    prompt = "" if sys.stdin is None or sys.stdin.isatty() else decode(sys.stdin.buffer.read())
    entry = new_entry(prompt, pronoun, resolved_to, options.tier, options.confidence)
    entry.update({"source": "log", "state": "settled"})
    if options.signal:
        entry["context_signal_used"] = options.signal
    file.change(lambda ledger: entries.add(ledger, entry))
    print(entry["id"])


def _correct(options: argparse.Namespace, file: LedgerFile) -> None:
    newest = file.read()["resolutions"][-1:]
    if not newest:
        raise UsageError("the ledger has no entries")
    entry_id = options.id or newest[0]["id"]

    def apply(ledger: Ledger) -> None:
        if not entries.update(ledger, entry_id, {"was_corrected": True}):
            raise UsageError(f"no entry has the id {entry_id!r}; `show` lists them, and archived ones can't change")

    file.change(apply)
    print(f"Marked {one_line(entry_id, 40)} as corrected.")


def _show(options: argparse.Namespace, file: LedgerFile) -> None:
    if options.last < 1:
        raise UsageError("--last must be 1 or more")
    ledger, sessions = file.read(), Sessions()
    with_unrecorded_answers(data_directory(), ledger, sessions)
    if options.json:
        print(json.dumps(ledger, indent=2))
        return
    total = counted(ledger["resolution_count"], "resolution")
    print(f"{total}; threshold {ledger['adaptive_threshold']:.2f}, {status(ledger)}")
    newest = [(entry, sessions.origin(entry)) for entry in ledger["resolutions"][-options.last :]]
    for line in entries_lines(newest, Canvas.of(sys.stdout)):
        print(line)


def _validate(options: argparse.Namespace, _: LedgerFile) -> None:
    store = Store(store_directory())
    files = [_existing(path) for path in options.paths] or _own_files()
    records = [] if options.paths else list(store.records())
    failures = {path: failure for path in files if (failure := _failure(schema_violations(path)))}
    if records and (failure := _failure(violations("copies", records))):
        failures[Path(store.index.path)] = failure
    for path in files:
        if path not in failures:
            print(f"valid: {path}")
    if records and Path(store.index.path) not in failures:
        print(f"valid: {counted(len(records), 'record')} in {store.directory}")
    if failures:
        raise ValueError("; ".join(f"{path}: {failure}" for path, failure in failures.items()))
    if not (files or records):
        print("No data files yet.")


def _own_files() -> list[Path]:
    data = [path for name in (LEDGER, ARCHIVE, ANALYTICS, HOLDS) if (path := Path(data_directory(), name)).exists()]
    return [*data, settings] if (settings := settings_file()) else data


def _failure(found: Iterator[str]) -> str:
    """Returns the first of these violations, or "" if there is none."""
    try:
        first, more = next(found, ""), sum(1 for _ in found)
    except OSError as error:
        return error.strerror or str(error)
    return first + (f" (and {more} more)" if more else "")


def _import(options: argparse.Namespace, _: LedgerFile) -> None:
    """Merges the files. Every ledger is read before anything is written, so a bad file changes nothing."""
    paths = [found for path in options.paths for found in _importable(_existing(path))]
    logs = {path: name for path in paths if (name := log_name(path))}
    found: list[Entry] = []
    for path in paths:
        try:
            found += [] if path in logs else read_entries(path)
        except ValueError as error:
            raise UsageError(f"{path} is not a ledger: {error}") from None
    directory = directory_for_writing()
    added = import_entries(directory, found) if found else 0
    lines = sum(import_lines(directory, path, name) for path, name in logs.items())
    print(f"Imported {counted(added, 'resolution')} and {counted(lines, 'analytics line')}.")


def _importable(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = [
        file for folder in (path, path / ".claude") for name in _IMPORTED_NAMES for file in sorted(folder.glob(name))
    ]
    if not found:
        raise UsageError(f"{path} holds no ledger or analytics file")
    return found


def _existing(path: Path) -> Path:
    if not path.exists():
        raise UsageError(f"{path} does not exist")
    return path


def _scrub(_options: argparse.Namespace, _file: LedgerFile) -> None:
    in_use, *strays = own_folders()
    writable_strays = [folder for folder in strays if os.access(folder, os.W_OK)]
    blanked = sum(scrub(str(folder)) for folder in (in_use, *writable_strays))
    print(f"Blanked {counted(blanked, 'label')}. The entries and what was learned from them are kept.")
    for folder in filter(holds_labels, known_folders()):
        if os.access(folder, os.W_OK):
            print(f"Labels remain in {folder}, which another profile may use. To blank them, run:")
        else:
            print(f"Labels remain in {folder}, which is read-only. To blank them, make it writable and run:")
        print(f"  PRONOUN_RESOLVER_HOME={shlex.quote(str(folder))} {_scrub_command()}")


def _scrub_command() -> str:
    return shlex.join([sys.executable, str(ROOT / "bin/ledger-update.py"), "scrub"])


def _reset(options: argparse.Namespace, file: LedgerFile) -> None:
    paths = [path for name in (LEDGER, ARCHIVE) if (path := Path(data_directory(), name)).exists()]
    if not paths:
        print("The ledger is already empty.")
        return
    if not options.yes:
        print(f"Delete all that was learned, in {paths[0].parent}? [y/N] ", end="", flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise UsageError("not confirmed, so nothing was reset (--yes skips the question)")
    with file.lock(10):
        for path in paths:
            path.unlink(missing_ok=True)
    print("The ledger was reset.")
