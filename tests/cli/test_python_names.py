"""The Python names that the manual offers, called as another program would."""

import os
import sys

from support import FLAGGED_IT, ROOT, run


def program(source, *arguments):
    done = run(sys.executable, "-c", source, *arguments, env={**os.environ, "PYTHONPATH": str(ROOT / "lib")})
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_manuals_example_runs():
    example = (ROOT / "docs/commands.md").read_text(encoding="utf-8").split("```python")[1].split("```")[0]
    printed = program(example)
    assert printed.startswith("red True [PRONOUN-RESOLVER:")
    assert 'candidates: "a.csv"; "b.csv"' in printed


def test_main_takes_its_arguments_from_the_command_line():
    source = "import sys; from pronoun_resolver.cli.main import main; sys.exit(main())"
    assert FLAGGED_IT in program(source, "detect", "fix it")
    assert program(source, "restore").startswith("No turn has destroyed anything")
    assert program(source, "--version").count(".") == 2
