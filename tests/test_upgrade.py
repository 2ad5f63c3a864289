"""Data that 1.0 left in the skill's directory, and data that must outlive the clone."""

import json
import shutil
import sys

import pytest

from support import DATA, FLAGGED_IT, as_plain_user, data_file, entries, files_under, hook, install, report, run, script

RELEASED = {"scanned": 214, "flagged": 204, "resolutions": 204, "corrected": 10, "threshold": 0.8}  # its own report

# Runs the installer and kills it just before its nth change to a file. Most of a copy's steps are alike.
KILLED_INSTALLER = """
import os, signal, sys
sys.path.insert(0, sys.argv[1])
from pronoun_resolver.cli import install
from pronoun_resolver.install import skill
skill.compileall.compile_dir = lambda *_, **__: None
install._show_trial = lambda: None
left = int(sys.argv[2])
def count(event, arguments):
    global left
    is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if is_write or event in ("os.remove", "os.rename", "os.rmdir", "os.symlink", "os.chmod"):
        if "advice.py" in str(arguments[0]) or not any(part in str(arguments[0]) for part in ("/lib/", "/bin/")):
            left -= 1
            if not left:
                if is_write and isinstance(arguments[0], str) and arguments[2] & os.O_TRUNC:
                    open(arguments[0], "w").close()
                os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(count)
sys.exit(install.main(sys.argv[3:]))
"""


def figures():
    found = report()
    return {key: found[key] for key in RELEASED}


def leave_released_data(directory):
    shutil.copytree(DATA / "release-1.0", directory / ".claude")
    (directory / ".claude/gitignore").rename(directory / ".claude/.gitignore")


def link(skill, clone):
    skill.parent.mkdir(parents=True, exist_ok=True)
    skill.symlink_to(clone)


@pytest.fixture
def pulled(clone, skill):
    """A clone that 1.0 linked and kept its data in, after `git pull`."""
    link(skill, clone)
    leave_released_data(clone)
    return clone


@pytest.mark.usefixtures("pulled")
def test_someone_who_only_pulls_keeps_their_data(skill):
    assert figures() == RELEASED
    assert FLAGGED_IT in hook("fix it", skill)
    assert json.loads((skill / ".claude/pronoun-ledger.json").read_text())["resolution_count"] == 205


@pytest.mark.parametrize("options", [[], ["--copy"]])
def test_installing_again_moves_the_data_out_of_the_clone(pulled, skill, home, options):
    install(pulled, *options)
    assert (skill / ".claude/pronoun-ledger.json").samefile(home / ".claude/pronoun-resolver/pronoun-ledger.json")
    assert run("git", "status", "--porcelain", cwd=pulled).stdout == ""
    assert run("git", "clean", "-xfdq", cwd=pulled).returncode == 0
    assert figures() == RELEASED
    assert data_file("pronoun-ledger.json").read_bytes() == (DATA / "release-1.0/pronoun-ledger.json").read_bytes()


def test_the_old_path_works_beside_the_persons_own_files(pulled, skill):
    (pulled / ".claude/settings.local.json").write_text("{}")
    install(pulled)
    hook("fix it", skill)
    assert (skill / ".claude/pronoun-ledger.json").samefile(data_file("pronoun-ledger.json"))
    install(pulled, "--purge")
    assert [path.name for path in (pulled / ".claude").iterdir()] == ["settings.local.json"]


@pytest.mark.parametrize("was_installed_again", [False, True])
def test_the_data_survives_a_move_of_the_clone(pulled, tmp_path, was_installed_again):
    if was_installed_again:
        install(pulled)
    install(pulled.rename(tmp_path / "moved"), "--copy")
    assert figures() == RELEASED


@pytest.mark.parametrize("first", ["only pulls", "installs again"])
@pytest.mark.parametrize("second", ["is linked", "installs"])
def test_a_second_profile_purges_only_its_own_data(pulled, tmp_path, monkeypatch, first, second):
    if first == "installs again":
        install(pulled)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "work"))
    if second == "installs":
        install(pulled)
        hook("fix it", pulled)
    else:
        link(tmp_path / "work/skills/pronoun-resolver", pulled)
    install(pulled, "--purge")
    assert files_under(tmp_path / "work") == {}
    monkeypatch.delenv("CLAUDE_CONFIG_DIR")
    assert figures() == RELEASED
    assert (pulled / ".claude/pronoun-ledger.json").exists()


def test_a_folder_that_the_person_linked_in_is_carried_over(clone, skill, tmp_path):
    link(skill, clone)
    leave_released_data(tmp_path / "synced")
    (clone / ".claude").symlink_to(tmp_path / "synced/.claude")
    install(clone)
    assert figures() == RELEASED


def test_one_folder_under_two_paths_is_not_carried_onto_itself(clone, data, tmp_path):
    """As on a disk that ignores case, where no link joins the two paths."""
    alias = tmp_path / "ALIAS"
    alias.mkdir()
    mounted = ["unshare", "-rm", "sh", "-ec", 'mount --bind "$1" "$2"; shift 2; "$@"', "sh", data, alias]
    if not shutil.which("unshare") or run(*mounted, "true").returncode:
        pytest.skip("this system has no mount namespaces")
    hook("fix it")
    assert run(*mounted, "env", f"PRONOUN_RESOLVER_HOME={alias}", clone / "install.sh").returncode == 0
    assert (report()["scanned"], report()["resolutions"]) == (1, 1)


@pytest.mark.parametrize("earlier", ["a copy", "its own data"])
def test_a_read_only_clone_installs_and_uninstalls(clone, skill, earlier):
    if earlier == "a copy":
        install(clone, "--copy")
        (skill / ".claude").unlink(missing_ok=True)
    else:
        link(skill, clone)
    leave_released_data(skill)
    run("chmod", "-R", "a-w", clone)
    for count, options in enumerate(([], [], ["--check"], ["--uninstall"]), 1):
        done = run(*as_plain_user(), clone / "install.sh", *options)
        assert done.returncode == 0, done.stderr
        run(*as_plain_user(), "sh", clone / "bin/detect-pronouns.sh", stdin="hello")
        assert report()["scanned"] == RELEASED["scanned"] + count
    assert not skill.is_symlink()
    run("chmod", "-R", "u+w", clone)


@pytest.mark.leaves_bad_data
@pytest.mark.parametrize("options", [["--copy", "--settings"], ["--uninstall"]], ids=["copy", "uninstall"])
def test_after_a_kill_at_any_step_it_runs_again_and_loses_nothing(clone, skill, home, tmp_path, options):
    def installer(point, *options):
        return run(sys.executable, "-B", "-c", KILLED_INSTALLER, clone / "lib", point, *options)

    assert installer(0, "--copy").returncode == 0
    (skill / ".claude").unlink()
    shutil.rmtree(home / ".claude/pronoun-resolver")
    leave_released_data(skill)
    start = shutil.copytree(home, tmp_path / "start")
    for point in range(1, 200):
        shutil.rmtree(home)
        shutil.copytree(start, home)
        is_done = installer(point, *options).returncode == 0
        again = installer(0, "--copy")
        assert again.returncode == 0, (point, again.stderr)
        assert figures() == RELEASED, point
        if is_done:
            break
    assert 20 < point < 199


@pytest.mark.leaves_bad_data
def test_scrub_blanks_every_label_and_keeps_the_entries(pulled):
    with data_file("pronoun-ledger-archive.jsonl").open("a") as archive:
        archive.write('{"id": "torn", "resolved_to": "sk-zorblax\n')
    data_file("pronoun-ledger.json.damaged-2026-01-31T093000Z").write_text('{"resolved_to": "sk-zorblax", ')
    assert "Blanked 205 labels" in script("ledger-update.py", "scrub").stdout
    assert not any(b"zorblax" in content for content in files_under(pulled / ".claude").values())
    assert {entry["resolved_to"] for entry in entries()} == {""}
    assert figures() == RELEASED
