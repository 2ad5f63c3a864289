"""Candidates from what the person raised."""

from __future__ import annotations

from ..patterns.grammar import FRAMING_NOUNS
from ..patterns.requests import VERBS_BY_KIND
from ..text.labels import clean_label
from ..text.prose import Prose
from ..text.tagging import Tagged
from .candidate import Candidate
from .problems import reports_a_problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.turn import Turn
    from ..detection.request import Request

_MOST_KEYWORDS = 3


def topics(turns: list[Turn], request: Request) -> list[Candidate]:
    """These are never stored by their label, which comes from the person's words."""
    found = []
    if request.verb in VERBS_BY_KIND["project"]:
        found.append(Candidate("the project as a whole", "project", "conversation_topic", 0.2))
    raised = next((turn for turn in reversed(turns) if turn.role == "user"), None)
    if raised and (words := keywords(raised)):
        if request.verb in VERBS_BY_KIND["problem"] and reports_a_problem(raised.text[:300]):
            found.append(Candidate("fault that the user reported", "problem", "conversation_topic", 0.3))
        found.append(Candidate(clean_label(f"earlier topic: {' '.join(words)}"), "topic", "conversation_topic", 0.48))
    return found


def keywords(turn: Turn) -> list[str]:
    text = Tagged(Prose(turn.text[:300]))
    nouns = (word for word, tag in zip(text.words, text.tags) if tag == "noun" and word[0] != "<" and len(word) > 1)
    return list(dict.fromkeys(word for word in nouns if word not in FRAMING_NOUNS))[:_MOST_KEYWORDS]
