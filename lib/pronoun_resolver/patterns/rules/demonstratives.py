"""This, that, these and those: which stand alone, and which of those point outside the prompt."""

from __future__ import annotations

from . import Rule, pronouns

RULES = (
    Rule(
        "relative-that", "connective", "\"That\" follows the noun that its clause describes.",
        patterns=(":noun|:number|INDEFINITES|those|any|few|some|else [that] _", "all [that] :verb|:pronoun"),
        fires=("add a check that rejects blanks", "anything else that matters?", "keep all that works"),
        spares=("test that", "check that."),
    ),
    Rule(
        "clause-that", "connective", "\"That\" opens a clause with a subject and a verb of its own.",
        patterns=(
            "!:edge|:question + BE + [that]",
            ":verb&~REPORTING + [that]",
            ":verb&!do|did|:break + [that] + SUBJECTS",
            ":break + [that] + SUBJECTS",
            "so|such [that]",
            "now|given|provided|except|and|but|or [that] + !:noun",
            ":adjective|:pronoun|:particle + [that]",
        ),
        unless=("[that] + :finite|:break|:conjunction|:particle",),
        given="clause-follows",
        fires=(
            "the trouble is that CI is slow", "note that the API is v2", "document that we need Node",
            "one worry: that we lose data", "retry so that users see no error", "now that the build is green, tag v2",
            "make sure that tests pass",
        ),
        spares=("is that the cause?", "make that a function", "I think that is what we need"),
    ),
    Rule(
        "degree-word", "determiner", "The word gives a degree.",
        patterns=("[this|that] much|many|far|often|long !:adjective", "!:edge _ not [this|that] :adjective"),
        fires=("we don't need that many retries", "the parser is not that hard"),
        spares=("make that faster",),
    ),
    Rule(
        "before-noun", "determiner", "A noun follows and says what is meant.",
        patterns=(
            "[_] :noun&!<paste>",
            "[_] :adjective|:adverb* :adjective :noun&!<paste>",
            "[these|those] :adjective* :number",
            "[_] :adjective* one",
            "[_] :number :noun",
        ),
        fires=(
            "does this test pass?", "fix this failing test", "compare those two", "take that one",
            "explain this 404 page",
        ),
        spares=("why is this failing?", "does this work?", "these look wrong", "this crashes on startup"),
    ),
    Rule(
        "those-described", "spare", "A description follows and says which are meant.",
        patterns=("[those] who|that|which|of", ":preposition [those] with"),
        fires=("email those who signed up", "hide the tab for those with no access"),
        spares=("email those", "replace those with spaces"),
    ),
    *pronouns.FILTERS,
    Rule(
        "reverses-earlier-work", "flag", "What is reverted lies in the past, whatever the prompt says first.",
        patterns=("REVERSING [that]",),
        fires=("the old colour was fine, revert that",),
        spares=("revert that commit",),
    ),
    Rule(
        "stated-earlier", "spare", "An earlier clause of the prompt says what is meant.",
        unless=("WORKFLOW_NOUNS for [_]",),
        given="statement",
        fires=("The build fails on CI. Why is that?", "the cache is cold could we warm this"),
        spares=("add tests for this", "create a branch and open a PR for this"),
    ),
    Rule(
        "demonstrative-points-outside", "flag", "Nothing in the prompt supplies the referent.",
        fires=("explain this", "are these needed?", "hmmmm, that broke"),
        spares=("explain this function",),
    ),
)
