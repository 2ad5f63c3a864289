import pytest

from pronoun_resolver.detection import corrections, demonstratives, dummy_it, imperatives, vague
from pronoun_resolver.patterns.references import PRO_FORMS, VAGUE_WORDS
from pronoun_resolver.text.prose import Prose
from rule_examples import CORRECTION_RULES, MENTION_RULES
from support import ROOT, analyse

FAMILIES = (demonstratives.RULES, dummy_it.RULES, imperatives.RULES, *vague.RULES_BY_WORD.values())
MENTION_IDS = {rule.id for family in FAMILIES for rule in family}


def examples(table):
    return [
        (rule, prompt, fires)
        for rule, sides in table.items()
        for side, fires in zip(sides, (True, False))
        for prompt in side
    ]


def test_every_rule_has_examples_on_both_sides():
    assert set(MENTION_RULES) == MENTION_IDS
    assert set(CORRECTION_RULES) == set(corrections.RULES)
    assert all(fires and spares for fires, spares in (*MENTION_RULES.values(), *CORRECTION_RULES.values()))


def test_every_rule_is_in_the_manual():
    manual = (ROOT / "docs/detection.md").read_text(encoding="utf-8")
    assert [rule for rule in (*MENTION_IDS, *corrections.RULES) if f"`{rule}`" not in manual] == []


def test_every_vague_word_has_rules():
    assert set(vague.RULES_BY_WORD) == VAGUE_WORDS | PRO_FORMS


@pytest.mark.parametrize(("rule", "prompt", "fires"), examples(MENTION_RULES))
def test_mention_rule(rule, prompt, fires):
    deciders = [mention["rule"] for mention in analyse(prompt)["mentions"]]
    assert (rule in deciders) == fires, deciders


@pytest.mark.parametrize(("rule", "prompt", "fires"), examples(CORRECTION_RULES))
def test_correction_rule(rule, prompt, fires):
    assert corrections.correction_rule(Prose(prompt)) == (rule if fires else None)


@pytest.mark.parametrize(
    "prompt",
    ["it still fails", "actually, let's use Postgres instead", "no", "no thanks", "that broke the build", "undo that"],
)
def test_other_pushback_is_no_correction(prompt):
    assert not analyse(prompt)["correction"]
