"""Words that point at something, and the set phrases in which they don't."""

from __future__ import annotations

from . import phrases, words

PRONOUNS = words("it them they its this that these those")
VAGUE_WORDS = words("other something someone somewhere anything everything stuff")
# Only smart mode flags these.
PRO_FORMS = words("one ones both same rest others above all each former latter two three")
PLURALS = words("them they their these those ones both rest others all each two three everything stuff")

# A command made of one of these alone leaves out what to act on.
NEED_AN_OBJECT = words(
    """add address adjust analyse analyze apply bump change check clean cleanup complete configure consolidate convert
    correct create debug delete deploy describe disable discard document double-check drop edit enable enhance erase
    execute expand explain extend extract finish fix format handle hide implement improve inline install investigate
    make migrate modify move optimise optimize overwrite patch polish purge redo reduce refactor refine reformat
    remove rename reorder reorganize repair rephrase replace research reset resolve restore restructure revert review
    revise reword rework rewrite rollback run shorten simplify solve split summarise summarize test tidy translate
    tune tweak undo uninstall update upgrade validate verify wipe force-push"""
)
# These still lack their object when a preposition follows: "apply to the branch".
STRICTLY_TRANSITIVE = words("add apply delete fix implement remove rename replace rewrite refactor")
# These need an object only with their particle: "speed up".
PHRASAL = frozenset(
    {("speed", "up"), ("sort", "out"), ("roll", "back"), ("set", "up"), ("figure", "out"), ("tear", "down")}
)
# In a coding session these are whole requests.
ROUTINE = words("commit push pull continue proceed go merge rebase retry resume stop build ship release confirm")
COMMAND_VERBS = NEED_AN_OBJECT | ROUTINE | {verb for verb, _ in PHRASAL}

# Nouns so empty that "the other bit" says no more than "the other".
EMPTY_NOUNS = words("one ones thing things bit bits part stuff way two three")
# "That is a good idea" only agrees.
APPRAISED_NOUNS = words("idea approach plan point call way start catch")
# After an indefinite these begin a description of it: "everything under src".
RESTRICTORS = words("that which who like about to in under inside within from on with of else other related similar")

# In "create a branch and fix it" the branch is where the work is done, not what is fixed.
WORKED_ON = words("fix implement address solve resolve")
WORKFLOW_NOUNS = words("branch worktree pr master main commit ticket repo")

SET_PHRASES = phrases(
    """got it, that is it, that is all, that said, that being said, having said that, that is to say, this and that,
    this or that, worth it, damn it, screw it, forget it, take it easy, as it is, as it were, as it stands,
    call it a day, so be it, nailed it, appreciate it, love it, keep it up, that is why, this is why, that way,
    other than that, if that makes sense, does that make sense, if that helps, let it be, got it wrong,
    got it all wrong, got it right, that fixed it, that did it, that solved it, what time is it, that is all for now,
    that is all for today, that is it for now, that is it for today, that is exactly what i, this is exactly what i"""
)

# A dummy "it" is the subject of these: "it seems that", "it takes a day to".
RAISING_VERBS = words("seem appear look sound feel turn")
COST_VERBS = words("take cost")
EXTRAPOSING_VERBS = words("help matter hurt suck pay bother surprise occur")
TOUGH = words("hard harder easy easier difficult tricky simple safe")
WEATHER_AND_TIME = words("raining snowing sunny late early time midnight noon")
JUDGING_NOUNS = words("idea practice problem shame pity pain mistake pleasure fault responsibility case bonus overkill")
REPORTED_PARTICIPLES = words("expected recommended required known said assumed intended advised suggested allowed")
CLAUSE_OPENERS = words("to that if whether when how what why who where which")
