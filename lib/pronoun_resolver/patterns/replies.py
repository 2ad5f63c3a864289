"""Wording in the assistant's replies. Matched against lower-case text as written."""

from __future__ import annotations

from . import phrases, words

# The offered action follows each of these.
OFFERS = phrases(
    """want me to, like me to, shall i, should i, shall we, should we, do you want to, would you like to, want to,
    ready to, i recommend, i'd recommend, i suggest, i'd suggest, i would suggest, i propose, next step is to, i can,
    i could, happy to"""
)
# These are offers only in a question: "want to" also stands in "if you want to".
OFFERS_IN_QUESTIONS = phrases("should i, should we, do you want to, would you like to, want to")
NOT_AN_OFFER = ("see ", "confirm ", "tell ", "not ", "help ", "find ")

PROBLEM_WORDS = words(
    """fail fails failed failing failure failures error errors bug bugs broken breaks crash crashes crashed exception
    raises throws issue issues problem problems mismatch missing wrong incorrect regression leak timeout gap gaps
    conflict conflicts vulnerability blocked stale slow"""
)
FAILURE_WORDS = words("fail fails failed failing failure")
# With one of these the sentence reports that a problem is absent or gone.
ALL_CLEAR_WORDS = words("no 0 zero fixed resolved without addressed")
DONE_WORDS = words(
    """added applied built bumped changed committed created deleted done fixed implemented merged moved pushed
    refactored removed renamed replaced reverted rewrote updated wrote"""
)

ASSUMPTIONS = phrases(
    """assuming, i assume, i'll assume, i will assume, i assumed, my assumption is, assumption:, i take it,
    i'm taking, i am taking, i'll take, taking that to mean, taking this to mean, taking it to mean, interpreting,
    i'll interpret, i read that as, reading that as, i'll treat, presumably, i think you mean, i guess you mean,
    sounds like you mean"""
)
CLARIFYING = phrases(
    """which, you mean, referring to, refer to, clarify, specify, what do you, what would you, what should,
    what exactly, what needs, where should"""
)
REQUESTS_TO_CLARIFY = phrases("tell me which, tell me what, let me know which, please clarify, please specify")

# What our own labels put around a name; finding these in a reply proves nothing.
LABEL_WORDS = words(
    """offer edit failing listed more result last reply approach finding findings fault user reported work just done
    project whole"""
)
