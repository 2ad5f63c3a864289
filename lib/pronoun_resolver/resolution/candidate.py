"""A thing that a reference may mean."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    Kind = Literal["change", "problem", "proposal", "topic", "list_item", "project", "file"]


class Candidate:
    """`salience` says how much the conversation puts it forward; `score` adds the fit with the request."""

    __slots__ = ("is_one_of_several", "kind", "label", "salience", "score", "signal")

    def __init__(
        self, label: str, kind: Kind, signal: str, salience: float, *, is_one_of_several: bool = False
    ) -> None:
        self.label = label
        self.kind = kind
        self.signal = signal
        self.salience = salience
        self.score = salience
        self.is_one_of_several = is_one_of_several
