"""What a reply says about the things that it names. A cue reaches the names of its own clause, or of its list."""

from __future__ import annotations

from . import Rule

_IN_USE = "used|needed|required|referenced|imported|loaded|active|use|need|needs|uses|reads|imports|loads|references"

RULES = (
    Rule(
        "said-to-keep",
        "needed",
        "The reply warns against removing it.",
        patterns=("NEGATIONS :adverb* (safe) (to|be) [~REMOVING|~touch]", "[~KEEPING|~stay]"),
        unless=("NEGATIONS|no (need) (to) [~KEEPING]", ":nominal|what BE&!be + [left] :edge"),
        fires=("Do not delete a.csv", "a.csv should stay"),
        spares=("Delete a.csv", "No need to keep a.csv", "Only a.csv is left"),
    ),
    Rule(
        "said-unused",
        "unwanted",
        "The reply says that nothing needs it.",
        patterns=(
            "[unused|unneeded|unreferenced|obsolete|stale|dead|orphaned|redundant|leftover|leftovers|outdated|merged]",
            f"NEGATIONS|nothing|nobody|longer|neither (else|in|being|be) :adverb* [{_IN_USE}]",
            "safe|safely|can|could + (to|be) + [~REMOVING|go]",
        ),
        unless=("NEGATIONS :adverb* [unused|stale|dead|merged]",),
        fires=("a.csv is stale", "nothing reads a.csv", "a.csv is safe to delete"),
        spares=("a.csv is not merged", "the app reads a.csv"),
    ),
    Rule(
        "said-in-use",
        "needed",
        "The reply says that something needs it.",
        patterns=(
            "BE + [used|needed|required|referenced|imported|loaded|active|current|important|live]",
            ":break [needed|required|active|current|used] :break|by",
            "still [used|needed|required]",
            "in [use]",
            ":noun|it + [needs|uses|reads|imports|loads|requires] <name>",
            "still|which|that (_) (_) [needs|uses|reads|imports|loads|need|use]",
            "NEGATIONS :adverb* [merged|pushed]",
        ),
        fires=(
            "a.csv is required",
            "Is a.csv still used?",
            "a.csv (active)",
            "In use: a.csv",
            "a.csv, which the app needs",
            "The app reads a.csv",
            "fix/a is not merged",
        ),
        spares=("a.csv is not used",),
    ),
    Rule(
        "said-consulted",
        "consulted",
        "The assistant only looked there, or did its own work there.",
        patterns=(
            "i|^ (have) + [checked|searched|read|looked|scanned|grepped|inspected|reviewed|compared|ran|consulted]",
            ":noun [checked|searched|consulted] :",
            "i|^ (have) + [deleted|removed|updated|changed|edited|fixed]",
        ),
        fires=("I checked a.csv", "Files searched: a.csv", "I removed a.csv"),
        spares=("I found a.csv",),
    ),
)
