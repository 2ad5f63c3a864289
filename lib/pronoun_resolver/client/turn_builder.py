"""Merges transcript records, oldest first, into turns."""

from __future__ import annotations

from ..conversation.turn import Turn, clipped
from .prompts import command_arguments, is_skill_command, own_words
from .records import (
    EDITING_TOOLS,
    SHELL_TOOLS,
    as_object,
    as_objects,
    as_text,
    as_texts,
    blocks,
    edited_path,
    is_rejection,
    rejection_remark,
    shell_changes,
    text_of,
    typed_text,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.turn import Channel
    from ..runtime.fastjson import Json

_MOST_TURNS = 40
_MOST_CALLS = 50


class _Call:
    """What a tool call added to its reply."""

    __slots__ = ("is_work", "new_file", "options", "plan", "program", "reply")

    def __init__(self, reply: Turn) -> None:
        self.reply = reply
        self.is_work = False
        self.new_file = ""
        self.program: list[str] = []  # a command's first two words, by which a rerun is known
        self.plan = ""
        self.options: dict[str, str] = {}

    def take_back(self, *, is_refused: bool) -> None:
        """A call that was refused or that failed is not work done."""
        self.reply.refusals += self.is_work and is_refused
        if self.new_file in self.reply.files:
            self.reply.files.remove(self.new_file)
        if self.plan in self.reply.approved:
            self.reply.approved.remove(self.plan)


class TurnBuilder:
    __slots__ = ("_calls", "_failed_program", "_prompts_by_parent", "turns")

    def __init__(self) -> None:
        self.turns: list[Turn] = []
        self._calls: dict[str, _Call] = {}
        self._failed_program: list[str] = []
        self._prompts_by_parent: dict[str, tuple[object, Turn]] = {}

    def add(self, record: Json) -> Turn | None:
        """Returns the new turn if the record holds words that the person typed."""
        if text := typed_text(record):
            return self._add_prompt(record, text)
        typed = None
        for block in blocks(record):
            if record["type"] == "assistant" and not record.get("isApiErrorMessage"):
                self._add_assistant_block(record, block)
            elif block.get("type") == "tool_result":
                typed = self._add_result(record, block) or typed
        return typed

    def add_opening(self, text: str) -> None:
        """A turn that the person began with a plan or a slash command. For the guard, those are their words."""
        self._append(_typed(command_arguments(text) if is_skill_command(text) else text, "prompt"))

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
        turn = self._append(_typed(text, "interjection" if record["type"] == "attachment" else "prompt"))
        self._prompts_by_parent = {key: kept for key, kept in self._prompts_by_parent.items() if kept[1] in self.turns}
        self._prompts_by_parent[parent] = (record.get("uuid"), turn)
        return turn

    def _add_assistant_block(self, record: Json, block: Json) -> None:
        if block.get("type") == "text" and (text := as_text(block.get("text")).strip()):
            self._reply().say(text)
        elif block.get("type") == "tool_use":
            if len(self._calls) > _MOST_CALLS:
                del self._calls[next(iter(self._calls))]
            call = self._calls[as_text(block.get("id"))] = _Call(self._reply())
            self._start(call, block.get("name"), as_object(block.get("input")), as_text(record.get("cwd")))

    def _start(self, call: _Call, tool: object, arguments: Json, cwd: str) -> None:
        """A call counts as done until its result says otherwise, since most results are never parsed."""
        reply = call.reply
        if tool in EDITING_TOOLS and (path := _from(cwd, edited_path(arguments))):
            call.is_work, call.new_file = True, "" if path in reply.files else path
            reply.change(path)
        elif tool in SHELL_TOOLS and (command := as_text(arguments.get("command"))):
            call.is_work, call.program = True, command.split(None, 2)[:2]
            reply.error = "" if call.program == self._failed_program else reply.error
        elif tool == "AskUserQuestion":
            reply.asked_first = reply.asked_first or not reply.tries
            for question in as_objects(arguments.get("questions")):
                options = {
                    as_text(one.get("label")): as_text(one.get("description"))
                    for one in as_objects(question.get("options"))
                }
                call.options.update(options)
                reply.say("\n- ".join((as_text(question.get("question")), *options)))
        elif tool == "ExitPlanMode":
            call.plan = as_text(arguments.get("plan"))
            reply.approved.append(call.plan)
            reply.say(call.plan)
        if call.is_work:
            reply.try_call()

    def _add_result(self, record: Json, block: Json) -> Turn | None:
        call = self._calls.pop(as_text(block.get("tool_use_id")), None)
        if answers := as_texts(list(as_object(as_object(record.get("toolUseResult")).get("answers")).values())):
            if call:
                call.reply.approved += [call.options[answer] for answer in answers if call.options.get(answer)]
            return self._append(_typed(", ".join(answers), "answer"))
        for path in as_texts(shell_changes(record).get("changedFiles")) if call else ():
            self._reply().change(_from(as_text(record.get("cwd")), path))
        if not block.get("is_error"):
            return None
        output = text_of(block.get("content"))
        is_refused = is_rejection(record, output)
        if call:
            call.take_back(is_refused=is_refused)
            if call.program and not is_refused:
                call.reply.error, self._failed_program = clipped(output), call.program
        remark = rejection_remark(record, output) if is_refused else ""
        return self._append(_typed(remark, "rejection")) if remark else None


def _typed(text: str, channel: Channel) -> Turn:
    turn = Turn("user", text, channel)
    turn.own_words = own_words(text)
    return turn


def _from(cwd: str, path: str) -> str:
    """The path as the person would write it in that folder."""
    return path[len(cwd) + 1 :] if cwd and path.startswith((f"{cwd}/", f"{cwd}\\")) else path
