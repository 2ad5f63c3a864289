"""Which pronouns point outside the prompt."""

from __future__ import annotations

from . import Rule

# These clear any pronoun, a lone demonstrative included.
FILTERS = (
    Rule(
        "set-phrase",
        "spare",
        "The word belongs to an idiom or an acknowledgement.",
        patterns=(
            "got|worth|damn|screw|forget|nailed|appreciate|love [it] + :edge",
            "got [it] (all) wrong|right + :edge",
            "[that] is it|all (for) (now|today) + :edge",
            "[that] fixed|did|solved it + :edge",
            "that is|fixed|did|solved [it] (for) (now|today) + :edge",
            "[that] (being) said",
            "having said [that]",
            "[this|that] is why",
            "[this|that] is (exactly) what i",
            "as [it] is|were|stands + :edge",
            "if|does [that] ~make|helps (sense) + :edge",
            "other than [that]",
            "before|after [that] SUBJECTS",
            "you mention [it]",
            "i understand [it|this|that] correctly|right",
        ),
        fires=(
            "got it",
            "you got it all wrong",
            "that is all for now",
            "that's it for today",
            "that fixed it",
            "that said, add tests",
            "having said that, add tests",
            "that is why we cache",
            "that is exactly what I wanted",
            "as it stands, CI is slow",
            "if that makes sense",
            "other than that, no news",
            "but before that I want tests",
            "now that you mention it, add tests",
            "if I understand it correctly, we cache",
        ),
        spares=("got it working?", "make it so much faster", "where do I get it?", "that is exactly what breaks"),
    ),
    Rule(
        "approval",
        "spare",
        "The sentence only approves, and asks nothing of the referent.",
        patterns=(
            ":edge|think + [_] + (BE|~LINKING) + APPROVING|~work|~help|fixed (APPROVING) (for) (me|now) + :edge",
            ":edge|think + [_] + BE|~LINKING + (ARTICLES) APPROVING APPRAISED_NOUNS + :edge",
            ":edge|think + [_] + ~make sense + :edge",
            ":edge + [_] + ~seem to work + :edge",
            ":edge i|we (really) like|love [_] (a) (lot|now) :edge&!:subordinator|but !but",
        ),
        unless=("if|whether [_]", "[_] (BE|~LINKING|:adverb) NEGATIONS|only|almost", "[_] .. ?|if"),
        fires=(
            "that works",
            "it looks good",
            "this is the right approach",
            "I think that makes sense",
            "that seems to work",
            "I really like that, thanks",
        ),
        spares=("that works?", "it only works locally", "that is not right", "check if it works"),
    ),
    Rule(
        "introduced",
        "spare",
        "The referent comes next, after a colon or as a name.",
        given="introduced",
        fires=("explain this: how tokens expire", "look at this\nsrc/app.py", "is this true?: tokens expire"),
        spares=("explain this:", "move this to src/app.py"),
    ),
    Rule(
        "attached",
        "spare",
        "The referent is pasted or attached.",
        given="attached",
        fires=("why does this happen?\n```\nboom\n```", "fix it [Image #1]"),
        spares=("it broke again after we changed all of the settings on the server\n```\nboom\n```",),
    ),
)

RULES = (
    *FILTERS,
    Rule(
        "named-earlier",
        "spare",
        "The prompt has already named a thing that fits.",
        given="antecedent",
        fires=("add a button and make it blue", "list the files and sort them"),
        spares=(
            "the hook blocked it",
            "create a branch and fix it",
            "open the config and delete them",
            "get rid of it",
        ),
    ),
    Rule(
        "pronoun-points-outside",
        "flag",
        "Nothing in the prompt supplies the referent.",
        fires=("fix it", "update their names", "that's a good cleanup. ship it"),
        spares=("fix the parser and test it",),
    ),
)
