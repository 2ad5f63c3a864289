"""Ways to ask for lost work, and to order work undone. In `RULES` the bracketed word is the thing that is missed."""

from __future__ import annotations

from . import Rule

_STRESS = ":adverb&!NEGATIONS*"
_CLAUSE_START = f":break|:interjection|no|and|but|so|then|wait|think|like|seems|noticed {_STRESS}"
# What may stand before the verb of a request: "please", "can you", "I need to", "how do I".
_REQUEST = f":break|:interjection|no|and|but|so|then|you|we|i|us|me|to (should) {_STRESS}"
_THING = "[:noun|it|them|this|that|these|those|everything]"
_WORDS_BEFORE = ":nominal|of|:past*"
_PHRASE = f"{_WORDS_BEFORE} {_THING}"
_RECOVER = "restore|recover|undelete"
_FETCH = "get|bring|give"
_DESTROYED = "deleted|removed|wiped|erased|overwritten|overwrote|destroyed|discarded|nuked|clobbered|lost"
_DESTROY = "delete|remove|wipe|erase|overwrite|destroy|discard|nuke|clobber|lose"
_EARLIER = "old|older|earlier|previous|original|last|yesterday"

RULES = (
    Rule(
        "no-loss",
        "not-missed",
        "The words are about a program, a log or a place to go, or the thing comes from a backup.",
        patterns=(
            f":noun|able&!way|chance|need|try to {_RECOVER}|{_FETCH} {_PHRASE}",
            f"when|whenever ... , {_RECOVER}|{_FETCH} {_PHRASE}",
            f"~save|backup|up and {_RECOVER} {_PHRASE}",
            f"if|when|whenever|once|not SUBJECTS {_STRESS} {_RECOVER}|{_FETCH}|{_DESTROYED} {_PHRASE}",
            f"{_THING} back to|into|in|on|up|from|as !how|what|it|^|:break",
            f"{_THING} from|into (the|a|my) (_) backup|dump|snapshot|database|db|git",
            f"{_THING} :noun",
            f"$ error|warn|warning|info|debug|fatal ... {_THING}",
        ),
        unless=(f"{_THING} back to|from (the) way|trash|copy|before|yesterday",),
        fires=(
            "add a button to restore the file",
            "when the page opens, restore the draft",
            "the app must save and restore files",
            "if I restore notes.md, does it sync?",
            "get my branch back to main",
            "restore dump.sql into the database",
            "restore the file picker",
            "FATAL after retrying: file is gone",
        ),
        spares=("is there a way to restore notes.md?", "put notes.md back to the way it was"),
    ),
    Rule(
        "asks-for-it-back",
        "wanted-back",
        "The person asks to have the thing again, or as it was.",
        patterns=(
            f"{_REQUEST} {_RECOVER} {_PHRASE}",
            f"{_REQUEST} {_RECOVER}|{_FETCH} (me) (back) [what|whatever] (SUBJECTS|was|got) {_STRESS} {_DESTROYED}",
            f"{_REQUEST} {_FETCH} (me) {_PHRASE} back",
            f"{_REQUEST} {_FETCH} (me) back {_PHRASE}",
            f"{_REQUEST} put {_WORDS_BEFORE} [:noun] back",
            f"{_REQUEST} put back {_PHRASE}",
            f"i|we (would) {_STRESS} want|need|like|have {_PHRASE} back|restored|recovered",
            f"can|could {_PHRASE} {_STRESS} be restored|recovered",
            f"{_REQUEST} {_FETCH}|show|want|need (me) (back) (the|an|my) {_EARLIER} version|copy of {_PHRASE}",
            f"{_REQUEST} {_FETCH}|show|want|need (me) {_PHRASE} as it|they was|were .. ago|before|earlier|yesterday",
        ),
        fires=(
            "restore NOTES.md",
            "bring back what you deleted",
            "can I get my file back?",
            "give me back my draft",
            "put notes.md back",
            "please put back the deleted files",
            "I want my notes back",
            "can notes.md be restored?",
            "I need the previous version of retry.py",
            "show me retry.py as it was five turns ago",
        ),
        spares=("don't restore notes.md", "fix the back button", "get back to main", "run git restore app.py"),
    ),
    Rule(
        "says-it-went",
        "reported-gone",
        "The person says that the thing went, or asks where.",
        patterns=(
            f"{_CLAUSE_START} {_PHRASE} (has|have) BE {_STRESS} (all) gone|lost",
            f"{_CLAUSE_START} {_PHRASE} (has|have) {_STRESS} (all) disappeared|vanished",
            f"{_CLAUSE_START} {_PHRASE} BE no longer there",
            f"{_CLAUSE_START} {_PHRASE} got {_STRESS} {_DESTROYED}",
            f"{_CLAUSE_START} (all) (of) my|our {_PHRASE} (has|have) BE {_STRESS} missing|{_DESTROYED}",
            f"where (the) (EXPLETIVES) (did|has|have|would) {_PHRASE} go|gone :edge|after|to",
            f"what happened to {_PHRASE}",
            f"where (the) (EXPLETIVES) is|are (all) my|our {_PHRASE} :edge",
            f"i (can|could) not find my {_PHRASE}",
            f"why is|are|did {_PHRASE} gone|disappear|vanish",
            f"i|we (have) {_STRESS} lost {_PHRASE}",
            f":noun|you|it|that|this|something (have) {_STRESS} {_DESTROYED} (all) (of) my {_PHRASE}",
            f"why did you {_STRESS} {_DESTROY} {_PHRASE}",
            f"accidentally|mistakenly {_DESTROYED} {_PHRASE}",
            f"{_DESTROYED} {_PHRASE} by accident|mistake",
        ),
        unless=(f"{_THING} BE gone (now) (,) APPROVING|thanks",),
        fires=(
            "notes.md is gone",
            "my changes have disappeared",
            "todo.txt is no longer there",
            "I think the draft got overwritten",
            "my notes are missing",
            "where did my notes go",
            "what happened to notes.md?",
            "where are my files?",
            "I can't find my notes",
            "why is notes.md gone?",
            "I lost my draft",
            "the script wiped my notes",
            "why did you delete notes.md?",
            "I accidentally deleted notes.md",
            "I removed notes.md by mistake",
        ),
        spares=("make sure old.csv is gone", "where does the file go?", "old.csv is gone, thanks"),
    ),
    Rule(
        "looks-for-it",
        "looked-for",
        "The words fit a loss, and much else. They count only if a loss on record fits them.",
        patterns=(
            f"where is|are {_PHRASE} :edge",
            f"i (can|could) not find {_PHRASE}",
            f"{_CLAUSE_START} {_PHRASE} BE {_STRESS} missing|{_DESTROYED} :edge",
            f"you (have) {_STRESS} {_DESTROYED} {_PHRASE}",
            f"did you {_STRESS} {_DESTROY} {_PHRASE}",
            f"{_REQUEST} put [it|them|that|those] back",
        ),
        fires=(
            "where is notes.md?",
            "I can't find notes.md",
            "notes.md is missing",
            "you deleted notes.md",
            "did you delete notes.md?",
            "put it back",
        ),
        spares=("where is notes.md loaded?", "notes.md is missing a title", "can you delete notes.md?"),
    ),
)

# Here the bracketed word is the verb of an order to revert.
_ORDER = f":break|:interjection|no|and|but|so|then {_STRESS}"
_WORK = "WORK_NOUNS|REVERSIBLE_NOUNS|<name>|it|them|this|that|these|those|everything|all|branch|repo|hard|head|main"

UNDO_RULES = (
    Rule(
        "resets-something-else",
        "harmless",
        "The verb acts on a program's state, and not on work.",
        patterns=("[reset|restore|discard]",),
        unless=(f"[_] (to) :nominal|of* {_WORK} !:noun", "[_] + $"),
        fires=("reset the counter",),
        spares=("discard my local changes", "reset to main", "discard"),
    ),
    Rule(
        "order-to-undo",
        "revert",
        "The verb stands where an order does.",
        patterns=(
            f"{_ORDER} (git) [:base]",
            f"can|could|would|will you|we {_STRESS} (please) [:base]",
            f"let us {_STRESS} [:base]",
            f"you|we {_STRESS} should|can|must {_STRESS} [:base]",
            f"i|we|you (would) {_STRESS} need|want|have|like (you) to {_STRESS} [:base]",
            f"{_ORDER} run|do (a) git [:base]",
            f"{_ORDER} try [:ing]",
        ),
        unless=("i|we|it|they|which|that will|would|can|should ... and|or [_]",),
        fires=(
            "no, revert that",
            "can you undo the last step?",
            "let's roll back",
            "we should revert it",
            "I want you to undo that",
            "run git reset --hard",
            "try reverting it",
        ),
        spares=("I am undoing that myself", "how do I undo that?", "we will try it and revert if it fails"),
    ),
)
