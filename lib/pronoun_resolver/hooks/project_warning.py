"""Tells the person, once a conversation, that the project's file of globs is invalid and so keeps nothing."""

from __future__ import annotations

from ..client.places import PROJECT_FILE, project_directory
from ..client.user_options import guard_setting
from ..runtime.digests import short_hash
from ..runtime.system import exists, stat_of
from ..storage.data_paths import WARNED, folders_up_to_root
from ..storage.seen import claim

_LONGEST_PROBLEM = 500


def project_warning(directory: str, session: str, cwd: str) -> str:
    """Returns the warning, or "". The file is read only when it has changed, since its reader is slow to import."""
    start = project_directory() or cwd
    files = [stat_of(path) for folder in folders_up_to_root(start) if exists(path := f"{folder}/{PROJECT_FILE}")]
    state = str([(file.st_mtime, file.st_size) for file in files])
    if not files or guard_setting() == "off" or not claim(directory, short_hash(session, state)):
        return ""

    from ..text.labels import one_line
    from ..workspace.globs import read_globs
    from ..workspace.unsaved import project_root

    problem = one_line(read_globs(start, project_root(start)).problem, _LONGEST_PROBLEM)
    is_news = problem and claim(directory, short_hash(session), WARNED)
    return f'{problem}. Until that is mended, its "keep" list protects nothing.' if is_news else ""
