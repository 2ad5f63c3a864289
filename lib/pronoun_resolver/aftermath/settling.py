"""Settles a finished turn: which suspected losses are real, whose they were, and which the person should hear of."""

from __future__ import annotations

import math

from ..conversation.activity import Activity
from ..copies.comparing import Comparison
from ..copies.records import Loss, Turn
from ..copies.sightings import Sightings
from ..copies.store import Store
from ..guard.ownership import Ownership, Whose
from ..workspace.lines import has_conflict_marks
from .blame import Evidence
from .notice import notice


def settled(turn: Turn, found: Comparison, store: Store, activity: Activity, deadline: float, *, is_late: bool) -> Turn:
    """With `is_late` the turn stopped a while ago, and anyone may have changed the files since."""
    evidence = Evidence(turn, activity, is_late=is_late)
    suspects = [loss for loss in found.suspects if evidence.blame(loss) != "none"]
    ownership = Ownership(activity, Sightings(store, turn.session), deadline)
    ownership.read_bases((loss.file.root, loss.file.base) for loss in suspects if loss.file)
    owned = _worth_keeping([(loss, _whose(loss, ownership, store, turn)) for loss in suspects])
    losses = [_with_owner(loss, whose, evidence.began) for loss, whose in owned]
    real = {loss: whose for loss, (_, whose) in zip(losses, owned) if not loss.is_minor}
    turn = turn._replace(lost=tuple(map(evidence.dated, losses)), changed=tuple(map(evidence.dated, found.changed)))
    if not real or not evidence.ran_a_command:
        return turn

    from .covering import not_covered

    untold = not_covered(real, turn.project, activity)
    is_certain = all(evidence.blame(loss) == "certain" for loss in untold)
    lost = tuple(evidence.dated(loss)._replace(is_told=loss in untold) for loss in losses)
    return turn._replace(lost=lost, notice=notice(untold, turn.project, turn.id, is_certain=is_certain))


def _whose(loss: Loss, ownership: Ownership, store: Store, turn: Turn) -> Whose:
    """A conflict that the assistant left unresolved is nobody's work, so it counts as made by this turn."""
    whose = Whose() if loss.is_minor else ownership.of_loss(loss, turn.id)
    if not whose.is_the_persons and loss.file and has_conflict_marks(store.content(loss.file, turn.id) or b""):
        return whose._replace(since=math.inf)
    return whose


def _worth_keeping(owned: list[tuple[Loss, Whose]]) -> list[tuple[Loss, Whose]]:
    """Keeps the first loss of each thing, and a later one if the person wrote in the file in between.

    What was staged of a file is a lesser loss than the file itself.
    """
    files = {loss.name for loss, _ in owned if loss.kind != "staged"}
    kept: dict[tuple[bool, str], list[tuple[Loss, Whose]]] = {}
    for loss, whose in owned:
        versions = kept.setdefault((loss.kind == "staged", loss.commit or loss.name), [])
        is_lesser = loss.kind == "staged" and loss.name in files
        if not versions or whose.latest > versions[-1][0].copied:
            versions.append((loss._replace(is_minor=loss.is_minor or is_lesser), whose))
    return [version for versions in kept.values() for version in versions]


def _with_owner(loss: Loss, whose: Whose, turn_began: float) -> Loss:
    if loss.is_minor:
        return loss
    if not whose.is_the_persons:
        return loss._replace(is_minor=whose.since >= turn_began)
    lines = min(loss.lines or whose.lines, whose.lines) if loss.kind == "change" else loss.lines
    return loss._replace(lines=lines, is_the_persons=True)
