"""Tells from a name whether nobody would miss a file, and whether it may hold a secret."""

from __future__ import annotations

import os
import re

from ..patterns import file_names

_ROTATED_LOG = re.compile(r"\.log\.\d+(\.gz)?$")
_WORD = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+")
_SECRET_PHRASE = re.compile("|".join(phrase.replace(" ", "[-_. ]?") for phrase in file_names.SECRET_PHRASES))
_SECRET_PARTS = (
    *file_names.SECRET_FILES,
    *file_names.SECRET_OPENINGS,
    *file_names.SECRET_ENDINGS,
    *file_names.SECRET_WORDS,
)
# Most names have none of these in them, and one search tells that quickly.
_SECRET_PART = re.compile("|".join((*map(re.escape, sorted(_SECRET_PARTS)), _SECRET_PHRASE.pattern)))


def is_tool_folder(name: str) -> bool:
    return name in file_names.TOOL_FOLDERS or name.endswith(file_names.TOOL_FOLDER_ENDINGS)


def is_vcs_folder(name: str) -> bool:
    return name in file_names.VCS_FOLDERS


def is_foreign_folder(name: str) -> bool:
    return name in file_names.FOREIGN_FOLDERS


def is_vcs_state_or_lock(path: str) -> bool:
    """Tells whether the path is a lock of git's, or is or lies in another version control system's own folder."""
    names = path.split(os.sep)
    is_lock = ".git" in names and path.endswith((".lock", f"{os.sep}gc.pid"))
    return is_lock or not file_names.VCS_FOLDERS.isdisjoint(names)


def is_output_folder(name: str, *, is_ignored: bool) -> bool:
    return name in file_names.OUTPUT_FOLDERS or (is_ignored and name in file_names.OUTPUT_FOLDERS_IF_IGNORED)


def is_disposable_file(name: str) -> bool:
    return (
        name in file_names.DISPOSABLE_FILES
        or name.endswith(file_names.DISPOSABLE_ENDINGS)
        or bool(_ROTATED_LOG.search(name))
    )


def is_secret(path: str) -> bool:
    folder, name = os.path.split(path)
    return is_secret_name(name, is_among_secrets=is_in_secret_folder(folder))


def is_in_secret_folder(path: str) -> bool:
    return not file_names.SECRET_FOLDERS.isdisjoint(path.lower().split(os.sep))


def is_secret_name(name: str, *, is_among_secrets: bool) -> bool:
    """Tells whether a file is named like a secret, in any case and however the name's words are joined."""
    lower = name.lower()
    if not is_among_secrets and not _SECRET_PART.search(lower):
        return False
    if (
        lower in file_names.SECRET_FILES
        or lower.startswith(file_names.SECRET_OPENINGS)
        or lower.endswith(file_names.SECRET_ENDINGS)
    ):
        return True
    if lower.endswith(file_names.SOURCE_ENDINGS):  # but a note may be called just what it holds, as passwords.md is
        stem = lower.removesuffix(".md").removesuffix("s")
        return stem in file_names.SECRET_WORDS or bool(_SECRET_PHRASE.fullmatch(stem))
    is_a_variant = any(f"{ending}." in lower for ending in file_names.SECRET_ENDINGS)  # such as server.pem.bak
    words = (word.lower().removesuffix("s") for word in _WORD.findall(name))
    is_called_so = not file_names.SECRET_WORDS.isdisjoint(words) or bool(_SECRET_PHRASE.search(lower))
    return is_among_secrets or is_a_variant or is_called_so


def may_encrypt(git_filter: str) -> bool:
    return not any(plain in git_filter.lower() for plain in file_names.PLAIN_FILTERS)
