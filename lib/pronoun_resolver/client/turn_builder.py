"""Merges a transcript's events, oldest first, into turns."""

from __future__ import annotations

from ..conversation.turn import Turn, clipped
from .events import Called, Edited, Result, Said, events_of
from .prompts import own_words
from .transcript_records import as_text, folder_of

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
        """Removes a refused or failed call from the work that its reply did."""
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
        typed = None
        for event in events_of(record):
            if isinstance(event, Called):
                self._add_call(event, folder_of(record))
            elif isinstance(event, Result):
                typed = self._add_result(event) or typed
            elif isinstance(event, Edited):
                if event.is_by_command:  # the edit of a file tool was counted at its call
                    self._reply().change(_from(folder_of(record), event.path))
            elif event.role == "assistant":
                self._reply().say(event.text)
            elif not event.is_handed_over:
                typed = self._add_prompt(record, event)
        return typed

    def add_opening(self, said: Said) -> None:
        """Adds a turn that the person began with a plan or a slash command. For the guard, those are their words."""
        self._append(_typed(said.text, "prompt"))

    def _append(self, turn: Turn) -> Turn:
        self.turns = [*self.turns[1 - _MOST_TURNS :], turn]
        return turn

    def _reply(self) -> Turn:
        is_replying = self.turns and self.turns[-1].role == "assistant"
        return self.turns[-1] if is_replying else self._append(Turn("assistant"))

    def _add_prompt(self, record: Json, said: Said) -> Turn:
        # After a rewind both versions stay in the file, as two prompts with one parent.
        parent = as_text(record.get("parentUuid"))
        earlier = self._prompts_by_parent.get(parent)
        if parent and earlier and earlier[0] != record.get("uuid") and earlier[1] in self.turns:
            del self.turns[self.turns.index(earlier[1]) :]
        turn = self._append(_typed(said.text, said.channel))
        turn.is_queued = record.get("promptSource") == "queued" or said.channel == "interjection"
        self._prompts_by_parent = {key: kept for key, kept in self._prompts_by_parent.items() if kept[1] in self.turns}
        self._prompts_by_parent[parent] = (record.get("uuid"), turn)
        return turn

    def _add_call(self, called: Called, cwd: str) -> None:
        """Counts a call as done until its result says otherwise, since most results are never parsed."""
        if len(self._calls) > _MOST_CALLS:
            del self._calls[next(iter(self._calls))]
        reply = self._reply()
        call = self._calls[called.id] = _Call(reply)
        if called.kind == "edit" and (path := _from(cwd, called.subject)):
            call.is_work, call.new_file = True, "" if path in reply.files else path
            reply.change(path)
        elif called.kind == "command" and called.subject:
            call.is_work, call.program = True, called.subject.split(None, 2)[:2]
            reply.error = "" if call.program == self._failed_program else reply.error
        elif called.kind == "question":
            reply.asked_first = reply.asked_first or not reply.tries
            for question, options in called.questions:
                call.options.update(options)
                reply.say("\n- ".join((question, *options)))
        elif called.kind == "plan":
            call.plan = called.subject
            reply.approved.append(call.plan)
            reply.say(call.plan)
        if call.is_work:
            reply.try_call()

    def _add_result(self, result: Result) -> Turn | None:
        call = self._calls.pop(result.id, None)
        if result.answers:
            if call:
                call.reply.approved += [call.options[answer] for answer in result.answers if call.options.get(answer)]
            return self._append(_typed(", ".join(result.answers), "answer"))
        if call and result.is_error:
            call.take_back(is_refused=result.is_refused)
            if call.program and not result.is_refused:
                call.reply.error, self._failed_program = clipped(result.output), call.program
        return self._append(_typed(result.remark, "rejection")) if result.remark else None


def _typed(text: str, channel: Channel) -> Turn:
    turn = Turn("user", text, channel)
    turn.own_words = own_words(text)
    return turn


def _from(cwd: str, path: str) -> str:
    """The path as the person would write it in that folder."""
    return path[len(cwd) + 1 :] if cwd and path.startswith((f"{cwd}/", f"{cwd}\\")) else path
