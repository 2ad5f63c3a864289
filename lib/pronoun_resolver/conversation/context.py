"""A conversation given as a `context` list."""

from __future__ import annotations

from .turn import Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Conversation(Protocol):
        def turns(self) -> list[Turn] | None:
            """The latest turns, oldest first: [] before the first message, None if unknown."""

        def position(self) -> int:
            """A mark of how far the conversation has come."""

        def since(self, position: int) -> list[Turn]:
            """The first turns after that mark."""


class Context:
    """A conversation that is already in memory."""

    __slots__ = ("_turns",)

    def __init__(self, turns: list[Turn] | None) -> None:
        self._turns = turns

    def turns(self) -> list[Turn] | None:
        return self._turns

    def position(self) -> int:
        return len(self._turns or ())

    def since(self, position: int) -> list[Turn]:
        return (self._turns or [])[position:]


def parse_context(messages: object) -> Context:
    """Returns the conversation in a `context` list, where None is unknown. Raises ValueError if it is malformed."""
    if messages is None:
        return Context(None)
    if not isinstance(messages, list):
        raise ValueError("context must be a list of messages")
    return Context([_turn(message, f"context[{index}]") for index, message in enumerate(messages)])


def _turn(message: object, name: str) -> Turn:
    if not isinstance(message, dict):
        raise ValueError(f"{name} must be an object with a role and content")
    role, content, files = message.get("role"), message.get("content"), message.get("files")
    if role not in ("user", "assistant"):
        raise ValueError(f'{name}.role must be "user" or "assistant"')
    if not isinstance(content, str):
        raise ValueError(f"{name}.content must be a string")
    if files is not None and not (isinstance(files, list) and all(isinstance(path, str) for path in files)):
        raise ValueError(f"{name}.files must be a list of paths")
    turn = Turn(role, content)
    turn.files = list(dict.fromkeys(files or ()))
    turn.tries = len(turn.files)
    return turn
