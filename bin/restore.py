#!/usr/bin/env python3
"""Lists what a turn destroyed, and gives it back (see --help)."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "lib"))

if __name__ == "__main__":
    from pronoun_resolver.cli import restore

    sys.exit(restore.main(sys.argv[1:]))
