"""What the commands share: one-line errors, and output that survives any terminal."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Callable
from typing import NoReturn

from ..text.labels import one_line

INVALID_INPUT = 4

_LONGEST_ERROR = 2000


class UsageError(ValueError):
    pass


class Parser(argparse.ArgumentParser):
    """A parser that raises instead of exiting 2, the status with which a hook blocks the prompt."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def invalid_input(message: str) -> dict[str, object]:
    return {"error": True, "code": "ERR_INVALID_INPUT", "message": message}


def run(program: str, command: Callable[[], int]) -> int:
    """Runs a command; a fault of the input or the system becomes one line on standard error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = command()
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (OSError, ValueError) as error:
        print(f"{program}: {one_line(str(error), _LONGEST_ERROR)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status
