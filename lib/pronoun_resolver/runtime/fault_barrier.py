"""Confines a fault to the step that caused it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class ignore_faults:
    """Goes on after a step that raises. A hook sets `note`; a command that must write nothing leaves it unset."""

    note: Callable[[BaseException], None] | None = None

    def __enter__(self) -> None:
        return None

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> bool:
        if isinstance(error, Exception) and ignore_faults.note:
            ignore_faults.note(error)
        return isinstance(error, Exception)
