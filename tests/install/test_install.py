import json
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from support import DATA, FLAGGED_IT, copy_tree, files_under, hook, install, refusal, report, run

OTHER_SETTINGS = {"model": "é", "hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "date"}]}]}}


@pytest.fixture
def settings(home):
    (home / ".claude").mkdir(exist_ok=True)
    return home / ".claude/settings.json"


def commands(settings):
    groups = json.loads(settings.read_bytes())["hooks"]["UserPromptSubmit"]
    return [entry["command"] for group in groups for entry in group["hooks"]]


def make_legacy_skill(directory):
    (directory / ".claude").mkdir(parents=True)
    (directory / "SKILL.md").write_text("---\nname: pronoun-resolver\n---\n")
    shutil.copy(DATA / "legacy/ledger-0.1.json", directory / ".claude/pronoun-ledger.json")
    shutil.copy(DATA / "legacy/analytics-0.10.jsonl", directory / ".claude/pronoun-resolver-analytics.jsonl")


@pytest.mark.uncompiled
def test_install_links_compiles_and_shows_a_trial_that_is_not_recorded(clone, skill, settings):
    assert FLAGGED_IT in install(clone)
    assert skill.resolve() == clone
    assert (skill / ".interpreter").read_text() == f"{Path(sys.executable).resolve()}\n"
    assert list(skill.glob("lib/pronoun_resolver/review/__pycache__/replay.*.pyc"))
    assert (report()["scanned"], settings.exists()) == (0, False)


@pytest.mark.parametrize("options", [[], ["--copy"], ["--settings"], ["--copy", "--settings"]])
def test_a_round_trip_leaves_other_settings_intact_the_clone_clean_and_the_data_kept(clone, skill, settings, options):
    settings.write_text(json.dumps(OTHER_SETTINGS))
    install(clone, *options)
    assert FLAGGED_IT in hook("fix it", skill)
    install(clone, *options)
    assert len(commands(settings)) == 1 + 2 * ("--settings" in options)
    assert run("git", "status", "--porcelain", cwd=clone).stdout == ""
    install(clone, "--uninstall")
    assert json.loads(settings.read_bytes()) == OTHER_SETTINGS
    assert not (skill / "SKILL.md").exists()
    assert not (clone / ".claude").exists()
    assert report()["scanned"] == 1
    install(clone)
    assert (report()["scanned"], report()["resolutions"]) == (1, 1)


def test_copy_takes_only_the_shipped_files_and_outlives_the_clone(clone, skill):
    (clone / "notes.txt").touch()
    install(clone, "--copy")
    shutil.rmtree(clone)
    assert {path.name for path in skill.iterdir() if path.name[0] != "."} == {
        "SKILL.md",
        "README.md",
        "LICENSE",
        "install.sh",
        "bin",
        "lib",
        "schemas",
    }
    assert FLAGGED_IT in install(skill)
    install(skill, "--uninstall")
    assert not skill.exists()


def test_data_follows_every_change_of_install(clone, skill, tmp_path):
    second = copy_tree(clone, tmp_path / "second")
    hook("fix it", clone)
    for count, (source, *options) in enumerate([(clone,), (clone, "--copy"), (second,), (clone,)], 1):
        install(source, *options)
        assert (report()["scanned"], report()["resolutions"]) == (count, count)
        hook("fix it", skill)


@pytest.mark.parametrize("is_linked", [False, True])
def test_upgrading_from_0x(clone, skill, settings, tmp_path, is_linked):
    make_legacy_skill(tmp_path / "old" if is_linked else skill)
    if is_linked:
        skill.parent.mkdir()
        skill.symlink_to(tmp_path / "old")
    (skill / "my-notes.md").write_text("mine")
    shutil.copy(DATA / "legacy/settings-0.10.json", settings)
    install(clone)
    assert [report()[key] for key in ("scanned", "resolutions", "corrected")] == [3, 2, 1]
    assert not any(b"quince" in content for content in files_under(clone / ".claude").values())
    assert {stat.S_IMODE(path.stat().st_mode) for path in (clone / ".claude").iterdir()} == {0o600}
    ours, theirs = commands(settings)
    assert (FLAGGED_IT in run("sh", "-c", ours, stdin="fix it").stdout, theirs) == (True, "date +%F")
    assert len(list(tmp_path.rglob("my-notes.md"))) >= 1


def test_two_sets_of_data_are_merged(clone, skill):
    hook("fix it", clone)
    make_legacy_skill(skill)
    install(clone, "--copy")
    assert (report()["scanned"], report()["resolutions"]) == (4, 3)


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_directory_that_is_not_ours_is_never_touched(clone, skill, tmp_path, is_linked):
    theirs = tmp_path / "theirs" if is_linked else skill
    skill.parent.mkdir(parents=True)
    theirs.mkdir()
    (theirs / "SKILL.md").write_text("name: pronoun-resolver-pro")
    if is_linked:
        skill.symlink_to(theirs)
    assert "not this skill" in refusal(run(clone / "install.sh"))
    install(clone, "--purge")
    assert (skill / "SKILL.md").read_text() == "name: pronoun-resolver-pro"


def test_a_clone_in_the_skills_directory_is_used_and_never_deleted(clone, skill):
    skill.parent.mkdir(parents=True)
    clone.rename(skill)
    assert FLAGGED_IT in install(skill)
    assert "leave" in install(skill, "--uninstall")
    assert run("git", "status", "--porcelain", cwd=skill).stdout == ""


def test_uninstall_leaves_the_persons_files_in_a_copy(clone, skill):
    install(clone, "--copy")
    (skill / "bin/mine.sh").touch()
    install(clone, "--uninstall")
    assert list(files_under(skill)) == [skill / "bin/mine.sh"]


def test_uninstall_follows_no_link_out_of_a_copy(clone, skill, tmp_path):
    install(clone, "--copy")
    moved = (skill / "schemas").rename(tmp_path / "schemas")
    (skill / "schemas").symlink_to(moved)
    before = files_under(moved)
    install(clone, "--uninstall")
    assert files_under(moved) == before != {}


@pytest.mark.parametrize("options", [[], ["--copy"]])
def test_purge_deletes_the_data_too(clone, skill, home, options):
    install(clone, *options)
    hook("fix it", skill)
    install(clone, "--uninstall", "--purge")
    assert (files_under(home), skill.exists(), (clone / ".claude").exists()) == ({}, False, False)


def test_purge_spares_other_files_in_a_chosen_directory(clone, tmp_path, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_HOME", str(tmp_path / "mine"))
    hook("fix it", clone)
    (tmp_path / "mine/pronoun-essay.txt").touch()
    install(clone, "--purge")
    assert list(files_under(tmp_path / "mine")) == [tmp_path / "mine/pronoun-essay.txt"]


def test_purge_goes_by_exact_names_and_a_dry_run_lists_them(clone, data):
    hook("fix it")
    theirs = [data / name for name in ("pronoun-ledger-notes.md", "pronoun-ledger.json.mine", "pronoun-resolver-seen2")]
    ours = [*data.glob("pronoun-*"), data / "pronoun-ledger.json.damaged-2026-01-31T093000Z-2"]
    for path in (*theirs, ours[-1]):
        path.touch()
    listed = [line for line in install(clone, "--purge", "--dry-run").splitlines() if "delete" in line]
    assert listed == [f"would delete {path}" for path in sorted(ours)]
    install(clone, "--purge")
    assert sorted(data.iterdir()) == theirs


@pytest.mark.uncompiled
def test_a_dry_run_changes_nothing(clone, tmp_path):
    for options in (["--copy", "--settings"], ["--purge"]):
        before = files_under(tmp_path)
        assert "would " in install(clone, "--dry-run", *options)
        assert files_under(tmp_path) == before
        install(clone)


def test_claude_config_dir_is_honoured(clone, home, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "it's $here"))
    install(clone, "--settings")
    command, _ = commands(tmp_path / "it's $here/settings.json")
    assert FLAGGED_IT in run("sh", "-c", command, stdin="fix it").stdout
    assert files_under(home) == {}


def test_a_symlinked_settings_file_is_followed_and_backed_up(clone, settings, tmp_path):
    real = tmp_path / "dotfiles.json"
    real.write_text('{\n\t"model": "x"\n}\n')
    real.chmod(0o640)
    settings.symlink_to(real)
    install(clone, "--settings")
    assert (settings.is_symlink(), len(commands(real)), stat.S_IMODE(real.stat().st_mode)) == (True, 2, 0o640)
    assert real.read_text().startswith('{\n\t"model": "x",')
    assert [path.read_text() for path in settings.parent.glob("*.bak")] == ['{\n\t"model": "x"\n}\n']


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_windows_saves_them(clone, settings, encoding):
    settings.write_bytes('\r\n{\r\n  "model": "é"\r\n}\r\n'.encode(encoding))
    install(clone, "--settings")
    assert json.loads(settings.read_text(encoding="utf-8"))["model"] == "é"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"a": 1,}', "not valid JSON"),
        (b"[]", "must be an object"),
        (b'{"hooks": []}', "hooks"),
        (b'{"a": "\xe9"}', "UTF-8"),
    ],
)
def test_settings_that_cannot_be_read_are_refused_before_any_change(clone, home, settings, content, cause):
    settings.write_bytes(content)
    assert cause in refusal(run(clone / "install.sh", "--settings"))
    assert files_under(home) == {settings: content}


def test_without_python_the_installer_says_so(clone, tmp_path):
    (tmp_path / "bare").mkdir()
    (tmp_path / "bare/dirname").symlink_to(shutil.which("dirname"))
    assert "Python 3.9" in refusal(run(clone / "install.sh", env={"PATH": str(tmp_path / "bare")}))


@pytest.mark.leaves_bad_data
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ('rm "$SKILL"', "not installed"),
        ('rm "$SKILL"; ln -s /nowhere "$SKILL"', "broken link"),
        ('rm "$SKILL/lib/pronoun_resolver/advice.py"', "missing: lib/pronoun_resolver/advice.py"),
        ('echo "(" >> "$SKILL/lib/pronoun_resolver/advice.py"', "prints nothing"),
        ('printf "\\r\\n" >> "$SKILL/bin/detect-pronouns.sh"', "CRLF"),
        ('echo {} > "$SKILL/.claude-plugin/plugin.json"', "does not declare the hook"),
        ('echo /nowhere/python > "$SKILL/.interpreter"', "interpreter /nowhere/python is gone"),
        ("""echo '{"disableAllHooks": true}' > ~/.claude/settings.json""", "disableAllHooks"),
        ("""echo '{"enabledPlugins": {"pronoun-resolver@skills-dir": false}}' > ~/.claude/settings.json""", "disabled"),
        ('echo { > "$SKILL/.claude/pronoun-ledger.json"', "ledger"),
        ("rm -r ~/.claude/pronoun-resolver; touch ~/.claude/pronoun-resolver", "can't write"),
    ],
)
def test_check_names_the_cause(clone, compiled, skill, monkeypatch, damage, cause):
    install(clone)
    assert "FAIL" not in install(clone, "--check")
    monkeypatch.setenv("SKILL", str(skill))
    subprocess.run(["sh", "-ec", damage], check=True)
    assert cause in refusal(run(compiled / "install.sh", "--check"))


def test_check_shows_the_last_fault(clone, skill):
    install(clone)
    run("sh", skill / "bin/detect-pronouns.sh", stdin="{")
    assert "JSONDecodeError" in install(clone, "--check")
