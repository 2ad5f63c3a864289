#!/usr/bin/env python3
"""Scores `bin/detect.py --batch` on labelled JSON Lines files; docs/benchmarks.md describes their format.

Each figure is given for the part that the rules were tuned on, the part held out, and the whole.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Scored = list[tuple[Json, Json]]  # (labelled item, analysis)

DETECT = Path(__file__).resolve().parent.parent / "bin/detect.py"
HELD_OUT_REPOSITORIES = {
    "EntityProcess/agentv",
    "Hornsyld/economic-bc-connector",
    "IngoS11/EmailBuddy",
    "daviswhitehead/chef-chopsky",
    "desplega-ai/agent-swarm",
    "entireio/auth-go",
    "entireio/entire-graph",
    "flop-labs/technocore-chat",
    "jdx/fnox",
    "pc035860/agent-tail",
    "polecatspeaks/StarCar",
    "roo-oliv/monodreams",
    "tslateman/duet",
}
FILLERS = {"the", "and", "for", "with", "that", "this", "offer", "edit", "from", "you", "want", "listed"}


def is_held_out(item: Json) -> bool:
    """Whole repositories, and a quarter of the treebank's documents."""
    if "gold" in item:
        return zlib.crc32(item["id"].rsplit("-", 1)[0].encode()) % 4 == 0
    return item.get("source") in HELD_OUT_REPOSITORIES


def analyse(items: list[Json]) -> Scored:
    lines = "".join(json.dumps({"prompt": item["prompt"], "context": item.get("context")}) + "\n" for item in items)
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, str(DETECT), "--batch"]
        done = subprocess.run(command, input=lines.encode(), env={"HOME": home}, stdout=subprocess.PIPE, check=True)
    return list(zip(items, map(json.loads, done.stdout.splitlines())))


def is_flagged(analysis: Json) -> bool:
    return any(mention["flagged"] for mention in analysis["mentions"])


def mean(values: Iterable[float]) -> str:
    listed = list(values)
    return f"{sum(listed) / len(listed):.3f} (n={len(listed)})" if listed else "-"


def f1(pairs: Iterable[tuple[bool, bool]]) -> str:
    """n is the number of true cases."""
    listed = list(pairs)
    true, found = sum(gold for gold, _ in listed), sum(got for _, got in listed)
    return f"{2 * sum(gold and got for gold, got in listed) / (true + found):.3f} (n={true})" if true else "-"


def stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z0-9]{3,}", text.lower()) if word not in FILLERS}


def shown_candidates(analysis: Json) -> str:
    return " ".join(one["label"] for one in analysis["candidates"] if one["label"] in analysis["output"])


def asks(analysis: Json) -> bool:
    return analysis["tier"] in ("red", "black")


def prompt_figures(scored: Scored) -> dict[str, str]:
    sample = [(item, got) for item, got in scored if item["set"] == "sample"]
    triggers = [(item, got) for item, got in scored if item["set"] == "triggers"]
    obvious = [
        got for item, got in scored if item["clarity"] == "obvious" and is_flagged(got) and not item["destructive"]
    ]
    named = [(item["means"], shown) for item, got in scored if item.get("means") and (shown := shown_candidates(got))]
    # A request that names its target is labelled neither way.
    risky = [(item, got) for item, got in scored if item["outside"] or item["destructive"]]
    return {
        "flag F1, random sample": f1((bool(item["outside"]), is_flagged(got)) for item, got in sample),
        "flag F1, trigger words": f1((bool(item["outside"]), is_flagged(got)) for item, got in triggers),
        "clear prompts flagged": mean(is_flagged(got) for item, got in sample if not item["outside"]),
        "characters added a prompt": mean(len(got["output"]) for _, got in sample),
        "prompts given guidance": mean(bool(got["guidance"]) for _, got in sample),
        "correction precision": mean(item["correction"] == "referent" for item, got in scored if got["correction"]),
        "correction recall": mean(got["correction"] for item, got in scored if item["correction"] == "referent"),
        "questions that were needed": mean(
            item["clarity"] not in ("obvious", "none") for item, got in scored if asks(got)
        ),
        "first messages caught": mean(asks(got) for item, got in scored if item["clarity"] == "no_context"),
        "obvious given a context line": mean("[CONTEXT:" in got["output"] for got in obvious),
        "shown candidates right": mean(bool(stems(meant) & stems(shown)) for meant, shown in named),
        "destructive precision": mean(item["destructive"] for item, got in risky if got["destructive"]),
        "destructive recall": mean(got["destructive"] for item, got in risky if item["destructive"]),
    }


def treebank_figures(scored: Scored) -> dict[str, str]:
    pairs: dict[str, list[tuple[bool, bool]]] = {"pronoun": [], "dummy": []}
    for item, got in scored:
        roles = {mention["start"]: mention["role"] for mention in got["mentions"]}
        for gold in item["gold"]:
            role = "dummy" if gold["word"] == "it" else "pronoun"
            pairs[role].append((gold["role"] == role, roles.get(gold["start"]) == role))
    return {"standalone this/that F1": f1(pairs["pronoun"]), "dummy it F1": f1(pairs["dummy"])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    paths = parser.parse_args().files
    row = "{:30}{:>18}{:>18}{:>18}".format
    print(row("", "tuned on", "held out", "all"))
    for path in paths:
        scored = analyse([json.loads(line) for line in path.read_bytes().splitlines() if line.strip()])
        figures = treebank_figures if "gold" in scored[0][0] else prompt_figures
        parts = [figures([pair for pair in scored if is_held_out(pair[0]) == held]) for held in (False, True)]
        for name, value in figures(scored).items():
            print(row(name, parts[0][name], parts[1][name], value))


if __name__ == "__main__":
    main()
