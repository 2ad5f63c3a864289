"""A thing that a reference may mean."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    CandidateKind = Literal["change", "problem", "proposal", "list_item", "file"]


class Candidate:
    """One reading of a reference. `targets` are its names, and `label` is "" if it can't be shown whole."""

    __slots__ = ("is_destructive", "kind", "label", "offer", "signal", "targets", "verbs")

    def __init__(self, label: str, kind: CandidateKind, signal: str, targets: list[str]) -> None:
        self.label = label
        self.kind = kind
        self.signal = signal
        self.targets = targets
        self.verbs: list[str] = []  # what an offer would do
        self.offer = ""  # the assistant's whole words, if it is an offer
        self.is_destructive = False
