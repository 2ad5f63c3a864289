"""Commands with no object: "Fix", "Clean up", "Make better"."""

from __future__ import annotations

from . import Rule

# Particles and adjectives after the verb: "clean up", "make better or faster".
_RESULT = "+ :adjective|PARTICLES* +"
_NO_OBJECT = (
    f"[_] {_RESULT} :edge&!:subordinator|no|so",
    "[make] + work|pass|pretty + :edge",
    f"[STRICTLY_TRANSITIVE] {_RESULT} with|in|to|on|as",
)
_SHARES_AN_OBJECT = f"[_] {_RESULT} and|or|, :verb&!ROUTINE !:edge|it|them"
_NOT_BARE = (
    "[_] sure",
    "[_] PARTICLES main|master",
    _SHARES_AN_OBJECT,
    "[_] + :preposition :nominal* (,) that _",
    f"[_] + :adjective {_RESULT} and|or|, :adjective :noun",
)

# Where a verb gives a command.
COMMAND_PLACES = (
    ":edge&!:subordinator + (first|next) + [_]",
    "double [check]",
    "can|could|would|will you|we + (please) [_]",
    "let us + [_]",
    "ready|free to [_]",
    "try|need|you to + [_]",
    "you can + [_]",
)

RULES = (
    Rule(
        "routine-command",
        "spare",
        "In a coding session the verb is a whole request.",
        patterns=(f"[ROUTINE] {_RESULT} :edge&!:subordinator|no|so",),
        unless=(_SHARES_AN_OBJECT,),
        fires=("commit", "continue"),
        spares=("fix", "build and test the image"),
    ),
    Rule(
        "bare-reversal",
        "flag",
        "What is taken back is a change. A prompt that describes its effect has not named it.",
        patterns=(f"[REVERSING] {_RESULT} :edge&!:subordinator|no|so", "[roll] back + :edge"),
        unless=("and|or [_]", "[_] (,) (and|or) redo"),
        given="no-change-named",
        fires=("the logo is blurry now, please undo", "the page got slower, roll back"),
        spares=(
            "commit a1b2c3d broke the page, revert",
            "revert: the logo change",
            "the editor needs copy, paste and undo",
            "the editor has gaps: undo, redo",
        ),
    ),
    Rule(
        "object-supplied",
        "spare",
        "The prompt names the object before or after the command.",
        patterns=_NO_OBJECT,
        unless=_NOT_BARE,
        given="object-supplied",
        fires=(
            "The parser leaks memory. Fix.",
            "fix: login times out",
            "CI is red, make pass",
            "see a.patch, apply to main",
        ),
        spares=(
            "yes, fix",
            "CI is red, make sure",
            "CI is red, check out main",
            "CI is red, review and fix the tests",
            "CI is red, add to AGENTS.md that we retry",
            "CI is red, add short and long options",
        ),
    ),
    Rule(
        "missing-object",
        "flag",
        "The verb needs an object, and has none.",
        patterns=_NO_OBJECT,
        unless=_NOT_BARE,
        fires=("Refactor", "speed up", "can you fix?", "fix and commit", "apply to the branch", "make work"),
        spares=(
            "review and fix the tests",
            "don't delete",
            "make sure",
            "check if CI is green",
            "debug mode is on",
            "add short and long options",
            "add to AGENTS.md that we sign commits",
            "check out main",
        ),
    ),
)
