"""Diagnoses an install."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from ..client.manifest import declared_hooks
from ..client.places import skill_directory
from ..client.settings import PLUGIN_ID, Settings, user_settings_path
from ..client.switches import settings_paths, settings_project, switched_off_by
from ..copies.store import Store
from ..copies.sweep import bring_up_to_date
from ..copies.writer import LEFT_FREE
from ..guard.wording import size_in_words
from ..runtime.bundle import ROOT, shipped_files
from ..storage.data_paths import data_directory, off_switch, store_directory
from ..storage.faults import last_fault
from ..storage.inventory import data_files
from ..storage.ledger import LedgerFile
from ..workspace.globs import read_globs
from ..workspace.unsaved import project_root
from .data import stray_folders
from .skill import INTERPRETER, state_of
from .trials import lacks_sqlite, trial_hold, trial_output, trial_round_trip

Diagnosis = tuple[Literal["ok", "note", "FAIL"], str]

_AGAIN = "run install.sh again"


def findings() -> Iterator[Diagnosis]:
    skill = Path(skill_directory())
    yield from _skill_findings(skill)
    yield from _settings_findings(skill)
    yield from _data_findings(Path(data_directory()))
    yield from _store_findings(Store(store_directory()))
    if problem := read_globs(str(settings_project()), project_root(str(Path.cwd()))).problem:
        yield "FAIL", problem
    if switch := off_switch(str(Path.cwd())):
        yield "note", f"the hooks are switched off here by {switch}"


def _skill_findings(skill: Path) -> Iterator[Diagnosis]:
    state = state_of(skill)
    if state == "foreign":
        yield "FAIL", f"{skill} is not this skill; move it away and {_AGAIN}"
    elif state in ("absent", "data"):
        yield "FAIL", f"not installed at {skill}; run install.sh (a marketplace install is not checked here)"
    elif not skill.exists():
        yield "FAIL", f"{skill} is a broken link to {skill.readlink()}, which was moved or deleted; {_AGAIN}"
    else:
        yield "ok", f"installed at {skill} ({state})"
        yield from _file_findings(skill)
        if trial_output(skill):
            yield "ok", 'the hook flags "fix it"'
        else:
            yield "FAIL", f'the hook prints nothing for "fix it"; `python3 {skill}/bin/detect.py "fix it"` may show why'
        yield from _guard_findings(skill)


def _guard_findings(skill: Path) -> Iterator[Diagnosis]:
    if trial_hold(skill):
        yield "ok", 'the guard holds `rm notes.md` after "clean up"'
    else:
        yield "FAIL", f'the guard holds nothing; `python3 {skill}/bin/guard.py "rm FILE"` may show why'
    if problem := trial_round_trip(skill):
        yield "FAIL", f"a deleted file did not come back: {problem}"
    else:
        yield "ok", "a deleted file was copied, reported and restored"
    if not shutil.which("git"):
        yield "note", "git is not on PATH, so every file counts as unsaved"


def _file_findings(skill: Path) -> Iterator[Diagnosis]:
    if missing := sorted(name for name in shipped_files() if not (skill / name).is_file()):
        yield "FAIL", f"missing: {', '.join(missing[:3])}{' and more' if missing[3:] else ''}; {_AGAIN}"
    for script in sorted(skill.glob("bin/*.sh")):
        if b"\r" in script.read_bytes():
            yield "FAIL", f"bin/{script.name} has CRLF line ends, which sh can't run; check it out with LF"
    try:
        declared_hooks(skill)
    except ValueError as error:
        is_a_copy = skill.resolve() != Path(ROOT).resolve()
        yield "FAIL", f"{error}; {'the copy may be an older version, so' if is_a_copy else 'restore it and'} {_AGAIN}"
    python = shutil.which("python3") or sys.executable
    if not (skill / INTERPRETER).is_file():
        yield "note", "no interpreter is recorded, so the hook uses python3 from PATH; install.sh records one"
    elif shutil.which(python := os.fsdecode((skill / INTERPRETER).read_bytes()).strip()):
        yield "ok", f"interpreter {python}"
    else:
        yield "FAIL", f"the recorded interpreter {python} is gone, so the hook falls back to PATH; {_AGAIN}"
    if shutil.which(python) and lacks_sqlite(python):
        yield "FAIL", f"{python} lacks sqlite3, which the copies need; {_AGAIN}"


def _settings_findings(skill: Path) -> Iterator[Diagnosis]:
    layers = []
    for path in settings_paths():
        try:
            layers.append(Settings(path))
        except (OSError, ValueError) as error:
            yield "FAIL" if path == user_settings_path() else "note", str(error)
    if source := switched_off_by("guard"):
        yield "note", f"the guard is switched off by {source}"
    if source := switched_off_by("copies"):
        yield "note", f"copies are switched off by {source}"
    registering = [settings for settings in layers if settings.registers_us]
    for settings in registering:
        is_the_users = settings.path == user_settings_path()
        if is_the_users and settings.would_change(skill, add=False):
            yield "FAIL", f"{settings.path} runs a hook from elsewhere; {_AGAIN}"
        elif is_the_users and settings.would_change(skill, add=settings.registers_the_guard):
            yield "FAIL", f"{settings.path} has an older release's hooks, which git pull can't update; {_AGAIN}"
        else:
            yield "ok", f"also registered in {settings.path}"
    on_hooks = next((settings for settings in layers if settings.disables_hooks is not None), None)
    if on_hooks and on_hooks.disables_hooks:
        yield "FAIL", f"disableAllHooks is set in {on_hooks.path}"
    on_plugin = next((settings for settings in layers if settings.disables_plugin is not None), None)
    if on_plugin and on_plugin.disables_plugin and not registering:
        yield "FAIL", f"the plugin is disabled in {on_plugin.path}; run: claude plugin enable {PLUGIN_ID}"


def _store_findings(store: Store) -> Iterator[Diagnosis]:
    if os.path.isdir(store.directory):
        bring_up_to_date(store)
        list(store.turns())
        yield "ok", f"copies in {store.directory} ({size_in_words(store.size())})"
        yield from (("note", f"the record {name} can't be read: {cause}") for name, cause in store.unreadable.items())
        if shutil.disk_usage(store.directory).free < LEFT_FREE:
            yield "FAIL", f"the disk of {store.directory} has under 1 GB free, so no new copies are kept"


def _data_findings(directory: Path) -> Iterator[Diagnosis]:
    nearest = next(path for path in (directory, *directory.parents) if path.exists())
    if nearest.is_dir() and all(os.access(path, os.W_OK) for path in (nearest, *data_files(directory))):
        yield "ok", f"data in {directory}"
    else:
        yield "FAIL", f"can't write to {directory}, so nothing is learned or counted"
        return
    for folder in stray_folders():
        yield "FAIL", f"the data is split, and what is in {folder} is not counted; {_AGAIN} to merge it"
    try:
        LedgerFile(str(directory)).read()
    except (OSError, ValueError) as error:
        yield "FAIL", f"the ledger can't be used: {error}"
    if fault := last_fault(str(directory)):
        yield "note", f"last hook error: {fault['type']} at {fault['place']}, {fault['ts']}"
