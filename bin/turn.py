#!/usr/bin/env python3
"""The hook that takes a copy when a turn begins, and says what went when it ends."""

import gc
import os
import sys

if __name__ == "__main__":
    if sys.hexversion < 0x030900F0:
        sys.exit("turn.py: Python 3.9 or later is needed")
    sys.path.insert(0, os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "lib"))
    try:
        gc.disable()  # the process is soon over
        from pronoun_resolver.runtime import quick_imports

        quick_imports.enable()
        from pronoun_resolver.hooks import turn_hook

        if sys.argv[1:] == ["--sweep"]:
            gc.enable()
            turn_hook.sweep()
        else:
            turn_hook.main()
        os._exit(0)  # without the interpreter's slow tidying up
    except Exception:  # a broken install must not disturb the turn; `install.sh --check` reports it
        sys.exit(0)
