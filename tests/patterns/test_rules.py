"""Runs the examples that the rows carry. UPDATE_SNAPSHOTS=1 rewrites the manual's page of rules."""

import pytest

from pronoun_resolver.client.prompts import own_words
from pronoun_resolver.conversation.named_things import standing_rule, tagged
from pronoun_resolver.detection.find_correction import correction_rule
from pronoun_resolver.detection.mentions import find_mentions
from pronoun_resolver.detection.missed_work import loss_rules
from pronoun_resolver.detection.request import Request, answer_rule
from pronoun_resolver.patterns.rules import (
    Rule,
    answers,
    bare_commands,
    corrections,
    demonstratives,
    exchanges,
    it,
    lost_work,
    orders,
    pronouns,
    replies,
    vague,
)
from pronoun_resolver.text.matching import first_rule, matches
from pronoun_resolver.text.prose import Prose
from support import ROOT, analyse, assert_same, exchange

EXCHANGE = ["make the header sticky", "The header is sticky now."]
ROLES = ("dummy", "determiner", "connective")


def mention_verdicts(prompt):
    found = find_mentions(Prose(own_words(prompt)))
    return [(one.rule, "flag" if one.flagged else one.role if one.role in ROLES else "spare") for one in found]


def correction_verdicts(prompt):
    return [(rule, "correction") for rule in [correction_rule(Prose(prompt), EXCHANGE, "pin".__eq__)] if rule]


def order_verdicts(prompt):
    text = tagged(prompt)
    spared = [rule for at in range(len(text.words)) if (rule := first_rule(orders.RULES, text, at))]
    found = [(order.rule, order.action) for order in Request(text, []).orders]
    return found + [(rule.id, rule.verdict) for rule in spared if rule.verdict == "harmless"]


def undo_verdicts(prompt):
    text = tagged(prompt)
    rules = [first_rule(lost_work.UNDO_RULES, text, order.index) for order in Request(text, []).orders]
    return [(rule.id, rule.verdict) for rule in rules if rule]


def loss_verdicts(prompt):
    return [(rule.id, rule.verdict) for rule in loss_rules(tagged(prompt)).values()]


def answer_verdicts(prompt):
    return [(rule.id, rule.verdict) for rule in [answer_rule(tagged(prompt))] if rule]


def reply_verdicts(sentence):
    found = standing_rule(tagged(sentence), range(len(tagged(sentence).words)))
    return [(found[0].id, found[0].verdict)] if found else []


def own(table):
    return [rule for rule in table if rule not in pronouns.RULES]


TABLES = {
    "This, that, these, those": (own(demonstratives.RULES), mention_verdicts),
    "It": (own(it.RULES), mention_verdicts),
    "Any pronoun": (pronouns.RULES, mention_verdicts),
    "Vague words and stand-ins": (vague.RULES, mention_verdicts),
    "Commands with no object": (bare_commands.RULES, mention_verdicts),
    "Orders to remove, revert or keep": (orders.RULES, order_verdicts),
    "Orders to undo work": (lost_work.UNDO_RULES, undo_verdicts),
    "Asking for lost work": (lost_work.RULES, loss_verdicts),
    "Answers to an offer": (answers.RULES, answer_verdicts),
    "Corrections": (corrections.RULES, correction_verdicts),
    "What a reply says about a thing": (replies.RULES, reply_verdicts),
}
ROWS = [pytest.param(rule, verdicts, id=rule.id) for table, verdicts in TABLES.values() for rule in table]


def wrong_examples(rule, verdicts):
    """An example of a rule that spares a word must leave the whole prompt without a flag."""
    missed = [prompt for prompt in rule.fires if (rule.id, rule.verdict) not in verdicts(prompt)]
    if rule.verdict == "spare":
        missed += [prompt for prompt in rule.fires if "flag" in dict(verdicts(prompt)).values()]
    return missed + [prompt for prompt in rule.spares if rule.id in dict(verdicts(prompt))]


@pytest.mark.parametrize(("rule", "verdicts"), ROWS)
def test_the_examples_get_the_rules_verdict(rule, verdicts):
    assert (bool(rule.fires), bool(rule.spares), wrong_examples(rule, verdicts)) == (True, True, [])


@pytest.mark.parametrize(("rule", "verdicts"), ROWS)
def test_an_example_fails_without_any_one_condition(rule, verdicts, monkeypatch):
    cuts = [("given", "", rule.given)] if rule.given else []
    for field in ("patterns", "unless"):
        rows = getattr(rule, field)
        cuts += [(field, tuple(other for other in rows if other != row), row) for row in rows]
    idle = []
    for field, value, condition in cuts:
        with monkeypatch.context() as patch:
            patch.setattr(rule, field, value)
            idle += [] if wrong_examples(rule, verdicts) else [condition]
    assert idle == []


def test_ids_are_unique():
    assert len({row.id for row in ROWS}) == len(ROWS)


def test_the_row_in_contributing_works_as_shown(monkeypatch):
    row = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8").split("```python")[1].split("```")[0]
    rule = eval(row.strip(), {"Rule": Rule})
    assert wrong_examples(rule, mention_verdicts) == list(rule.fires)
    monkeypatch.setattr(it, "RULES", (rule, *it.RULES))
    assert wrong_examples(rule, mention_verdicts) == []


@pytest.mark.parametrize(
    ("pattern", "prompt", "is_match"),
    [
        ("fix|mend [it] $", "fix it", True),
        ("^ [it]", "fix it", False),
        ("[it] (not) works", "it works", True),
        ("[it] + ~work", "it really worked", True),
        ("[it] :adverb* :verb&!works", "it just works", False),
        ("[it] .. login", "fix it in the login", True),
        ("[it] .. login", "fix it, then login", False),
        ("[it] ... login", "fix it, then login", True),
        ("[it] ... login", "fix it. then login", False),
        ("[it] BE -er", "it is safer", True),
    ],
)
def test_the_notation(pattern, prompt, is_match):
    text = tagged(prompt)
    assert matches(pattern, text, text.words.index("it")) == is_match


def test_tagging_leaves_its_prose_as_it_was():
    prose = Prose("its not what I asked for, delte it")
    before = (prose.words.copy(), prose.starts.copy())
    assert find_mentions(prose)
    assert (prose.words, prose.starts) == before


@pytest.mark.parametrize(
    "prompt",
    ["it still fails", "actually, let's use Postgres instead", "no", "no thanks", "that broke the build", "undo that"],
)
def test_other_pushback_is_no_correction(prompt):
    assert not analyse(prompt, exchange(*EXCHANGE))["correction"]


def test_the_manual_shows_todays_rules():
    def cell(example):
        return example.replace("\n```", " ```").replace("```\n", "``` ").replace("\n", " ⏎ ").replace("`", "\\`")

    page = (ROOT / "docs/rules.md").read_text(encoding="utf-8").partition("\n## ")[0]
    for title, (table, _) in TABLES.items():
        page += f"\n## {title}\n\n| Rule | When | Example |\n|---|---|---|\n"
        page += "".join(f"| `{rule.id}`: {rule.verdict} | {rule.meaning} | {cell(rule.fires[0])} |\n" for rule in table)
    page += "\n## Answers to a question\n\n| Question | Lets something go | Keeps it |\n|---|---|---|\n"
    for question in dict.fromkeys(row.question for row in exchanges.EXCHANGES):
        rows = [row for row in exchanges.EXCHANGES if row.question == question]
        going, staying = ([row.example[1] for row in rows if bool(row.goes) == goes] for goes in (True, False))
        page += f"| {rows[0].example[0]} | {'; '.join(going)} | {'; '.join(staying)} |\n"
    rest = (ROOT / "docs/rules.md").read_text(encoding="utf-8").partition("\n## Commands that the guard knows")
    assert_same(ROOT / "docs/rules.md", page + "".join(rest[1:]))
