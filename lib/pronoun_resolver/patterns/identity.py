"""Phrases that show how the person addresses the assistant, and words that colour a conversation."""

from __future__ import annotations

from . import phrases, words

# In order of precedence, after a challenge.
MARKERS = {
    "self_reference": phrases(
        "who are you, what are you, your purpose, your identity, tell me about yourself, describe yourself"
    ),
    "goal": phrases("help me, i want, i need, we need to, let's, can you help"),
    "value": phrases("important, should, must, have to, ethical, right thing"),
    "capability": phrases("can you, are you able, do you know, could you, is it possible"),
    "challenge": phrases(
        "you can't, you're wrong, prove it, that's incorrect, you don't understand, you're just, you're not"
    ),
    "confirmation": phrases("you're right, exactly, that's correct, well done, good job, i agree, makes sense"),
}
PSEUDO_MARKERS = phrases("you're not wrong, don't have to, doesn't have to")
MUST_END_CLAUSE = ("who are you", "what are you")
CONDITIONS = words("if unless whether when case")

POSITIVE_WORDS = phrases("thanks, great, good, helpful, appreciate, excellent")
NEGATIVE_WORDS = phrases("wrong, bad, error, fail, problem, issue, can't")
COLLABORATIVE_WORDS = phrases("let's, we, together, help, can you, shall we")

# A bug report names a fault; these show what it is doing to the person.
STRAIN = phrases(
    """ugh, argh, wtf, ffs, damn, dammit, fuck, fucking, shit, frustrating, frustrated, annoying, annoyed, useless,
    ridiculous, terrible, awful, stupid, seriously, come on, fed up, sick of, tired of, you keep, i told you,
    how many times, still wrong, wrong again, still broken, broken again, still bad, waste of time, give up"""
)
