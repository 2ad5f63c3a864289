"""Copies one file into the store, as it was at one moment."""

from __future__ import annotations

import os
import stat
import subprocess
import threading
import time
from collections.abc import Iterator
from typing import BinaryIO, cast

from ..runtime.regular_file import open_descriptor
from ..workspace.birth import birth_time
from ..workspace.git import Git, GitError
from ..workspace.refs import read_refs
from .records import FileCopy, Loss
from .writer import Writer

CHANGING = "it was changing while it was copied, so the copy may be partial"

_CHUNK = 1 << 20
_TRIES = 3
_SECONDS_FOR_A_LATE_PACK, _LARGEST_LATE_PACK = 1, 100 << 20
_CLOCK_TICK_NS = 15_000_000


def described(path: str, status: os.stat_result, content: str = "", note: str = "") -> FileCopy:
    times = (status.st_mtime_ns, status.st_ctime_ns)
    return FileCopy(content, status.st_size, status.st_mode, *times, status.st_ino, birth_time(path), note=note)


def copy_file(writer: Writer, path: str, deadline: float) -> FileCopy:
    """Reads it again if it changed meanwhile. Raises OSError for anything but a file, a link or a folder."""
    for _ in range(_TRIES):
        before = os.lstat(path)
        _wait_out_the_tick(before)
        content, size = writer.put(_chunks_of(path, before, deadline))
        copy = described(path, before, content)
        if _is_unchanged(copy, path):
            return copy._replace(size=0) if stat.S_ISDIR(before.st_mode) else copy
    return copy._replace(size=size, changed_ns=0, note=CHANGING)


def copy_output(writer: Writer, git: Git, arguments: list[str], lines: list[str], most: int) -> tuple[str, int]:
    """Stores what git prints, and returns its hash and size. Raises OSError if that is over `most` bytes."""
    with git.start(*arguments) as process:
        try:
            return writer.put(_printed(process, lines, most, git.deadline))
        finally:
            process.kill()


def copy_commits(writer: Writer, git: Git, tips: list[str], others: list[str], most: int) -> tuple[str, int]:
    """Stores, as a pack, all that the tips reach and the others don't."""
    lines = [*tips, *(f"^{commit}" for commit in others)]
    return copy_output(writer, git, ["pack-objects", "--revs", "--stdout", "--quiet", "--window=0"], lines, most)


def copy_lost_commits(writer: Writer, loss: Loss) -> str:
    git = Git(loss.history, time.monotonic() + _SECONDS_FOR_A_LATE_PACK, is_history=True)
    return copy_commits(writer, git, [loss.commit], list(read_refs(git).values()), _LARGEST_LATE_PACK)[0]


def _wait_out_the_tick(status: os.stat_result) -> None:
    """A second write in the same tick of the clock would leave the file's times as they are."""
    age = time.time_ns() - status.st_ctime_ns
    if 0 <= age < _CLOCK_TICK_NS:  # a network disk's clock may run ahead, and then waiting doesn't help
        time.sleep((_CLOCK_TICK_NS - age) / 1e9)


def _is_unchanged(copy: FileCopy, path: str) -> bool:
    """A file that has gone since can't be read again."""
    return not os.path.lexists(path) or copy.is_as_on_disk(os.lstat(path))


def _chunks_of(path: str, status: os.stat_result, deadline: float) -> Iterator[bytes]:
    if stat.S_ISLNK(status.st_mode):
        yield os.fsencode(os.readlink(path))
    elif stat.S_ISDIR(status.st_mode):
        os.listdir(path)  # one that can't be read must not pass for an empty one
    else:
        with open(open_descriptor(path, os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0)), "rb") as file:
            yield from _chunks(file, status.st_size, deadline)


def _chunks(file: BinaryIO, most: int, deadline: float) -> Iterator[bytes]:
    while most > 0 and (chunk := file.read(min(_CHUNK, most))):
        if time.monotonic() > deadline:
            raise TimeoutError("the copy took too long")
        most -= len(chunk)
        yield chunk


def _printed(process: subprocess.Popen[bytes], lines: list[str], most: int, deadline: float) -> Iterator[bytes]:
    stdin, stdout = cast(BinaryIO, process.stdin), cast(BinaryIO, process.stdout)
    watchdog = threading.Timer(max(0, deadline - time.monotonic()), process.kill)
    watchdog.start()
    try:
        with stdin:
            stdin.write("".join(f"{line}\n" for line in lines).encode())
        yield from _chunks(stdout, most, deadline)
        if stdout.read(1) or process.wait():
            raise GitError("git's output was too large, too slow or cut short")
    finally:
        watchdog.cancel()
