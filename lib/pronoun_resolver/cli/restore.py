"""`restore.py`: lists a file's versions or what turns destroyed, gives them back, or forgets them."""

from __future__ import annotations

import argparse
import json
import os
import shlex
import sys
from collections.abc import Sequence

from ..copies.databases import is_side_file_of_any, main_file
from ..copies.file_history import StoredVersion
from ..copies.projects import moved
from ..copies.records import Loss, StoredTurn
from ..copies.store import Store
from ..copies.sweep import bring_up_to_date
from ..report.restore_output import (
    Restored,
    difference_lines,
    left_out_lines,
    listing_json,
    listing_lines,
    not_undone_lines,
    steps_json,
    steps_lines,
)
from ..restore.file_lookup import FileLookup, StoredFile
from ..restore.lost_turns import LostWork, losses_of
from ..restore.plan import Destination, plan
from ..restore.selection import worth_restoring
from ..review.transcripts import prompt_of
from ..storage.data_paths import store_directory
from ..workspace.paths import is_inside
from .common import Parser, UsageError, run

_USAGE = """%(prog)s [--all] [--turn] [--json]
       %(prog)s PATH [--all] [--json]
       %(prog)s PATH --version V|last [--dry-run | --diff] [--to DIR] [--json]
       %(prog)s last|ID [PATH ...] [--turn] [--dry-run | --diff] [--to DIR] [--json]
       %(prog)s forget ID|PATH|--all"""


def main(arguments: Sequence[str], own_name: str = "") -> int:
    """Runs the command. `own_name` is how its output spells it."""
    status = run(own_name or "restore.py", lambda: _main(arguments, own_name or _own_name()))
    return 0 if list(arguments) == ["--for-skill"] else status  # a failure would abort a skill that shows the list


def _parser() -> Parser:
    description = "Get back a file, an earlier version of it, or what a turn destroyed."
    parser = Parser(prog="restore.py", usage=_USAGE, description=description, allow_abbrev=False)
    parser.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--version", metavar="V", help="put this version of PATH back; last is the newest that differs")
    parser.add_argument("--turn", action="store_true", help="the unsaved work that a turn changed, as it was before")
    parser.add_argument("--dry-run", action="store_true", help="show the plan, and change nothing")
    parser.add_argument("--diff", action="store_true", help="show how the copy differs from what is there now")
    parser.add_argument("--to", metavar="DIR", type=_folder, help="write the files below this folder instead")
    parser.add_argument("--json", action="store_true", help="print the list or the result as JSON")
    parser.add_argument("--all", action="store_true", help="leave nothing out of a list; with forget, every copy")
    parser.add_argument("--for-skill", action="store_true", help=argparse.SUPPRESS)
    return parser


def _main(arguments: Sequence[str], own_name: str) -> int:
    options = _parser().parse_intermixed_args(arguments)
    options.command = "/pronoun-resolver --restore" if options.for_skill else own_name
    _check(options)
    store = Store(store_directory())
    bring_up_to_date(store)
    work = LostWork(store, _working_directory())
    if not options.words:
        _list_turns(work, options)
    elif options.words[0] == "forget":
        from .forget_command import forget

        forget(work, options.words[1:], is_all=options.all)
    elif options.version is None and work.is_a_turn(options.words[0]):
        _restore_turn(work, options)
    elif options.turn:
        raise UsageError(f"no turn has the id {options.words[0]}; --turn takes last, or an id from the list")
    elif options.version is not None or options.dry_run or options.diff or options.to:
        _restore_versions(work, options)
    else:
        _list_versions(work, options)
    return 0


def _check(options: argparse.Namespace) -> None:
    is_restoring = options.dry_run or options.diff or options.to or options.version is not None
    if options.words[:1] == ["forget"] and (is_restoring or options.turn):
        raise UsageError("forget takes no other option")
    if not options.words and is_restoring:
        raise UsageError("say which turn or file: last, an id from the list, or a file's name")
    if "" in options.words:  # an unset variable must not stand for the whole folder
        raise UsageError("a name can't be empty")
    if options.version == "":
        raise UsageError("--version needs an id from the file's list, or last")
    if options.diff and (options.json or options.to):
        raise UsageError("--diff only shows lines, so it doesn't go with --json or --to")
    if options.to and os.path.lexists(options.to) and not os.path.isdir(options.to):
        raise UsageError(f"--to needs a folder, and {options.to} is not one")


def _folder(text: str) -> str:
    """Returns the folder's real path. An unset variable in `--to "$DIR"` must not mean a restore in place."""
    if not text:
        raise argparse.ArgumentTypeError("it needs a folder")
    return os.path.realpath(os.path.expanduser(text))


def _list_turns(work: LostWork, options: argparse.Namespace) -> None:
    listed = work.listed(is_whole_turn=options.turn, is_all=options.json or options.all)
    turns = [(turn, prompt_of(turn)) for turn in listed]
    if options.json:
        print(json.dumps(listing_json(turns, is_whole_turn=options.turn), indent=2))
    else:
        print("\n".join(listing_lines(turns, work, options.command, is_whole_turn=options.turn)))


def _list_versions(work: LostWork, options: argparse.Namespace) -> None:
    from ..report.versions import version_lines, versions_json

    lookup = FileLookup(work)
    found = {name: lookup.find(name) for name in _names(lookup, options.words)}
    lacking = [name for name, files in found.items() if not any(file.copied for file in files)]
    reason = " ".join(lookup.why_no_copy(name, found.pop(name)) for name in lacking)
    if options.json:
        print(json.dumps(versions_json([file for files in found.values() for file in files], reason), indent=2))
        return
    for name, files in found.items():
        print("\n".join(version_lines(work.store, files, name, work.cwd, options.command, is_all=options.all)).rstrip())
    if reason:
        raise ValueError(reason)


def _restore_versions(work: LostWork, options: argparse.Namespace) -> None:
    lookup = FileLookup(work)
    by_turn: dict[str, list[Loss]] = {}
    for name in _names(lookup, options.words):
        for version in _chosen_versions(lookup, name, (options.version or "last").lower()):
            by_turn.setdefault(version.turn, []).append(version.as_loss())
    # A version is worth having even if the record of its turn can't be read.
    unknown = StoredTurn("", "0" * 16, work.project, "", 0)
    parts = [(work.store.turn(turn_id) or unknown, list(dict.fromkeys(losses))) for turn_id, losses in by_turn.items()]
    _carry_out(work, parts, Destination(work.project, options.to or "", may_replace_newer=True), options, [])


def _names(lookup: FileLookup, words: list[str]) -> list[str]:
    """Returns the words as one name if a stored file has that, since people leave out the quotes."""
    return [" ".join(words)] if len(words) > 1 and lookup.find(" ".join(words)) else words


def _chosen_versions(lookup: FileLookup, name: str, wanted: str) -> list[StoredVersion]:
    files = lookup.find(name)
    if not any(file.copied for file in files):
        raise ValueError(lookup.why_no_copy(name, files))
    if wanted == "last" and not any(file.is_named for file in files):
        return _gone(files, name)
    if wanted == "last":
        candidates = [(file, version) for file in files if file.is_named and (version := file.newest_that_differs())]
    else:
        candidates = [(file, one) for file in files for one in file.copied if one.file.content.startswith(wanted)]
    # A name that fits several files means the one at that very path, if there is one.
    candidates = [
        one for one in candidates if main_file(one[0].path) in map(main_file, lookup.places(name))
    ] or candidates
    if wanted == "last" and len({main_file(file.path) for file, _ in candidates}) == 1:  # a database and its log
        candidates = [max(candidates, key=lambda one: one[1].seen)]
    if len(candidates) > 1:
        choices = ", ".join(f"{file.path} --version {one.id}" for file, one in candidates[:5])
        raise UsageError(f"several fit, so give one of these: {choices}")
    if not candidates:
        lack = "no stored version that differs from the file now" if wanted == "last" else f"no version {wanted}"
        raise UsageError(f"{name} has {lack}; its name alone lists those that it has")
    return [candidates[0][1]]


def _gone(files: list[StoredFile], name: str) -> list[StoredVersion]:
    """Returns the newest version of each of a folder's files that is gone."""
    # A database brings its side files as they were with it. Their own newest versions may be of another moment.
    missing = {file.path: file.copied[0] for file in files if file.is_missed}
    gone = {one.as_loss(): one for path, one in missing.items() if not is_side_file_of_any(path, missing)}
    if not (chosen := [gone[loss] for loss in worth_restoring(list(gone))]):
        raise UsageError(f"no work is gone from {name}; for a file that differs, give its own name")
    return chosen


def _restore_turn(work: LostWork, options: argparse.Namespace) -> None:
    which, *paths = options.words
    turn = work.find(which, is_whole_turn=options.turn)
    asked, named = _asked_for(work, turn, paths, is_whole_turn=options.turn)
    unnamed = set(worth_restoring([loss for loss in asked if loss not in named]))
    losses = [loss for loss in asked if loss in named or loss in unnamed]
    remarks = left_out_lines([loss for loss in asked if loss not in named and loss not in unnamed], turn.project)
    if options.turn and turn.kind == "turn":
        from ..restore.turn_undo import not_undone, sparing_other_writers

        losses = sparing_other_writers(work.store, turn, losses, work.place_of(turn) or turn.project)
        remarks += [] if paths else not_undone_lines(not_undone(work.store, turn), turn.project)
    _carry_out(work, [(turn, losses)], Destination(work.project, options.to or ""), options, remarks)


def _asked_for(
    work: LostWork, turn: StoredTurn, paths: list[str], *, is_whole_turn: bool
) -> tuple[list[Loss], set[Loss]]:
    """Returns the losses to restore, and those that were named themselves. No other minor one replaces a file."""
    losses = losses_of(turn, is_whole_turn=is_whole_turn)
    if turn.kind == "restore" and not paths:
        return losses, set(losses)
    if not paths:
        is_all = is_whole_turn or not turn.real_losses
        return [loss for loss in losses if is_all or not loss.is_minor or (loss.file and not loss.left)], set()
    asked: dict[Loss, bool] = {}
    for path in paths:
        project = work.place_of(turn) or turn.project
        places = [moved(place, project, turn.project) for place in FileLookup(work).places(path, project)]
        below = ([loss for loss in losses if loss.file and is_inside(loss.name, place)] for place in places)
        called_so = [loss for loss in losses if path in (loss.name, os.path.basename(loss.name))]
        if not (found := next(filter(None, below), called_so)):
            raise UsageError(f"{turn.id} has no copy of {path}; that name alone lists its versions")
        asked.update((loss, loss.name in places or loss in called_so) for loss in found)
    # A file that was moved over one of these would be nowhere once that is back.
    replaced = {loss.name for loss in asked if loss.left}
    moves = (loss for loss in losses if loss.fate == "moved")
    moved_away = [loss for loss in moves if loss.moved_to in replaced or (replaced and not loss.moved_to)]
    return list(dict.fromkeys((*asked, *moved_away))), {loss for loss, is_named in asked.items() if is_named}


def _carry_out(
    work: LostWork,
    parts: list[tuple[StoredTurn, list[Loss]]],
    destination: Destination,
    options: argparse.Namespace,
    remarks: list[str],
) -> None:
    """Restores each turn's losses, or shows what that would do."""
    from ..restore.write_files import restore

    store = work.store
    if options.diff:
        for turn, losses in parts:
            print("\n".join(difference_lines(store, turn, losses, work.place_of(turn) or turn.project)))
        return
    turns = [turn for turn, _ in parts]
    if options.dry_run:
        steps, undo = plan(store, parts, destination), ""
    else:
        steps, undo = restore(store, parts, destination)
    result = Restored(turns, steps, undo, remarks, options.dry_run, is_by_name=destination.may_replace_newer)
    if options.json:
        print(json.dumps(steps_json(result), indent=2))
    else:
        print("\n".join(steps_lines(result, work.place_of(turns[0]) or turns[0].project, options.command)))
    if failed := [step for step in steps if step.way == "failed"]:
        first = f"{failed[0].loss.name}: {failed[0].remark}"
        raise ValueError(f"{len(failed):,} of {len(steps):,} can't come back; {first}")


def _working_directory() -> str:
    """Returns the working folder, even if the shell still stands in one that was deleted."""
    try:
        return os.getcwd()
    except FileNotFoundError:
        return os.environ.get("PWD", os.sep)


def _own_name() -> str:
    is_installed_command = os.path.basename(sys.argv[0]).startswith("pronoun-resolver")
    return "pronoun-resolver restore" if is_installed_command else shlex.quote(sys.argv[0])
