#!/usr/bin/env python3
"""Times the installed guard against an empty interpreter, at first with a 50 MB transcript. No command is run."""

from __future__ import annotations

import os
import statistics
import sys
import time
from pathlib import Path

from latency import timed
from scene import SAMPLE, Scene, installed

# The guard stops looking at 20,000 files, and then holds the call, since it can't copy them all.
FOLDERS = {"few": 2_000, "theirs": 25_000, "tracked": 25_000}
DOCUMENT = "cat > guide.md <<'EOF'\n{}EOF"
VAGUE, CLEAR = "clean up", "get the tests passing"
CASES = {  # name: (request, command, is held, rounds)
    "harmless call": (CLEAR, "git status --short && npm test", False, 30),
    "a new branch": (CLEAR, "git checkout -b spike", False, 20),
    "cp to a new name": (CLEAR, "cp notes.md notes.bak", False, 20),
    "> to a new file": (CLEAR, "npm test > report.txt 2>&1", False, 20),
    "removal of build output": (VAGUE, "rm -rf node_modules", False, 20),
    "copied call": (CLEAR, "rm notes.md", False, 3),
    "held call": (VAGUE, "rm notes.md", True, 10),
    "held call, a recent file": (VAGUE, "rm recent.md", True, 1),
}
WRITE_CASES = {
    "Write of a new file": (CLEAR, "plan.md", False, 30),
    "Write over a committed file": (CLEAR, "app.py", False, 20),
    "Write over an unsaved file": (CLEAR, "notes.md", False, 20),
}
POWERSHELL_CASES = {"harmless PowerShell call": (CLEAR, "Get-ChildItem -Recurse 2>$null", False, 30)}
DOCUMENT_CASES = {
    "100 KB here-document": (CLEAR, DOCUMENT.format("Some plain words in a line.\n" * 3600), False, 10),
    "the same, full of commands": (CLEAR, DOCUMENT.format("git branch -D x; rm notes.md\n" * 3500), False, 10),
}
LARGE_CASES = {
    "25,000 tracked files": (VAGUE, "rm -rf tracked", False, 3),
    "2,000 of the person's files": (CLEAR, "rm -rf few", False, 3),
    "25,000 of the person's files": (CLEAR, "rm -rf theirs", True, 3),
    "find over 25,000 files": (CLEAR, "find theirs -name '*.txt' -delete", True, 3),
}


def fill(folder: Path) -> None:
    for number in range(FOLDERS[folder.name]):
        if number % 1000 == 0:
            (folder / str(number // 1000)).mkdir(parents=True)
        (folder / str(number // 1000) / f"{number}.txt").write_text(f"{folder.name} {number}")


def git(scene: Scene, *arguments: str) -> None:
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"]
    scene.run(["git", "-C", str(scene.project), *identity, "-c", "gc.auto=0", *arguments])


def set_up(scene: Scene) -> None:
    (scene.project / "node_modules").mkdir(parents=True)
    (scene.project / "notes.md").write_text("ideas")
    os.utime(scene.project / "notes.md", (1e9, 1e9))  # from before the conversation
    (scene.project / "recent.md").write_text("more ideas")
    git(scene, "init", "-q")
    (scene.project / "app.py").write_text("port = 80")
    os.utime(scene.project / "app.py", (1e9, 1e9))
    git(scene, "add", "app.py")
    git(scene, "commit", "-qm", "Add the app")
    scene.record("user", "hello")
    with scene.transcript.open("ab") as file:
        file.write(SAMPLE * (50_000_000 // len(SAMPLE)))


def add_many_files(scene: Scene) -> None:
    for name in FOLDERS:
        fill(scene.project / name)
    time.sleep(1)  # or git would distrust its index for files as new as it
    git(scene, "add", "tracked")
    git(scene, "commit", "-qm", "Start")


def measure(scene: Scene, cases: dict[str, tuple[str, str, bool, int]], tool: str = "Bash") -> None:
    """The slowest run is as a rule the first, which copies the files."""
    for name, (request, command, is_held, rounds) in cases.items():
        scene.record("user", request)
        floors, times = [], []
        for _ in range(rounds):
            floors.append(timed(scene, [sys.executable, "-I", "-S", "-c", "pass"])[0])
            seconds, output = timed(scene, scene.guard, scene.call(command, tool))
            times.append(seconds)
            if scene.has_fault() or bool(output) != is_held:
                sys.exit(f"{name}: wrong output {output[:300]!r}, or a fault")
        median, floor = statistics.median(times), statistics.median(floors)
        print(
            f"{name:32}{median * 1000:7.1f} ms{median / floor:8.2f}x   slowest {max(times) * 1000:.0f} ms", flush=True
        )


def main() -> None:
    with installed() as scene:
        set_up(scene)
        measure(scene, CASES)
        scene.transcript.write_bytes(SAMPLE)  # from here on, the command and the files are what is timed
        measure(scene, WRITE_CASES, "Write")
        measure(scene, POWERSHELL_CASES, "PowerShell")
        measure(scene, DOCUMENT_CASES)
        add_many_files(scene)
        measure(scene, LARGE_CASES)


if __name__ == "__main__":
    main()
