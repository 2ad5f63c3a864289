#!/usr/bin/env python3
"""Measures a store after long use, and a project with very many ignored files. It exits 1 if a figure is over.

The earlier turns are written through the store's own classes, which is quicker. All that is timed goes through the
installed hooks, and takes turns with an empty interpreter.
"""

from __future__ import annotations

import itertools
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path

from latency import timed
from scene import ROOT, Scene, installed

from copies import EMPTY, PEAK_MEMORY, Turns, append, disk_used, git, show

sys.path.insert(0, str(ROOT / "lib"))

from pronoun_resolver.copies.file_copy import copy_file
from pronoun_resolver.copies.open_turns import new_turn
from pronoun_resolver.copies.records import Loss, Snapshot
from pronoun_resolver.copies.store import Store
from pronoun_resolver.copies.timeline import Timeline
from pronoun_resolver.copies.writer import CAP, Writer
from pronoun_resolver.runtime.digests import short_hash

ROUNDS = 11
IGNORED = {"app": 0, "site": 0, "lab": 5_000}
VERY_MANY = 200_000
LAYOUTS = ((1_000, "data/"), (VERY_MANY, "data/"), (1_000, "*.csv"))
SPAN_SECONDS = 6.5 * 86400
LARGE = 9_000_000
ENDLESS_SWEEPS = """
import sys
from pronoun_resolver.copies import store, sweep
while True:
    sweep.sweep(store.Store(sys.argv[1]))
"""


def make_project(scene: Scene, name: str, ignored: int, in_a_folder: int = 500) -> Path:
    scene.project = scene.home / name
    scene.project.mkdir()
    scene.run(git(scene, "init", "-q"))
    (scene.project / ".gitignore").write_text("data/\n")
    for number in range(20):
        (scene.project / f"draft-{number}.py").write_text(f"# {name} {number}\n" * 50)
    for number in range(ignored):
        (folder := scene.project / f"data/{number // in_a_folder}").mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.csv").write_text(f"{number}\n")
    return scene.project


def write_history(scene: Scene, count: int) -> None:
    """Writes turns that each edit draft-0.py or another small file, and sometimes lose one, over most of a week."""
    chance, store = random.Random(count), Store(str(scene.store))
    for name in IGNORED:
        scene.project = scene.home / name
        Turns(scene).begin("first copy")
        [first] = store.turns("project = ?", os.fsencode(scene.project))
        [(_, snapshot)] = store.taken(first.copies)
        with Writer(store, 10) as writer:
            writer.save(first._replace(ended=time.time(), mark=""))
            timeline = Timeline(writer, "history", name)
            for number in range(turns := count // len(IGNORED)):
                path = chance.choice(list(snapshot.files)) if number % 2 else str(scene.project / "draft-0.py")
                write_turn(writer, timeline, snapshot, path, time.time() - SPAN_SECONDS * (1 - number / turns))


def write_turn(writer: Writer, timeline: Timeline, snapshot: Snapshot, path: str, moment: float) -> None:
    turn = new_turn(writer.store, short_hash("bench"), snapshot.folders[0], "")
    copy = timeline.add(turn.id, snapshot, moment, "")
    change = Loss("file", path, "edited", moment, snapshot.files[path])
    lost = (change._replace(fate="replaced", is_told=True),) if turn.id.endswith("00") else ()
    writer.save(turn._replace(started=moment, ended=moment, copies=(copy,), lost=lost, changed=(change,)))
    edited = snapshot.files[path]._replace(changed_ns=int(moment * 1e9))
    content, size = writer.put([uuid.uuid4().bytes * 50])
    snapshot.files[path] = edited._replace(content=content, size=size)


def fill(scene: Scene) -> None:
    """Adds real losses until one more would not fit."""
    large = scene.home / "large.bin"
    large.write_bytes(os.urandom(LARGE))
    store = Store(str(scene.store))
    while store.counted_size() + LARGE + 100_000 < CAP:
        with large.open("r+b") as file:
            file.write(uuid.uuid4().bytes)
        with Writer(store, 10) as writer:
            loss = Loss(
                "file", str(large), "deleted", time.time(), copy_file(writer, str(large), time.monotonic() + 60)
            )
            turn = new_turn(store, short_hash("other"), str(scene.home), "")
            writer.save(turn._replace(ended=time.time(), lost=(loss._replace(is_told=True),)))


def medians(runs: dict[str, Callable[[], float]]) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in runs}
    for _, (name, run) in itertools.product(range(ROUNDS), runs.items()):
        times[name].append(run())
    return {name: statistics.median(taken) for name, taken in times.items()}


def seconds_of(scene: Scene, command: list[str]) -> float:
    return timed(scene, command)[0]


def guarded_call(scene: Scene) -> float:
    append(scene.project / "draft-1.py", "edited = True\n")
    return timed(scene, scene.guard, scene.call("rm draft-1.py"))[0]


def show_growth(scene: Scene) -> bool:
    """Shows what a turn adds in the project with many ignored files, with one call's copy in it."""
    scene.project, turns = scene.home / "lab", Turns(scene)
    sizes = []
    for _ in range(ROUNDS + 1):
        turns.begin("copy")
        guarded_call(scene)
        turns.end("end")
        sizes.append(disk_used(scene.store))
    added = (sizes[-1] - sizes[0]) / ROUNDS / 1000
    return show("a turn adds", f"{added:9.1f} KB", added, 30)


def show_look_up(scene: Scene) -> bool:
    command = [*EMPTY[:1], str(scene.skill / "bin/restore.py"), str(scene.project / "draft-0.py")]
    in_the_project = ["sh", "-c", 'cd "$0" && exec "$@"', str(scene.project)]
    runs = {"empty": EMPTY, "by path": [*in_the_project, *command], "by name": [*in_the_project, *command[:2], "7.csv"]}
    times = medians({name: partial(seconds_of, scene, run) for name, run in runs.items()})
    ratio = max(times["by path"], times["by name"]) / times["empty"]
    return show("a look-up", f"{ratio:9.1f}x", ratio, 30)


def show_calls(scene: Scene, fresh: Scene) -> bool:
    """Compares a call on the full store with one on an empty store, and then again while sweeps follow each other."""
    scene.project, results = scene.home / "app", []
    for name, command in (
        ("a call, full", EMPTY),
        ("a call, during a sweep", [EMPTY[0], "-c", ENDLESS_SWEEPS, str(scene.store)]),
    ):
        with subprocess.Popen(command, env={**scene.environment, "PYTHONPATH": str(ROOT / "lib")}) as sweeper:
            times = medians({"empty": lambda: guarded_call(fresh), "full": lambda: guarded_call(scene)})
            sweeper.kill()
        ratio = times["full"] / times["empty"]
        results.append(show(name, f"{times['full'] * 1000:9.1f} ms, {ratio:.2f} of an empty store's", ratio, 1.5))
    return all(results)


def show_sweep(scene: Scene) -> bool:
    """Times a sweep that finds half of the turns expired, and the store over its cap."""
    fill(scene)
    with Writer(Store(str(scene.store)), 10) as writer:
        writer.index.rows("UPDATE turns SET active = active - ?", 7 * 86400 - SPAN_SECONDS / 2)
        writer.index.rows("UPDATE totals SET swept = 0")
    command = [*EMPTY[:-1], PEAK_MEMORY, *EMPTY[:3], str(scene.skill / "bin/turn.py"), "--sweep"]
    seconds, peak = timed(scene, command)
    return show("a sweep", f"{seconds:9.1f} s, {int(peak) / 1e6:.0f} MB", int(peak) / 1e6, 100)


def measure_long_use(count: int) -> bool:
    print(f"After {count:,} turns", flush=True)
    with installed() as scene, installed() as fresh:
        for name, ignored in IGNORED.items():
            make_project(scene, name, ignored)
        make_project(fresh, "app", 0)
        fresh.record("user", "get the tests passing")
        write_history(scene, count)
        show("the store", f"{disk_used(scene.store) / 1e6:9.1f} MB")
        results = [show_growth(scene), show_look_up(scene)]
        shutil.copytree(scene.store, saved := scene.home / "saved")
        results.append(show_sweep(scene))
        shutil.rmtree(scene.store)
        saved.rename(scene.store)
        fill(scene)
        return all([*results, show_calls(scene, fresh), not scene.has_fault()])


def measure_very_many_files(in_a_folder: int, pattern: str) -> bool:
    print(f"{VERY_MANY:,} files ignored as {pattern}, {in_a_folder:,} in a folder", flush=True)
    with installed() as scene:
        (make_project(scene, "app", VERY_MANY, in_a_folder) / ".gitignore").write_text(f"{pattern}\n")
        turns = Turns(scene)
        for number in range(ROUNDS):
            turns.time("git status", git(scene, "status", "--porcelain"))
            turns.begin("a turn's copy" if number else "the first copy")
            for name, command in (("a call", "echo x > draft-1.py"), ("a call, target unknown", "rm $(cat list)")):
                turns.time(name, scene.guard, scene.call(command))
            turns.end("a turn's end")
        times = {name: statistics.median(taken) for name, taken in turns.times.items()}
        ratios = {name: seconds / times["empty"] for name, seconds in times.items()}
        targets = dict.fromkeys(("a turn's copy", "a call"), ratios["git status"] + 30)
        rows = [
            show(name, f"{times[name] * 1000:9.1f} ms{one:8.1f}x", one, targets.get(name))
            for name, one in ratios.items()
        ]
        return all(rows) and not scene.has_fault()


def main() -> int:
    """Runs everything, or only the numbers of turns that are given. 0 stands for the project with very many files."""
    counts = [int(count) for count in sys.argv[1:]] or [600, 6_000, 0]
    results = [measure_long_use(count) for count in counts if count]
    results += [measure_very_many_files(*layout) for layout in LAYOUTS if 0 in counts]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
