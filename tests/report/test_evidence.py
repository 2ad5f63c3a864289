"""Work saved, holds and corrections: their counts, and what `--list` finds behind them."""

import json

import pytest

from copies import rig
from pronoun_resolver.copies.writer import Writer
from pronoun_resolver.runtime.clock import timestamp
from pronoun_resolver.runtime.digests import short_hash
from stage import REFUSAL
from support import append, called, data_file, files_under, report, said, script, user

HOLDS = "pronoun-resolver-holds.jsonl"
ANALYTICS = "pronoun-resolver-analytics.jsonl"


def screen(*arguments):
    done = script("stats.py", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    assert max(map(len, done.stdout.splitlines())) <= 80
    return done.stdout


def held(call, **fields):
    return {"ts": timestamp(), "event": "held", "call": short_hash(call), "session_id": short_hash("one"), **fields}


def answered(call, answer, **fields):
    return {**held(call, **fields), "event": answer}


def lose_notes(stage):
    stage.set_up("echo mine > notes.md").prompt("get the tests passing").bash("rm notes.md")
    stage.reply()


def refuse_a_guess(stage):
    stage.prompt("list the notes").reply("There are a.md and b.md.")
    assert stage.prompt("delete it").bash("rm a.md")


def reject(stage, remark):
    stage.result(stage.call("Bash", command="make"), f"{REFUSAL} the user said:\n{remark}", is_error=True)
    stage.reply()


def test_a_loss_and_its_restore_are_counted_and_listed(stage):
    lose_notes(stage)
    stage.prompt("build the docs").bash("mkdir dist && echo x > dist/a && rm -r dist")
    stage.reply()
    stage.restore("last")
    [restorable] = [turn for turn in json.loads(stage.restore("--json").stdout)["turns"] if turn["restores"]]
    found = report("--list")
    [turn] = found["evidence"]["turns"]
    assert (found["work_saved"]["turns"], found["work_saved"]["restores"]) == (1, 1)
    assert (turn["id"], turn["prompt"]) == (restorable["id"], "get the tests passing")
    assert f"app               {turn['id']}, 1 restore" in screen("--list")
    assert "deleted    notes.md" in screen("--list")


def test_work_saved_is_shown_when_no_prompt_was_scanned(stage):
    lose_notes(stage)
    data_file(ANALYTICS).unlink()
    assert "1 turn destroyed something, 0 restores" in screen().splitlines()[1]
    assert "No prompts scanned yet" in screen()


def test_holds_are_counted_by_rule_and_answer(data):
    append(
        data / HOLDS,
        held("a", asked=True, rule="kept"), answered("a", "denied"),
        held("b", asked=True), answered("b", "allowed"),
        held("c", asked=False, rule="kept"),
        held("d", asked=True, rule="outside"),
    )  # fmt: skip
    found = report()
    counts = {(rule, key): n for rule, row in found["holds_by_rule"].items() for key, n in row.items() if n}
    assert found["holds"] == {"held": 4, "refused": 0, "allowed": 1, "unattended": 1}
    assert [pair for pair in counts if pair[1] != "held"] == [
        ("kept", "denied"), ("kept", "unattended"), ("outside", "unanswered"), ("unknown", "allowed"),
    ]  # fmt: skip
    assert screen("--list").count("not found in any transcript") == 4


def test_a_hold_is_listed_with_its_command_and_prompt_and_nothing_is_stored(stage):
    refuse_a_guess(stage.set_up("echo a > a.md && echo b > b.md"))
    before = files_under(stage.home)
    evidence = report("--list")["evidence"]
    source = {"project": "app", "prompt": "delete it", "command": "rm a.md"}
    assert evidence["holds"][0].items() >= {"rule": "guess", "answer": "refused", **source}.items()
    assert evidence["corrections"][0].items() >= {"by": "refusal", "after": "flagged", **source}.items()
    assert files_under(stage.home) == before


def test_a_subagents_command_is_found_and_shown_safely(home, data):
    folder = home / ".claude/projects/shop"
    (folder / "one/subagents").mkdir(parents=True)
    position = append(folder / "one.jsonl", user("tidy up", cwd="/work/shop")).stat().st_size
    append(folder / "one.jsonl", user("thanks"))
    append(folder / "one/subagents/a.jsonl", {**called("Bash", command="rm \x1b[2Ja\nb"), "isSidechain": True})
    append(data / HOLDS, held("call", asked=True, rule="guess", subagent=True, position=position))
    assert screen("--list").splitlines()[2:4] == ["  prompt     tidy up", "  command    rm [2Ja b"]


def test_since_leaves_out_older_losses_holds_and_unrecorded_refusals(stage):
    lose_notes(stage)
    refuse_a_guess(stage.set_up("echo a > a.md && echo b > b.md"))
    hold = json.loads(data_file(HOLDS).read_text())
    data_file(HOLDS).write_text(json.dumps({**hold, "ts": timestamp(7200)}) + "\n")
    with Writer(rig.store(), 0) as writer:
        for turn in rig.turns():
            writer.save(turn._replace(started=turn.started - 7200))
    assert [len(rows) for rows in report("--list", "--since", "3h")["evidence"].values()] == [1, 1, 1]
    recent = report("--list", "--since", "1h")
    assert recent["evidence"] == {"turns": [], "holds": [], "corrections": []}
    assert (recent["work_saved"]["turns"], recent["holds"]["held"], recent["corrections_by"]["refusal"]) == (0, 0, 0)


def test_both_reports_count_one_conversation_alike_or_say_what_differs(stage):
    stage.set_up("echo a > a.md && echo b > b.md && echo mine >> src/app.py")
    refuse_a_guess(stage)  # only the report counts this
    assert stage.prompt("get the tests passing").bash("git checkout -- .")  # neither counts a No to a discard
    stage.prompt("tidy it").reply()
    stage.prompt("I meant the footer").reply()  # both
    reject(stage.prompt("fix that"), "no, the other one")  # both
    reject(stage.prompt("add tests"), "wrong file")  # only the replay: the prompt was not flagged
    stage.prompt("add a changelog").reply()

    stats, history = report("--list"), report("--history")
    assert (stats["scanned"], stats["flagged"]) == (history["scanned"], history["flagged"])
    assert stats["corrections_by"] == {"words": 2, "refusal": 1}
    assert [history[key] for key in ("corrected", "corrected_when_clear", "corrected_by_remark")] == [2, 1, 2]
    assert [(one["prompt"], one["words"] or one["command"]) for one in stats["evidence"]["corrections"]] == [
        ("delete it", "rm a.md"), ("tidy it", "I meant the footer"), ("fix that", "no, the other one"),
    ]  # fmt: skip
    assert "1 of them by a No to a hold; --history counts only words" in screen()
    assert "2 came with a rejected call" in " ".join(screen("--history").split())


def test_the_refusals_that_1_1_counted_are_told_from_words(data):
    append(data / HOLDS, held("a", asked=True), answered("a", "refused", ts="2026-01-31T09:30:59Z"))
    line = {"flagged": 0, "types": "", "word_count": 2, "correction": True, "follows_flag": True}
    append(data / ANALYTICS, {**line, "ts": "2026-01-31T09:31:00Z"}, {**line, "ts": "2026-01-31T09:40:00Z"})
    assert report()["corrections_by"] == {"words": 1, "refusal": 1}


def test_history_counts_a_correction_of_a_prompt_from_before_the_period(tmp_path):
    records = (user("tidy it", timestamp=timestamp(7200)), said("Done."), user("wrong file", timestamp=timestamp()))
    history = report("--history", append(tmp_path / "a.jsonl", *records), "--since", "1h")
    assert (history["scanned"], history["corrected"]) == (1, 1)


def test_invalid_project_settings_are_named(stage):
    stage.shell("""mkdir .claude && echo '{"keep": "a"}' > .claude/pronoun-resolver.json""")
    assert '"keep" must be a list of globs' in " ".join(screen().split())


@pytest.mark.leaves_bad_data
def test_damaged_records_are_skipped_and_named(stage):
    lose_notes(stage)
    [turn] = rig.turns()
    damage = [
        {"restores": "x"},
        {"started": -1},
        {"transcript": 3},
        {"lost": (turn.lost[0]._replace(fate=None, lines=""),)},
    ]
    with Writer(rig.store(), 0) as writer:
        for number, fields in enumerate(damage):
            writer.save(turn._replace(id=f"{number:06}", **fields))
    data_file("copies/turns/a-folder.json").mkdir(parents=True)
    data_file("copies/turns/a-cut.json").write_text("{")
    output = screen("--list")
    assert ("1 turn destroyed" in output, "4 unreadable records" in output) == (True, True)


@pytest.mark.leaves_bad_data
def test_a_store_that_cannot_be_listed_is_named(stage):
    lose_notes(stage)
    data_file("copies/history.sqlite3").write_text("not a database" * 99)
    assert "the store was not read" in screen()
