"""Tells the person, once, that copies of their files are kept. The installer does, but `git pull` can't."""

from __future__ import annotations

import os

from ..client.user_options import COPIES_VARIABLE, keeps_copies
from ..storage.data_paths import TOLD_OF_COPIES, store_directory


def about_copies() -> str:
    return f"Copies of your unsaved files are kept for 7 days in {store_directory()}; {COPIES_VARIABLE}=off stops that."


def introduction() -> str:
    """Returns the line the first time that it is asked for, and "" ever after."""
    try:
        if keeps_copies():
            os.close(os.open(f"{os.path.dirname(store_directory())}/{TOLD_OF_COPIES}", os.O_CREAT | os.O_EXCL, 0o600))
            return about_copies()
    except OSError:
        pass
    return ""
