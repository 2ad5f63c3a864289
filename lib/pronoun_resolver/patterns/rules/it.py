"""The "it" that points at nothing and only fills a place in the sentence."""

from __future__ import annotations

from . import Rule, pronouns

_IS = "+ :auxiliary* +"  # what may stand between "it" and its predicate
_CLAUSE = "CLAUSE_OPENERS&!to _"
_TO_DO = "to + :finite"

RULES = (
    Rule(
        "it-acronym", "dummy", "A pronoun takes no article, so this is IT.",
        patterns=("ARTICLES|our|my|your [it]",),
        fires=("ask the IT team",),
        spares=("ASK IT",),
    ),
    Rule(
        "it-extraposed", "dummy", "The real subject or object follows, as an infinitive or a clause.",
        patterns=(
            f"[it] {_IS} (~seem|~feel|~get|~become) + JUDGING|REPORTED_PARTICIPLES to + :finite|:noun",
            f"[it] {_IS} (~seem|~feel|~get|~become) + JUDGING|REPORTED_PARTICIPLES {_CLAUSE}",
            f"[it] {_IS} JUDGING|:adjective for .. {_TO_DO}",
            f"[it] {_IS} :adjective|-er|-ic|-al|-ive to|that + :finite|:nominal|:pronoun",
            f"[it] {_IS} _* JUDGING_NOUNS to|that|if _",
            f"[it] {_IS} worth :ing",
        ),
        unless=(
            ":verb&!~make|~find|~REPORTING|~know [it] + !:auxiliary",
            f"[it] {_IS} ready|able|unable|likely|free to",
            f"[it] {_IS} :adjective&!JUDGING to !:verb",
            "[it] + :auxiliary* :adverb* too !JUDGING",
            f"[it] {_IS} TOUGH to _ :break",
            "[it] + :verb&!~seem|~feel|~get|~become|REPORTED_PARTICIPLES",
        ),
        fires=(
            "is it possible to pin Node?", "it would be great if CI were faster", "make it easy to add themes",
            "is it hard for a new user to install?", "it is cleaner to inline the call",
            "it is a good idea to pin Node", "is it worth caching?",
        ),
        spares=(
            "is it safe?", "it is hard to read", "it is ready to ship now", "keep it simple to avoid bugs",
            "it is specific to Linux", "it is too big to load in memory", "it causes a problem if we retry",
        ),
    ),
    Rule(
        "it-after-how", "dummy", "The predicate comes first, after \"how\".",
        patterns=("how + JUDGING (:auxiliary) [it] (:auxiliary) (be) to",),
        fires=("how hard would it be to add SSO?",),
        spares=("how big is it?",),
    ),
    Rule(
        "it-seems", "dummy", "A verb such as \"seem\" introduces a whole clause.",
        patterns=(
            f"[it] {_IS} ~seem|~appear SUBJECTS|that|the|this|:noun",
            f"[it] {_IS} ~seem|~appear to me",
            f"[it] {_IS} ~RAISING_VERBS like|as _ .. :finite",
            f"[it] {_IS} ~turn out !to",
        ),
        fires=(
            "it seems the cache is stale", "it seems to me too slow", "it looks like we need Redis",
            "it turns out we need Redis",
        ),
        spares=("it seems slow", "it looks like a bug"),
    ),
    Rule(
        "it-impersonal-verb", "dummy", "The verb's real subject follows it, or it has none.",
        patterns=(
            f"[it] {_IS} ~take|~cost .. {_TO_DO}",
            f"how long .. [it] {_IS} ~take",
            f"[it] {_IS} ~make (_) sense CLAUSE_OPENERS|for _",
            f"[it] {_IS} ~EXTRAPOSING_VERBS (_) CLAUSE_OPENERS _",
            "when [it] comes to",
            "[it] + depends :break",
        ),
        unless=("~make|~let [it]",),
        fires=(
            "it takes a minute to build", "how long does it take?", "does it make sense to shard?",
            "it doesn't matter how we sort", "when it comes to tests, be strict", "it depends",
        ),
        spares=("does it take arguments?", "does it make sense?", "make it take a flag to skip tests"),
    ),
    Rule(
        "it-weather-or-time", "dummy", "The sentence is about the weather or the time.",
        patterns=(f"[it] {_IS} WEATHER_AND_TIME",),
        unless=(":verb [it] + !:auxiliary",),
        fires=("it is late, stop here",),
        spares=("it is slow", "run it early"),
    ),
    Rule(
        "it-cleft", "dummy", "The sentence is split to stress one part.",
        patterns=("[it] is|was + the|you|me|until _* that|who :finite",),
        fires=("it was the migration that broke login",),
        spares=("it was the migration",),
    ),
    Rule(
        "question-tag", "spare", "A question tag repeats the sentence's subject.",
        patterns=(":auxiliary not [it] ?|^",),
        fires=("Python 3.9 is enough, isn't it?",),
        spares=("isn't it broken?",),
    ),
    *pronouns.RULES,
)
