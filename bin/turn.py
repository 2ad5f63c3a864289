#!/usr/bin/env python3
"""The hook that takes a copy when a turn begins, and says what went when it ends."""

import os
import sys

if __name__ == "__main__":
    if sys.hexversion < 0x030900F0:
        sys.exit("turn.py: Python 3.9 or later is needed")
    sys.path.insert(0, os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "lib"))
    try:
        from pronoun_resolver.hooks import turn

        turn.main()
    except Exception:  # a broken install must not disturb the turn; `install.sh --check` reports it
        sys.exit(0)
