"""Data that earlier releases left behind, and data that must outlive the clone."""

import io
import json
import os
import re
import shutil
import signal
import sys
import time
from contextlib import contextmanager
from functools import cache, partial
from types import SimpleNamespace

import pytest

from quick import fork, modules_of, run_forked, wait_for
from support import (
    DATA,
    FLAGGED_IT,
    as_plain_user,
    copy_tree,
    data_file,
    entries,
    files_under,
    hook,
    install,
    payload,
    refusal,
    report,
    run,
    script,
)

RELEASED = {"scanned": 214, "flagged": 204, "resolutions": 204, "corrected": 10, "threshold": 0.8}  # its own report
RELEASED_1_1 = {"scanned": 208, "flagged": 203, "resolutions": 203, "corrected": 2, "threshold": 0.8}
HOLDS_1_1 = {"held": 2, "refused": 1, "allowed": 1, "unattended": 0}

loaded_from = cache(modules_of)


def install_until(modules, left, options):
    """In a child, runs the installer and kills it just before its nth change to a file. A copy's steps are alike."""
    sys.modules.update(modules)
    installer = modules["pronoun_resolver.cli.install"]
    modules["pronoun_resolver.install.skill"].compileall.compile_dir = lambda *_, **__: None
    installer._show_trial = lambda: None

    def count(event, arguments):
        nonlocal left
        is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if is_write or event in ("os.remove", "os.rename", "os.rmdir", "os.symlink", "os.chmod"):
            path = str(arguments[0])
            if "advice.py" in path or not any(part in path for part in ("/lib/", "/bin/", ".pyc")):
                left -= 1
                if not left:
                    if is_write and isinstance(arguments[0], str) and arguments[2] & os.O_TRUNC:
                        open(path, "w").close()
                    os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(count)
    return installer.main(options)


def run_with_a_pause(modules, program, left):
    """In a child, runs the prompt hook or the move, and stops before its nth use of a data file until its input ends.

    It says on standard error when it has stopped, and when it first waits for a lock.
    """

    def pause(event, arguments):
        nonlocal left
        path = str(arguments[0]) if event in ("open", "os.remove", "os.rename", "os.rmdir", "os.symlink") else ""
        if event == "fcntl.flock" or (".claude/" in path and "/lib/" not in path):
            left -= 1
            if not left:
                os.write(2, b"paused\n")
                os.read(0, 1)

    def wait(_seconds, sleep=time.sleep):
        time.sleep = sleep
        os.write(2, b"waiting\n")

    sys.modules.update(modules)
    time.sleep = wait
    time.monotonic = lambda: 0  # however slow the machine, nobody runs out of patience
    if program == "hook":
        main = modules["pronoun_resolver.hooks.prompt_hook"].main
        _kept_open, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO(payload("fix it").encode()))
    else:
        main = modules["pronoun_resolver.install.plans"].install_plan(copy=False, register=False)[0].run
    sys.addaudithook(pause)
    main()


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


@pytest.mark.uncompiled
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


@pytest.mark.long
@pytest.mark.leaves_bad_data
@pytest.mark.parametrize("options", [["--copy", "--settings"], ["--uninstall"]], ids=["copy", "uninstall"])
def test_after_a_kill_at_any_step_it_runs_again_and_loses_nothing(clone, skill, home, tmp_path, options):
    def installer(point, *options):
        return run_forked(partial(install_until, loaded_from(clone), point, options))

    assert installer(0, "--copy").returncode == 0
    (skill / ".claude").unlink()
    shutil.rmtree(home / ".claude/pronoun-resolver")
    leave_released_data(skill)
    start = copy_tree(home, tmp_path / "start")
    for point in range(1, 200):
        shutil.rmtree(home)
        copy_tree(start, home)
        is_done = installer(point, *options).returncode == 0
        again = installer(0, "--copy")
        assert again.returncode == 0, (point, again.stderr)
        assert figures() == RELEASED, point
        if is_done:
            break
    assert 20 < point < 199


@contextmanager
def started(clone, program, pause_at=0):
    """Yields the process once it has paused, waits for a lock or has ended. Leaving lets it run to its end."""
    main = partial(run_with_a_pause, loaded_from(clone), program, pause_at)
    (its_input, to_it), (from_it, its_errors) = os.pipe(), os.pipe()
    with open(os.devnull, "wb") as nowhere, open(to_it, "wb") as stdin, open(from_it, "rb") as stderr:
        child = fork(main, [its_input, nowhere.fileno(), its_errors])
        os.close(its_input)
        os.close(its_errors)
        is_paused = stderr.readline() == b"paused\n"
        yield SimpleNamespace(is_paused=is_paused, stdin=stdin, kill=partial(os.kill, child, signal.SIGKILL))
        stdin.close()
        assert wait_for(child) in (0, -9), stderr.read()


def each_start(clone, home):
    """Yields the points at which to pause, each time with 1.0's data back in the clone."""
    for point in range(1, 100):
        yield point
        shutil.rmtree(home / ".claude/pronoun-resolver", ignore_errors=True)
        if (clone / ".claude").is_symlink():
            (clone / ".claude").unlink()
        shutil.rmtree(clone / ".claude", ignore_errors=True)
        leave_released_data(clone)
    pytest.fail("it never ran to its end")


def added():
    """Returns how many analytics lines and entries the report shows beyond those of 1.0."""
    found = report()
    return found["scanned"] - RELEASED["scanned"], found["resolutions"] - RELEASED["resolutions"]


@pytest.mark.long
@pytest.mark.parametrize(("first", "second"), [("hook", "move"), ("move", "hook")])
def test_a_prompt_and_the_move_may_meet_at_any_step(pulled, home, first, second):
    for point in each_start(pulled, home):
        with started(pulled, first, point) as paused, started(pulled, second):
            paused.stdin.close()
        assert added() == (1, 1), point
        assert (pulled / ".claude").is_symlink(), point
        if not paused.is_paused:
            break
    assert point > 10


@pytest.mark.long
def test_a_prompt_that_meets_a_move_which_is_then_killed_is_counted(pulled, home):
    for point in each_start(pulled, home):
        with started(pulled, "move", point) as move, started(pulled, "hook"):
            move.kill()
        assert added() == (1, 1), point
        if not move.is_paused:
            break
        if (pulled / ".claude/pronoun-ledger.json").exists():
            with started(pulled, "move"):
                pass
            assert added() == (1, 1), point
    assert point > 10


def test_a_prompt_does_not_wait_for_a_move_that_hangs(pulled, skill):
    with started(pulled, "move", pause_at=3) as move:  # it has locked the old folder
        assert move.is_paused
        assert FLAGGED_IT in hook("fix it", skill)
        assert json.loads((pulled / ".claude/pronoun-ledger.json").read_text())["resolution_count"] == 204
    assert added() == (1, 1)


def test_a_move_to_a_chosen_folder_waits_for_a_hook_that_does_not_know_of_it(clone, tmp_path, monkeypatch):
    hook("fix it")
    with started(clone, "hook", pause_at=4) as running:
        monkeypatch.setenv("PRONOUN_RESOLVER_HOME", str(tmp_path / "chosen"))
        with started(clone, "move"):
            running.stdin.close()
    assert (report()["scanned"], report()["resolutions"]) == (2, 2)


def test_a_correction_made_after_a_killed_move_is_carried_over(pulled, data):
    for name in ("pronoun-ledger.json", "pronoun-ledger-archive.jsonl"):
        shutil.copy(pulled / ".claude" / name, data)
    uncorrected = next(entry for entry in entries() if not entry["was_corrected"])
    script("ledger-update.py", "correct", uncorrected["id"])
    install(pulled)
    assert figures() == {**RELEASED, "corrected": RELEASED["corrected"] + 1}


def test_a_folder_that_an_old_hook_makes_again_hides_nothing(pulled, monkeypatch):
    install(pulled)
    (pulled / ".claude").unlink()
    with monkeypatch.context() as old_hook:
        old_hook.setenv("PRONOUN_RESOLVER_HOME", str(pulled / ".claude"))
        hook("fix it")
    assert figures() == RELEASED
    assert "the data is split" in refusal(run(pulled / "install.sh", "--check"))
    install(pulled)
    assert added() == (1, 1)


@pytest.mark.parametrize("in_use", ["the clone's", "a chosen one"])
def test_check_notices_data_in_two_folders_and_an_install_merges_it(clone, skill, data, tmp_path, monkeypatch, in_use):
    link(skill, clone)
    hook("fix it")
    if in_use == "the clone's":
        leave_released_data(clone)
    else:
        leave_released_data(tmp_path / "chosen")
        monkeypatch.setenv("PRONOUN_RESOLVER_HOME", str(tmp_path / "chosen/.claude"))
    assert f"what is in {data} is not counted" in refusal(run(clone / "install.sh", "--check"))
    install(clone)
    assert added() == (1, 1)
    assert "FAIL" not in install(clone, "--check")


@pytest.mark.leaves_bad_data
def test_scrub_blanks_every_label_and_keeps_the_entries(pulled):
    with data_file("pronoun-ledger-archive.jsonl").open("a") as archive:
        archive.write('{"id": "torn", "resolved_to": "sk-zorblax\n')
    data_file("pronoun-ledger.json.damaged-2026-01-31T093000Z").write_text('{"resolved_to": "sk-zorblax", ')
    assert "Blanked 205 labels" in script("ledger-update.py", "scrub").stdout
    assert not any(b"zorblax" in content for content in files_under(pulled / ".claude").values())
    assert {entry["resolved_to"] for entry in entries()} == {""}
    assert figures() == RELEASED


def scrub(clone):
    done = run(sys.executable, clone / "bin/ledger-update.py", "scrub")
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.mark.parametrize("first", ["only pulls", "installs again"])
def test_scrub_in_a_second_profile_says_where_labels_remain(pulled, tmp_path, monkeypatch, first):
    if first == "installs again":
        install(pulled)
    theirs = (pulled / ".claude").resolve()
    before = files_under(theirs)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "work"))
    install(pulled)
    _, remark, command = scrub(pulled)
    assert f"Labels remain in {theirs}, which another profile may use" in remark
    assert files_under(theirs) == before
    assert "Blanked 203 labels" in run("sh", "-c", command).stdout
    assert len(scrub(pulled)) == 1
    monkeypatch.delenv("CLAUDE_CONFIG_DIR")
    assert (figures(), {entry["resolved_to"] for entry in entries()}) == (RELEASED, {""})


def test_scrub_reaches_this_profiles_data_in_a_folder_that_is_not_in_use(pulled, tmp_path, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_HOME", str(tmp_path / "chosen"))
    [line] = scrub(pulled)
    assert "Blanked 203 labels" in line


def test_scrub_names_a_read_only_clone(pulled):
    run("chmod", "-R", "a-w", pulled)
    run(*as_plain_user(), pulled / "install.sh")
    done = run(*as_plain_user(), sys.executable, pulled / "bin/ledger-update.py", "scrub")
    run("chmod", "-R", "u+w", pulled)
    assert f"Labels remain in {pulled / '.claude'}, which is read-only" in done.stdout


@pytest.fixture
def pulled_1_1(clone, skill, data):
    """A clone that 1.1 linked, and the data that its hooks wrote, after `git pull`."""
    link(skill, clone)
    (clone / ".claude").symlink_to(data)
    for path in (DATA / "release-1.1").glob("pronoun-*"):
        shutil.copy(path, data)
    shutil.copy(DATA / "release-1.1/gitignore", data / ".gitignore")
    return clone


@pytest.fixture
def settings_1_1(home):
    """The settings.json that 1.1's `install.sh --settings` wrote."""
    path = home / ".claude/settings.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text((DATA / "release-1.1/settings.json").read_text().replace("@HOME@", str(home)))
    return path


def assert_1_1_data_is_whole_and_in_use(skill):
    found = report()
    assert figures() == RELEASED_1_1
    assert {key: found["holds"][key] for key in HOLDS_1_1} == HOLDS_1_1
    assert (found["unreadable_lines"], found["ledger_problem"]) == (0, None)
    assert entries() == json.loads((DATA / "release-1.1/pronoun-ledger.json").read_text())["resolutions"]
    assert FLAGGED_IT in hook("fix it", skill)  # the session in which 1.1 left an entry open
    found = report()
    assert (found["scanned"], found["resolutions"], found["last_error"]) == (209, 204, None)
    for path in (DATA / "release-1.1").glob("*.jsonl"):
        assert (skill / ".claude" / path.name).read_bytes().startswith(path.read_bytes())


def hooks_in(path):
    """Returns the event and the script of each hook in a manifest or a settings file."""
    events = json.loads(path.read_text())["hooks"]
    commands = [(event, one["command"]) for event in events for group in events[event] for one in group["hooks"]]
    return sorted((event, re.findall(r"/bin/([\w.-]+)", command)[-1]) for event, command in commands)


@pytest.mark.usefixtures("pulled_1_1")
def test_someone_who_only_pulls_keeps_the_data_of_1_1(skill):
    assert_1_1_data_is_whole_and_in_use(skill)


@pytest.mark.parametrize("options", [[], ["--copy"], ["--settings"]])
def test_installing_again_keeps_the_data_of_1_1(pulled_1_1, skill, options):
    install(pulled_1_1, *options)
    assert "FAIL" not in install(pulled_1_1, "--check")
    assert_1_1_data_is_whole_and_in_use(skill)


@pytest.mark.usefixtures("pulled_1_1")
def test_the_prompt_hook_that_1_1_registered_runs_after_a_pull(settings_1_1):
    [group] = json.loads(settings_1_1.read_text())["hooks"]["UserPromptSubmit"]
    assert FLAGGED_IT in run("sh", "-c", group["hooks"][0]["command"], stdin=payload("fix it")).stdout


@pytest.mark.parametrize("options", [[], ["--settings"], ["--copy", "--settings"]])
def test_over_the_settings_of_1_1_each_declared_hook_is_registered_once(pulled_1_1, settings_1_1, skill, options):
    install(pulled_1_1, *options)
    assert hooks_in(settings_1_1) == hooks_in(pulled_1_1 / ".claude-plugin/plugin.json")
    [guard] = json.loads(settings_1_1.read_text())["hooks"]["PreToolUse"]
    assert guard["hooks"][0]["timeout"] == 10
    assert_1_1_data_is_whole_and_in_use(skill)
