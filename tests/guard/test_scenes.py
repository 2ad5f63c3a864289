"""The guard's contract, scene by scene. Only a scene's very last call may be held."""

import pytest

from stage import scenes
from support import report


@pytest.mark.parametrize("scene", scenes(), ids=lambda scene: scene["id"])
def test_scene(stage, scene):
    *earlier, last = stage.play(scene)
    assert (list(filter(None, earlier)), bool(last), report()["last_error"]) == ([], scene["hold"], None), last
    assert [name for name in scene.get("names", []) if name not in last] == []
