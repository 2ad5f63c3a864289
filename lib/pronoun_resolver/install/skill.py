"""The skill's directory: what is there, and how to put ours there or take it away."""

from __future__ import annotations

import compileall
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

from ..runtime.bundle import ROOT, shipped_files
from .data import data_files

State = Literal["absent", "link", "copy", "data", "clone", "foreign"]

INTERPRETER = ".interpreter"
_COPIED = ".copied-files"
_OUR_NAME = re.compile(rb"^name:\s*['\"]?pronoun-resolver['\"]?\s*$", re.MULTILINE)


def state_of(skill: Path) -> State:
    """A `clone` is this skill, 0.x included, in a directory that the installer didn't make."""
    if not skill.exists():
        return "link" if skill.is_symlink() else "absent"
    if not skill.is_dir():
        return "foreign"
    names_us = (skill / "SKILL.md").is_file() and bool(_OUR_NAME.search((skill / "SKILL.md").read_bytes()))
    is_copy = (skill / _COPIED).is_file() and (names_us or not (skill / "SKILL.md").exists())
    if skill.is_symlink():
        return "link" if names_us or skill.resolve() == ROOT else "foreign"
    if is_copy or names_us:
        return "copy" if is_copy else "clone"
    ours = {*data_files(skill / ".claude"), skill / ".claude", skill / ".claude/.gitignore", skill / ".DS_Store"}
    return "data" if ours.issuperset(skill.rglob("*")) else "foreign"


def copy_to(skill: Path) -> None:
    files = shipped_files()
    skill.mkdir(parents=True, exist_ok=True)
    # Listed first, so that a copy that fails half way is still known as ours.
    (skill / _COPIED).write_text("".join(f"{name}\n" for name in sorted(files)), encoding="utf-8")
    for name, source in files.items():
        target = skill / name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
        if name.startswith("bin/") or name.endswith(".sh"):
            target.chmod(0o755)


def remove_copy(skill: Path) -> None:
    """Removes the files that `copy_to` and `prepare` made, and no others."""
    for name in (*(skill / _COPIED).read_text(encoding="utf-8").splitlines(), INTERPRETER, _COPIED):
        if skill.resolve() in (skill / name).resolve().parents:
            (skill / name).unlink(missing_ok=True)
    for cache in list(skill.rglob("__pycache__")):
        shutil.rmtree(cache)
    for directory in (*sorted(skill.rglob("*"), reverse=True), skill):
        with suppress(OSError):  # a file, or not empty
            directory.rmdir()


def prepare(skill: Path) -> None:
    """Records the interpreter itself, not a shim or a virtual environment, and compiles for it."""
    (skill / INTERPRETER).write_bytes(bytes(Path(sys.executable).resolve()).replace(b"\\", b"/") + b"\n")
    compileall.compile_dir(skill.resolve() / "lib", quiet=2)
