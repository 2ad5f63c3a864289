"""Ways to say that the assistant took the wrong thing. Other pushback is not a correction."""

from __future__ import annotations

from . import Rule

_OPENING = "^ INTERJECTIONS|:break|wait|stop|actually|but*"
_CLAUSE_START = ":break|and|but|so|because INTERJECTIONS*"
_THING = "DEMONSTRATIVES|the|my|our|<name>"

RULES = (
    Rule(
        "names-a-misreading", "correction", "The person says that they meant something else.",
        patterns=(
            "i [meant] !to",
            "i [meant] to say|ask",
            "i did|do not [mean] !to",
            "i (did) not|never [say|said]",
            "my [point] is|was",
            "my [question] was",
            "what i [mean] is",
            "let me [rephrase]",
            "i was not [clear]",
            "you (have|are) [misunderstood|misunderstand|misunderstanding|misread|misinterpreted]",
            "you got it|me (all) [wrong]",
            "you did not [understand]",
            "i (did) not|never [ask|asked] for|you",
            "i was [asking] for|you",
        ),
        unless=("is|exactly what i [meant]", "if _* [_]"),
        fires=("I meant the footer", "you misunderstood", "I meant to say staging"),
        spares=("I meant to write docs today", "yes, that's what I meant", "sorry if you misunderstood"),
    ),
    Rule(
        "names-the-topic", "correction", "The person says what they were speaking of.",
        patterns=("i am|was + [talking|referring|asking] about|to !:edge",),
        fires=("I was talking about the sidebar", "I'm only referring to the tests"),
        spares=("that's what I'm talking about", "the docs are talking about v2"),
    ),
    Rule(
        "not-what-i-asked", "correction", "The person disowns the result.",
        patterns=(":edge|BE [not] + what|the (_) (_) i (_) (_) WISHING_VERBS",),
        unless=("if _* [not]",),
        fires=("that's not quite what I asked for", "not the table I was looking for"),
        spares=("not sure what I wanted there", "do not delete the file I asked about"),
    ),
    Rule(
        "restates-the-request", "correction", "The person repeats what they asked for.",
        patterns=(f"{_CLAUSE_START} i [said] !$", f"{_CLAUSE_START} i (only|just) [wanted] !$|to", f"{_CLAUSE_START} i [asked|told] for|you !$"),
        fires=("I said the header", "I wanted a dropdown"),
        spares=("as I said, no rush", "I wanted to ask about CI"),
    ),
    Rule(
        "i-mean-a-thing", "correction", "\"I mean\" is followed by a thing, and so is no filler.",
        patterns=(f"{_OPENING} i [mean] {_THING}|your|not|only|just|a|an|:preposition&!to !:auxiliary",),
        fires=("no I mean the sidebar",),
        spares=("I mean, why not", "I mean this is fine"),
    ),
    Rule(
        "wrong-thing", "correction", "The person blames the choice of a thing.",
        patterns=(f"{_CLAUSE_START} [wrong] CHOSEN_THINGS", "you _* [wrong] CHOSEN_THINGS", "that is _ [wrong] CHOSEN_THINGS"),
        unless=("NEGATIONS (_) (_) (_) [wrong]",),
        fires=("wrong branch", "you edited the wrong test"),
        spares=("wrong result again", "the link opens the wrong page"),
    ),
    Rule(
        "not-that", "correction", "The prompt opens by rejecting a thing or a place.",
        patterns=(f"{_OPENING} [not] {_THING}|:preposition|there|here",),
        unless=("[not] _* yet", "[not] that SUBJECTS", "[not] for|at|this now|all|time"),
        fires=("not that one", "no, not in the header"),
        spares=("not sure", "not that I know of", "not working", "not for now", "not in production yet"),
    ),
    Rule(
        "want-this-not-that", "correction", "The person sets what they want against what they got.",
        patterns=(f"{_OPENING} i [want|need] ... , not !sure",),
        fires=("I want it in the footer, not the header",),
        spares=("I want tabs, not sure where",),
    ),
    Rule(
        "no-the-other", "correction", "A refusal is followed by a thing and no verb.",
        patterns=(f"{_OPENING} [no|nope|nah] :break* the (_) (_) CHOSEN_THINGS :break", f"{_OPENING} [no|nope|nah] :break* the (other) _ :break"),
        fires=("no, the other one", "no, the footer"),
        spares=("no, the tests still fail", "no, keep going", "the other one"),
    ),
)
