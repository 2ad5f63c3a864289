"""Prompts that take up what the assistant offered."""

from __future__ import annotations

from . import Rule

_OPENING = "^ :interjection|:break|APPROVING|then|now|just|so*"

RULES = (
    Rule(
        "hedged-answer",
        "no-acceptance",
        "The answer refuses or puts off.",
        patterns=(f"{_OPENING} [no|nope|nah|not|wait]", f"{_OPENING} [but] ... ?"),
        unless=("[no] problem|worries",),
        fires=("no, go ahead with the tests", "ok wait", "yes, but is it used?"),
        spares=("yes", "no problem, go ahead"),
    ),
    Rule(
        "go-ahead",
        "acceptance",
        "The prompt opens with a yes, or tells the assistant to go on.",
        patterns=(
            f"{_OPENING} [yes|yeah|yea|yep|yup|ya|y|sure|agreed|approved|confirmed|lgtm]",
            f"{_OPENING} [ok|okay|k|alright|fine|please] :interjection|:break* ^",
            f"{_OPENING} (let) (us) [go] ahead|for|on|:break",
            f"{_OPENING} (let) (us) [do] it|that|this|so|both|:break",
            "^ no problem|worries :break* [go] ahead|for",
            f"{_OPENING} [proceed|continue]",
            f"{_OPENING} [sounds] APPROVING|right",
        ),
        fires=(
            "yes, and add tests",
            "ok, thanks",
            "go for it",
            "please do",
            "no problem, go ahead",
            "proceed",
            "sounds good",
        ),
        spares=("ok now add tests", "do the tests pass?", "go to line 3"),
    ),
)
