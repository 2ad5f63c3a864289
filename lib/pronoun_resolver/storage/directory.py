"""Makes the data directory: private, and ignored by git even inside someone's dotfiles repository."""

from __future__ import annotations

from ..runtime.regular_file import open_descriptor
from ..runtime.system import exists, syscalls

IGNORE_FILE = ".gitignore"
OWN_IGNORE_RULES = b"/pronoun-*\n/.gitignore\n"
# Narrower, since the folder and its .gitignore are then the person's.
ADDED_IGNORE_RULES = (
    b"/pronoun-ledger.json*\n/pronoun-ledger.lock*\n/pronoun-ledger-archive.jsonl*\n/pronoun-resolver-*\n"
)


def make_data_directory(directory: str) -> None:
    if not exists(directory):
        import os

        os.makedirs(directory, 0o700, exist_ok=True)
    try:
        _have_git_ignore(f"{directory}/{IGNORE_FILE}")
    except OSError:  # the data matters more, and the next prompt tries again
        return


def _have_git_ignore(path: str) -> None:
    with open(open_descriptor(path, syscalls.O_RDWR | syscalls.O_CREAT), "r+b", buffering=0) as file:
        rules = file.readall()
        if OWN_IGNORE_RULES.startswith(rules):  # new, or cut short by a full disk
            file.write(OWN_IGNORE_RULES[len(rules) :])
        elif not any(ours in rules.replace(b"\r", b"") for ours in (OWN_IGNORE_RULES, ADDED_IGNORE_RULES)):
            file.write((b"" if rules.endswith(b"\n") else b"\n") + ADDED_IGNORE_RULES)
