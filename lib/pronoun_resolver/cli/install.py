"""`install.sh`: installs, checks and uninstalls the skill."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..client.places import skill_directory
from ..client.switches import switched_off_by
from ..client.user_options import GUARD_VARIABLE
from ..copies.announcement import about_copies, introduction
from ..install.check import findings
from ..install.plans import install_plan, uninstall_plan
from ..install.trials import trial_output
from ..runtime.bundle import IS_WHEEL
from .common import Parser, UsageError, run


def main(arguments: Sequence[str]) -> int:
    return run("install.sh", lambda: _install(arguments))


def _parser() -> Parser:
    parser = Parser(
        prog="install.sh", description="Link this skill into Claude Code's skills directory.", allow_abbrev=False
    )
    for option, purpose in (
        ("--copy", "copy the shipped files instead of linking"),
        ("--settings", "also register the hooks in settings.json, for clients from 2.1.101 to 2.1.156"),
        ("--check", "diagnose the install"),
        ("--dry-run", "list the steps and change nothing"),
        ("--uninstall", "remove the skill and keep the data"),
        ("--purge", "remove the skill, and delete the data and the copies"),
    ):
        parser.add_argument(option, action="store_true", help=purpose)
    return parser


def _install(arguments: Sequence[str]) -> int:
    options = _parser().parse_args(arguments)
    is_removal = options.uninstall or options.purge
    if options.check and is_removal:
        raise UsageError("--check can't be combined with --uninstall or --purge")
    if options.check:
        return _check()
    if is_removal:
        steps = uninstall_plan(purge=options.purge)
    else:
        steps = install_plan(copy=options.copy or IS_WHEEL, register=options.settings)
    for step in steps:
        print(f"would {step.description}" if options.dry_run else f"- {step.description}", flush=True)
        if not options.dry_run:
            step.run()
    if is_removal and not steps:
        print("Nothing to remove.")
    if not is_removal and not options.dry_run:
        _show_trial()
    return 0


def _show_trial() -> None:
    output = trial_output(Path(skill_directory()))
    if not output:
        raise ValueError('installed, but the hook prints nothing for "fix it"; install.sh --check looks for the cause')
    print(f'\nFor "fix it", the model is told:\n{output}\n')
    guard_switch = switched_off_by("guard")
    if guard_switch:
        print(f"The guard is off, because {guard_switch} says so.")
    else:
        print(f"The guard is on: it asks before work is lost. {GUARD_VARIABLE}=off turns it off.")
    if not guard_switch and not switched_off_by("copies"):
        print(introduction() or about_copies())
    print("Installed. Restart Claude Code, or run /reload-plugins in it.")


def _check() -> int:
    failures = []
    for verdict, text in findings():
        print(f"{verdict:<6}{text}")
        if verdict == "FAIL":
            failures.append(text)
    if failures:
        raise ValueError(failures[0])
    return 0
