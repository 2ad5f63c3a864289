"""The `pronoun-resolver` command, of an installed wheel and of bin/."""

from __future__ import annotations

import sys

from ..hooks import guard_triage, prompt_hook
from ..runtime.bundle import version
from . import detect, guard, install, ledger_update, restore, stats

_COMMANDS = {
    "detect": detect.main,
    "guard": guard.main,
    "restore": restore.main,
    "stats": stats.main,
    "ledger": ledger_update.main,
    "install": install.main,
}
_HOOKS = {"detect": prompt_hook.main, "guard": guard_triage.main}
_USAGE = f"usage: pronoun-resolver {{{','.join(_COMMANDS)}}} [ARGUMENTS] | --version"


def main() -> int:
    name, *arguments = sys.argv[1:] or ["--help"]
    if name in _HOOKS and not arguments:
        _HOOKS[name]()
    elif name in _COMMANDS:
        return _COMMANDS[name](arguments)
    elif name in ("--help", "-h", "--version"):
        print(version() if name == "--version" else _USAGE)
    else:
        print(f"pronoun-resolver: no command {name!r}; {_USAGE}", file=sys.stderr)
        return 1
    return 0
