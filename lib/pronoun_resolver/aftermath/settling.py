"""Settles a finished turn: which suspected losses are real, whose they were, and which the person should hear of."""

from __future__ import annotations

from ..conversation.activity import Activity
from ..copies.comparing import Comparison
from ..copies.records import Loss, Turn
from ..copies.sightings import Sightings
from ..copies.store import Store
from ..guard.ownership import Ownership, Whose
from .blame import Evidence
from .notice import notice


def settled(turn: Turn, found: Comparison, store: Store, activity: Activity, deadline: float, *, is_late: bool) -> Turn:
    """With `is_late` the turn stopped a while ago, and anyone may have changed the files since."""
    evidence = Evidence(turn, activity, is_late=is_late)
    losses = _first_of_each([loss for loss in found.suspects if evidence.blame(loss) != "none"])
    ownership = Ownership(activity, Sightings(store, turn.session), deadline)
    ownership.read_bases((loss.file.root, loss.file.base) for loss in losses if loss.file)
    owners = [Whose() if loss.is_minor else ownership.of_loss(loss, turn.id) for loss in losses]
    losses = [_with_owner(loss, whose, evidence.began) for loss, whose in zip(losses, owners)]
    real = {loss: whose for loss, whose in zip(losses, owners) if not loss.is_minor}
    turn = turn._replace(lost=tuple(map(evidence.dated, losses)), changed=tuple(map(evidence.dated, found.changed)))
    if not real or not evidence.ran_a_command:
        return turn

    from .covering import not_covered

    untold = not_covered(real, turn.project, activity)
    is_certain = all(evidence.blame(loss) == "certain" for loss in untold)
    return turn._replace(notice=notice(untold, turn.project, is_certain=is_certain))


def _first_of_each(losses: list[Loss]) -> list[Loss]:
    """If a file was destroyed twice, the first time took the work. What was staged of it is a lesser loss."""
    files = {loss.name for loss in losses if loss.kind != "staged"}
    first: dict[tuple[bool, str], Loss] = {}
    for loss in losses:
        is_lesser = loss.kind == "staged" and loss.name in files
        first.setdefault(
            (loss.kind == "staged", loss.commit or loss.name), loss._replace(is_minor=loss.is_minor or is_lesser)
        )
    return list(first.values())


def _with_owner(loss: Loss, whose: Whose, turn_began: float) -> Loss:
    if loss.is_minor:
        return loss
    if not whose.is_the_persons:
        return loss._replace(is_minor=whose.since >= turn_began)
    lines = min(loss.lines or whose.lines, whose.lines) if loss.kind == "change" else loss.lines
    return loss._replace(lines=lines, is_the_persons=True)
