"""Lays out the store that release 1.2 wrote, as if it had been written for this test's project a minute ago."""

import hashlib
import json
import re
import time

from copies import rig
from support import DATA

FIXTURE = json.loads((DATA / "release-1.2/store.json").read_text())
LOSS, EDIT, RUNNING = "186039", "cc5cad", "3a9457"
_SECONDS = re.compile(r'(?<=[:" ])179837\d{4}(?=[.,}\n])')


def lay_out(stage, days_ago=0):
    """The first turn deleted notes.md and a branch, and discarded a line. The second edited plan.md. The third, in
    the conversation "two", has deleted .env and draft.md, and has not ended."""
    bundle = stage.home / "tmp/app.bundle"
    bundle.write_bytes(FIXTURE["bundle"].encode("latin-1"))
    stage.set_up("git fetch -q ~/tmp/app.bundle main; git reset -q --hard FETCH_HEAD")
    stage.shell("echo 'second plan' > plan.md; echo OTHER=2 > .env.local")
    shift = int(time.time() - 60 - days_ago * 86400 - FIXTURE["written"])
    files = {name: text.replace("/home/dev", str(stage.home)) for name, text in FIXTURE["files"].items()}
    for name in [name for name, text in files.items() if name.startswith("contents/") and '"folders"' in text]:
        old, new = name.partition("/")[2], hashlib.sha256(files[name].encode()).hexdigest()
        files = {one.replace(old, new): text.replace(old, new) for one, text in files.items()}
    for name, text in files.items():
        if not name.startswith("contents/"):
            text = _SECONDS.sub(lambda found: str(int(found[0]) + shift), text)
        (rig.folder() / name).parent.mkdir(0o700, parents=True, exist_ok=True)
        (rig.folder() / name).write_bytes(text.encode("latin-1"))
    return stage


def resume_the_running_turn(stage):
    stage.session, stage.turn = "two", FIXTURE["running_prompt"]
    stage.transcript = stage.transcript.with_name("two.jsonl")
    stage.record("user", "get the tests passing", promptId=stage.turn)
