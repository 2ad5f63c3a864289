"""Tells from a name whether nobody would miss a file, and whether it may hold a secret."""

from __future__ import annotations

import os
import re

from ..patterns import files

_ROTATED_LOG = re.compile(r"\.log\.\d+(\.gz)?$")
_BETWEEN_WORDS = re.compile(r"[-_. ]")


def is_tool_folder(name: str) -> bool:
    return name in files.TOOL_FOLDERS or name.endswith(files.TOOL_FOLDER_ENDINGS)


def is_output_folder(name: str, *, is_ignored: bool) -> bool:
    return name in files.OUTPUT_FOLDERS or (is_ignored and name in files.OUTPUT_FOLDERS_IF_IGNORED)


def is_disposable_file(name: str) -> bool:
    return name in files.DISPOSABLE_FILES or name.endswith(files.DISPOSABLE_ENDINGS) or bool(_ROTATED_LOG.search(name))


def is_secret(path: str) -> bool:
    folder, name = os.path.split(path.lower())
    if name in files.SECRET_FILES or name.startswith(files.SECRET_OPENINGS) or name.endswith(files.SECRET_ENDINGS):
        return True
    if name.endswith(files.SOURCE_ENDINGS):
        return name.endswith(".md") and name.removesuffix(".md") in files.SECRET_WORDS
    is_a_variant = any(f"{ending}." in name for ending in files.SECRET_ENDINGS)  # such as server.pem.bak
    is_called_so = not files.SECRET_WORDS.isdisjoint(_BETWEEN_WORDS.split(name))
    return is_a_variant or is_called_so or not files.SECRET_FOLDERS.isdisjoint(folder.split(os.sep))
