#!/usr/bin/env python3
"""Times and sizes the copies, through the installed hooks. It exits 1 if a figure is over its target.

Every time is the median of runs that take turns with an empty interpreter, and is given in such interpreters.
"""

from __future__ import annotations

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
import uuid
from collections import defaultdict
from pathlib import Path

from latency import timed
from scene import ROOT, Scene, installed

ROUNDS = {5_000: 11, 100_000: 5}  # by the number of tracked files
MOST_FOR_GIT_ADD = 20_000  # on more it takes up to a minute, and only flatters us
EDITED = UNTRACKED = 25
COPY_TARGET, END_TARGET = 10, 6  # in empty interpreters; the copy may take a `git status` besides
DISK_TARGET = 0.1
LARGE_MB, MEMORY_TARGET_MB = 500, 50

EMPTY = [sys.executable, "-I", "-S", "-c", "pass"]
# The peak of a process counts its parent's at the fork, so the parent must be a small one.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""
SOURCE = b"".join(path.read_bytes() for path in sorted(ROOT.glob("lib/**/*.py")))


def text(number: int) -> bytes:
    """Returns a stretch of real source code, 1 to 4 KB long, that no other file has."""
    chance = random.Random(number)
    start = chance.randrange(len(SOURCE) - 4000)
    return b"# file %d\n%s\n" % (number, SOURCE[start : start + chance.randrange(1000, 4000)])


def tracked_name(number: int) -> str:
    return f"src/{number // 2500}/{number // 50}/{number}.py"


def git(scene: Scene, *arguments: str) -> list[str]:
    return ["git", "-C", str(scene.project), *arguments]


def make_repository(scene: Scene, count: int) -> None:
    """The history is imported as one pack, which is far quicker than `git add`."""
    commit = [b"commit refs/heads/main\ncommitter bench <bench@example.invalid> 0 +0000\ndata 0\n"]
    for number in range(count):
        content = text(number)
        commit.append(b"M 644 inline %s\ndata %d\n%s" % (tracked_name(number).encode(), len(content), content))
    scene.project.mkdir()
    scene.run(git(scene, "init", "-q", "-b", "main"))
    scene.run(git(scene, "-c", "core.compression=0", "fast-import", "--depth=0"), b"".join(commit))
    scene.run(git(scene, "reset", "-q", "--hard"))
    time.sleep(1.1)  # or git would distrust its index for files as new as it
    scene.run(git(scene, "status"))
    for number in range(EDITED):
        append(scene.project / tracked_name(number * 100), "unsaved = True\n")
    for number in range(UNTRACKED):
        (scene.project / f"draft-{number}.py").write_bytes(text(-count - number))


def append(path: Path, line: str) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write(line)


class Turns:
    """Plays turns, and keeps the times of their hooks by name."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.times: dict[str, list[float]] = defaultdict(list)
        self._prompt = ""

    def time(self, name: str, command: list[str], data: bytes = b"") -> bytes:
        self.times["empty"].append(timed(self.scene, EMPTY)[0])
        seconds, output = timed(self.scene, command, data)
        self.times[name].append(seconds)
        return output

    def hook(self, name: str, command: list[str], **fields: object) -> bytes:
        place = {"session_id": "bench", "transcript_path": str(self.scene.transcript), "cwd": str(self.scene.project)}
        return self.time(name, command, json.dumps({**place, "prompt_id": self._prompt, **fields}).encode())

    def begin(self, name: str) -> None:
        self._prompt = str(uuid.uuid4())
        self.hook(name, self.scene.turn, hook_event_name="UserPromptSubmit", prompt="get the tests passing")
        self.scene.record("user", "get the tests passing", promptId=self._prompt)

    def end(self, name: str) -> bytes:
        self.scene.record("assistant", [{"type": "text", "text": "Done."}])
        return self.hook(name, self.scene.turn, hook_event_name="Stop")

    def play_round(self) -> None:
        shutil.rmtree(self.scene.store, ignore_errors=True)
        self.scene.transcript.write_bytes(b"")
        self.time("git status", git(self.scene, "status", "--porcelain"))
        self.begin("first copy")
        self.end("end, nothing touched")
        self.begin("repeated copy")
        for number in range(5):
            append(self.scene.project / tracked_name(number * 100), "edited = True\n")
        self.end("end, 5 files edited")
        self._play_a_loss()

    def _play_a_loss(self) -> None:
        lost = self.scene.project / "draft-0.py"
        content = lost.read_bytes()
        self.begin("repeated copy")
        call = {"tool_name": "Bash", "tool_input": {"command": f"rm {lost.name}"}, "tool_use_id": str(uuid.uuid4())}
        self.hook("copy before rm", self.scene.guard, hook_event_name="PreToolUse", **call)
        lost.unlink()
        if lost.name.encode() not in self.end("end, a file lost") or self.scene.has_fault():
            sys.exit("the loss was not noticed, or a hook had a fault")
        lost.write_bytes(content)


def disk_used(folder: Path) -> int:
    return sum(path.lstat().st_blocks * 512 for path in folder.rglob("*"))


def show(name: str, figures: str, value: float = 0, target: float | None = None) -> bool:
    """Prints one row, and returns whether it meets its target."""
    is_met = target is None or value <= target
    verdict = "" if target is None else f"  (at most {target:.3g}){'' if is_met else '  OVER'}"
    print(f"  {name:24}{figures}{verdict}", flush=True)
    return is_met


def show_times(times: dict[str, list[float]]) -> bool:
    medians = {name: statistics.median(taken) for name, taken in times.items()}
    ratios = {name: seconds / medians["empty"] for name, seconds in medians.items()}
    targets = {
        "first copy": ratios["git status"] + COPY_TARGET,
        "repeated copy": ratios["git status"] + COPY_TARGET,
        "end, nothing touched": END_TARGET,
        "end, 5 files edited": END_TARGET,
    }
    rows = [
        show(name, f"{medians[name] * 1000:9.1f} ms{ratio:8.1f}x", ratio, targets.get(name))
        for name, ratio in ratios.items()
    ]
    return all(rows)


def show_beside_git(scene: Scene) -> bool:
    """Other tools keep their copies in a second git directory."""
    shadow = scene.home / "shadow.git"
    scene.run(["git", "init", "-q", "--bare", str(shadow)])
    add = git(scene, f"--git-dir={shadow}", "--work-tree=.", "add", "-A")
    for name in ("git add -A, first", "git add -A, repeated"):
        show(name, f"{timed(scene, add)[0] * 1000:9.1f} ms")
    ours, theirs = disk_used(scene.store), disk_used(shadow)
    figures = f"{ours / 1e6:9.2f} MB, {ours / theirs:.3f} of git's {theirs / 1e6:.0f} MB"
    return show("disk after 3 turns", figures, ours / theirs, DISK_TARGET)


def measure_turns(count: int, rounds: int) -> bool:
    print(f"{count:,} tracked files, {EDITED + UNTRACKED} unsaved", flush=True)
    with installed() as scene:
        make_repository(scene, count)
        turns = Turns(scene)
        for _ in range(rounds):
            turns.play_round()
        is_quick = show_times(turns.times)
        is_small = count > MOST_FOR_GIT_ADD or show_beside_git(scene)
        return is_quick and is_small


def measure_a_large_copy() -> bool:
    print(f"One file of {LARGE_MB} MB", flush=True)
    with installed() as scene:
        scene.project.mkdir()
        with (scene.project / "data.bin").open("wb") as file:
            file.writelines([os.urandom(1_000_000)] * LARGE_MB)
        seconds, peak = timed(scene, [*EMPTY[:-1], PEAK_MEMORY, *scene.guard], scene.call("rm data.bin"))
        if disk_used(scene.store) < LARGE_MB * 1_000_000:
            sys.exit("the file was not copied in time")
        show("copy before rm", f"{seconds * 1000:9.1f} ms")
        return show("memory", f"{int(peak) / 1e6:9.1f} MB", int(peak) / 1e6, MEMORY_TARGET_MB)


def main() -> int:
    """Arguments choose among the sizes of repository."""
    counts = [int(count) for count in sys.argv[1:]] or list(ROUNDS)
    try:
        results = [measure_turns(count, ROUNDS.get(count, 5)) for count in counts]
        return 0 if all([*results, measure_a_large_copy()]) else 1
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error}\n{error.stderr.decode(errors='replace')}")


if __name__ == "__main__":
    sys.exit(main())
