"""Installing and uninstalling as lists of steps. Making a plan changes nothing, and refuses what it must."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..client.places import SKILL_NAME, config_directory, skill_directory
from ..client.settings import Settings, may_hold_our_hook
from ..runtime.bundle import ROOT
from ..storage import paths
from ..storage.files import replace_file, unused_name
from . import data
from .skill import INTERPRETER, State, copy_to, prepare, remove_copy, state_of


class Step(NamedTuple):
    description: str
    run: Callable[[], object] = lambda: None


def install_plan(*, copy: bool, register: bool) -> list[Step]:
    skill = Path(skill_directory())
    state = state_of(skill)
    if state == "foreign":
        raise ValueError(f"{skill} exists and is not this skill; move it away first")
    settings = _settings(is_needed=register)
    steps = list(_place(skill, state, copy=copy))
    steps.append(Step("record the interpreter and compile", partial(prepare, skill)))
    home = Path(paths.chosen_data_directory() or paths.skill_data_directory())
    steps.append(Step(f"keep the data in {home}", partial(_gather_data, home)))
    if settings:
        settings.point_at(skill, add=register)
        if settings.is_changed:
            steps.append(Step(f"register the hook in {settings.path}, with a backup", partial(_save, settings)))
    return steps


def uninstall_plan(*, purge: bool) -> list[Step]:
    skill = Path(skill_directory())
    state = state_of(skill)
    own_data, shared_data = Path(paths.skill_data_directory()), Path(paths.shared_data_directory())
    steps = []
    if settings := _settings(is_needed=False):
        settings.remove(settings.our_hooks())
        if settings.is_changed:
            steps.append(Step(f"remove the hook from {settings.path}, with a backup", partial(_save, settings)))
    if purge:
        chosen = [Path(place) for place in [paths.chosen_data_directory()] if place]
        places = [shared_data, *chosen] + ([own_data] if state != "foreign" else [])
        steps += [
            Step(f"delete the data in {place}", partial(data.purge, place))
            for place in places
            if data.data_files(place)
        ]
    elif state == "link" and data.data_files(own_data):
        steps.append(Step(f"keep the data, in {shared_data}", partial(data.carry_over, own_data, shared_data)))
    elif state in ("copy", "data") and data.data_files(own_data):
        steps.append(Step(f"keep the data, in {own_data}"))
    if state == "link":
        steps.append(Step(f"remove the link {skill}", partial(_unlink, skill)))
    elif state == "copy":
        steps.append(Step(f"remove the copied files from {skill}", partial(remove_copy, skill)))
    elif state == "data" and purge:
        steps.append(Step(f"remove {skill}", partial(shutil.rmtree, skill)))
    elif state == "clone":
        steps.append(Step(f"leave {skill}, which install.sh did not make; the hook runs until you delete or move it"))
    elif state == "foreign":
        steps.append(Step(f"leave {skill}, which is not this skill"))
    return steps


def _settings(*, is_needed: bool) -> Settings | None:
    path = Path(config_directory(), "settings.json")
    return Settings(path) if is_needed or may_hold_our_hook(path) else None


def _place(skill: Path, state: State, *, copy: bool) -> Iterator[Step]:
    if skill.resolve() == ROOT and not (copy and state == "link"):
        yield Step(f"keep {skill}, which is already this skill")
        return
    if state != "link" and skill.resolve() in ROOT.parents:
        raise ValueError(f"this installer lies inside {skill}, which it would replace; move it out first")
    if state != "absent":
        yield Step(f"replace the earlier install at {skill}", partial(_clear, skill, state))
    if copy:
        yield Step(f"copy the skill to {skill}", partial(copy_to, skill))
    else:
        yield Step(f"link {skill} to {ROOT}", partial(_link, skill))


def _clear(skill: Path, state: State) -> None:
    """The data waits in the shared directory, where it is still found if a later step fails."""
    data.carry_over(Path(paths.skill_data_directory()), Path(paths.shared_data_directory()))
    if state == "link":
        _unlink(skill)
    elif state == "copy":
        remove_copy(skill)
    elif state == "data":
        shutil.rmtree(skill)
    if skill.exists():
        # It may hold the person's own edits. Left under skills/, it would load as a second skill.
        kept = unused_name(str(Path(config_directory(), f"{SKILL_NAME}.previous")))
        shutil.move(skill, kept)
        print(f"  (the files that were there are now in {kept})")


def _link(skill: Path) -> None:
    skill.parent.mkdir(parents=True, exist_ok=True)
    try:
        skill.symlink_to(ROOT, target_is_directory=True)
    except OSError as error:
        raise OSError(f"can't link {skill} ({error.strerror}); try --copy") from None


def _unlink(skill: Path) -> None:
    (skill / INTERPRETER).unlink(missing_ok=True)
    skill.unlink()


def _gather_data(home: Path) -> None:
    for place in (paths.shared_data_directory(), paths.skill_data_directory()):
        data.carry_over(Path(place), home)
    data.upgrade_in_place(home)


def _save(settings: Settings) -> None:
    """Keeps a backup, the file's mode, and any symlink to it."""
    target = settings.path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    backup = unused_name(f"{settings.path}.pronoun-resolver.bak") if target.exists() else None
    if backup:
        shutil.copy2(target, backup)
    replace_file(str(target), settings.encoded())
    if backup:
        shutil.copymode(backup, target)
