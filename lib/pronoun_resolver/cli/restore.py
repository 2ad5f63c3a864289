"""`restore.py`: lists what turns destroyed, and gives it back."""

from __future__ import annotations

import argparse
import json
import os
import shlex
import sys
from collections.abc import Sequence

from ..copies.expiry import empty_store, forget
from ..copies.planning import plan
from ..copies.records import Loss, Turn
from ..copies.restoring import restore
from ..copies.store import Store
from ..copies.writer import Writer
from ..report.restore import difference_lines, listing_json, listing_lines, steps_json, steps_lines
from ..review.lost import LostWork, losses_of
from ..review.transcripts import prompt_of
from ..storage.paths import store_directory
from ..workspace.paths import is_inside
from .common import Parser, UsageError, run

_PATIENCE = 60
_USAGE = """%(prog)s [--turn] [--json]
       %(prog)s last|ID [PATH ...] [--turn] [--dry-run | --diff] [--to DIR] [--json]
       %(prog)s forget ID|--all"""


def main(arguments: Sequence[str], own_name: str = "") -> int:
    """A failure would abort the skill that shows this list, and its report with it."""
    status = run("restore.py", lambda: _main(arguments, own_name or _own_name()))
    return 0 if list(arguments) == ["--for-skill"] else status


def _parser() -> Parser:
    parser = Parser(
        prog="restore.py", usage=_USAGE, description="List what a turn destroyed, and give it back.", allow_abbrev=False
    )
    parser.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument(
        "--turn", action="store_true", help="all unsaved work as it was when the turn began; undoes edits too"
    )
    parser.add_argument("--dry-run", action="store_true", help="show the plan, and change nothing")
    parser.add_argument("--diff", action="store_true", help="show how the copy differs from what is there now")
    parser.add_argument("--to", metavar="DIR", type=_folder, help="write the files below this folder instead")
    parser.add_argument("--json", action="store_true", help="print the list or the result as JSON")
    parser.add_argument("--all", action="store_true", help="with forget: delete every copy, of every project")
    parser.add_argument("--for-skill", action="store_true", help=argparse.SUPPRESS)
    return parser


def _main(arguments: Sequence[str], own_name: str) -> int:
    options = _parser().parse_intermixed_args(arguments)
    store = Store(store_directory())
    if options.words[:1] == ["forget"]:
        return _forget(store, options)
    _check(options)
    work = LostWork(store, _working_directory())
    if options.words:
        return _restore(store, work, options, own_name)
    turns = [(turn, prompt_of(turn)) for turn in work.listed(is_whole_turn=options.turn, is_all=options.json)]
    if options.json:
        print(json.dumps(listing_json(turns, is_whole_turn=options.turn), indent=2))
    else:
        command = "/pronoun-resolver --restore" if options.for_skill else own_name
        print("\n".join(listing_lines(turns, work, command, is_whole_turn=options.turn)))
    return 0


def _check(options: argparse.Namespace) -> None:
    if options.all:
        raise UsageError("--all goes with forget")
    if not options.words and (options.dry_run or options.diff or options.to):
        raise UsageError("say which turn: last, or an id from the list")
    if options.diff and (options.json or options.to):
        raise UsageError("--diff only shows lines, so it doesn't go with --json or --to")
    if options.to and os.path.lexists(options.to) and not os.path.isdir(options.to):
        raise UsageError(f"--to needs a folder, and {options.to} is not one")


def _folder(text: str) -> str:
    """An unset variable in `--to "$DIR"` must not mean a restore in place."""
    if not text:
        raise argparse.ArgumentTypeError("it needs a folder")
    return os.path.realpath(os.path.expanduser(text))


def _restore(store: Store, work: LostWork, options: argparse.Namespace, own_name: str) -> int:
    """The plan is made under the lock, which keeps expiry away until the last file is back."""
    which, *paths = options.words
    turn = work.find(which, is_whole_turn=options.turn)
    losses = _chosen(turn, paths, is_whole_turn=options.turn)
    elsewhere = options.to or ""
    if options.diff:
        print("\n".join(difference_lines(store, turn, losses)))
        return 0
    undo = ""
    if options.dry_run:
        steps = plan(store, turn, losses, elsewhere)
    else:
        with Writer(store, _PATIENCE) as writer:
            steps, undo = restore(writer, turn, plan(store, turn, losses, elsewhere))
    if options.json:
        print(json.dumps(steps_json(turn, steps, undo, is_dry_run=options.dry_run), indent=2))
    else:
        print("\n".join(steps_lines(turn, steps, undo and f"{own_name} {undo}", is_dry_run=options.dry_run)))
    if failed := [step for step in steps if step.way == "failed"]:
        raise ValueError(
            f"{len(failed):,} of {len(steps):,} can't come back; {failed[0].loss.name}: {failed[0].remark}"
        )
    return 0


def _chosen(turn: Turn, paths: list[str], *, is_whole_turn: bool) -> list[Loss]:
    """Unless it is asked for by name, a minor loss never replaces a file that is there."""
    losses = losses_of(turn, is_whole_turn=is_whole_turn)
    if not paths and (is_whole_turn or not turn.real_losses):
        return losses
    if not paths:
        return [loss for loss in losses if not loss.is_minor or (loss.file and not loss.left)]
    chosen: dict[Loss, None] = {}
    for path in paths:
        if not (found := _at(path, _working_directory(), losses) or _at(path, turn.project, losses)):
            hint = "" if is_whole_turn else "; --turn also has the files that were only edited"
            raise UsageError(f"{turn.id} has no copy of {path}{hint}")
        chosen.update(dict.fromkeys(found))
    return list(chosen)


def _at(path: str, start: str, losses: list[Loss]) -> list[Loss]:
    """Returns the files at or below that path, or else the branch or the stash of that name."""
    folder, name = os.path.split(os.path.abspath(os.path.join(start, os.path.expanduser(path))))
    places = (os.path.join(folder, name), os.path.join(os.path.realpath(folder), name))
    files = [loss for loss in losses if loss.file and any(is_inside(loss.name, place) for place in places)]
    return files or [loss for loss in losses if not loss.file and loss.name == path]


def _forget(store: Store, options: argparse.Namespace) -> int:
    ids = options.words[1:]
    if bool(ids) == options.all:
        raise UsageError("forget takes an id from the list, or --all")
    if options.dry_run or options.diff or options.to or options.turn:
        raise UsageError("forget takes no other option")
    work = LostWork(store, _working_directory())
    turns = [work.find(one, is_whole_turn=False, may_be_empty=True) for one in dict.fromkeys(ids)]
    sharing: set[str] = set()
    if os.path.isdir(store.directory):
        with Writer(store, _PATIENCE) as writer:
            for turn in turns:
                sharing = (sharing - {turn.id}) | forget(store, turn)
            if options.all:
                empty_store(store.directory)
            writer.sweep()
    what = "every copy" if options.all else f"the copies of {', '.join(turn.id for turn in turns)}"
    print(f"Deleted {what} for good.")
    if sharing:
        print(f"Some of those contents stay, for other turns. To delete them too: forget {' '.join(sorted(sharing))}")
    return 0


def _working_directory() -> str:
    """The shell may still stand in a folder that was deleted."""
    try:
        return os.getcwd()
    except FileNotFoundError:
        return os.environ.get("PWD", os.sep)


def _own_name() -> str:
    is_installed_command = os.path.basename(sys.argv[0]).startswith("pronoun-resolver")
    return "pronoun-resolver restore" if is_installed_command else shlex.quote(sys.argv[0])
