"""The `pronoun-resolver` command of an installed wheel."""

from __future__ import annotations

import sys

from ..hooks import prompt
from ..runtime.bundle import version
from . import detect, install, ledger, stats

_COMMANDS = {"detect": detect.main, "stats": stats.main, "ledger": ledger.main, "install": install.main}
_USAGE = f"usage: pronoun-resolver {{{','.join(_COMMANDS)}}} [ARGUMENTS] | --version"


def main() -> int:
    name, *arguments = sys.argv[1:] or ["--help"]
    if name == "detect" and not arguments:
        prompt.main()
    elif name in _COMMANDS:
        return _COMMANDS[name](arguments)
    elif name in ("--help", "-h", "--version"):
        print(version() if name == "--version" else _USAGE)
    else:
        print(f"pronoun-resolver: no command {name!r}; {_USAGE}", file=sys.stderr)
        return 1
    return 0
