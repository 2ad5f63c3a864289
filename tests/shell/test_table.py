"""All that must agree with the table of commands. UPDATE_SNAPSHOTS=1 rewrites guard.sh's list and the manual's."""

import json
import os
import re
import shlex
from pathlib import Path

import pytest

from pronoun_resolver.patterns.guarded_commands import (
    COMMANDS,
    GROUPS,
    POWERSHELL_REMOVING,
    POWERSHELL_WRITING,
    PREPARING,
)
from pronoun_resolver.shell.actions import actions_of
from pronoun_resolver.shell.recognition import destructive_operation, names_destructive_command
from quick import starts_python
from support import ROOT, assert_same


def option_patterns(options):
    """A short option may stand in a cluster, as the f does in -uf."""
    letters = "".join(option[1] for option in options if len(option) == 2)
    clusters = [f"' -{'[a-zA-Z]' * before}[{letters}]'" for before in range(3)] if letters else []
    return [*clusters, *(f"' {option}'" for option in options if len(option) != 2)]


def cue_pattern(cue):
    return (
        "'" + "".join(f"[{letter.upper()}{letter}]" for letter in cue) + "'"
        if cue in ("drop", "truncate", "delete")
        else cue
    )


def sh_function():
    """One line for each program, or for each of its subcommands that needs an option."""
    plain, by_program = [], {}
    for row in (row for row in COMMANDS if row.effect not in PREPARING):
        program, *subcommand = row.words.split()
        pieces = option_patterns("".join(row.needs[:1]).split())
        pieces += map(cue_pattern, row.cues.split())
        if subcommand or pieces:
            by_program.setdefault(program, {}).setdefault(" ".join(pieces), []).append(
                shlex.quote(" ".join(subcommand if program == "git" else subcommand[-1:]))
            )
        else:
            plain.append(program)
    lines = [f"says {' '.join(plain)} && return 0"]
    for program, groups in by_program.items():
        tests = [
            " && ".join(
                filter(
                    None,
                    (
                        subcommands[0] != "''" and f"says {' '.join(dict.fromkeys(subcommands))}",
                        pieces and f"has {pieces}",
                    ),
                )
            )
            for pieces, subcommands in groups.items()
        ]
        if len(tests) == 1:
            lines.append(f"says {program} && {tests[0]} && return 0")
        else:
            lines += [f"if says {program}; then", *(f"  {test} && return 0" for test in tests), "fi"]
    return "names_a_command() {\n" + "".join(f"  {line}\n" for line in lines) + "  return 1\n}"


def starts(command):
    return starts_python(json.dumps({"cwd": "/home/dev/app", "tool_input": {"command": command}}))


def test_the_script_lists_todays_commands():
    script = ROOT / "bin/guard.sh"
    text = re.sub(r"(?s)names_a_command\(\) \{.*?\n\}", lambda _: sh_function(), script.read_text())
    cmdlets = "|".join(sorted(POWERSHELL_REMOVING | POWERSHELL_WRITING))
    assert_same(script, re.sub("cmdlets='.*'", f"cmdlets='{cmdlets}'", text))


def test_the_manual_lists_todays_commands():
    def names(rows):
        return ", ".join(dict.fromkeys(f"`{row.words}`" for row in rows if row.effect not in PREPARING))

    table = "".join(f"| {title} | {names(rows)} |\n" for title, rows in GROUPS.items())
    page = ROOT / "docs/rules.md"
    assert_same(page, re.sub(r"(?<=\| Kind \| Commands \|\n\|---\|---\|\n)(\|.*\n)*", table, page.read_text("utf-8")))


@pytest.mark.parametrize("row", COMMANDS, ids=lambda row: row.example)
def test_every_row_has_an_effect_and_starts_python(row):
    Path("data").mkdir()
    Path("data/a.csv").touch()
    operations = {action.operation for action in actions_of(row.example, os.getcwd(), {})}
    assert ("rm" if row.words == "find" else row.words) in operations
    assert row.effect in PREPARING or starts(row.example)


def test_python_starts_for_any_way_to_write_a_command():
    commands = (
        "ls\nrm a", "\\rm a", "ls | xargs rm", "/bin/rm a", '"rm" a', "git branch -d -f a", "git push origin +a",
        "git push -uf", "git -C . clean -f", "sed -Ei s/a/b/ f", "ls >f", "ls > f", 'ls >"f"', "ls 2> ~/f",
        "ls >/data/f", "ls &> /etc/f", "ls >| f", ">f",
    )  # fmt: skip
    assert [command for command in commands if not starts(command)] == []


def test_python_starts_for_no_harmless_call():
    commands = (
        "git status && npm test 2>&1", "npm run format >/dev/null", "ls 2> /dev/null", "echo x >> log", "ls >>log",
        "git push", "git branch", "git diff; npm update", "sed -n 1p f", "grep 'a => b' f", "docker ps", "psql -l",
    )  # fmt: skip
    assert list(filter(starts, commands)) == []


def test_an_offer_is_risky_for_a_command_that_is_more_than_ordinary_work():
    risky = ("run `git reset --hard`", "run git checkout src/app.py", "use `docker compose down -v`")
    ordinary = ("run `git reset HEAD~1`", "run `git checkout main`", "run `git merge main`", "find the bug")
    assert [names_destructive_command(offer) for offer in (*risky, *ordinary)] == [True] * 3 + [False] * 4


def test_an_offers_command_is_read_as_a_call_is():
    risky = ("run `git branch -fD spike`", "run `git -C lib reset --hard`", "run `docker compose -p a down -v`")
    ordinary = ("run `git clean -nd`", "run `git push -fn`", "run `git branch` and then `ls -f`")
    assert [names_destructive_command(offer) for offer in (*risky, *ordinary)] == [True] * 3 + [False] * 3


def test_a_ban_names_an_operation_whatever_its_options():
    commands = ("git reset", "git -C lib clean -n", "git stash drop", "git stash", "ls")
    operations = [destructive_operation(command.split()) for command in commands]
    assert operations == ["git reset", "git clean", "git stash drop", "", ""]
