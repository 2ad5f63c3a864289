"""Runs the examples of the rows that say what an answer means."""

import pytest

from pronoun_resolver.consent.prompt_grants import request_in, wishes_of
from pronoun_resolver.consent.target import Target
from pronoun_resolver.conversation.turn import Turn
from pronoun_resolver.patterns.rules import exchanges

FILES = [Target("file", f"/shop/{name}", ("/shop",)) for name in ("a.csv", "b.csv")]
A, B, BOTH, NEITHER = ["a.csv"], ["b.csv"], ["a.csv", "b.csv"], []
# What goes and what stays after each row's example.
EXPECTED = {
    "yes-to-offer": (A, NEITHER),
    "pick-to-offer": (A, NEITHER),
    "all-to-offer": (BOTH, NEITHER),
    "no-to-offer": (NEITHER, A),
    "keep-to-offer": (NEITHER, A),
    "pick-to-which-to-remove": (A, NEITHER),
    "all-to-which-to-remove": (BOTH, NEITHER),
    "no-to-which-to-remove": (NEITHER, BOTH),
    "keep-to-which-to-remove": (NEITHER, BOTH),
    "pick-to-which-to-keep": (A, B),
    "all-to-which-to-keep": (NEITHER, BOTH),
    "keep-to-which-to-keep": (NEITHER, BOTH),
    "yes-to-still-needed": (NEITHER, A),
    "keep-to-still-needed": (NEITHER, A),
    "no-to-still-needed": (A, NEITHER),
    "yes-to-are-you-sure": (A, NEITHER),
    "no-to-are-you-sure": (NEITHER, A),
}


def outcome(question, answer):
    grants = wishes_of(request_in(answer), [Turn("user", "delete it"), Turn("assistant", question)]).grants
    said = [grant for grant in grants if grant.rule != "listed-as-needed"]
    covered = [
        {file for grant in said if grant.is_keep == keeps for file in grant.covered(FILES)} for keeps in (False, True)
    ]
    return tuple([file.last_part for file in FILES if file in files] for files in covered)


@pytest.mark.parametrize("row", exchanges.EXCHANGES, ids=lambda row: row.id)
def test_a_rows_example_holds_and_fails_without_the_row(row, monkeypatch):
    assert outcome(*row.example) == EXPECTED[row.id]
    monkeypatch.setattr(exchanges, "EXCHANGES", tuple(other for other in exchanges.EXCHANGES if other != row))
    assert outcome(*row.example) == (NEITHER, NEITHER)


@pytest.mark.parametrize(
    "answer",
    [
        "yes",
        "hmm",
        "what is in a.csv?",
        "not a.csv",
        "I use a.csv",
        "a.csv is important",
        "both are mine",
        "back up both",
    ],
)
def test_any_other_answer_to_a_choice_lets_nothing_go(answer):
    assert outcome("Should I delete `a.csv` or `b.csv`?", answer)[0] == NEITHER


@pytest.mark.parametrize(
    "answer", ["yes but not now", "sure, later", "ok, archive it instead", "yes, once I have a copy", "one second"]
)
@pytest.mark.parametrize("question", ["Shall I delete `a.csv`?", "Should I delete `a.csv` or `b.csv`?"])
def test_an_answer_that_puts_it_off_lets_nothing_go(question, answer):
    assert outcome(question, answer)[0] == NEITHER


@pytest.mark.parametrize("answer", ["no problem, go ahead", "yes, and then run the tests", "yes but don't push"])
def test_a_yes_may_say_more(answer):
    assert outcome("Shall I delete `a.csv`?", answer)[0] == A


@pytest.mark.parametrize(
    ("question", "going"),
    [
        ("Which one?", B),
        ("Which file do you mean?", B),
        ("Which one is it?", B),
        ("Which should go?", B),
        ("Which are you referring to?", B),
        ("Which is the original?", NEITHER),
        ("Which one did you edit?", NEITHER),
    ],
)
def test_only_a_question_about_what_is_to_go_lets_the_pick_go(question, going):
    assert outcome(f"There are `a.csv` and `b.csv`. {question}", "b.csv")[0] == going


def test_an_offer_that_picks_for_itself_spares_what_the_answer_keeps():
    offer = "Found these:\n- `a.csv`\n- `b.csv`\n- `c.csv`\n\nShall I delete the first two?"
    assert outcome(offer, "yes")[0] == BOTH
    assert outcome(offer, "yes, but keep the second")[0] == A
