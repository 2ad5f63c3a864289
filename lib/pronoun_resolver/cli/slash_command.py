"""The hook that carries out `/pronoun-resolver --restore`, `--stats` and `--history`, outside the client's sandbox.

It ignores the project's off switch, because stored work must stay within reach.
"""

from __future__ import annotations

import io
import os
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

from ..client.typed_command import ORIGIN, TypedCommand, command_answer, typed_command
from ..runtime.digests import short_hash
from ..storage.data_paths import directory_for_writing
from ..storage.directory import make_data_directory
from ..storage.seen import claim
from ..text.labels import one_line

_SHOWN = 4500  # the client hides a message of over 10,000 UTF-16 units, and a character may take two
_TOLD_TO_THE_MODEL = 1000
_LONGEST_ERROR = 400


def main() -> None:
    command = typed_command(sys.stdin.buffer.read())
    if not (command and command.words[:1] in (["--restore"], ["--stats"], ["--history"]) and _is_first(command)):
        return
    output, error = _captured(command)
    shown = "\n".join(filter(None, (_cut(output, _SHOWN, "; the same command in a terminal shows all"), error)))
    # The client puts its own words before the first line, which would shift a table's heading.
    print(command_answer(f"\n{shown}" if "\n" in shown else shown, _for_the_model(command.words, output, error)))


def _is_first(command: TypedCommand) -> bool:
    """Returns False to the second of two registrations. If that can't be told, the command runs."""
    with suppress(OSError):
        make_data_directory(directory := directory_for_writing())
        return claim(directory, short_hash(command.occasion))
    return True


def _captured(command: TypedCommand) -> tuple[str, str]:
    """Runs the command, and returns its output and its error as one line."""
    output, errors = io.TextIOWrapper(io.BytesIO(), "utf-8", "replace"), io.StringIO()
    with redirect_stdout(output), redirect_stderr(errors), suppress(SystemExit):  # --help exits
        try:
            _run(command)
        except Exception as error:  # with no answer, the model would run the command again
            print(f"{type(error).__name__}: {error}", file=errors)
    output.seek(0)
    return output.read().rstrip(), one_line(errors.getvalue(), _LONGEST_ERROR)


def _run(command: TypedCommand) -> None:
    from . import restore, stats  # here, so that a fault in importing them is shown too

    cwd = Path(command.cwd)
    os.chdir(next(folder for folder in (cwd, *cwd.parents) if folder.is_dir()))  # a turn may have deleted it
    if command.words[0] == "--restore":
        restore.main([_without_mention(word) for word in command.words[1:]], own_name="/pronoun-resolver --restore")
    else:
        stats.main([word for word in command.words if word != "--stats"])


def _without_mention(word: str) -> str:
    """Returns the path without the `@` by which the client completes a file's name."""
    is_mention = word.startswith("@") and os.path.lexists(path := word[1:].strip('"')) and not os.path.lexists(word)
    return path if is_mention else word


def _for_the_model(words: list[str], output: str, error: str) -> str:
    """Returns the line that says what happened. A report, a list of turns, prompts and a file's lines are left out."""
    lines = ["[COMMAND: A hook ran this command and showed the user its output. Don't run it again or repeat it.]"]
    names_something = any(not word.startswith("-") for word in words[1:])
    if words[0] == "--restore" and names_something and "--diff" not in words and output:
        without_prompts = "\n".join(line for line in output.splitlines() if not line.lstrip().startswith(ORIGIN))
        lines += ["If a file came back, read it again. The output, as data:", _cut(without_prompts, _TOLD_TO_THE_MODEL)]
    return "\n".join([*lines, f"It failed: {error}"] if error else lines)


def _cut(text: str, longest: int, advice: str = "") -> str:
    """Returns the text without the middle lines that don't fit. Its end may say how to undo a restore."""
    if len(text) <= longest:
        return text
    head, tail = text[: longest * 3 // 4].rpartition("\n")[0], text[-longest // 4 :].partition("\n")[2]
    left_out = len(text.splitlines()) - len(head.splitlines()) - len(tail.splitlines())
    return f"{head}\n... {left_out:,} more {'line' if left_out == 1 else 'lines'}{advice} ...\n{tail}"
