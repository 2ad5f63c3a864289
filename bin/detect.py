#!/usr/bin/env python3
"""With no arguments, the prompt hook; with arguments, a way to try prompts (see --help)."""

import gc
import sys


def run_hook() -> None:
    gc.disable()  # the process is over in milliseconds
    from pronoun_resolver.runtime import quick_imports

    quick_imports.enable()
    from pronoun_resolver.hooks import prompt_hook
    from pronoun_resolver.runtime.system import syscalls

    prompt_hook.main()
    syscalls._exit(0)  # without the interpreter's slow tidying up


def library() -> str:
    """Beside the script's real place. The launcher's paths need no resolving, which spares the hook `os`."""
    if sys.flags.no_site and __file__.endswith("/bin/detect.py"):
        return f"{__file__[: -len('detect.py')]}../lib"
    import os

    return os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "lib")


if __name__ == "__main__":
    if sys.hexversion < 0x030900F0:
        sys.exit("detect.py: Python 3.9 or later is needed")
    sys.path.insert(0, library())
    if len(sys.argv) > 1:
        from pronoun_resolver.cli import detect

        sys.exit(detect.main(sys.argv[1:]))
    try:
        run_hook()
    except Exception:  # a broken install must not disturb the prompt; `install.sh --check` reports it
        sys.exit(0)
