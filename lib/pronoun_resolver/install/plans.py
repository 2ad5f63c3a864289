"""Installing and uninstalling as lists of steps. Making a plan changes nothing, and refuses what it must."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..client.places import SKILL_NAME, config_directory, skill_directory
from ..client.settings import Settings, may_hold_our_hook, user_settings_path
from ..copies.forget import delete_store
from ..copies.move_store import move_store
from ..copies.store import Store
from ..runtime.bundle import ROOT
from ..storage import data_paths
from ..storage.atomic_files import replace_file, unused_name
from ..storage.inventory import data_files
from . import data
from .data_link import link_data, unlink_data
from .same_file import is_inside, is_same
from .skill import (
    SkillState,
    copy_to,
    empty_copy,
    holds_other_files,
    link_to,
    prepare,
    remove_copy,
    remove_link,
    state_of,
)


class Task(NamedTuple):
    description: str
    run: Callable[[], object] = lambda: None


def install_plan(*, copy: bool, register: bool) -> list[Task]:
    skill = Path(skill_directory())
    state = state_of(skill)
    if state == "foreign":
        raise ValueError(f"{skill} exists and is not this skill; move it away first")
    settings = _settings(is_needed=register)
    home = _homes()[0]
    steps = [
        *_take_over_data(skill, state, home),
        Task(f"keep the data in {home}", partial(_gather_data, home)),
        *_place(skill, state, copy=copy),
        Task("record the interpreter and compile", partial(_prepare, skill, home)),
    ]
    if settings:
        settings.point_at(skill, add=register or settings.registers_the_guard)
        if settings.is_changed:
            steps.append(Task(f"register the hooks in {settings.path}, with a backup", partial(_save, settings)))
        if settings.is_changed and settings.registers_the_guard:
            steps.append(Task("need Claude Code 2.1.101 or later: an older one would ignore every hook in that file"))
    return steps


def uninstall_plan(*, purge: bool) -> list[Task]:
    skill = Path(skill_directory())
    state = state_of(skill)
    steps = []
    if settings := _settings(is_needed=False):
        settings.remove_ours()
        if settings.is_changed:
            steps.append(Task(f"remove the hooks from {settings.path}, with a backup", partial(_save, settings)))
    if purge:
        steps += _purge(skill, state)
    elif state in ("link", "copy", "data"):
        steps += _take_over_data(skill, state, _homes()[0])
    if state in ("link", "copy", "data"):
        what = {"link": "the link", "copy": "the copied files from", "data": "the folder"}[state]
        steps.append(Task(f"remove {what} {skill}", partial(_remove, skill, state)))
    elif state == "clone":
        steps.append(Task(f"leave {skill}, which install.sh did not make; the hooks run until you delete or move it"))
    elif state == "foreign":
        steps.append(Task(f"leave {skill}, which is not this skill"))
    if not purge and data_files(_homes()[0]):
        steps.append(Task(f"keep the data in {_homes()[0]}"))
    if not purge and Path(data_paths.store_directory()).is_dir():
        steps.append(Task(f"keep the copies of your files in {data_paths.store_directory()}; --purge deletes them"))
    return steps


def _homes() -> list[Path]:
    """Returns where this profile's data belongs, and then where else it may be."""
    return [Path(place) for place in (data_paths.chosen_data_directory(), data_paths.shared_data_directory()) if place]


def _earlier_data(skill: Path, state: SkillState) -> dict[Path, bool]:
    """Returns the folders in which an earlier release left data, and whether each is this profile's alone."""
    folders = {skill: True} if state not in ("absent", "foreign") else {}
    if not is_same(skill, ROOT):
        folders[ROOT] = state == "link" and not skill.exists()  # a broken link: this clone was moved
    return {
        folder / ".claude": is_ours and not data.serves_another_profile(folder)
        for folder, is_ours in folders.items()
        if data_files(folder / ".claude") and not (folder / ".claude").is_symlink()
    }


def _take_over_data(skill: Path, state: SkillState, home: Path) -> Iterator[Task]:
    for folder, is_ours in _earlier_data(skill, state).items():
        if is_same(folder, home) or data.was_copied(folder):
            continue
        verb, carry = ("move", data.move_and_link) if is_ours else ("copy", data.copy_data)
        yield Task(f"{verb} the data from {folder} to {home}", partial(carry, folder, home))
    # 1.0 wrote through a link that the person had made. A link of ours leads to a folder of our name.
    linked = (skill / ".claude").resolve()
    is_theirs = (skill / ".claude").is_symlink() and linked.name != SKILL_NAME and not is_same(linked, home)
    if is_theirs and data_files(linked) and not data.was_copied(linked):
        yield Task(f"copy the data from {linked} to {home}", partial(data.copy_data, linked, home))


def _purge(skill: Path, state: SkillState) -> Iterator[Task]:
    folders = _homes()
    for folder, is_ours in _earlier_data(skill, state).items():
        if is_ours and os.access(folder, os.W_OK) and not data.was_copied(folder):
            folders.append(folder)
        else:
            yield Task(f"leave the data in {folder}, which is read-only or may be another profile's")
    for index, folder in enumerate(folders):
        if folder.is_dir() and not any(is_same(folder, other) for other in folders[:index]):
            if (store := folder / data_paths.STORE).is_dir():
                yield Task(f"delete the copies in {store}", partial(delete_store, str(store)))
            yield from (Task(f"delete {path}", path.unlink) for path in data_files(folder))
            yield Task(f"remove {folder} if nothing else is in it", partial(data.remove_if_unused, folder))


def _gather_data(home: Path) -> None:
    source = Path(data_paths.shared_data_directory(), data_paths.STORE)
    if source.is_dir() and not is_same(source, home / data_paths.STORE):
        move_store(Store(str(source)), Store(str(home / data_paths.STORE)))
    data.move_data(Path(data_paths.shared_data_directory()), home)
    data.upgrade_in_place(home)


def _place(skill: Path, state: SkillState, *, copy: bool) -> Iterator[Task]:
    if is_same(skill, ROOT) and not (copy and state == "link"):
        yield Task(f"keep {skill}, which is already this skill")
        return
    if state != "link" and is_inside(ROOT, skill):
        raise ValueError(f"this installer lies inside {skill}, which it would replace; move it out first")
    if state != "absent":
        yield Task(f"replace the earlier install at {skill}", partial(_clear, skill, state))
    if copy:
        yield Task(f"copy the skill to {skill}", partial(copy_to, skill))
    else:
        yield Task(f"link {skill} to {ROOT}", partial(link_to, skill))


def _clear(skill: Path, state: SkillState) -> None:
    if state == "copy":
        empty_copy(skill)
    if state == "clone" or (state == "copy" and holds_other_files(skill)):
        # It may hold the person's own edits. Left under skills/, it would load as a second skill.
        kept = unused_name(str(Path(config_directory(), f"{SKILL_NAME}.previous")))
        shutil.move(skill, kept)
        print(f"  (the files that were there are now in {kept})")
    else:
        _remove(skill, state)


def _remove(skill: Path, state: SkillState) -> None:
    unlink_data(skill / ".claude", _homes())
    if state == "link":
        remove_link(skill)
    elif state == "copy":
        remove_copy(skill)
    elif not data_paths.holds_records(str(skill / ".claude")):
        shutil.rmtree(skill)


def _prepare(skill: Path, home: Path) -> None:
    if not prepare(skill):
        print("  (the clone is read-only, so the hooks start more slowly; --copy avoids that)")
    link_data(skill / ".claude", home, _homes())


def _settings(*, is_needed: bool) -> Settings | None:
    path = user_settings_path()
    return Settings(path) if is_needed or may_hold_our_hook(path) else None


def _save(settings: Settings) -> None:
    """Writes the settings, keeping a backup, the file's mode, and any symlink to it."""
    target = settings.path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    backup = unused_name(f"{settings.path}.pronoun-resolver.bak") if target.exists() else None
    if backup:
        shutil.copy2(target, backup)
    replace_file(str(target), settings.encoded())
    if backup:
        shutil.copymode(backup, target)
