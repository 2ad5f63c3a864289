"""Which wordings leave a target open, keep things, or take up the last reply."""

import pytest

from pronoun_resolver.client.turn_builder import TurnBuilder
from pronoun_resolver.consent.target import Target
from pronoun_resolver.consent.tidy_orders import tidy_orders
from pronoun_resolver.consent.turn_grants import lasting_keeps, turn_wishes
from pronoun_resolver.conversation.named_things import tagged
from pronoun_resolver.conversation.turn import Turn
from pronoun_resolver.patterns.rules.orders import TIDYING

NOTES = "notes.md"


def turns_of(*texts):
    return [Turn("assistant" if at % 2 else "user", text) for at, text in enumerate(texts)]


def fate(turns, name, **fields):
    """What the last grant that speaks of the file says: "goes" or "stays". Else "open" or ""."""
    target, wishes = Target("file", f"/shop/{name}", ("/shop", "/home/me"), **fields), turn_wishes(turns)
    said = ["stays" if grant.is_keep else "goes" for grant in wishes.grants if grant.matching([target])]
    return said[-1] if said else "open" if wishes.is_vague else ""


def cases(wordings):
    return [(prompt, expected) for expected, prompts in wordings.items() for prompt in prompts.split(" | ")]


ALONE = {
    "open": "tidy the project | clean the repo up | tidy up in here | do a quick cleanup | tidy up my workspace | "
    "get rid of all this clutter | delete anything unused | remove whatever we don't need | "
    "remove your scratch scripts | clean up the mess you made | clean up the repo before the PR",
    "stays": "list them before deleting | before deleting anything, check with me | clean up but ask me first | "
    "find unused files and show me before you delete them | delete notes.md, but show me the diff first | "
    "run it by me before you remove any files | before you delete anything show me. Then remove notes.md | "
    "delete the exports. Not the notes though | delete the files that are old, not the notes",
    "": "clean up the imports | clean up the mess in the parser | remove the junk from README.md | nice and clean | "
    "write a script to clean up temp files | did you clean up the repo? | clean up a few comments | "
    "clean up 12 and 13 | clean up the worktree and the local branch | "
    "cleanup is failing | remove the garbage collector | the CLI should ask before deleting | "
    "show a dialog before deleting | show me the plan first | remove a.csv (those are logs, not notes) | "
    "Drop a.csv. Update the readme, not the notes",
}


@pytest.mark.parametrize(("prompt", "expected"), cases(ALONE))
def test_a_first_prompt(prompt, expected):
    assert fate(turns_of(prompt), NOTES) == expected


@pytest.mark.parametrize(
    ("question", "reply", "expected"),
    [
        ("what can go?", "These are unused:\n- `notes.md`\n- `a.csv`", "goes"),
        ("which are temp files?", "Two:\n- `notes.md`\n- `a.csv`", "goes"),
        ("what is here?", "Two files:\n- `notes.md`\n- `a.csv`", "open"),
    ],
)
@pytest.mark.parametrize("prompt", ["clean up the temp files", "remove the temp junk"])
def test_junk_is_only_what_the_reply_pointed_out(question, reply, prompt, expected):
    assert fate(turns_of(question, reply, prompt), NOTES) == expected


@pytest.mark.parametrize(
    ("request_text", "reply", "answer", "expected"),
    [
        ("review it", "Want me to remove the unused imports?", "yes", ""),
        ("review it", "Shall I drop Q7 from `faq.md`?", "yes", ""),
        ("it hangs", "Want me to kill the server?", "yes", ""),
        ("remove the retry logic", "Plan:\n1. Edit the client\n2. Update the tests\n\nShall I proceed?", "yes", ""),
        ("finish", "Options:\n1. Push the branch\n2. Discard this work\n\nWhich option?", "1", ""),
        ("finish", "Options:\n1. Push the branch\n2. Discard this work\n\nWhich option?", "push please", ""),
        ("finish", "Options:\n1. Push the branch\n2. Discard this work\n\nWhich option?", "you decide", "open"),
        ("review it", "Shall I archive `notes.md`, or delete `notes.md`?", "the first", "stays"),
        ("review it", "Shall I archive `notes.md`, or delete it?", "archive it", "stays"),
        ("review it", "Want me to delete the old exports?", "yes", "open"),
        ("review it", "Want me to remove the unused imports and delete `a.csv`?", "yes", "open"),
        ("delete it", "Are you sure?", "yes", "open"),
    ],
)
def test_an_answer_is_vague_only_if_work_may_go(request_text, reply, answer, expected):
    assert fate(turns_of(request_text, reply, answer), NOTES) == expected


@pytest.mark.parametrize(
    ("answer", "source", "expected"),
    [
        ("yes", "typed", "goes"),
        ("yes", "queued", "open"),
        ("delete it", "queued", "open"),
        ("delete notes.md", "queued", "goes"),
        ("no", "queued", "stays"),
    ],
)
def test_words_typed_before_an_offer_appeared_accept_nothing(answer, source, expected):
    builder = TurnBuilder()
    for role, text in (("user", "look around"), ("assistant", "Shall I delete `notes.md`?"), ("user", answer)):
        builder.add({"type": role, "message": {"content": text}, "promptSource": source})
    assert fate(builder.turns, NOTES) == expected


@pytest.mark.parametrize(
    ("prompt", "name", "expected"),
    [
        ("keep the server as it is", "server/dist", ""),
        ("don't touch server/", "server/run.log", ""),
        ("don't delete anything", "dist", ""),
        ("keep server/dist", "server/dist", "stays"),
        ("keep the logs", "server/run.log", "stays"),
        ("keep build/", "build/run.log", "stays"),
        ("keep scratch/", "scratch/a.txt", "stays"),
    ],
)
def test_a_disposable_thing_is_kept_only_if_it_is_named_itself(prompt, name, expected):
    assert fate(turns_of(prompt), name, is_disposable=True) == expected


@pytest.mark.parametrize(
    ("prompt", "name", "expected"),
    [
        ("delete the data for user 42", "data/users.csv", ""),
        ("remove the exports older than a week", "exports/today.csv", ""),
        ("delete the data for user 42", "data/user42.json", "goes"),
        ("delete the data for good", "data/users.csv", "goes"),
        ("keep the data for the demo", "data/users.csv", "stays"),
    ],
)
def test_a_narrowed_noun_is_not_the_folder_of_that_name(prompt, name, expected):
    assert fate(turns_of(prompt), name) == expected


@pytest.mark.parametrize(
    ("prompt", "lasts"),
    [
        ("reorder the sections, but don't remove anything", False),
        ("refactor app.py and don't delete anything", True),
        ("never delete my files, and don't touch the README", True),
        ("clean up, but show me the list first", False),
        ("don't remove anything", True),
        ("add the tests, and never remove anything", True),
        ("add the tests, and don't remove any files", True),
        ("show me before you delete anything", True),
    ],
)
def test_a_ban_on_one_edit_ends_with_its_turn(prompt, lasts):
    assert (fate(turns_of(prompt), NOTES), bool(lasting_keeps(turns_of(prompt)))) == ("stays", lasts)


@pytest.mark.parametrize(("command", "is_lifted"), [("git reset --hard", True), ("git checkout .", False)])
def test_only_that_very_command_lifts_a_ban_on_it(command, is_lifted):
    (ban,) = lasting_keeps(turns_of("never run `git reset --hard`"))
    order = next(grant for grant in turn_wishes(turns_of(f"run `{command}`")).grants if grant.command)
    assert order.overrules(ban, Target("change", "/shop/app.py", operation="git reset")) == is_lifted


def test_the_examples_of_tidying():
    assert [one for one in (*TIDYING.fires, *TIDYING.spares) if tidy_orders(tagged(one))] == list(TIDYING.fires)
