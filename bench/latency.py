#!/usr/bin/env python3
"""Times the installed hook against an empty interpreter, interleaved, with a 50 MB transcript and a full ledger."""

from __future__ import annotations

import statistics
import sys
import time
from typing import NamedTuple

from scene import SAMPLE, Scene, installed

ROUNDS = 100
CLEAR = "Add a retry with exponential backoff to fetch_orders in src/api/client.py, at most five attempts."
LOG = "2026-01-31 09:30:00 ERROR pool: it closed before they replied\n"


class Case(NamedTuple):
    prompt: str
    is_flagged: bool
    settles: bool = False  # the prompt before it was flagged, and has had its reply


CASES = {
    "clear prompt": Case(CLEAR, is_flagged=False),
    "clear, with pronouns": Case("Write a function that parses dates and give it a test.", is_flagged=False),
    "clear, settling an entry": Case(CLEAR, is_flagged=False, settles=True),
    "flagged prompt": Case("fix it", is_flagged=True),
    "flagged, settling an entry": Case("fix it", is_flagged=True, settles=True),
    "1 MB paste": Case("revert that\n" + LOG * 16_000, is_flagged=False),
}


def timed(scene: Scene, command: list[str], data: bytes = b"") -> tuple[float, bytes]:
    start = time.perf_counter()
    output = scene.run(command, data)
    return time.perf_counter() - start, output


def flagged_turn(scene: Scene, session: str) -> None:
    scene.run(scene.hook, scene.payload("fix it", session))
    with scene.transcript.open("ab") as file:
        file.write(SAMPLE)


def main() -> None:
    times: dict[str, list[float]] = {name: [] for name in ("empty interpreter", *CASES)}
    with installed() as scene:
        scene.transcript.write_bytes(SAMPLE * (50_000_000 // len(SAMPLE)))
        for _ in range(220):
            flagged_turn(scene, "earlier")
        for number in range(ROUNDS):
            times["empty interpreter"].append(timed(scene, [sys.executable, "-I", "-S", "-c", "pass"])[0])
            for name, case in CASES.items():
                session = f"{name} {number}"
                if case.settles:
                    flagged_turn(scene, session)
                seconds, output = timed(scene, scene.hook, scene.payload(case.prompt, session))
                if (b"[AMBIGUOUS:" in output) != case.is_flagged:
                    sys.exit(f"{name}: wrong output {output[:80]!r}")
                times[name].append(seconds)
    floor = statistics.median(times["empty interpreter"])
    for name, seconds_taken in times.items():
        median = statistics.median(seconds_taken)
        print(f"{name:28}{median * 1000:7.1f} ms{median / floor:7.2f}x")


if __name__ == "__main__":
    main()
