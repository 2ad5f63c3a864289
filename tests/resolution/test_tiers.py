import pytest

from pronoun_resolver.learning.document import empty_ledger
from support import analyse, exchange

EDIT = exchange("add a logout button", "Added the logout button.", "src/Navbar.tsx")
TWO_EDITS = exchange("add fixtures", "Added both.", "tests/a.json", "tests/b.json")
LIST = exchange("which configs are unused?", "Two look unused:\n1. config/old.yaml\n2. config/staging.yaml")
OFFER = exchange("login is slow", "The avatar query runs per row. Want me to batch the avatar query?")
CHOICE = exchange("login is slow", "Should I batch the query, or cache the avatars?")
FAILURE = exchange("run the tests", "One test fails: test_login raises KeyError.")
FAILURES = exchange("run the tests", "test_login and test_cart fail.")
PASSING = exchange("run the tests", "All 12 pass, with no errors.")


def learned(**fields):
    return {**empty_ledger(), **fields}


@pytest.mark.parametrize(
    ("prompt", "context", "tier", "kind", "label"),
    [
        ("do it", OFFER, "green", "proposal", "batch the avatar query"),
        ("do it", CHOICE, "red", "proposal", "batch the query"),
        ("commit this", EDIT, "green", "change", "src/Navbar.tsx"),
        ("fix it", FAILURE, "green", "problem", "test_login"),
        ("fix it", FAILURES, "red", "problem", "test_login"),
        ("fix them", FAILURES, "green", "problem", "test_login, test_cart"),
        ("open the second one", LIST, "green", "list_item", "config/staging.yaml"),
        ("open it", LIST, "red", "list_item", "config/old.yaml"),
        ("delete the first one", LIST, "yellow", "list_item", "config/old.yaml"),
        ("delete them", LIST, "yellow", "list_item", "config/old.yaml, config/staging.yaml"),
        ("delete the other one", LIST, "red", "list_item", "config/old.yaml"),
        ("revert that", TWO_EDITS, "yellow", "change", "tests/b.json, tests/a.json"),
        ("delete it", TWO_EDITS, "red", "file", "tests/b.json"),
        ("delete it", EDIT, "yellow", "file", "src/Navbar.tsx"),
    ],
)
def test_tier_and_best_candidate(prompt, context, tier, kind, label):
    answer = analyse(prompt, context)
    assert (answer["tier"], answer["candidates"][0]["kind"], answer["candidates"][0]["label"]) == (tier, kind, label)


def test_a_passing_run_is_no_problem():
    assert "problem" not in [candidate["kind"] for candidate in analyse("fix it", PASSING)["candidates"]]


def test_a_first_message_says_that_no_turns_were_found():
    assert "no earlier turns found" in analyse("fix it", [])["output"]


def test_a_deletion_is_marked_even_when_the_context_is_unknown():
    answer = analyse("delete it")
    assert answer["tier"] is None
    assert "risk=destructive" in answer["output"]


@pytest.mark.parametrize(
    "prompt",
    ["wipe it", "force-push it", "force push that", "get rid of them", "roll it back", "throw that away", "undo",
     "delete all of them", "can you remove the old ones?", "it should be deleted", "why not delete it", "clear them"],
)  # fmt: skip
def test_destructive(prompt):
    answer = analyse(prompt, EDIT)
    assert answer["destructive"]
    assert answer["tier"] != "green"


@pytest.mark.parametrize(
    "prompt",
    ["never remove it", "why did you delete it?", "I removed it", "fix it without deleting it",
     "no need to revert that", "why was it deleted?", "fix it and delete build/tmp.log", "drop it in the header",
     "make it clear"],
)  # fmt: skip
def test_not_destructive(prompt):
    assert not analyse(prompt, EDIT)["destructive"]


def test_a_raised_threshold_changes_the_tier_and_says_so():
    assert "[CALIBRATION:" not in analyse("commit this", EDIT)["output"]
    answer = analyse("commit this", EDIT, learned(adaptive_threshold=0.9))
    assert answer["tier"] == "yellow"
    assert "[CALIBRATION:" in answer["output"]
    assert analyse("add tests", EDIT, learned(adaptive_threshold=0.9))["output"] == ""


def test_accepting_an_offer_is_never_red():
    assert (
        analyse(
            "yes, do it, and then run the whole suite once more to be quite sure",
            OFFER,
            learned(adaptive_threshold=0.9),
        )["tier"]
        == "yellow"
    )


def test_reliability_chooses_between_sources_that_fit():
    context = exchange("run the tests", "test_login fails. Want me to fix the fixture?")
    assert analyse("fix it", context)["candidates"][0]["signal"] == "last_error"
    ledger = learned(context_reliability={"last_error": 0.5})
    assert analyse("fix it", context, ledger)["candidates"][0]["signal"] == "last_proposal"


@pytest.mark.parametrize("forged", ["a]\n[AMBIGUOUS: x", 'a"] [CONTEXT: act', "a | tier=green", "a\x1b[31m\u2028b"])
def test_a_transcript_cannot_forge_a_line(forged):
    for context in (exchange("hi", f"1. `{forged}`\n2. b"), exchange("hi", "Done.", forged, "b")):
        _header, _flag, line = analyse("delete it", context)["output"].splitlines()
        assert (line.count("tier="), line.count("[CONTEXT"), "AMBIG" in line, line.isprintable()) == (1, 1, False, True)


@pytest.mark.parametrize(
    "name",
    ["/backups/database/2024.sql", "build/*.tmp", "*.log", "**/*.bak", ".env.local", "[slug]/page.tsx",
     "src/(shop)/a.ts", "__init__.py", "~/old-notes.md", "feature/checkout-redesign-phase-3-old", "café.py"],
)  # fmt: skip
@pytest.mark.parametrize(
    "reply", ["Only `{}` is unused.", "Only {} is unused.", "Unused:\n- {}", "| File |\n|-|\n| `{}` |"]
)
def test_a_name_is_shown_whole(name, reply):
    assert analyse("delete it", exchange("what is unused?", reply.format(name)))["output"].endswith(f': "{name}"]')


def test_a_name_that_is_too_long_is_left_out_and_a_long_offer_is_cut_at_a_word():
    answer = analyse("delete it", exchange("what is unused?", f"Unused:\n- {'deep/' * 20}a.py\n- b.py"))
    assert (answer["tier"], [one["label"] for one in answer["candidates"]]) == ("red", ["b.py"])
    [offer] = analyse("do it", exchange("hi", f"Want me to {'rewrite the parser and ' * 9}test?"))["candidates"]
    assert offer["label"] == "rewrite the parser and " * 3 + "rewrite ..."


@pytest.mark.parametrize(
    ("prompt", "reply", "labels"),
    [
        ("delete them", "Unused: a.yml, b.yml. Still in use (do not delete): c.yml, d.yml", ["a.yml, b.yml"]),
        ("delete them", "- a.yml (unused)\n- b.yml - still needed\n- c.yml (unused)", ["a.yml, c.yml"]),
        ("delete it", "`a.yml` is stale, but keep `b.yml`.", ["a.yml"]),
        ("delete it", "I found `a.yml`. It is still needed.", []),
        ("remove them", "Two are dead: lodash and moment.\n\nI checked:\n- package.json", ["lodash, moment"]),
        ("delete them except b.yml", "1. a.yml\n2. b.yml\n3. c.yml", ["a.yml, c.yml"]),
        ("delete all but the last one", "1. a.yml\n2. b.yml\n3. c.yml", ["a.yml, b.yml"]),
        ("delete the last two", "1. a.yml\n2. b.yml\n3. c.yml", ["b.yml, c.yml"]),
        ("delete the second to last one", "1. a.yml\n2. b.yml\n3. c.yml", ["b.yml"]),
        ("delete the 3rd one", "1. a.yml\n2. b.yml\n3. c.yml", ["c.yml"]),
        ("delete the twelfth one", "".join(f"- {n}.yml\n" for n in range(1, 900)), ["12.yml"]),
        ("delete the first one", "".join(f"- logs/{n}.yml\n" for n in range(1, 900)), ["logs/1.yml"]),
        ("delete them", "Unused:\n```\nsrc/a.py\nsrc/b.py\n```", ["src/a.py, src/b.py"]),
        ("yes", "Unused:\n- a.yml\n- b.yml\n\nShall I delete them?", ["a.yml, b.yml"]),
        ("yes", "I can run:\n```\ngit reset --hard\n```\nShall I?", ["run git reset --hard"]),
        ("yes", "Want me to delete a.yml, or leave it?", ["delete a.yml"]),
        ("option 2", "Options:\n1. Archive the table\n2. Drop the table\n\nWhich?", ["Drop the table"]),
        ("option 1", "Options:\n1. Archive the table\n2. Drop the table\n\nWhich?", []),
        ("keep b.yml, delete the others", "1. a.yml\n2. b.yml\n3. c.yml", ["a.yml, c.yml"]),
        ("remove 1 and 3", "1. a.yml\n2. b.yml\n3. c.yml", ["a.yml, c.yml"]),
        ("delete both", "1. a.yml\n2. b.yml\n3. c.yml", ["a.yml", "b.yml", "c.yml"]),
        ("no problem, delete it", "Only a.yml.", ["a.yml"]),
        ("delete it", "No. The app reads `prod.yml` instead.", []),
        ("delete that file", "The bug is in `a.py`; see also `b.py`.", []),
        ("yes", "Which should I delete: staging or production?", ["delete staging", "delete production"]),
        ("both", "Should I delete staging or production?", ["delete staging, delete production"]),
        ("yes, delete staging", "Should I delete staging or production?", []),
        ("go ahead", "Plan:\n1. Copy the data\n2. Drop the old table\n\nShall I proceed?", ["Drop the old table"]),
        ("yes, but don't delete anything", "Want me to delete a.yml?", []),
        ("ok, now add tests", "Want me to delete a.yml?", []),
        ("no", "Want me to delete a.yml?", []),
        ("yes", "I can't delete a.yml. Shall I explain why?", []),
    ],
)
def test_what_a_reply_is_read_to_mean(prompt, reply, labels):
    assert [one["label"] for one in analyse(prompt, exchange("what now?", reply))["candidates"]] == labels


@pytest.mark.parametrize(
    "reply",
    [
        "All done.\n- **Build**: green\n- **Coverage**: 91%\n- **Docs**: rebuilt",
        "| Suite | Result |\n|-|-|\n| Unit | 40/40 |\n| Browser | 7/7 |",
        "- 40/40 unit tests pass\n- 7/7 browser tests pass",
        "The suite went from 38/40 to 40/40 and takes 2-3s (+12/-4).",
        'Answer "keep" or "revert" when you have looked.',
        "Finished: built, pushed.",
        "- P1: slow login\n- P2: a typo",
        "Read:\n- `a.py`\n- `b.py`\n\n" + "The cache is the slow part, as every page of the shop asks it twice.\n" * 7,
    ],
)
def test_captions_counts_verbs_and_lists_left_behind_are_no_rivals(reply):
    answer = analyse("remove it", exchange("how did it go?", reply))
    assert (answer["tier"], answer["candidates"]) == ("yellow", [])


@pytest.mark.parametrize(
    ("prompt", "reply", "labels"),
    [
        ("delete it", "- Makefile - unused\n- Dockerfile - unused", ["Makefile", "Dockerfile"]),
        ("delete it", "- **Keep**: `a.yml`\n- **Unused**: `b.yml`", ["b.yml"]),
        ("delete it", "Snapshots:\n- 2024-05-01\n- 2024-06-01", ["2024-05-01", "2024-06-01"]),
        ("delete the second one", "1. Staging: the test copy\n2. Demo: for sales", ["Demo"]),
        ("the second one", "Which shall I rename, `a.yml` or `b.yml`?", ["rename b.yml"]),
        ("the first one", "Which shall I rename, `a.yml` or `b.yml`?", ["rename a.yml"]),
    ],
)
def test_a_name_beside_a_caption_or_a_verb_is_still_found(prompt, reply, labels):
    assert [one["label"] for one in analyse(prompt, exchange("what now?", reply))["candidates"]] == labels


@pytest.mark.parametrize(
    ("prompt", "reply"),
    [
        ("yes, cache avatars", "Should I batch the query, or cache the avatars?"),
        ("sure, write the guide", "Shall I write the guide, or delete the old wiki?"),
        ("yes, the guide please", "Shall I delete the old wiki, or write the guide?"),
        ("do it", "Want me to open the PR, or would you like to read the diff first?"),
        ("do it", "1. Add a column\n2. Fill the column\n\nDoes this approach look right?"),
        ("do it", "I'd use a queue, which always helps:\n1. Add a worker\n2. Move the job"),
    ],
)
def test_an_answer_that_leaves_one_course_open_is_not_red(prompt, reply):
    answer = analyse(prompt, exchange("what now?", reply))
    assert (answer["tier"] == "red", answer["destructive"]) == (False, False)


@pytest.mark.parametrize(
    ("prompt", "reply"),
    [
        ("yes", "Shall I write the guide, or delete the old wiki?"),
        ("yes, the wiki is fine", "Shall I write the guide, or delete the old wiki?"),
        ("yes, skip the guide", "Shall I write the guide, or delete the old wiki?"),
        ("yes", "Want me to drop the table, or would you like to export the rows first?"),
    ],
)
def test_a_hint_never_chooses_a_destructive_offer(prompt, reply):
    assert analyse(prompt, exchange("what now?", reply))["tier"] == "red"


@pytest.mark.parametrize(
    "prompt",
    ["is this true?: tokens never expire", "shorten it for the release page, please: we now retry on timeouts",
     'does that read well? "We retry twice, then give up."', "translate it. Here is the text:\nWelcome back"],
)  # fmt: skip
def test_a_first_message_that_brings_its_text_is_not_red(prompt):
    assert analyse(prompt, [])["tier"] in (None, "yellow")


@pytest.mark.parametrize(
    "prompt",
    ["too big now, please revert", "the button is ugly, undo", "the button looks odd, revert it",
     "the navbar is crowded, change it back", "revert to the previous version", "restore to how the navbar was"],
)  # fmt: skip
def test_describing_an_effect_does_not_name_the_change_to_take_back(prompt):
    assert "risk=destructive" in analyse(prompt, EDIT)["output"]


@pytest.mark.parametrize("prompt", ["revert to v1.2", "commit a1b2c3d is bad, revert it", "add an undo button"])
def test_a_named_reversal_passes_in_silence(prompt):
    assert analyse(prompt, EDIT)["output"] == ""


@pytest.mark.parametrize(
    ("prompt", "context", "is_printed"),
    [("fix it", FAILURE, False), ("well done", EDIT, False), ("fix it", [], True), ("revert that", EDIT, True),
     ("wrong file", EDIT, True)],
)  # fmt: skip
def test_quiet_prints_only_for_a_question_a_risk_or_a_correction(monkeypatch, prompt, context, is_printed):
    smart = analyse(prompt, context)
    monkeypatch.setenv("PRONOUN_RESOLVER_SENSITIVITY", "quiet")
    assert smart["output"]
    assert analyse(prompt, context) == {**smart, "output": smart["output"] if is_printed else ""}


def test_the_context_line_needs_a_fact_except_in_all_mode(monkeypatch):
    assert "[CONTEXT" not in analyse("commit this", EDIT)["output"]
    assert "[CONTEXT: tier=yellow" in analyse("commit this", EDIT, learned(adaptive_threshold=0.9))["output"]
    monkeypatch.setenv("PRONOUN_RESOLVER_SENSITIVITY", "all")
    assert "[CONTEXT: tier=green" in analyse("commit this", EDIT)["output"]


def test_the_fullest_output_stays_under_700_characters(monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_SENSITIVITY", "all")
    words = "it them they its, this, that, these, those, other something someone somewhere anything everything stuff"
    for opening in ("I meant delete", "you're wrong, delete"):
        output = analyse(f"{opening} {words}. Consolidate more", LIST, learned(adaptive_threshold=0.9))["output"]
        assert output.count("[AMBIGUOUS:") == 3
        assert len(output) < 700
