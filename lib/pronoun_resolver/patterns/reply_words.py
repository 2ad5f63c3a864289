"""Wording in the assistant's replies."""

from __future__ import annotations

from . import phrases, words

# The offered action follows each of these.
OFFERS = phrases(
    """want me to, like me to, prefer i, prefer that i, rather i, shall i, shall we, i recommend, i would recommend,
    i suggest, i would suggest, i propose, next step is to, i can, i could, happy to"""
)
# These are offers only in a question: "want to" also stands in "if you want to".
OFFERS_IN_QUESTIONS = phrases("should i, should we, can i, may i, ready to, would you like to, want to, ok to, okay to")
# These are offers only if the reply goes on to ask.
PLANS = phrases("i will, i would, fix is to, we could, we can, we should")
# These ask too, with no question mark.
INVITATIONS = ("say the word", "if you agree", "if you confirm", "go-ahead", "reply yes")
# A question with one of these checks the request, and asks for no other fact.
CONFIRMING_WORDS = words("mean sure confirm right correct ok okay fine want")
NOT_AN_OFFER = ("see ", "confirm ", "tell ", "help ", "find ", "only ", "need ", "be ")
# "Or leave it?" is the way to say no, not a second offer.
DECLINING = words("keep leave wait hold skip stop not no later review handle")
EMPTY_VERBS = words("go ahead proceed continue do so that this it them apply run now with start for you the change fix")
CHOICE_WORDS = words(
    "option options prefer preferred preference approaches ways choice choices alternative alternatives alternatively"
)

# As a second offer, one of these only delays the first: "or adjust the plan?".
DELAYING = words("adjust tweak revise refine discuss see")
# An alternative with one of these names no second action: "or adjust anything?", "or do it yourself?".
OPEN_ENDED = phrases(
    """anything, something else, something different, any of, any changes, any adjustments, differently, different one,
    different approach, another approach, yourself, manually"""
)
# In a list's heading these report no work of the assistant's.
FINDING_VERBS = words("find see notice spot identify detect fail crash break leave remain affect")
# A list under one of these is the parts of one thing.
ONE_WHOLE_WORDS = words("steps plan summary includes contains now commits details results")

FAILURE_WORDS = words("fail fails failed failing failure")

ASSUMPTIONS = phrases(
    """assuming, i assume, i will assume, i assumed, my assumption is, i take it,
    i am taking, i will take, taking that to mean, taking this to mean, taking it to mean, interpreting,
    i will interpret, i read that as, reading that as, i will treat, presumably, assumption, i think you mean,
    i guess you mean, sounds like you mean"""
)
MEANINGS = phrases("you mean, you meant, to mean, means, refers to")
CLARIFYING = phrases(
    """which, you mean, referring to, refer to, clarify, specify, what do you, what would you, what should,
    what exactly, what needs, where should"""
)
WHICH_QUESTIONS = phrases("which, what is your preference, what would you prefer, what do you prefer")
WHICH_REQUESTS = phrases("tell me which, let me know which, pick one, choose one")
REQUESTS_TO_CLARIFY = phrases("tell me which, tell me what, let me know which, please clarify, please specify")
