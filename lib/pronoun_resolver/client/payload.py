"""A hook's standard input."""

from __future__ import annotations

from ..runtime import fastjson
from ..text.decoding import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.context import Conversation
    from ..runtime.fastjson import Json


class Payload:
    """A field of the wrong type reads as absent. Raises ValueError for JSON that doesn't parse."""

    __slots__ = ("_conversation", "_fields", "cwd", "prompt", "prompt_id", "session_id", "transcript_path")

    def __init__(self, data: bytes) -> None:
        text = decode(data)
        self._fields: Json = fastjson.loads(text) if text.lstrip().startswith("{") else {"prompt": text}
        self._conversation: Conversation | None = None
        self.cwd = self._text("cwd")
        self.prompt = self._text("prompt")
        self.prompt_id = self._text("prompt_id")
        self.session_id = self._text("session_id")
        self.transcript_path = self._text("transcript_path")

    def _text(self, name: str) -> str:
        value = self._fields.get(name)
        return value if isinstance(value, str) else ""

    @property
    def event(self) -> str:
        return self._text("hook_event_name")

    @property
    def is_prompt_event(self) -> bool:
        return self.event in ("", "UserPromptSubmit")

    @property
    def shell_command(self) -> str:
        """Of a Bash call that is about to run; else ""."""
        return self._text_argument("command", "Bash", "Monitor")

    @property
    def powershell_command(self) -> str:
        return self._text_argument("command", "PowerShell")

    @property
    def written_path(self) -> str:
        return self._text_argument("file_path", "Write")

    @property
    def written_text(self) -> str:
        return self._text_argument("content", "Write")

    @property
    def discards_worktree(self) -> bool:
        """Tells whether the call removes the worktree around `cwd` and its branch, with any unsaved work in them."""
        arguments = self._arguments("ExitWorktree")
        return arguments.get("action") != "keep" and bool(arguments.get("discard_changes"))

    def _arguments(self, *tools: str) -> Json:
        """Returns the call's input, if one of these tools is about to run."""
        is_call = self.event in ("", "PreToolUse") and self._text("tool_name") in tools
        arguments = self._fields.get("tool_input")
        return arguments if is_call and isinstance(arguments, dict) else {}

    def _text_argument(self, name: str, *tools: str) -> str:
        value = self._arguments(*tools).get(name)
        return value if isinstance(value, str) else ""

    @property
    def call_id(self) -> str:
        return self._text("tool_use_id")

    @property
    def permission_mode(self) -> str:
        return self._text("permission_mode")

    @property
    def is_subagent(self) -> bool:
        return bool(self._text("agent_id"))

    @property
    def is_second_stop(self) -> bool:
        """Tells whether another Stop hook has sent the assistant back to work in this turn."""
        return self._fields.get("stop_hook_active") is True

    @property
    def has_background_tasks(self) -> bool:
        return bool(self._fields.get("background_tasks"))

    @property
    def has_attachment(self) -> bool:
        attachments = self._fields.get("attachments")
        return isinstance(attachments, list) and bool(attachments)

    def conversation(self) -> Conversation:
        if self._conversation is None:
            self._conversation = self._open_conversation()
        return self._conversation

    def _open_conversation(self) -> Conversation:
        if self._fields.get("context") is None and self.transcript_path:
            from .transcript import Transcript

            return Transcript(self.transcript_path)

        from ..conversation.context import parse_context

        try:
            return parse_context(self._fields.get("context"))
        except ValueError:
            return parse_context(None)
