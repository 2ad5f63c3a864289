"""A short prompt after a list, a choice or an offer."""

import pytest

from support import analyse

SERVICES = "Two services are down:\n- `billing`\n- `search`"
BUGS = "I found two bugs:\n1. The cart forgets coupons\n2. The total ignores tax"


def after(reply, prompt):
    turns = [{"role": "user", "content": "have a look"}, {"role": "assistant", "content": reply}]
    return analyse(prompt, turns)


def labels(answer):
    return [candidate["label"] for candidate in answer["candidates"]]


@pytest.mark.parametrize(
    ("reply", "prompt", "rivals"),
    [
        ("Still failing:\n- test_a: does not retry\n- test_b - timeout", "fix it", ["test_a", "test_b"]),
        (
            "These tests failed:\n\n| Test | Why |\n|---|---|\n| test_a | x |\n| test_b | y |",
            "debug that",
            ["test_a", "test_b"],
        ),
        (SERVICES, "restart it", ["billing", "search"]),
        (BUGS, "fix it", ["The cart forgets coupons", "The total ignores tax"]),
        ("Two branches are ahead of main:\n- `fix/a`\n- `fix/b`", "merge it", ["fix/a", "fix/b"]),
    ],
)
def test_a_singular_pronoun_after_rivals_has_each_as_a_candidate(reply, prompt, rivals):
    answer = after(reply, prompt)
    assert (answer["tier"], labels(answer)) == ("red", rivals)


@pytest.mark.parametrize(
    ("reply", "prompt"),
    [
        (SERVICES, "restart them"),
        (BUGS, "can we fix this?"),
        (SERVICES, "got it"),
        (SERVICES, "that is odd"),
        ("I fixed two bugs:\n1. The cart forgot coupons\n2. The total ignored tax", "test it"),
        ("I fixed the failing tests:\n- `test_a`\n- `test_b`", "fix it"),
        ("Two files have changes:\n- `a.py`\n- `b.py`", "commit it"),
        ("Installed two packages:\n- `left`\n- `right`", "run it"),
        ("The steps:\n1. `build`\n2. `deploy`", "run it"),
    ],
)
def test_a_plural_or_a_list_of_one_piece_of_work_has_no_rivals(reply, prompt):
    assert "[CONTEXT" not in after(reply, prompt)["output"]


def test_a_listed_test_that_passes_is_no_rival():
    assert labels(after("One test fails:\n- `test_a`: timeout\n- `test_b`: passes", "fix it")) == ["test_a"]


@pytest.mark.parametrize("prompt", ["yes", "Sure!", "ok go ahead", "sounds good", "yes please"])
@pytest.mark.parametrize(
    "question",
    [
        "Which one?",
        "So, which should I restart?",
        "Let me know which to restart.",
        "Both matter, so which do you want?",
        "What would you prefer?",
        "Do you mean one or the other?",
    ],
)
def test_a_bare_yes_to_which_is_red(prompt, question):
    answer = after(f"{SERVICES}\n\n{question}", prompt)
    assert (answer["tier"], labels(answer), "[CONTEXT" in answer["output"]) == ("red", ["billing", "search"], True)


@pytest.mark.parametrize(
    ("reply", "actions"),
    [
        ("Would you rather I refactor now, or ship as is?", ["refactor now", "ship as is"]),
        ("Should I merge it or close it?", ["merge it", "close it"]),
        ("Want me to add an index? Or just cache the query?", ["add an index", "cache the query"]),
        ("Shall I write the tests, or would you like me to update the docs?", ["write the tests", "update the docs"]),
    ],
)
def test_a_bare_yes_to_two_actions_is_yellow_and_names_both(reply, actions):
    answer = after(reply, "yes")
    assert (answer["tier"], labels(answer), "say which" in answer["output"]) == ("yellow", actions, True)


@pytest.mark.parametrize(
    "reply",
    [
        "Want me to apply the patch, or try something else?",
        "Want me to commit, or any changes?",
        "Shall I open the PR, or do you want to review the diff first?",
        "Want to discuss any of these, or should I start on the parser?",
        "Shall I add a cache, which is faster?",
        "That leaves the cache, which I can add now, ok?",
        "Want me to implement this, or adjust the plan?",
        "Want me to add the index? Or leave it?",
        "Does this look right, or should I change anything?",
        "Should I push the branch or not?",
    ],
)
def test_a_yes_to_what_is_really_one_offer_is_silent(reply):
    assert after(reply, "yes")["output"] == ""


def test_a_yes_that_says_which_is_silent():
    assert after(f"{SERVICES}\n\nWhich one?", "yes, billing")["output"] == ""


def test_a_bare_yes_is_red_only_when_no_earlier_turn_is_found():
    assert [analyse("yes", context)["tier"] for context in ([], None)] == ["red", None]


@pytest.mark.parametrize(
    ("reply", "prompt", "is_correction"),
    [
        ("It is slow. I could add a cache.", "why would you add a cache?", False),
        ("It is slow. Want me to add a cache?", "why would you do that?", False),
        ("I'll rename the module next. OK?", "why are you renaming it?", False),
        ("I could switch to Redis.", "why on earth would you switch to Redis?", False),
        ("I added a cache. Want me to add tests?", "why would you add a cache?", True),
        ("I moved the logo. Want me to commit?", "why would you move the logo?", True),
    ],
)
def test_a_question_about_something_only_offered_is_no_correction(reply, prompt, is_correction):
    assert after(reply, prompt)["correction"] == is_correction


def test_asking_why_takes_up_no_offer():
    assert labels(after("Want me to bump the pool size?", "why bump it?")) == []
