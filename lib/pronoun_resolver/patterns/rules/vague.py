"""Vague words and pro-forms: which stand for a particular thing that the prompt doesn't name."""

from __future__ import annotations

from . import Rule

_ALONE = "!:nominal|of"  # no noun phrase goes on
_THE = "DEMONSTRATIVES|the|which|your|my"
_DESCRIBED = "[_] RESTRICTORS|:adjective|:pronoun|:determiner"
_SOME = "something|someone|somewhere|anything"

RULES = (
    Rule(
        "vague-supplied",
        "spare",
        "The referent comes next, or is pasted or attached.",
        given="supplied",
        fires=("use this one: port 8080",),
        spares=("use this one",),
    ),
    Rule(
        "pro-form-named-earlier",
        "spare",
        "The prompt has already named the kind of thing.",
        patterns=("[PRO_FORMS&!above]", "[other]"),
        given="kind-named",
        fires=("list the backups and delete the old ones", "keep one port and close the other"),
        spares=("delete the old ones",),
    ),
    Rule(
        "the-other",
        "flag",
        '"The other" has no noun, or an empty one.',
        patterns=(f"{_THE} [other] {_ALONE}", f"{_THE} [other] EMPTY_NOUNS {_ALONE}|around|round"),
        fires=("use the other one", "take the other"),
        spares=("support other databases", "they call each other", "no, the other way around"),
    ),
    Rule(
        "unnamed-thing",
        "flag",
        "A command's object, or what is said to be wrong, is left open.",
        patterns=(
            f":edge&!:subordinator (can|could) (you) + :verb .. [{_SOME}] + :edge",
            ":edge&!:subordinator [something] + :finite",
        ),
        unless=("NEGATIONS .. [_]",),
        given="no-statement",
        fires=("change something", "something is broken", "put the helper somewhere"),
        spares=(
            "use Redis or something",
            "write something that parses dates",
            "never change anything",
            "The page is blank. Something is broken",
        ),
    ),
    Rule(
        "unbounded-everything",
        "flag",
        'Nothing says where "everything" ends.',
        patterns=("[everything]",),
        unless=(_DESCRIBED, "[_] + ~work|~look|~pass", "[_] _ ok|fine|good|working"),
        given="nothing-named",
        fires=("delete everything",),
        spares=(
            "delete everything in build/",
            "everything works",
            "everything is fine",
            "open src/ and lint everything",
        ),
    ),
    Rule(
        "unnamed-stuff",
        "flag",
        "Nothing says what the stuff is.",
        patterns=("!:noun|and|or [stuff]",),
        unless=(_DESCRIBED,),
        given="nothing-named",
        fires=("sort out the stuff",),
        spares=("move the auth stuff", "move the stuff under src/", "open src/ and sort the stuff"),
    ),
    Rule(
        "picked-one",
        "flag",
        "One is picked from things that the prompt doesn't list.",
        patterns=(
            f"{_THE} :adjective|:adverb|<number>* [one|ones] {_ALONE}",
            "ORDINALS to last [one]",
            f":verb|:edge :adjective [one|ones] {_ALONE}",
            f"ORDINALS|these|those [two|three] {_ALONE}",
        ),
        unless=("other [_]",),
        fires=(
            "take the second one",
            "second one please",
            "take the second to last one",
            "keep the last two",
            "that one",
        ),
        spares=("add one test", "pick one of the ports", "use the other one"),
    ),
    Rule(
        "bare-quantifier",
        "flag",
        '"Both", "all" or "each" has no noun.',
        patterns=(
            f"!:noun|:pronoun [both] {_ALONE}",
            f":verb [all|each] {_ALONE}|:verb|:pronoun",
            f":verb [all] (the) :number {_ALONE}|:verb|:pronoun",
            "^ [all] ^",
            f":preposition [each] {_ALONE}|:verb|:pronoun|and",
        ),
        unless=("[both] :preposition|:verb _* and",),
        fires=("remove both", "fix all", "all", "fix all 5", "write a test for each"),
        spares=("update both files", "run all tests", "no logs at all", "run both on Linux and on macOS"),
    ),
    Rule(
        "the-same",
        "flag",
        '"The same" repeats something that the prompt doesn\'t describe.',
        patterns=(
            f":verb&!~LINKING the [same] (thing|things) {_ALONE}|as",
            f":edge [same] (thing|things) {_ALONE}|as",
        ),
        fires=("do the same for orders", "same for the footer"),
        spares=("use the same port", "keep the same as before", "looks the same"),
    ),
    Rule(
        "the-remainder",
        "flag",
        "The word picks from things that the prompt doesn't list.",
        patterns=(f"the [rest|others|former|latter] {_ALONE}", ":verb the [first|second|third|last] :edge"),
        fires=("drop the rest", "use the latter", "delete the second"),
        spares=("document the REST API", "read the rest of the file"),
    ),
    Rule(
        "points-up",
        "flag",
        "In a first sentence there is nothing above but the conversation.",
        patterns=("as|per [above]", ":noun|:verb [above] :break", f"the [above] {_ALONE}"),
        given="first-sentence",
        fires=("explain the above", "follow the plan above", "do as above for orders"),
        spares=("put the logo above the title", "Use port 80. Document the above"),
    ),
    Rule(
        "generic-use",
        "spare",
        "The word stands for no particular thing.",
        fires=("anything else?",),
        spares=("change something",),
    ),
)
