"""The skill's directory: what is there, and how to put ours there or take it away."""

from __future__ import annotations

import compileall
import os
import re
import shutil
import sys
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import Literal

from ..runtime.bundle import ROOT, shipped_files
from ..storage.directory import IGNORE_FILE
from ..storage.inventory import data_files
from .same_file import is_inside, is_same

SkillState = Literal["absent", "link", "copy", "data", "clone", "foreign"]

INTERPRETER = ".interpreter"
_COPIED = ".copied-files"
_OUR_NAME = re.compile(rb"^name:\s*['\"]?pronoun-resolver['\"]?\s*$", re.MULTILINE)


def state_of(skill: Path) -> SkillState:
    """Returns what is at the skill's place. A `clone` is this skill in a directory that the installer didn't make."""
    if not skill.exists():
        return "link" if skill.is_symlink() else "absent"
    if not skill.is_dir():
        return "foreign"
    page = (skill / "SKILL.md").read_bytes() if (skill / "SKILL.md").is_file() else b""
    names_us = bool(_OUR_NAME.search(page))
    if skill.is_symlink():
        return "link" if names_us or is_same(skill, ROOT) else "foreign"
    # A copy that was interrupted may have none of the page yet, or only its start.
    if (skill / _COPIED).is_file() and (names_us or (ROOT / "SKILL.md").read_bytes().startswith(page)):
        return "copy"
    if names_us:
        return "clone"
    data = skill / ".claude"
    ours = {*data_files(data), data, data / IGNORE_FILE, skill / ".DS_Store"}
    return "data" if all(path in ours or _is_real_folder(path) for path in skill.rglob("*")) else "foreign"


def link_to(skill: Path) -> None:
    skill.parent.mkdir(parents=True, exist_ok=True)
    try:
        skill.symlink_to(ROOT, target_is_directory=True)
    except OSError as error:
        raise OSError(f"can't link {skill} ({error.strerror}); try --copy") from None


def remove_link(skill: Path) -> None:
    with suppress(OSError):  # not there, or in a read-only clone
        (skill / INTERPRETER).unlink()
    skill.unlink()


def copy_to(skill: Path) -> None:
    files = shipped_files()
    skill.mkdir(parents=True, exist_ok=True)
    # Listed first and unlisted last, so that a directory left half way is still known as ours.
    (skill / _COPIED).write_text("".join(f"{name}\n" for name in sorted(files)), encoding="utf-8")
    for folder in sorted({os.path.dirname(name) for name in files}):
        (skill / folder).mkdir(parents=True, exist_ok=True)
    for name, source in files.items():
        target = os.path.join(skill, name)
        shutil.copyfile(source, target)
        if name.startswith("lib/"):
            _carry_bytecode(source, target)
        if name.startswith("bin/") or name.endswith(".sh"):
            os.chmod(target, 0o755)


def _carry_bytecode(source: Path, target: str) -> None:
    """Copies a module's bytecode and the source's time that validates it, since compiling is slow."""
    status = source.stat()
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
    if os.path.isfile(bytecode := cache_from_source(str(source))):
        os.makedirs(os.path.dirname(cache_from_source(target)), exist_ok=True)
        shutil.copyfile(bytecode, cache_from_source(target))


def empty_copy(skill: Path) -> None:
    """Removes the files that `copy_to` and `prepare` made, but not yet their list."""

    @cache  # resolving each file's path would take most of the time
    def is_within(folder: str) -> bool:
        return is_same(Path(folder), skill) or is_inside(Path(folder), skill)

    for name in (*(skill / _COPIED).read_text(encoding="utf-8").splitlines(), INTERPRETER):
        path = os.path.join(skill, name)
        if os.path.lexists(path) and not os.path.isdir(path):
            is_ours = is_inside(Path(path), skill) if os.path.islink(path) else is_within(os.path.dirname(path))
            if is_ours:
                os.unlink(path)
    if (skill / ".claude").is_symlink():
        (skill / ".claude").unlink()
    for bytecode in list(skill.glob("lib/**/__pycache__")):
        shutil.rmtree(bytecode)
    _remove_empty_folders(skill)


def remove_copy(skill: Path) -> None:
    empty_copy(skill)
    (skill / _COPIED).unlink()
    _remove_empty_folders(skill)


def holds_other_files(skill: Path) -> bool:
    return any(path.name != _COPIED for path in skill.iterdir())


def prepare(skill: Path) -> bool:
    """Records the interpreter itself, not a shim or a virtual environment, and compiles for it. False if read-only."""
    try:
        (skill / INTERPRETER).write_bytes(bytes(Path(sys.executable).resolve()).replace(b"\\", b"/") + b"\n")
    except OSError:
        return False
    compileall.compile_dir(skill.resolve() / "lib", quiet=2)
    return True


def _is_real_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _remove_empty_folders(top: Path) -> None:
    for directory, _, _ in os.walk(top, topdown=False):
        with suppress(OSError):  # not empty
            os.rmdir(directory)
