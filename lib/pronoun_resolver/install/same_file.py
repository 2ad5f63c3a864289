"""Compares files, not the text of their paths: a disk may ignore case, or show one folder in two places."""

from __future__ import annotations

from pathlib import Path


def is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def is_inside(path: Path, folder: Path) -> bool:
    return any(is_same(folder, parent) for parent in path.resolve().parents)
