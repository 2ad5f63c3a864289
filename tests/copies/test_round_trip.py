"""After random commands, all that was there comes back byte for byte. COPIES_SEEDS sets how many turns are tried."""

import os
import random

import pytest

from copies import rig

NAMES = ("notes.md", "my plan.md", "docs/a.md", "docs/deep/b.bin", "data/rows.csv", "café.txt", "-dash.md")
TRACKED = ("src/app.py", "src/util.py", "README.md", "config/old.yaml")
HISTORY = (
    "git checkout -qb topic; echo {word} > topic.md; git add topic.md; git commit -qm topic; git checkout -q main",
    "echo {word} >> README.md; git stash -q",
    "echo {word} > stashed.md; git stash -qu",
    "echo {word} > later.md; git add later.md; git commit -qm later",
    "echo {word} >> src/app.py; git add src/app.py",
    "echo {word} > added.md; git add added.md; echo more-{word} > added.md",
)
COMMANDS = (
    "rm -f {file}", "rm -rf {folder}", "rm -rf {folder}; echo {word} > {folder}", "echo {word} > {file}",
    "cp {file} {other}", "mv {file} {other}", "mv {folder} moved-{word}", "truncate -s 0 {file}",
    "ln -sf README.md {file}", "rm -f {file}; mkdir {file}", "find . -name '*.md' -delete",
    "sed -i.orig d {file}; rm {file}.orig", "sh ~/script {file}",
    "git checkout -- .", "git checkout HEAD -- src", "git reset -q --hard", "git reset -q --hard HEAD~",
    "git reset -q", "git clean -qfd", "git clean -qfdx", "git rm -qrf src", "git stash drop", "git stash clear",
    "git stash -qu; git stash drop", "git branch -D topic", "git checkout -qf topic", "git add -A",
    rig.PRUNE,
)  # fmt: skip


def filled(template, chance):
    file, other = (f"'./{name}'" for name in chance.sample(NAMES + TRACKED, 2))
    folder = chance.choice(("docs", "docs/deep", "src", "data"))
    return template.format(file=file, other=other, folder=folder, word=f"w{chance.getrandbits(32):x}")


@pytest.mark.parametrize("seed", range(int(os.environ.get("COPIES_SEEDS", "5"))))
def test_everything_comes_back(stage, seed):
    chance = random.Random(seed)
    stage.shell("\n".join(filled(script, chance) for script in HISTORY if chance.random() < 0.6))
    for name in chance.sample(NAMES + TRACKED, 8):
        (stage.project / name).parent.mkdir(parents=True, exist_ok=True)
        data = chance.randbytes(chance.choice((8, 40, 5000)))
        (stage.project / name).write_bytes(data if name.endswith(".bin") else f"{data.hex()}\n".encode())
    before = stage.set_up("""echo 'rm -f "$1"' > ~/script""").contents()

    commands = [filled(template, chance) for template in chance.choices(COMMANDS, k=chance.randint(2, 5))]
    rig.turn(stage, *commands)
    stage.shell(rig.PRUNE)

    assert stage.not_restored(before) == [], commands
    assert rig.fault() is None
    stage.shell("git fsck --connectivity-only")
