#!/usr/bin/env python3
"""The report on what the hook has seen and learned (see --help)."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "lib"))

if __name__ == "__main__":
    from pronoun_resolver.cli import stats

    sys.exit(stats.main(sys.argv[1:]))
