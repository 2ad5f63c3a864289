import pytest

from support import analyse, exchange

BUG_REPORT = exchange("there is an error in checkout", "The problem is a missing key.")


def messages(*texts):
    return [{"role": ("user", "assistant")[index % 2], "content": text} for index, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("prompt", "identity_type"),
    [
        ("what are you?", "self_reference"),
        ("what are you doing?", "none"),
        ("lets add tests", "goal"),
        ("can you help", "goal"),
        ("can you check, it must pass", "value"),
        ("that is not important", "none"),
        ("who are you? youre wrong", "challenge"),
        ("you're not wrong", "none"),
        ("stop if you can't find the file", "none"),
        ("yes, exactly", "confirmation"),
        ("what exactly failed?", "none"),
        ("I don't think you're right", "none"),
        ('print "well done"', "none"),
    ],
)
def test_identity_type(prompt, identity_type):
    assert analyse(prompt)["identity"]["identity_type"] == identity_type


def test_every_match_is_listed_and_both_detections_stand_alone():
    identity = analyse("good job, but I need more. prove it")["identity"]
    assert sorted(identity["trigger_keywords"]) == ["good job", "i need", "prove it"]
    assert (identity["challenge_detected"], identity["confirmation_detected"]) == (True, True)


@pytest.mark.parametrize(
    ("texts", "tone", "health"),
    [
        (["thanks, great", "good"], "positive", "healthy"),
        (["error error error", "thanks"], "mixed", "variable"),
        (["I can’t, bad", "ok"], "negative", "strained"),
        (["goodness, terror", "```\nerror\n```"], "neutral", "stable"),
    ],
)
def test_tone_counts_whole_words_once_a_message(texts, tone, health):
    answer = analyse("Add tests", messages(*texts))
    assert (answer["context"]["tone"], answer["state"]["session_health"]) == (tone, health)


def test_scores_of_one_message_and_of_many():
    assert analyse("hi", messages("a"))["context"]["continuity_score"] == 0.3
    long = analyse("well done", messages(*["a"] * 11, "b" * 202))
    assert (long["context"]["continuity_score"], long["context"]["topic_shifts"]) == (1, 1)
    assert (long["state"]["ic_score"], long["state"]["level"]) == (1, "healthy")


def test_a_challenge_stops_at_the_floor():
    state = analyse("you're wrong", [{"role": "user", "content": "a"}] * 2)["state"]
    assert (state["ic_score"], state["level"]) == (0.5, "warning")


def test_negative_tone_needs_a_flag_and_the_persons_own_strain():
    assert "Negative tone" in analyse("ugh, fix it", BUG_REPORT)["guidance"]
    assert analyse("fix it", BUG_REPORT)["guidance"] is None
    assert analyse("ugh, add tests", BUG_REPORT)["guidance"] is None


def test_a_correction_replaces_the_guidance():
    output = analyse("you're wrong, I meant the footer", BUG_REPORT)["output"]
    assert "[CORRECTION:" in output
    assert "[GUIDANCE:" not in output
