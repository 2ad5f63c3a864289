"""The hook never shows a thing that is to be kept, and never takes a remark for an offer."""

import pytest

from pronoun_resolver.advice import advise
from pronoun_resolver.conversation.context import parse_context
from pronoun_resolver.learning.calibration import Calibration


def advice_after(reply, prompt, files=()):
    context = [{"role": "user", "content": "look"}, {"role": "assistant", "content": reply, "files": list(files)}]
    return advise(prompt, parse_context(context).turns, Calibration)


@pytest.mark.parametrize(
    ("reply", "prompt", "files"),
    [
        ("Want me to delete `a.py` and `b.py`?", "yes, but keep b.py", []),
        ("I wrote both.", "keep b.py, delete the other", ["a.py", "b.py"]),
        ("I wrote both.", "delete them except b.py", ["a.py", "b.py"]),
        ("I changed both.", "revert that but keep b.py", ["a.py", "b.py"]),
        ("I wrote both. Keep `b.py`, it is needed.", "delete it", ["a.py", "b.py"]),
    ],
)
def test_what_is_kept_is_no_candidate(reply, prompt, files):
    assert advice_after(reply, prompt, files).output.endswith('risk=destructive | candidates: "a.py"]')


@pytest.mark.parametrize(
    "reply",
    ["This will make the page faster. Any questions?", "I'll leave the branch. Let me know if you need anything else."],
)
def test_a_closing_remark_is_no_offer(reply):
    assert "[CONTEXT" not in advice_after(reply, "ok do it").output
