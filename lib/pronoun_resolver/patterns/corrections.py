"""Ways to say that the assistant took the wrong thing, and look-alikes that say something else."""

from __future__ import annotations

from . import phrases, words

# These hold wherever they stand.
MISREADINGS = phrases(
    """i meant, i did not mean, i do not mean, i did not say, i never said, my point is, my point was,
    my question was, what i mean is, let me rephrase, i was not clear, you misunderstood, you misunderstand,
    you misread, you misinterpreted, you have misunderstood, you are misunderstanding, you got it wrong,
    you got it all wrong, you got me wrong, you did not understand, i did not ask for, i did not ask you,
    i never asked for, i never asked you, i was asking for, i was asking you"""
)
# With "I am" or "I was" before them.
TOPIC_VERBS = phrases("talking about, referring to, asking about")
# After "not what I" or "not the file I".
WISHING_VERBS = words("meant mean asked asking wanted said saying mind looking talking referring")
# These repeat the request, if they open a sentence.
RESTATEMENTS = phrases("i said, i asked for, i asked you, i told you, i wanted, i only wanted, i just wanted")
# "I mean" alone is a filler; it corrects when a thing follows at once.
AFTER_I_MEAN = words("the that this those these my our your not only just a an <name>")

PSEUDO_TRIGGERS = phrases(
    """i meant to, that is what i meant, is what i meant, exactly what i meant, as i said, like i said, i wanted to,
    i just wanted to, not that i, not that it, not that we, not that you, not a problem, not a big deal, not for now,
    not at all, not at the moment, not this time, not in the least, i do not mean to, i did not mean to"""
)
# The rest of a pseudo-trigger's phrase can make it a real one again.
DESPITE_PSEUDO = phrases("i meant to say, i meant to ask")

# "wrong file" blames the choice of a thing, where "wrong result" reports a failure.
CHOSEN_THINGS = words(
    """one ones file files folder directory repo repository branch function method class component page button test
    tests table column section line place thing module package project config script pr issue ticket commit screen"""
)
