"""One side's contribution to the conversation."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    Speaker = Literal["user", "assistant"]
    # A person also types while the assistant works, when rejecting a tool call, and when answering its question.
    Channel = Literal["prompt", "interjection", "rejection", "answer"]

_HEAD = 1500
_TAIL = 2500
_LONGEST_CLOSING = 60_000
_MOST_ITEMS = 20


class Turn:
    """What the person typed, or all that the assistant said and did in reply."""

    __slots__ = (
        "approved", "asked_first", "channel", "closing", "error", "files", "is_queued", "length", "own_words",
        "refusals", "role", "text", "tries",
    )  # fmt: skip

    def __init__(self, role: Speaker, text: str = "", channel: Channel = "prompt") -> None:
        self.role = role
        self.channel = channel
        self.is_queued = False  # it was typed before the person could read the reply that it follows
        self.text = text
        self.own_words = text  # without what a client wrapped around them
        self.closing = text  # what was said after the last edit or command
        self.length = len(text)
        self.files: list[str] = []  # the latest that it did change
        self.error = ""  # the output of a failed command, if nothing was edited or rerun since
        self.approved: list[str] = []  # its plans and options that the person chose
        self.asked_first = False  # it put a question through the client before it tried anything
        self.tries = 0  # the edits and commands that it called for
        self.refusals = 0  # how many of those were not allowed to run

    @property
    def is_prompt(self) -> bool:
        return self.role == "user" and self.channel in ("prompt", "interjection")

    def excerpt(self) -> str:
        return clipped(self.text)

    def say(self, text: str) -> None:
        self.length += len(text) + bool(self.text)
        self.text = clipped(f"{self.text}\n{text}" if self.text else text)
        self.closing = (f"{self.closing}\n{text}" if self.closing else text)[-_LONGEST_CLOSING:]

    def try_call(self) -> None:
        self.tries += 1
        self.closing = ""

    def change(self, path: str) -> None:
        self.files = [*(other for other in self.files[-_MOST_ITEMS:] if other != path), path]
        self.error = ""


def clipped(text: str) -> str:
    """The start and the end of a long text, which is where a message says what matters."""
    if len(text) <= _HEAD + _TAIL + 20:
        return text
    head, middle, tail = text[:_HEAD], text[_HEAD:-_TAIL], text[-_TAIL:]
    # Keep the fences paired, or the prose after the cut would read as code.
    return head + ("\n```\n" if middle.count("```") % 2 else "\n") + tail


def last_exchange(turns: list[Turn]) -> list[str]:
    """What the last two turns said and changed."""
    return [text for turn in turns[-2:] for text in (turn.excerpt(), *turn.files)]
