#!/usr/bin/env python3
"""Shows and changes the ledger (see --help)."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "lib"))

if __name__ == "__main__":
    from pronoun_resolver.cli import ledger_update

    sys.exit(ledger_update.main(sys.argv[1:]))
