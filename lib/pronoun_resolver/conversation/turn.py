"""One side's contribution to the conversation."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    Role = Literal["user", "assistant"]
    Channel = Literal["prompt", "rejection", "answer"]

_HEAD = 1500
_TAIL = 2500
_MOST_ITEMS = 20


class Turn:
    """What the person typed, or all that the assistant said and did in reply."""

    __slots__ = (
        "asked_first", "channel", "closing", "commands", "error", "files", "length", "options", "role", "targets",
        "text",
    )  # fmt: skip

    def __init__(self, role: Role, text: str = "", channel: Channel = "prompt") -> None:
        self.role = role
        self.channel = channel  # a person also types when rejecting a tool call or answering a question
        self.text = text
        self.closing = text  # what was said after the last edit or command
        self.length = len(text)
        self.targets: list[str] = []  # the first files that it tried to edit
        self.files: list[str] = []  # the latest that it did edit
        self.commands: list[str] = []
        self.error = ""  # the output of a failed command, if nothing was edited or rerun since
        self.options: list[str] = []
        self.asked_first = False  # it put a question through the client before it acted

    @property
    def acted(self) -> bool:
        return bool(self.targets or self.commands)

    def excerpt(self) -> str:
        return clipped(self.text)

    def say(self, text: str) -> None:
        self.length += len(text) + bool(self.text)
        self.text = clipped(f"{self.text}\n{text}" if self.text else text)
        self.closing = clipped(f"{self.closing}\n{text}" if self.closing else text)

    def edit(self, path: str) -> None:
        self.targets = [*self.targets, path][:_MOST_ITEMS]
        self.files = [*(other for other in self.files[-_MOST_ITEMS:] if other != path), path]
        self.closing = self.error = ""

    def run(self, command: str) -> None:
        self.commands = [*self.commands[-_MOST_ITEMS:], command[:_HEAD]]
        self.closing = ""


def clipped(text: str) -> str:
    """The start and the end of a long text, which is where a message says what matters."""
    if len(text) <= _HEAD + _TAIL + 20:
        return text
    head, middle, tail = text[:_HEAD], text[_HEAD:-_TAIL], text[-_TAIL:]
    # Keep the fences paired, or the prose after the cut would read as code.
    return head + ("\n```\n" if middle.count("```") % 2 else "\n") + tail
