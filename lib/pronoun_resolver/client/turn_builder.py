"""Merges transcript records, oldest first, into turns."""

from __future__ import annotations

from ..conversation.turn import Turn, clipped
from .records import as_object, as_objects, as_text, blocks, is_rejection, rejection_remark, text_of, typed_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..runtime.fastjson import Json

_EDITING_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_SHELL_TOOLS = ("Bash", "PowerShell")
_MOST_TURNS = 40
_MOST_CALLS = 50


class TurnBuilder:
    __slots__ = ("_calls", "_failed_command", "_prompts_by_parent", "turns")

    def __init__(self) -> None:
        self.turns: list[Turn] = []
        self._calls: dict[str, tuple[str, str]] = {}  # by id: the command, or the newly edited file
        self._failed_command = ""
        self._prompts_by_parent: dict[str, tuple[object, Turn]] = {}

    def add(self, record: Json) -> Turn | None:
        """Returns the new turn if the record holds words that the person typed."""
        if text := typed_text(record):
            return self._add_prompt(record, text)
        typed = None
        for block in blocks(record):
            if record["type"] == "assistant" and not record.get("isApiErrorMessage"):
                self._add_assistant_block(block)
            elif block.get("type") == "tool_result":
                typed = self._add_result(record, block) or typed
        return typed

    def _append(self, turn: Turn) -> Turn:
        self.turns = [*self.turns[1 - _MOST_TURNS :], turn]
        return turn

    def _reply(self) -> Turn:
        is_replying = self.turns and self.turns[-1].role == "assistant"
        return self.turns[-1] if is_replying else self._append(Turn("assistant"))

    def _add_prompt(self, record: Json, text: str) -> Turn:
        # After a rewind both versions stay in the file, as two prompts with one parent.
        parent = as_text(record.get("parentUuid"))
        earlier = self._prompts_by_parent.get(parent)
        if parent and earlier and earlier[0] != record.get("uuid") and earlier[1] in self.turns:
            del self.turns[self.turns.index(earlier[1]) :]
        turn = self._append(Turn("user", text))
        self._prompts_by_parent = {key: kept for key, kept in self._prompts_by_parent.items() if kept[1] in self.turns}
        self._prompts_by_parent[parent] = (record.get("uuid"), turn)
        return turn

    def _add_assistant_block(self, block: Json) -> None:
        if block.get("type") == "text" and (text := as_text(block.get("text")).strip()):
            self._reply().say(text)
        elif block.get("type") == "tool_use":
            self._add_call(as_text(block.get("id")), block.get("name"), as_object(block.get("input")))

    def _add_call(self, call_id: str, tool: object, arguments: Json) -> None:
        reply = self._reply()
        if len(self._calls) > _MOST_CALLS:
            del self._calls[next(iter(self._calls))]
        if tool in _EDITING_TOOLS and (path := as_text(arguments.get("file_path") or arguments.get("notebook_path"))):
            self._calls[call_id] = ("", "" if path in reply.files else path)
            reply.edit(path)
        elif tool in _SHELL_TOOLS and (command := as_text(arguments.get("command"))):
            if command.split()[:2] == self._failed_command.split()[:2]:
                reply.error = ""
            reply.run(command)
            self._calls[call_id] = (reply.commands[-1], "")
        elif tool == "AskUserQuestion":
            reply.asked_first = reply.asked_first or not reply.acted
            for question in as_objects(arguments.get("questions"))[:1]:
                reply.say(as_text(question.get("question")))
                reply.options = [as_text(option.get("label")) for option in as_objects(question.get("options"))]
        elif tool == "ExitPlanMode":
            reply.say(as_text(arguments.get("plan")))

    def _add_result(self, record: Json, block: Json) -> Turn | None:
        output = text_of(block.get("content"))
        answers = as_object(as_object(record.get("toolUseResult")).get("answers"))
        command, new_file = self._calls.pop(as_text(block.get("tool_use_id")), ("", ""))
        if answers:
            return self._append(Turn("user", ", ".join(map(as_text, answers.values())), "answer"))
        if not block.get("is_error"):
            return None
        if new_file and self.turns and new_file in self.turns[-1].files:
            self.turns[-1].files.remove(new_file)
        if is_rejection(record, output):
            remark = rejection_remark(record, output)
            return self._append(Turn("user", remark, "rejection")) if remark else None
        if command:
            self._reply().error, self._failed_command = clipped(output), command
        return None
