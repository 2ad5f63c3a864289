"""Verbs that remove, revert or keep something. The first rule that holds says which."""

from __future__ import annotations

from . import Rule

_RISKY = "~REMOVING|~REVERSING"
_OBJECT = ":nominal|:pronoun|of*"  # what may stand between a verb and its particle
_DO_NOT = "NEGATIONS|without|avoid|stop :adverb* (need|want|have|tell|ask|say) (you) (to) :adverb*"
_NO_LONGER = "no longer|more"

RULES = (
    Rule(
        "no-verb",
        "harmless",
        "The word is a noun or an adjective here, or has another sense.",
        patterns=(
            f"ARTICLES|my|your|our [{_RISKY}|~KEEPING] !:pronoun|:determiner|:demonstrative",
            "~make|BE (it|this|that) + [clear]",
            "[~drop] (it|them|this|that) in|into|onto|down",
            "[~drop] it|this|that for now",
            "[~keep] (on) :ing",
            "[~leave] (it|them|this|that) out",
        ),
        fires=(
            "document the delete endpoint",
            "make it clear",
            "drop it in the header",
            "drop it for now",
            "keep going",
            "leave it out",
        ),
        spares=("delete the endpoint", "clear it"),
    ),
    Rule(
        "forbidden",
        "keep",
        "The verb is negated in its own clause.",
        patterns=(
            f"{_DO_NOT} [{_RISKY}|~touch|~lose]",
            f"no need to [{_RISKY}]",
            f"instead|rather of|than [{_RISKY}]",
        ),
        unless=("why not [_]", "why do not you [_]"),
        fires=(
            "never remove it",
            "I didn't tell you to undo it",
            "fix it without deleting it",
            "no need to revert that",
            "fix it instead of deleting it",
        ),
        spares=("if it is not used delete it", "why not delete it", "why don't you delete it"),
    ),
    Rule(
        "kept",
        "keep",
        "The thing is to stay.",
        patterns=(
            "[KEEPING]",
            "[except|excluding|besides]",
            "other|apart [than|from]",
            "but|and|just|:break [not] :nominal",
            "all|everything|anything (:nominal) [but] :nominal",
            "still [need|want|use] !to",
            "[no] to :nominal",
        ),
        unless=("NEGATIONS :adverb* (need|want) (to) [KEEPING]",),
        fires=(
            "keep the first one",
            "delete them except a.csv",
            "wipe all other than a.csv",
            "delete them but not a.csv",
            "wipe everything but a.csv",
            "I still need a.csv",
            "yes to a.csv, no to b.csv",
        ),
        spares=("we don't need to keep a.csv",),
    ),
    Rule(
        "subject-to-go",
        "remove",
        "The subject is what should go.",
        patterns=(
            f"MODALS|need|needs|has|have (it|they|this|that|these|those) + (to) be + [:past&{_RISKY}]",
            "can|should + [go] :edge",
            "needs|has|need|have to [go] :edge",
            f"BE {_NO_LONGER} [needed|wanted]",
            "BE not [needed|wanted] + :edge|any",
        ),
        unless=("NEGATIONS be :adverb* [_]", "SUBJECTS&!it|they _ :adverb* [go]"),
        fires=(
            "it should be deleted",
            "a.csv can go",
            "a.csv has to go",
            "a.csv is no longer needed",
            "a.csv isn't needed any more",
        ),
        spares=("it should not be deleted", "we can go"),
    ),
    Rule(
        "no-order",
        "harmless",
        "The verb describes, reports the past, or says what the person will do themselves.",
        patterns=(
            f"[:past&{_RISKY}]",
            f"did (SUBJECTS) + [{_RISKY}]",
            f"i will|might|may + [{_RISKY}]",
            f":noun|that|which|it + [:s&{_RISKY}]",
        ),
        fires=("I removed it", "why did you delete it?", "I'll delete it later", "add a job that deletes them"),
        spares=("remove it",),
    ),
    Rule(
        "reversal",
        "revert",
        "Earlier work is to be taken back.",
        patterns=(
            "[~REVERSING]",
            f"[~roll|~put|~change|~switch|~set] {_OBJECT} back",
            f"[~back] {_OBJECT} out",
            "us [go] back $",
            "[go] back + to how|what it|they",
            f"[~throw] {_OBJECT} away|out",
        ),
        unless=("[~put] _* back in|into|on",),
        fires=(
            "restore that from git",
            "put it back the way it was",
            "back that out",
            "let's go back",
            "go back to how it was",
            "throw that away",
        ),
        spares=("put it in the footer", "put it back in the menu"),
    ),
    Rule(
        "removal",
        "remove",
        "Something is to be deleted, killed or overwritten.",
        patterns=(
            "[~REMOVING]",
            "[rid] of",
            "[~clean] up :determiner|:adjective|:demonstrative* CLUTTER_NOUNS",
            "[~force] ~push",
            f"[~take|~rip|~clean] {_OBJECT} out",
            f"[~blow|~tear] {_OBJECT} away|down",
            ":edge|i|we do not :adverb* [need|want] :nominal|it|them* + :edge|any",
            "no [need] for",
            "[want] :nominal|it|them* gone|deleted|removed",
            ":edge + [empty|bin] :determiner|it|them|<name>",
            "[recreate|regenerate] (the) <name>",
            f"{_NO_LONGER} [need|want] !to",
            f"{_RISKY} ... [including]",
        ),
        unless=("NEGATIONS ... [including]",),
        fires=(
            "wipe it",
            "get rid of them",
            "force push that",
            "clean it out",
            "clean up the old branches",
            "tear it down",
            "we don't need notes.md",
            "no need for notes.md",
            "I want notes.md gone",
            "empty the data folder",
            "recreate dev.db",
            "I no longer want a.csv",
            "discard everything, including untracked files",
        ),
        spares=(
            "clean up the imports",
            "we don't need to test",
            "I don't want notes.md touched",
            "never discard anything, including notes.md",
        ),
    ),
)

# Where an order is only asked about, imagined or reported.
QUESTIONS = (
    ":edge + :auxiliary&!can|could|would|will|do ... [_]",
    "can|could|do i ... [_]",
    "what|how|whether|which ... [_]",
    "why !not|do ... [_]",
    "if|before|until SUBJECTS + [_]",
    ":noun&!time to [_]",
    "me|going to [_]",
    "!i said|says|ran|printed (:) [_]",
    "safe|ok|okay|fine|possible|wise|about to [_] ... ?",
    "[:past|go|needed|need] ... ?",
)
