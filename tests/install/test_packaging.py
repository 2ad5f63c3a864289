"""The wheel. The clone, symlink and marketplace routes are in test_install.py and test_client.py."""

import json
import re
import shutil
import sys

import pytest

from pronoun_resolver.runtime.bundle import shipped_files, version
from support import FLAGGED_IT, ROOT, hook, run


def pip(*arguments):
    done = run(sys.executable, "-m", "pip", "--isolated", "--no-cache-dir", *arguments, "--no-index", "--no-deps")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("route", ["wheel", "git"])
@pytest.mark.long
def test_pip_gives_one_command_that_installs_the_skill(repository, tmp_path, skill, route):
    site = tmp_path / "site"
    if route == "wheel":
        built = run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", repository)
        assert built.returncode == 0, built.stderr
        pip("install", "--target", site, next((tmp_path / "dist").glob(f"*-{version()}-*.whl")))
    else:
        pip("install", "--target", site, "--no-build-isolation", f"git+{repository.as_uri()}")
    [program] = (site / "bin").iterdir()

    def command(*arguments, **options):
        done = run("env", f"PYTHONPATH={site}", program, *arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert (program.name, command("--version")) == ("pronoun-resolver", f"{version()}\n")
    assert FLAGGED_IT in command("detect", "fix it")
    assert FLAGGED_IT in command("detect", stdin="fix it")
    assert FLAGGED_IT in command("install")
    assert json.loads(command("stats", "--json"))["scanned"] == 1
    assert "valid: " in command("ledger", "validate")
    shutil.rmtree(site)
    assert [name for name in shipped_files() if not (skill / name).is_file()] == []
    assert FLAGGED_IT in hook("fix it", skill)


def test_the_skill_states_the_plugins_version():
    assert re.findall(r'version: "(.*)"', (ROOT / "SKILL.md").read_text(encoding="utf-8")) == [version()]
