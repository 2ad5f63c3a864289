#!/usr/bin/env python3
"""The hook that carries out /pronoun-resolver --restore, --stats and --history."""

import os
import sys

if __name__ == "__main__":
    if sys.hexversion < 0x030900F0:
        sys.exit("slash-command.py: Python 3.9 or later is needed")
    sys.path.insert(0, os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "lib"))
    try:
        from pronoun_resolver.cli import slash_command

        slash_command.main()
    except Exception:  # the model then runs the command itself, and sees what is wrong
        sys.exit(0)
