"""The start of the guard's hook. A call that can destroy nothing leaves here, before the slow imports."""

from __future__ import annotations

import os
import time

from ..client.payload import Payload
from ..client.user_options import guard_setting
from ..shell.effects import WRITE, Action, Overwrite, Unknown, may_destroy
from .runner import ignore_faults, run_hook

_SECONDS = 9.5  # the client gives up after 10


def main() -> None:
    run_hook(_handle, _SECONDS, "wall")


def _handle(payload: Payload) -> None:
    if guard_setting() == "off":
        return
    began, cwd = time.monotonic(), payload.cwd or os.getcwd()
    actions = [Action("", Unknown(cwd))]  # so that a fault in the reading can't skip the copy
    with ignore_faults():
        actions = _actions(payload, cwd)
    if _needs_a_copy(payload, actions):
        from .guard_hook import guard_call

        guard_call(payload, cwd, actions, began)


def _actions(payload: Payload, cwd: str) -> list[Action]:
    if payload.written_path:
        path = os.path.realpath(os.path.join(cwd, payload.written_path))
        return [Action(WRITE, Overwrite(path, "edit" if _only_adds(path, payload.written_text) else "replace"))]

    from ..shell.actions import actions_of, powershell_actions, worktree_discard  # which a Write need not wait for

    if payload.discards_worktree:
        return worktree_discard(cwd)
    if payload.powershell_command:
        return powershell_actions(payload.powershell_command, cwd, os.environ)
    return actions_of(payload.shell_command, cwd, os.environ)


def _needs_a_copy(payload: Payload, actions: list[Action]) -> bool:
    """Tells whether the call may destroy something. A missing file proves nothing if the command may mean another."""
    if any(may_destroy(action.effect) for action in actions):
        return True
    if payload.written_path or not any(may_destroy(action.effect, is_path_sure=False) for action in actions):
        return False

    from ..shell.actions import has_sure_paths

    return bool(payload.powershell_command) or not has_sure_paths(payload.shell_command)


def _only_adds(path: str, text: str) -> bool:
    """Tells whether the text keeps every line of the file. One that can't be read may lose some."""
    from ..workspace.contents import content_of, keeps_every_line

    old = content_of(path)
    return bool(old) and keeps_every_line(old, text.encode("utf-8", "replace"))
