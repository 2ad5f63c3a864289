"""What the installer may change in a hook's command."""

import json

import pytest

from support import FLAGGED_IT, install, refusal, run

OLD = "/old/pronoun-resolver/bin/detect-pronouns.sh"
TOOLS = "Bash|PowerShell|Write|ExitWorktree"


@pytest.fixture
def settings(home):
    (home / ".claude").mkdir()
    return home / ".claude/settings.json"


def register(settings, **hook):
    settings.write_text(json.dumps({"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", **hook}]}]}}))


def registered(settings):
    groups = json.loads(settings.read_text()).get("hooks", {}).get("UserPromptSubmit", [])
    return [hook for group in groups for hook in group["hooks"]]


@pytest.mark.parametrize(
    ("command", "path", "after_uninstall"),
    [
        ("~/bin/audit.sh; X=1 bash PATH", OLD, "~/bin/audit.sh"),
        ("date >/dev/null && sh PATH 2>/dev/null || true", f'"$HOME"{OLD}', "date >/dev/null"),
        ("sh PATH; echo done", f"'/my disk{OLD}'", "true; echo done"),
        ("X=1 bash PATH 2>&1", f"$(pwd){OLD}", None),
    ],
)
def test_only_our_path_changes_and_only_our_step_goes(clone, skill, settings, command, path, after_uninstall):
    register(settings, command=command.replace("PATH", path), timeout=9)
    install(clone)
    repointed = command.replace("PATH", f"'{skill}/bin/detect-pronouns.sh'")
    assert registered(settings) == [{"type": "command", "command": repointed, "timeout": 9}]
    assert "FAIL" not in install(clone, "--check")
    install(clone, "--uninstall")
    assert [hook["command"] for hook in registered(settings)] == ([after_uninstall] if after_uninstall else [])


@pytest.mark.parametrize("quote", ["'", '"'])
def test_a_path_inside_another_shell_is_repointed(clone, settings, quote):
    register(settings, command=f"bash -c {quote}echo mine; sh {OLD}{quote}")
    install(clone)
    output = run("sh", "-c", registered(settings)[0]["command"], stdin="fix it").stdout
    assert (output.startswith("mine\n"), FLAGGED_IT in output) == (True, True)


def test_a_path_in_args_is_repointed(clone, skill, settings):
    register(settings, command="bash", args=["-p", OLD])
    install(clone)
    assert registered(settings)[0]["args"] == ["-p", f"{skill}/bin/detect-pronouns.sh"]


def test_a_path_that_is_right_already_stays_as_written(clone, settings):
    register(settings, command="bash ~/.claude/skills/pronoun-resolver/bin/detect-pronouns.sh")
    before = settings.read_bytes()
    install(clone)
    assert settings.read_bytes() == before


@pytest.mark.parametrize("name", ["settings.json", "settings.local.json"])
def test_check_sees_that_the_project_silences_hooks(clone, tmp_path, name):
    install(clone)
    for folder in ("shop/.claude", "shop/src"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "shop/.claude" / name).write_text('{"disableAllHooks": true}')
    assert f"shop/.claude/{name}" in refusal(run(clone / "install.sh", "--check", cwd=tmp_path / "shop/src"))


@pytest.mark.parametrize(
    ("matcher", "theirs", "expected"),
    [
        ("Bash", [], [(TOOLS, ["guard.sh"])]),
        ("Bash", ["audit.sh"], [("Bash", ["audit.sh"]), (TOOLS, ["guard.sh"])]),
        ("Bash|Monitor", [], [("Bash|Monitor", ["guard.sh"])]),
    ],
)
def test_only_the_guard_gets_the_new_matcher_and_only_in_place_of_the_old(clone, settings, matcher, theirs, expected):
    hooks = [{"type": "command", "command": path} for path in (*theirs, "/old/pronoun-resolver/bin/guard.sh")]
    settings.write_text(json.dumps({"hooks": {"PreToolUse": [{"matcher": matcher, "hooks": hooks}]}}))
    install(clone)
    groups = json.loads(settings.read_text())["hooks"]["PreToolUse"]
    scripts = [[hook["command"].strip("'").rpartition("/")[2] for hook in group["hooks"]] for group in groups]
    assert [(group["matcher"], names) for group, names in zip(groups, scripts)] == expected


def test_check_sees_the_old_matcher(clone, settings):
    install(clone, "--settings")
    settings.write_text(settings.read_text().replace(TOOLS, "Bash"))
    assert "an older release's hooks" in refusal(run(clone / "install.sh", "--check"))
