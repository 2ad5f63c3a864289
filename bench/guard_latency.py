#!/usr/bin/env python3
"""Times the installed guard against an empty interpreter, with a 50 MB transcript. No command is run."""

from __future__ import annotations

import statistics
import sys
import time
from pathlib import Path

from latency import timed
from scene import SAMPLE, Scene, installed

MANY = 100_000
DOCUMENT = "cat > guide.md <<'EOF'\n{}EOF"
CASES = {  # name: (command, is held, rounds)
    "harmless call": ("git status --short && npm test", False, 60),
    "removal of build output": ("rm -rf node_modules", False, 60),
    "held call": ("rm notes.md", True, 60),
    "100 KB here-document": (DOCUMENT.format("Some plain words in a line.\n" * 3600), False, 20),
    "the same, full of commands": (DOCUMENT.format("git branch -D x; rm notes.md\n" * 3500), False, 20),
    "100,000 of the person's files": ("rm -rf theirs", True, 3),
    "100,000 tracked files": ("rm -rf tracked", False, 3),
    "100,000 of Claude's files": ("rm -rf own", False, 3),
    "find over 100,000 files": ("find theirs -name '*.txt' -delete", True, 3),
}


def fill(folder: Path) -> None:
    for number in range(MANY):
        if number % 1000 == 0:
            (folder / str(number // 1000)).mkdir(parents=True)
        (folder / str(number // 1000) / f"{number}.txt").touch()


def set_up(scene: Scene) -> None:
    for name in ("theirs", "tracked"):
        fill(scene.project / name)
    (scene.project / "node_modules").mkdir()
    (scene.project / "notes.md").write_text("ideas")
    time.sleep(1)  # or git would distrust its index for files as new as it
    git = ["git", "-C", str(scene.project), "-c", "user.name=bench", "-c", "user.email=bench@example.invalid"]
    for arguments in (["init", "-q"], ["add", "tracked"], ["commit", "-qm", "Start"]):
        scene.run([*git, *arguments])
    scene.record("user", "hello")
    with scene.transcript.open("ab") as file:
        file.write(SAMPLE * (50_000_000 // len(SAMPLE)))
    scene.record("user", "clean up")
    time.sleep(0.1)
    fill(scene.project / "own")


def main() -> None:
    with installed() as scene:
        set_up(scene)
        floor = statistics.median(timed(scene, [sys.executable, "-I", "-S", "-c", "pass"])[0] for _ in range(60))
        print(f"{'empty interpreter':32}{floor * 1000:7.1f} ms")
        for name, (command, is_held, rounds) in CASES.items():
            results = [timed(scene, scene.guard, scene.call(command)) for _ in range(rounds)]
            has_fault = (scene.skill / ".claude/pronoun-resolver-error.json").exists()
            if has_fault or any(bool(output) != is_held for _, output in results):
                sys.exit(f"{name}: wrong output {results[0][1][:200]!r}, or a fault")
            median = statistics.median(seconds for seconds, _ in results)
            print(f"{name:32}{median * 1000:7.1f} ms{median / floor:8.2f}x", flush=True)


if __name__ == "__main__":
    main()
