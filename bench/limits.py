#!/usr/bin/env python3
"""Peak memory on very large inputs, and how the time grows on markup that is never closed. Writes about 1.2 GB."""

from __future__ import annotations

import json
import sys
import time
from pathlib import Path

from scene import SAMPLE, Scene, installed

# A small parent, because on Linux a child's peak starts at the size of the process that forked it.
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))"""
UNCLOSED = (
    '"a ',
    "“a ",
    "'a ",
    "`a ",
    "```\n",
    "a ``` ",
    "~~~a",
    "<a ",
    "<!-- ",
    "/*a",
    "<pasted_content ",
    "[Image ",
    "it ",
    "(",
)


def show_memory(scene: Scene, name: str, command: list[str], data: bytes = b"") -> None:
    start = time.perf_counter()
    peak = float(scene.run([sys.executable, "-I", "-S", "-c", MEASURE, *command], data))
    print(f"{name:36}{peak:6.1f} MB{time.perf_counter() - start:8.2f} s", flush=True)


def write_copies(path: Path, content: bytes, copies: int) -> None:
    with path.open("wb") as file:
        file.writelines(content for _ in range(copies))


def memory(scene: Scene) -> None:
    scene.record("user", "write the fixture")
    scene.record("assistant", "word " * 2_000_000)
    show_memory(scene, "hook, 10 MB transcript line", scene.hook, scene.payload("fix it"))
    show_memory(scene, "hook, 1 MB prompt", scene.hook, scene.payload("fix it 🙏\n" + "ab " * 333_000))

    stats = [sys.executable, str(scene.skill / "bin/stats.py")]
    analytics = scene.skill / ".claude/pronoun-resolver-analytics.jsonl"
    write_copies(analytics, analytics.read_bytes().splitlines(keepends=True)[0], 1_000_000)
    show_memory(scene, "report, a million analytics lines", stats)

    history = scene.home / "history"
    history.mkdir()
    uuids = [record["uuid"].encode() for record in map(json.loads, SAMPLE.splitlines()) if "promptSource" in record]
    sessions = 1_000_000_000 // len(SAMPLE)
    for number in range(sessions):
        session = SAMPLE
        for old in uuids:  # distinct prompts, or the replay would skip them as forks
            session = session.replace(old, b"%08d" % number + old[8:])
        with (history / f"{number % 50}.jsonl").open("ab") as file:
            file.write(session)
    show_memory(scene, "--history, 1 GB of transcripts", [*stats, "--history", str(history)])


def growth(scene: Scene) -> None:
    """`detect.py --batch` has no deadline, so it shows the whole cost."""
    print(f"\n{'seconds for a prompt of':24}{'10 KB':>8}{'100 KB':>8}{'1 MB':>8}{'4 MB':>8}")
    for unit in UNCLOSED:
        row = f"{unit!r:24}"
        for size in (10_000, 100_000, 1_000_000, 4_000_000):
            line = json.dumps({"prompt": "fix " + unit * (size // len(unit))}).encode()
            start = time.perf_counter()
            scene.run([sys.executable, str(scene.skill / "bin/detect.py"), "--batch"], line)
            row += f"{time.perf_counter() - start:8.2f}"
        print(row, flush=True)


if __name__ == "__main__":
    with installed() as stage:
        growth(stage)
        memory(stage)
