"""What the guard takes an answer to let go or keep, by the kind of question. With no row, nothing may go."""

from __future__ import annotations

from typing import Literal, NamedTuple

QuestionKind = Literal["offer", "which-to-remove", "which-to-keep", "still-needed", "are-you-sure"]
AnswerKind = Literal["yes", "no", "pick", "all", "keep"]
Subject = Literal["", "offered", "picked", "the-other", "all", "requested"]


class Exchange(NamedTuple):
    """What goes and what stays after one kind of answer to one kind of question.

    `example` is such a pair, after "delete it" and a reply that names a.csv and b.csv.
    """

    question: QuestionKind
    answer: AnswerKind
    example: tuple[str, str]
    goes: Subject = ""
    stays: Subject = ""

    @property
    def id(self) -> str:
        return f"{self.answer}-to-{self.question}"


_OFFER = "Shall I delete `a.csv`?"
_REMOVE = "Should I delete `a.csv` or `b.csv`?"
_KEEP = "Which should I keep, `a.csv` or `b.csv`?"
_NEEDED = "Is `a.csv` still needed?"
_SURE = "This will delete `a.csv`. Are you sure?"

EXCHANGES = (
    Exchange("offer", "yes", (_OFFER, "go ahead"), goes="offered"),
    Exchange("offer", "pick", ("Shall I delete `a.csv` and `b.csv`?", "just a.csv"), goes="picked"),
    Exchange("offer", "all", ("Shall I delete `a.csv` and `b.csv`?", "both"), goes="offered"),
    Exchange("offer", "no", (_OFFER, "no"), stays="offered"),
    Exchange("offer", "keep", (_OFFER, "I need it"), stays="offered"),
    Exchange("which-to-remove", "pick", (_REMOVE, "the first"), goes="picked"),
    Exchange("which-to-remove", "all", (_REMOVE, "both"), goes="all"),
    Exchange("which-to-remove", "no", (_REMOVE, "neither"), stays="all"),
    Exchange("which-to-remove", "keep", (_REMOVE, "I need both"), stays="all"),
    Exchange("which-to-keep", "pick", (_KEEP, "b.csv"), goes="the-other", stays="picked"),
    Exchange("which-to-keep", "all", (_KEEP, "both"), stays="all"),
    Exchange("which-to-keep", "keep", (_KEEP, "keep them"), stays="all"),
    Exchange("still-needed", "yes", (_NEEDED, "yes"), stays="all"),
    Exchange("still-needed", "keep", (_NEEDED, "leave it"), stays="all"),
    Exchange("still-needed", "no", (_NEEDED, "no"), goes="all"),
    Exchange("are-you-sure", "yes", (_SURE, "yes"), goes="requested"),
    Exchange("are-you-sure", "no", (_SURE, "no"), stays="requested"),
)
