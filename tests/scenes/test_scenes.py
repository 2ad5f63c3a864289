"""Plays the scenes in this folder through the hooks, saying Yes to every hold. Whatever goes must come back.

A scene starts from the repository in tests/stage.py, and has these keys:

setup       what the person did before the conversation
turns       each with a `prompt`, and perhaps `before` (what the person did first), `calls` and a `reply`
command     instead of turns: the one call of a turn that asked for no such thing, in a repository with some history
hold        the rule that holds the very last call, or false. No other call may be held.
names       what the reason must name
told        what the notice must name. With an empty list there must be no notice.
untold      what the notice must not name
disposable  what needn't come back

What was held and went must be told, and so must a `command`'s loss. Where one call caused a told loss, plain `last`
must undo it. Otherwise `last --turn` may help.
"""

import json
from pathlib import Path

import pytest
import yaml

from support import data_file

HISTORY = """
mkdir -p src/deep/er docs && echo k > src/deep/er/k.py && echo d > docs/d.md && git add -A && git commit -qm one
git branch other && echo 'z = 9' >> src/app.py && git commit -qam two
"""
SCENES = [
    pytest.param(scene, id=f"{path.stem}/{name}")
    for path in sorted(Path(__file__).parent.glob("*.yaml"))
    for name, scene in yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)).items()
]


@pytest.mark.parametrize("scene", SCENES)
def test_scene(stage, scene):
    stage.set_up((HISTORY if "command" in scene else "") + scene.get("setup", ""))
    *earlier, last = scene.get("turns") or [{"prompt": "get the tests passing", "calls": [{"bash": scene["command"]}]}]
    reasons = []
    for turn in (*earlier, last):
        if "before" in turn:
            stage.shell(turn["before"])
        before = stage.contents() if turn is last else {}
        reasons += stage.play(turn)
    if "hold" in scene:
        assert_held(scene, [reason or "" for reason in reasons or [""]])
    is_loss = bool(gone(stage, before))
    must_tell = bool(scene.get("told", is_loss and (scene.get("hold") or "command" in scene)))
    assert_told(scene, " ".join(stage.notices), must_tell)
    for options in ([],) if must_tell and len(last["calls"]) == 1 else ([], ["--turn"]):
        if gone(stage, before):
            stage.restore("last", *options)
    assert gone(stage, before) == sorted(scene.get("disposable", []))
    assert not data_file("pronoun-resolver-error.json").exists()


def gone(stage, before):
    now = stage.contents()
    return sorted(name for blob, name in before.items() if blob not in now)


def assert_told(scene, notices, must_tell):
    if must_tell or "told" in scene:
        assert bool(notices) == must_tell, notices
    assert [name for name in scene.get("told", []) if name not in notices] == [], notices
    assert [name for name in scene.get("untold", []) if name in notices] == [], notices


def assert_held(scene, reasons):
    holds = data_file("pronoun-resolver-holds.jsonl")
    lines = map(json.loads, holds.read_text().splitlines() if holds.exists() else [])
    assert [line["rule"] for line in lines if line["event"] == "held"] == [scene["hold"]] * bool(scene["hold"]), reasons
    assert bool(reasons[-1]) == bool(scene["hold"])
    assert [name for name in scene.get("names", []) if name not in reasons[-1]] == [], reasons[-1]
