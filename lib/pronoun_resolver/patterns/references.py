"""Words that point at something, and the set phrases in which they don't."""

from __future__ import annotations

from . import phrases, words

PRONOUNS = words("it them they its this that these those")
VAGUE_WORDS = words("other something someone somewhere anything everything stuff")
# Only smart mode flags these.
PRO_FORMS = words("one ones both same rest others above all each former latter two three first second third last")
PLURALS = words("them they their these those ones both rest others all each two three everything stuff")

# A command made of one of these alone leaves out what to act on.
NEED_AN_OBJECT = words(
    """add address adjust analyse analyze apply bump change check clean cleanup complete configure consolidate convert
    correct create debug delete deploy describe disable discard document double-check drop edit enable enhance erase
    execute expand explain extend extract finish fix format handle hide implement improve inline install investigate
    make migrate modify move optimise optimize overwrite patch polish purge redo reduce refactor refine rerun reformat
    remove rename reorder reorganize repair rephrase replace research reset resolve restore restructure revert review
    revise reword rework rewrite rollback run shorten simplify solve split summarise summarize test tidy translate tune
    tweak undo uninstall update upgrade validate verify wipe force-push"""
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

# A dummy "it" is the subject of these: "it seems that", "it takes a day to".
RAISING_VERBS = words("seem appear look sound feel turn")
EXTRAPOSING_VERBS = words("help matter hurt suck pay bother surprise occur")
TOUGH = words("hard harder easy easier difficult tricky simple safe")
WEATHER_AND_TIME = words("raining snowing sunny late early time midnight noon")
JUDGING_NOUNS = words(
    """idea practice problem shame pity pain mistake pleasure fault responsibility case bonus overkill joy relief waste
    honor honour challenge hassle struggle wonder miracle surprise duty"""
)
REPORTED_PARTICIPLES = words("expected recommended required known said assumed intended advised suggested allowed")
CLAUSE_OPENERS = words("to that if whether when how what why who where which")

# "wrong file" blames the choice of a thing, where "wrong result" reports a failure.
CHOSEN_THINGS = words(
    """one ones file files folder directory repo repository branch function method class component page button test
    tests table column section line place thing module package project config script pr issue ticket commit screen"""
)
OUTCOME_NOUNS = words(
    """result results output answer value values number numbers count total order error message password case problem
    issue bug cause reason end same"""
)
# After "not what I" or "not the file I".
WISHING_VERBS = words(
    "meant mean asked asking requested want wanted intended said saying told described mind looking talking referring"
)
# "Why on earth", "why the hell".
EXPLETIVES = words("earth world hell heck fuck tf")
# The verb says what kind of thing is meant.
ABOUT_A_FAULT = words("fix debug address investigate solve resolve happen fail crash reproduce repair")
ABOUT_A_CHANGE = words(
    """commit push merge squash amend test review verify check validate release ship tidy clean polish simplify shorten
    improve refactor try tag"""
)
ABOUT_A_FILE = words("open read rename move edit copy")
ABOUT_AN_OFFER = words("do implement go apply execute proceed build start")
# A prompt that takes up an offer opens with one of these.
ANSWER_WORDS = words(
    """yes yeah yea yep yup ya y sure agreed approved confirmed lgtm ok okay k alright fine go do proceed
    continue sounds option"""
)
# With these and interjections alone, an answer says no more than yes.
YES_WORDS = words("go ahead on for it do let us proceed sounds good great fine confirmed thing")
FAULT_WORDS = words(
    """bug bugs error errors issue issues problem problems failure crash typo warning leak regression conflict mistake
    test tests fail fails failed failing crashes broken wrong missing flaky"""
)
# Taking back one of these names no work in particular.
WORK_NOUNS = words("change changes edit edits step steps work thing things")
# These name what a request to revert acts on.
REVERSIBLE_NOUNS = words(
    "change changes edit edits commit commits merge migration patch pr file files upgrade refactor"
)
# After "revert to", these name no version in particular.
EARLIER_STATES = words("earlier before previous prior original old last what how where")
# One of these may be "they".
PEOPLE = words("user person customer client visitor reader reviewer developer admin player author owner member")
# With one of these a prompt may take back work that it doesn't name.
TAKING_BACK = words("undo revert rollback discard restore reset back")
# A prompt that asks for lost work has one of these words or pairs.
LOSS_WORDS = words(
    """restore restored recover recovered undelete back gone lost missing disappear disappeared vanish vanished
    happened deleted removed wiped erased overwrote overwritten destroyed discarded nuked clobbered"""
)
LOSS_PAIRS = frozenset(
    tuple(pair.split())
    for pair in phrases(
        """where is, where are, where did, where my, where would, did you, not find, longer there, version of,
        copy of, did my, are my, is my, as it, as they"""
    )
)
# These name a file, and the others name the person's work after "my".
SAVED_NOUNS = words(
    """file files folder folders directory notes draft drafts script scripts document documents notebook stash readme
    makefile dockerfile changelog"""
)
OWNED_NOUNS = words("work change changes edit edits code stuff line lines commit commits branch version doc docs")
CHOOSING_VERBS = words("let do go take pick choose prefer want mean meant")
# To clean these up is to delete them.
CLUTTER_NOUNS = words("branches stashes worktrees backups dumps exports leftovers")
