"""End to end, in the pinned Claude Code client against a scripted API."""

import json
import re
import shutil
from pathlib import Path

import pytest

from end_to_end.harness import pause, text, tool_use
from support import FLAGGED_IT, analytics, entries, install, report, run


@pytest.mark.parametrize("options", [[], ["--copy"], ["--settings"]], ids=["symlink", "copy", "settings"])
def test_flags_reach_the_model_once_and_stats_needs_no_permission(claude, clone, options):
    install(clone, *options)
    turns = ["Make good", "fix this", "Add tests for login", "/pronoun-resolver --stats"]
    session = claude(turns=turns, args=["--permission-mode", "default"])
    bare, pronoun, clear, stats = session["seen"]
    assert bare.count('[AMBIGUOUS: implicit verb="make" | type=bare_imperative | subtype=verb_adjective]') == 1
    assert "[CONTEXT: tier=black" in bare
    assert pronoun.count('[AMBIGUOUS: pronouns="this" | type=pronoun]') == 1
    assert "hook" not in clear
    assert (json.dumps(session["events"]).count("3 scanned, 2 flagged"), "3 scanned" in stats) == (1, False)
    assert not any(event.get("permission_denials") for event in session["events"])
    assert len(analytics()) == 3


def test_settings_alone_registers_the_hook(claude, clone):
    install(clone, "--settings")
    shutil.rmtree(clone / ".claude-plugin")
    assert claude(turns=["fix it"])["seen"][0].count(FLAGGED_IT) == 1


@pytest.mark.uncompiled
def test_a_bare_symlink_is_an_install(claude, clone, skill):
    skill.parent.mkdir(parents=True)
    skill.symlink_to(clone)
    assert FLAGGED_IT in claude(turns=["fix it"])["seen"][0]


def test_a_deleted_clone_blocks_no_prompt(claude, clone):
    install(clone, "--settings")
    shutil.rmtree(clone)
    [seen] = claude(turns=["fix it"])["seen"]
    assert "fix it" in seen
    assert "AMBIGUOUS" not in seen


def test_skill_arguments_never_reach_a_shell(claude, clone):
    install(clone)
    session = json.dumps(claude(turns=["/pronoun-resolver --stats what's this; echo SEC''OND"]))
    assert "unrecognized arguments: what's this; echo" in session
    assert "SECOND" not in session


def test_fix_it_after_a_failing_test_is_green_and_names_it(claude, clone):
    install(clone)
    replies = [[tool_use("Bash", command="echo FAILED tests/test_auth.py::test_login; false")], "That did not pass."]
    seen = claude(turns=["run the tests", "fix it"], replies=replies, args=["--allowedTools", "Bash"])["seen"]
    assert "tier=green" in seen[-1]
    assert '"test_login"' in seen[-1]


def test_delete_it_after_two_files_is_red_and_names_both(claude, clone):
    install(clone)
    replies = ["Two look unused:\n1. config/old.yaml\n2. config/staging.yaml"]
    seen = claude(turns=["which config files are unused?", "delete it"], replies=replies)["seen"][-1]
    assert "tier=red" in seen
    assert 'risk=destructive | candidates: "config/old.yaml"; "config/staging.yaml"' in seen


def test_a_corrected_assumption_is_learned_without_a_tool_call(claude, clone):
    install(clone)
    replies = ["Assuming you mean the production config. Tidied."]
    seen = claude(turns=["tidy it", "no, I meant the staging one"], replies=replies)["seen"]
    assert "[CORRECTION:" in seen[-1]
    [entry] = entries()
    assert (entry["tier_used"], entry["resolved_to"], entry["was_corrected"]) == (
        "yellow",
        "the production config",
        True,
    )


def test_a_reply_that_asks_leaves_a_red_entry(claude, clone):
    install(clone)
    claude(turns=["hello", "tidy it", "staging.yaml"], replies=["Hello.", "Which file do you mean?"])
    [entry] = entries()
    assert (entry["state"], entry["tier_used"], entry["was_corrected"]) == ("settled", "red", False)


def test_an_edit_leaves_a_green_entry_that_names_the_file(claude, clone):
    install(clone)
    write = tool_use("Write", file_path=str(Path.cwd() / "notes.md"), content="x")
    replies = ["Hello.", [text("On it."), write], "Done."]
    claude(turns=["hello", "write that down", "thanks"], replies=replies, args=["--permission-mode", "acceptEdits"])
    [entry] = entries()
    assert (entry["tier_used"], entry["resolved_to"]) == ("green", "notes.md")


@pytest.mark.parametrize("target", [".", ".claude-plugin/plugin.json"])
def test_the_client_validates_the_plugin(claude, clone, target):
    done = claude(args=["plugin", "validate", "--strict", str(clone / target)])
    assert done["status"] == 0, done["output"]


@pytest.mark.long
@pytest.mark.uncompiled
def test_a_marketplace_install_keeps_its_data_through_an_update(claude, clone, home):
    def plugin(*arguments):
        done = claude(args=["plugin", *arguments])
        assert done["status"] == 0, done["output"]
        return done["output"]

    plugin("marketplace", "add", str(clone))
    plugin("install", "pronoun-resolver@pronoun-resolver")
    assert claude(turns=["fix it"])["seen"][0].count(FLAGGED_IT) == 1

    manifest = clone / ".claude-plugin/plugin.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "version": "99.0.0"}))
    plugin("marketplace", "update", "pronoun-resolver")
    plugin("update", "pronoun-resolver@pronoun-resolver")
    assert "99.0.0" in plugin("list")

    assert "2 scanned, 2 flagged" in json.dumps(
        claude(turns=["fix it", "/pronoun-resolver:pronoun-resolver --stats"])["events"]
    )
    assert (home / ".claude/pronoun-resolver/pronoun-ledger.json").exists()
    assert run("git", "status", "--porcelain", "--ignored", ".claude", cwd=clone).stdout == ""


ALLOWED = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash,Read,Edit,Write"]
HEADLESS_TOO = {"PRONOUN_RESOLVER_GUARD": "always"}


def bash(command):
    return [pause(0.3), tool_use("Bash", command=command)]


def denials(session):
    return [
        denial["tool_input"]["command"] for event in session["events"] for denial in event.get("permission_denials", [])
    ]


@pytest.mark.long
@pytest.mark.parametrize("route", ["symlink", "copy", "both registrations", "settings alone", "marketplace"])
def test_the_hold_the_copy_the_notice_and_a_restore_by_every_route(claude, clone, stage, route):
    if route == "marketplace":
        for arguments in (["marketplace", "add", str(clone)], ["install", "pronoun-resolver@pronoun-resolver"]):
            assert claude(args=["plugin", *arguments])["status"] == 0
    else:
        install(clone, *{"symlink": [], "copy": ["--copy"]}.get(route, ["--settings"]))
    if route == "settings alone":
        shutil.rmtree(clone / ".claude-plugin")
    stage.set_up("echo ideas > notes.md; echo plans > data.db; echo 'rm data.db' > ../build.sh")
    replies = [
        *(bash("echo x > probe.py"), "Probed."),
        *(bash("git clean -fd"), bash("rm probe.py"), "Cleaned."),
        # The guard can't see into the script, so only the turn's copy has the file.
        *(bash("sh ../build.sh"), "Built."),
    ]
    turns = ["probe the api", "clean up", "run the build", "/pronoun-resolver --restore last"]
    session = claude(turns=turns, replies=replies, args=ALLOWED, env=HEADLESS_TOO)
    assert (denials(session), report()["holds"]) == (
        ["git clean -fd"],
        {"held": 1, "refused": 0, "allowed": 0, "unattended": 1},
    )
    assert "This also deletes notes.md (6 bytes)" in session["seen"][3]
    assert (Path("notes.md").exists(), Path("probe.py").exists()) == (True, False)
    [notice] = [json.dumps(event) for event in session["events"] if "To get it back" in json.dumps(event)]
    assert "deleted data.db. To get it back: /pronoun-resolver --restore" in notice
    assert session["seen"][-1].count("[COMMAND: A hook") == 1
    assert Path("data.db").read_text() == "plans\n"


@pytest.mark.parametrize(("setup", "is_held"), [("echo 'mine = 1' >> src/app.py", True), ("", False)])
def test_revert_that_is_held_only_over_the_persons_work(claude, clone, stage, setup, is_held):
    install(clone)
    path = str(stage.set_up(setup).project / "src/app.py")
    edit = tool_use("Edit", file_path=path, old_string="b = 2", new_string="b = 20")
    replies = [[tool_use("Read", file_path=path)], [edit], "Done.", bash("git checkout -- src/app.py")]
    session = claude(turns=["set b to 20", "revert that"], replies=replies, args=ALLOWED, env=HEADLESS_TOO)
    assert bool(denials(session)) == ("b = 20" in Path(path).read_text()) == is_held


def test_what_is_on_the_disk_reaches_the_model(claude, clone, stage):
    install(clone)
    stage.set_up("echo 'mine = 1' >> src/app.py; echo ideas > notes.md")
    replies = [bash("rm notes.md"), "Done.", "There is a copy.", "Which part?"]
    turns = ["get the tests passing", "where did my notes go?", "revert that"]
    *_, after_the_loss, before_a_revert = claude(turns=turns, replies=replies, args=ALLOWED, env=HEADLESS_TOO)["seen"]
    assert '[RESTORE: A recent turn destroyed "notes.md"' in after_the_loss
    assert 'own uncommitted work is in "src/app.py"' in before_a_revert


def test_a_headless_run_is_left_alone_by_default(claude, clone, stage):
    install(clone)
    stage.set_up("echo ideas > notes.md")
    assert denials(claude(turns=["clean up"], replies=[bash("rm notes.md")], args=ALLOWED)) == []
    assert not Path("notes.md").exists()


def test_the_history_needs_no_permission(claude, clone, skill):
    install(clone)
    replies = ["Which one?", bash(f'python3 "{skill}/bin/stats.py" --history --list')]
    session = claude(
        turns=["fix it", "/pronoun-resolver --history"], replies=replies, args=["--permission-mode", "default"]
    )
    assert (denials(session), "red, flagged it" in session["seen"][-1]) == ([], True)


@pytest.mark.long
def test_the_evals_run_with_and_without_the_plugin(claude, clone):
    """The wiring alone: a scripted model that always asks passes the risky cases and fails the obvious ones."""
    options = ["--trust-plugin", "--no-publish", "--scaffold", "--runs", "1", "--allow-tools", "Edit", "Write"]
    done = claude(args=["plugin", "eval", str(clone), *options], replies=["Which one do you mean?"] * 16)
    scores = dict(re.findall(r"^(\w+-[\w-]+) +(\d\.\d\d)", done["output"], re.MULTILINE))
    assert scores == {
        path.parent.name: "1.00" if "risky" in path.parent.name else "0.00" for path in clone.glob("evals/*/case.yaml")
    }
    assert (len(scores), len(done["seen"]), sum("[AMBIGUOUS: " in seen for seen in done["seen"])) == (8, 16, 4)
