"""The closed word classes of English."""

from __future__ import annotations

from . import words

DEMONSTRATIVES = words("this that these those")
THIRD_PERSON = words("it its them they their")
SUBJECTS = words("i we you he she they it there")
PERSONAL = words("i we you he she me us him there myself yourself ourselves itself themselves mine yours ours")
INDEFINITES = words(
    "something someone somebody anything anyone anybody everything everyone everybody nothing nobody none"
)
ARTICLES = words("a an the")
DETERMINERS = ARTICLES | words(
    "my your our his her its their every each some any another all both either neither several many much few such"
)
COUNTS = dict(zip(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], range(1, 11)))
NUMBERS = words("twenty hundred").union(COUNTS)
_RANKS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
ORDINALS = {**dict(zip(_RANKS.split(), range(20))), "last": -1, "former": 0, "latter": -1}
BE = words("am is are was were be been being")
MODALS = words("can could will would shall should may might must")
DO = words("do does did")
HAVE = words("have has had")
AUXILIARIES = BE | MODALS | DO | HAVE
PARTICLES = words("up down out off back away over around through along apart aside together")
PREPOSITIONS = words(
    """about above across after against among as at before behind below beside besides between beyond by despite
    during except excluding for from in including inside into like near of on onto outside per regarding since than
    throughout thru till to toward towards under unlike until upon versus via with within without w/"""
)
CONJUNCTIONS = words("and or but nor so then plus yet & + and/or")
SUBORDINATORS = words("if unless because cause although though while whether once whenever whereas otherwise")
QUESTION_WORDS = words("what which who whom whose when where why how whatever whichever wherever")
NEGATIONS = words("not never")
ADVERBS = NEGATIONS | words(
    """again ago ahead almost alone already also always anymore anyway anyways anywhere asap else elsewhere enough even
    ever everywhere far forever further here however instead just kinda later maybe meanwhile more most less least
    now often only perhaps pretty quite rather so somehow sometimes somewhat somewhere soon still super therefore
    today tomorrow tonight too twice very well yesterday afterwards overall regardless"""
)
AGREEMENTS = words("yes yeah yea yep yup ya ye y ok okay k sure alright agreed approved lgtm")
INTERJECTIONS = AGREEMENTS | words(
    """no nope nah please thanks thank sorry oh ah uh um hmm hm hmmm huh hey hi hello wow oops ugh argh lol btw fyi
    imo tbh etc"""
)

# These end in -ly or -ing without being an adverb or a verb.
NOUNS_IN_DISGUISE = words(
    """assembly anomaly family reply supply apply rely fly thing string ring spring king morning evening ceiling
    sibling staging heading padding billing pricing warning onboarding"""
)
IRREGULAR_PLURALS = words("people children men women data criteria indices team folks")

# Nouns that frame a request; a later pronoun does not point back at them.
FRAMING_NOUNS = words(
    """time times moment minute second while way sense course fact case example instance general chance reason thing
    things lot bit kind sort question need look point end guess luck job mistake opinion thought thoughts task
    request"""
)
