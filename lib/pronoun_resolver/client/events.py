"""The one parser of a transcript's records. It yields what was said, called, returned and edited."""

from __future__ import annotations

from .prompts import PLAN_OPENING, command_arguments, is_skill_command
from .transcript_records import as_object, as_objects, as_text, as_texts, blocks, text_of, typed_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal, Union

    from ..conversation.turn import Channel, Speaker
    from ..runtime.fastjson import Json

    CallKind = Literal["edit", "command", "question", "plan", "other"]
    Event = Union["Said", "Called", "Result", "Edited"]

SHELL_TOOLS = ("Bash", "PowerShell", "Monitor")
_EDITING_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_REFUSAL_OPENING = "The user doesn't want"
_REJECTION_MARK = "the user said:"


class Said:
    """Words of either side. With `is_handed_over`, the person set the turn going with a plan or a slash command."""

    __slots__ = ("channel", "is_handed_over", "role", "text")

    def __init__(self, role: Speaker, text: str, channel: Channel = "prompt", *, is_handed_over: bool = False) -> None:
        self.role = role
        self.text = text
        self.channel = channel
        self.is_handed_over = is_handed_over


class Called:
    """A tool call. `subject` is the path, the command or the plan. Each question comes with its described options."""

    __slots__ = ("id", "kind", "questions", "subject")

    def __init__(self, block: Json) -> None:
        tool, arguments = block.get("name"), as_object(block.get("input"))
        self.id = as_text(block.get("id"))
        self.kind: CallKind = "other"
        self.subject = ""
        self.questions: list[tuple[str, dict[str, str]]] = []
        if tool in _EDITING_TOOLS:
            self.kind, self.subject = "edit", as_text(arguments.get("file_path") or arguments.get("notebook_path"))
        elif tool in SHELL_TOOLS:
            self.kind, self.subject = "command", as_text(arguments.get("command"))
        elif tool == "ExitPlanMode":
            self.kind, self.subject = "plan", as_text(arguments.get("plan"))
        elif tool == "AskUserQuestion":
            self.kind, self.questions = "question", list(map(_question, as_objects(arguments.get("questions"))))


class Result:
    """How a call ended. The client records Esc during a call as a refusal too, but then the call `has_run`."""

    __slots__ = (
        "answers", "has_run", "id", "is_cut_off", "is_error", "is_refused", "is_refused_by_person", "output", "remark",
        "was_asked",
    )  # fmt: skip

    def __init__(self, record: Json, block: Json) -> None:
        self.id = as_text(block.get("tool_use_id"))
        self.is_error = bool(block.get("is_error"))
        self.output = output = text_of(block.get("content")) if self.is_error else ""
        self.answers = as_texts(list(as_object(as_object(record.get("toolUseResult")).get("answers")).values()))
        feedback = as_text(record.get("userFeedback"))
        decided_by = as_text(as_object(record.get("permissionDecision")).get("source"))
        self.was_asked = decided_by.startswith("user_")
        # The client died during the call, and wrote this record only when the session was resumed.
        self.is_cut_off = record.get("toolCallEnded") == "end_unknown"
        by_host = decided_by == "user_reject"
        by_person = bool(record.get("toolDenialByPerson") or feedback) or by_host or output.startswith(_REFUSAL_OPENING)
        self.is_refused = self.is_error and (by_person or bool(record.get("toolDenialKind")))
        self.has_run = not self.is_refused or bool(record.get("toolCallEnded"))
        self.is_refused_by_person = by_person and not self.has_run
        self.remark = (feedback or output.partition(_REJECTION_MARK)[2].strip()) if self.is_refused else ""


class Edited:
    """A change to one file, as far as the client recorded it. `before` and `after` are the whole file, if known."""

    __slots__ = ("after", "before", "hunks", "is_by_command", "path")

    def __init__(self, path: str, hunks: object, before: object, after: object, *, is_by_command: bool) -> None:
        self.path = path
        self.hunks = hunks
        self.before = before if isinstance(before, str) else None
        self.after = after if isinstance(after, str) else None
        self.is_by_command = is_by_command

    def lines(self) -> frozenset[str]:
        """Returns each line that was added or removed, after a + or -."""
        rows = (row for hunk in as_objects(self.hunks) for row in as_texts(hunk.get("lines")))
        return frozenset(row[0] + row[1:].strip() for row in rows if row.startswith(("+", "-")))


def events_of(record: Json) -> Iterator[Event]:
    if text := typed_text(record):
        yield Said("user", text, "interjection" if record["type"] == "attachment" else "prompt")
    elif record["type"] == "assistant":
        is_the_clients = (
            record.get("isApiErrorMessage") or as_object(record.get("message")).get("model") == "<synthetic>"
        )
        yield from () if is_the_clients else _from_the_assistant(record)
    elif results := [block for block in blocks(record) if block.get("type") == "tool_result"]:
        yield from _edits(as_object(record.get("toolUseResult")))
        yield from (Result(record, block) for block in results)
    elif (text := text_of(blocks(record))).startswith(PLAN_OPENING) or is_skill_command(text):
        yield Said("user", command_arguments(text) if is_skill_command(text) else text, is_handed_over=True)


def _from_the_assistant(record: Json) -> Iterator[Event]:
    for block in blocks(record):
        if block.get("type") == "tool_use":
            yield Called(block)
        elif block.get("type") == "text" and (text := as_text(block.get("text")).strip()):
            yield Said("assistant", text)


def _question(question: Json) -> tuple[str, dict[str, str]]:
    options = {
        as_text(one.get("label")): as_text(one.get("description")) for one in as_objects(question.get("options"))
    }
    return as_text(question.get("question")), options


def _edits(outcome: Json) -> Iterator[Edited]:
    """The client records what a shell command changed only in auto and bypass modes."""
    if path := as_text(outcome.get("filePath") or outcome.get("notebook_path")):
        before = "" if outcome.get("type") == "create" else outcome.get("originalFile", outcome.get("original_file"))
        after = _replaced(outcome) if "oldString" in outcome else outcome.get("content", outcome.get("updated_file"))
        yield Edited(path, outcome.get("structuredPatch"), before, after, is_by_command=False)
    changes = as_object(outcome.get("bashEditDiff"))
    hunks = {as_text(file.get("filePath")): file.get("hunks") for file in as_objects(changes.get("files"))}
    for path in dict.fromkeys((*as_texts(changes.get("changedFiles")), *hunks)):
        yield Edited(path, hunks.get(path), None, None, is_by_command=True)


def _replaced(outcome: Json) -> str | None:
    """Returns the file after an Edit, of which the client records only the file before it and the two strings."""
    before, old, new = (as_text(outcome.get(key)) for key in ("originalFile", "oldString", "newString"))
    if not old or old not in before:
        return None
    if not new and not old.endswith("\n") and f"{old}\n" in before:  # the client then deletes the line's end too
        old += "\n"
    return before.replace(old, new, -1 if outcome.get("replaceAll") else 1)
