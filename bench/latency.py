#!/usr/bin/env python3
"""Times the installed hook against an empty interpreter, interleaved, with a 50 MB transcript and a full ledger."""

from __future__ import annotations

import argparse
import statistics
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from scene import ROOT, SAMPLE, Scene, installed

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
    "yes": Case("yes", is_flagged=False),
    "delete it": Case("delete it", is_flagged=True),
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


def time_prompt(scene: Scene, name: str, session: str) -> float:
    case = CASES[name]
    if case.settles:
        flagged_turn(scene, session)
    seconds, output = timed(scene, scene.hook, scene.payload(case.prompt, session))
    if (b"[AMBIGUOUS:" in output) != case.is_flagged:
        sys.exit(f"{name}: wrong output {output[:80]!r}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "others", nargs="*", type=Path, metavar="CHECKOUT", help="time these side by side with this one"
    )
    floors: list[float] = []
    with ExitStack() as stack:
        scenes = [stack.enter_context(installed(checkout)) for checkout in (ROOT, *parser.parse_args().others)]
        times: dict[str, list[list[float]]] = {name: [[] for _ in scenes] for name in CASES}
        for scene in scenes:
            scene.transcript.write_bytes(SAMPLE * (50_000_000 // len(SAMPLE)))
            for _ in range(220):
                flagged_turn(scene, "earlier")
        for number in range(ROUNDS):
            floors.append(timed(scenes[0], [sys.executable, "-I", "-S", "-c", "pass"])[0])
            for name, columns in times.items():
                for scene, column in list(zip(scenes, columns))[:: 1 if number % 2 else -1]:
                    column.append(time_prompt(scene, name, f"{name} {number}"))
    floor = statistics.median(floors)
    print(f"{'empty interpreter':28}{floor * 1000:7.1f} ms")
    for name, columns in times.items():
        medians = map(statistics.median, columns)
        print(f"{name:28}" + "   ".join(f"{median * 1000:7.1f} ms{median / floor:6.2f}x" for median in medians))


if __name__ == "__main__":
    main()
