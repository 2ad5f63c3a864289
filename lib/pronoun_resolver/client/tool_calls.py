"""Who attends a tool call, and the answers with which a hook holds one or speaks to the person."""

from __future__ import annotations

from ..runtime import fastjson
from ..runtime.system import getenv

_REFUSING_MODE = "dontAsk"


def is_attended() -> bool:
    """A client too old to say so is headless if a program started it through the SDK."""
    attended = getenv("CLAUDE_CODE_SESSION_ATTENDED")
    return attended != "0" if attended else not getenv("CLAUDE_CODE_ENTRYPOINT").startswith("sdk")


def may_have_a_dialog() -> bool:
    """An SDK host counts as unattended, but may put a question to a person all the same."""
    return is_attended() or getenv("CLAUDE_CODE_ENTRYPOINT") in ("sdk-ts", "sdk-py")


def can_ask(permission_mode: str) -> bool:
    """In one mode a question would offer Yes to a call that the mode itself refuses."""
    return permission_mode != _REFUSING_MODE


def hold(reason: str, permission_mode: str) -> str:
    decision = {"permissionDecision": "ask" if can_ask(permission_mode) else "deny", "permissionDecisionReason": reason}
    return fastjson.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}})


def held_reason(output: str) -> str:
    """The reason in a hook's output, or "" if it holds nothing."""
    try:
        return str(fastjson.loads(output)["hookSpecificOutput"]["permissionDecisionReason"])
    except (ValueError, LookupError, TypeError):
        return ""


def message(for_the_person: str, for_the_model: str = "") -> str:
    """Only a prompt's hook has anything for the model."""
    context = {"hookEventName": "UserPromptSubmit", "additionalContext": for_the_model}
    return fastjson.dumps(
        {"systemMessage": for_the_person, **({"hookSpecificOutput": context} if for_the_model else {})}
    )
