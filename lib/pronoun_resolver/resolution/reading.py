"""The one reading of a request, which the prompt hook, the guard and the notice all use."""

from __future__ import annotations

from .ranking import find_candidates

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..conversation.turn import Turn
    from ..detection.request import Request
    from .grants import Wishes


class Reading:
    """`candidates` are what the request's reference may mean. Several are rivals, and then it grants none of them."""

    __slots__ = ("_earlier", "_request", "candidates")

    def __init__(self, request: Request, earlier: list[Turn], reliability: Mapping[str, float]) -> None:
        self._request = request
        self._earlier = earlier
        self.candidates = find_candidates(request, earlier, reliability)

    def wishes(self) -> Wishes:
        """Returns what the request lets go and what it keeps. The prompt hook never loads the code for this."""
        from .wishes import wishes_of

        return wishes_of(self._request, self.candidates, self._earlier)


def resolve(request: Request, earlier: list[Turn], reliability: Mapping[str, float] | None = None) -> Reading:
    return Reading(request, earlier, reliability or {})
