#!/usr/bin/env python3
"""With no arguments, the guard's hook; with arguments, a way to try a command (see --help)."""

import gc
import os
import sys

if __name__ == "__main__":
    if sys.hexversion < 0x030900F0:
        sys.exit("guard.py: Python 3.9 or later is needed")
    sys.path.insert(0, os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "lib"))
    if len(sys.argv) > 1:
        from pronoun_resolver.cli import guard

        sys.exit(guard.main(sys.argv[1:]))
    try:
        gc.disable()  # the process is soon over
        from pronoun_resolver.runtime import quick_imports

        quick_imports.enable()
        from pronoun_resolver.hooks import guard_triage

        guard_triage.main()
        os._exit(0)  # without the interpreter's slow tidying up
    except Exception:  # a broken install must not stop the call; `install.sh --check` reports it
        sys.exit(0)
