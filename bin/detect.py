#!/usr/bin/env python3
"""With no arguments, the prompt hook; with arguments, a way to try prompts (see --help)."""

import os
import sys

sys.path.insert(0, os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "lib"))

if __name__ == "__main__":
    if len(sys.argv) > 1:
        from pronoun_resolver.cli import detect

        sys.exit(detect.main(sys.argv[1:]))
    try:
        from pronoun_resolver.cli import hook

        hook.main()
    finally:
        os._exit(0)  # whatever happened, and without the interpreter's slow tidying up
