"""From a PowerShell command to its effects. Nothing here runs one."""

import json
import ntpath
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pronoun_resolver.shell.actions import powershell_actions
from pronoun_resolver.shell.effects import Discard, Overwrite, Remote, Remove, Unknown, may_destroy
from pronoun_resolver.shell.powershell import powershell_runs
from quick import starts_python

PIECES = (
    """Remove-Item git cd -Path -Filter -r: a * , ; | & ( ) { } $( @( @' '@ ' " '' "" ` $ $x = ~ > 2>&1 # <# \\ ["""
)


@pytest.fixture(autouse=True)
def files():
    Path("d/e").mkdir(parents=True)
    for name in ("a.md", "b c.MD", ".env", "d/x.csv"):
        Path(name).write_text("x")


def effects(command):
    environment = {"HOME": os.path.abspath("d"), "Data": os.path.abspath("d/e")}
    return [action.effect for action in powershell_actions(command, os.getcwd(), environment)]


def shown(effect):
    """A removed path, with a closing slash if the removal is recursive. An unknown target is a ? in its folder."""
    if isinstance(effect, Unknown):
        return os.path.relpath(f"{effect.folder}/?")
    return os.path.relpath(effect.path) + "/" * effect.is_recursive


def starts(command):
    return starts_python(json.dumps({"tool_name": "PowerShell", "tool_input": {"command": command}}))


@pytest.mark.parametrize(
    ("command", "targets"),
    [
        ("Remove-Item .env", [".env"]),
        ("ls\nREMOVE-ITEM -Path a.md, 'b c.MD' -Force -ErrorAction SilentlyContinue", ["a.md", "b c.MD"]),
        ("del a.md; erase z; ri -LiteralPath:'[x]' -Confirm:$false", ["a.md", "z", "[x]"]),
        ("rd .\\d\\e -Rec -fo 2>$null; rm -rf d; rmdir -r `\n z # rm y", ["d/e/", "d/", "z/"]),
        ("Remove-Item *.md, *env, d\\*", ["a.md", "b c.MD", ".env", "d/e", "d/x.csv"]),
        (
            'Remove-Item ~\\x.csv, "$env:DATA\\y", $HOME/z, \'$HOME\', "it`$s"',
            ["d/x.csv", "d/e/y", "d/z", "$HOME", "it$s"],
        ),
        ("Set-Location -Path d; if (Test-Path x.csv) { $null = Remove-Item x.csv | Out-Null }", ["d/x.csv"]),
        ("Remove-Item a.md -WhatIf", []),
        ("git commit -m @'\nit's done; Remove-Item a.md\n'@; <# rm a.md #> git rm --cached a.md", []),
        ("Get-ChildItem *.md | Remove-Item", ["?"]),
        ("Remove-Item $file; Remove-Item (Join-Path d e) -Recurse", ["?", "?"]),
        ("Remove-Item d\\* -Recurse -Exclude *.csv", ["d/?"]),
        ("Set-Content a.md x", ["?"]),
        ("move-item z a.md -Force", ["?"]),
        ("'x' | Out-File a.md", ["?"]),
        ("[IO.File]::Delete('a.md')", ["?"]),
        ("cmd /c 'rd /s /q d'", ["?"]),
    ],
)
def test_what_a_command_would_hit(command, targets):
    assert [shown(effect) for effect in effects(command) if isinstance(effect, (Remove, Unknown))] == targets
    assert starts(command)


def test_git_redirections_and_other_programs_are_read_as_in_bash():
    command = "& git.exe -C d reset --hard 2>&1 > a.md; npx prisma migrate reset >> log"
    assert effects(command) == [
        Overwrite(os.path.abspath("a.md")),
        Discard(os.path.abspath("d"), revision="HEAD"),
        Remote("database", ""),
    ]
    assert all(map(starts, ("& git.exe reset --hard", "git clean -fd", "ls >a.md", "ls > $name")))


@pytest.mark.parametrize(
    "command", ["Get-ChildItem -Recurse 2>$null", "git status 2>&1", "npm test > $null", "ls >> a"]
)
def test_a_harmless_call_starts_no_python_and_needs_no_copy(command):
    assert (starts(command), any(map(may_destroy, effects(command)))) == (False, False)


def test_windows_paths(monkeypatch):
    for module in ("run", "powershell"):
        monkeypatch.setattr(f"pronoun_resolver.shell.{module}.os", SimpleNamespace(path=ntpath))
    command = r"del src\a.py, D:\b, '\\host\share\c', $env:USERPROFILE\d; cd E:\e; del ..\f, ~\g"
    runs = powershell_runs(command, r"C:\app", {"USERPROFILE": r"C:\Users\dev", "HOME": "/c/elsewhere"})
    assert [run.path(word) for run in runs if run.words[0] == "rm" for word in run.words[2:]] == [
        r"C:\app\src\a.py", r"D:\b", r"\\host\share\c", r"C:\Users\dev\d", r"E:\f", r"C:\Users\dev\g",
    ]  # fmt: skip


@given(st.lists(st.sampled_from([*PIECES.split(), "\n", "\0"]), max_size=20), st.sampled_from(["", " "]))
def test_any_text_is_read_without_a_fault(pieces, gap):
    assert all(may_destroy(effect) in (True, False) for effect in effects(gap.join(pieces)))
