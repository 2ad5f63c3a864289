"""Adjectives, by what they tell about the sentence around them."""

from __future__ import annotations

from . import words
from .grammar import ORDINALS

APPROVING = words(
    """good great fine ok okay perfect awesome amazing excellent nice cool right correct true fair brilliant beautiful
    fantastic wonderful helpful lovely better"""
)
# These judge an action or a fact, so they can follow a dummy "it": "it is hard to tell".
JUDGING = APPROVING | words(
    """possible impossible conceivable upsetting frustrating confusing necessary unnecessary important essential
    critical crucial easy easier hard harder difficult simple simpler safe safer unsafe best worse bad wrong normal
    common rare likely unlikely clear unclear obvious useful reasonable sensible wise feasible worth worthwhile weird
    strange odd natural acceptable faster quicker cheaper expensive tricky risky annoying interesting fun funny sad
    unusual typical appropriate convenient smart silly okay alright advisable preferable ideal vital imperative
    mandatory customary apparent evident doubtful surprising disappointing refreshing comforting reassuring pleasant
    polite rude legal illegal healthy dangerous cruel unfair fortunate unfortunate tough painful tedious trivial"""
)
ADJECTIVES = JUDGING.union(ORDINALS) | words(
    """able actual async available aware big bigger black blank blue bold brief broad busy certain cheap clean cleaner
    clearer compact complete complex concise confident consistent current dark darker dead deep different dirty dry dumb
    dynamic early earlier efficient empty entire exact explicit extra false fast final first flaky former free fresh
    full generic glad global green happy heavy high higher huge idempotent incorrect invalid large larger last late
    latest latter lazy light lighter little local long longer loud low lower main manual messy modern narrow neat new
    newer newest next nicer obsolete old older oldest optional original other own particular persistent poor prettier
    pretty previous prior private proper public quick quiet random ready real recent red redundant relevant remote
    responsive robust same second secure short shorter similar single slow slower small smaller smarter smooth smoother
    special specific stable stale static strict stricter strong stupid sure terrible third fourth fifth tidy tight tiny
    ugly unique unused valid verbose visible weak white whole wide wider yellow friendly costly lonely rid"""
)
ADJECTIVE_ENDINGS = ("able", "ible", "ful", "less", "ous", "ical")
NOUNS_WITH_ADJECTIVE_ENDINGS = words("table cable variable executable observable iterable callable deliverable")
