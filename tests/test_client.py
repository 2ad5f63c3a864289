"""End to end, in the pinned Claude Code client against a scripted API."""

import json
import shutil
from pathlib import Path

import pytest

from client.harness import text, tool_use
from support import FLAGGED_IT, analytics, entries, install, run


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
    assert "3 scanned, 2 flagged" in stats
    assert not any(event.get("permission_denials") for event in session["events"])
    assert len(analytics()) == 3


def test_settings_alone_registers_the_hook(claude, clone):
    install(clone, "--settings")
    shutil.rmtree(clone / ".claude-plugin")
    assert claude(turns=["fix it"])["seen"][0].count(FLAGGED_IT) == 1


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
    [seen] = claude(turns=["/pronoun-resolver what's this; echo SEC''OND"])["seen"]
    assert "No prompts scanned yet" in seen
    assert "SECOND" not in seen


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

    assert "2 scanned, 2 flagged" in claude(turns=["fix it", "/pronoun-resolver --stats"])["seen"][-1]
    assert (home / ".claude/pronoun-resolver/pronoun-ledger.json").exists()
    assert run("git", "status", "--porcelain", "--ignored", ".claude", cwd=clone).stdout == ""
