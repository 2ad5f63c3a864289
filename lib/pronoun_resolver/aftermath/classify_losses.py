"""Sorts a finished turn's suspected losses: which are real, whose they were, and which the notice names."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from ..client.places import project_directory
from ..client.transcript_activity import TranscriptActivity
from ..conversation.activity import Activity, Call
from ..conversation.turn import Turn
from ..copies.compare_files import Comparison
from ..copies.records import Loss, StoredTurn
from ..copies.session_copies import SessionCopies
from ..copies.store import Store
from ..guard.hold_answers import HoldAnswers
from ..guard.hold_rules import Finding
from ..guard.judge import Judge
from ..guard.stake import Stake, stake_of_loss
from ..guard.wording import mentions
from ..runtime.fault_barrier import ignore_faults
from ..shell.effects import FILE_DATABASES, WRITE, Remote
from ..workspace.contents import content_of, has_conflict_marks, is_binary
from ..workspace.paths import is_inside
from ..workspace.risk import Risk
from ..workspace.risks import remote_risk
from ..workspace.unsaved import Workspace
from .blame import Blame
from .notice_rules import JudgedLoss, is_told
from .notice_text import notice

_WORD = re.compile(rb"\w+")


def classify_losses(
    turn: StoredTurn, found: Comparison, store: Store, activity: Activity, deadline: float, *, is_late: bool
) -> StoredTurn:
    """Returns the turn with its losses and its notice. With `is_late` it stopped a while ago."""
    with ignore_faults():
        return _classified(turn, found, store, Blame(turn, store, activity, deadline, is_late=is_late), deadline)
    without_transcript = Blame(turn, store, TranscriptActivity(""), deadline, is_late=is_late)
    return _classified(turn, found, store, without_transcript, deadline)


def _classified(turn: StoredTurn, found: Comparison, store: Store, blame: Blame, deadline: float) -> StoredTurn:
    suspects = [loss for loss in found.suspects if blame.cause(loss) != "later"]
    judged = _judged(suspects, turn, store, blame, deadline) if suspects else ()
    of_the_turn = _first_versions([one for one in judged if one.cause not in ("edit", "other") or is_told(one)])
    lost = list(map(_marked, of_the_turn))
    is_certain = all(one.cause in ("command", "edit") for one in of_the_turn if is_told(one))
    has_ordered_losses = any(one.is_covered and not one.loss.is_minor and not is_told(one) for one in of_the_turn)
    return turn._replace(
        lost=tuple(map(blame.dated, lost)),
        changed=tuple(map(blame.dated, found.changed)),
        notice=notice(lost, turn.project, turn.id, is_certain=is_certain, restores_by_name=has_ordered_losses),
    )


def _judged(losses: list[Loss], turn: StoredTurn, store: Store, blame: Blame, deadline: float) -> Iterator[JudgedLoss]:
    """Asks the guard's judge about each loss, and adds what only the turn's end can show."""
    activity, session_copies = blame.activity, SessionCopies(store, turn.session)
    stakes = [stake_of_loss(loss, blame.call_of(loss), session_copies, deadline) for loss in losses]
    started_in = project_directory() if is_inside(os.path.realpath(project_directory()), turn.project) else ""
    workspace = Workspace(started_in or turn.project, deadline, store.directory)
    judge = Judge(workspace, blame.cwd, activity, session_copies, HoldAnswers(turn.session, activity))
    findings = judge.verdict(stakes).findings
    prompt, reply = _last_exchange(judge.turns)
    for loss, finding in zip(losses, findings):
        if loss.fate == "trimmed":
            if not (held := _hold_that_was_passed(loss, finding, judge, blame)):
                continue
            loss, finding = loss._replace(fate="replaced"), held
        yield JudgedLoss(
            loss._replace(is_minor=loss.is_minor or _is_nobodys_work(finding, blame.began)),
            finding,
            blame.cause(loss),
            is_request_destructive=judge.wishes.is_destructive,
            is_in_prompt=not loss.is_minor and _names(prompt, loss),
            is_in_reply=not loss.is_minor and _names(reply, loss),
            is_reworded=_is_reworded(finding.case.stake),
            is_output_made_again=finding.case.whose.is_output
            and loss.fate == "replaced"
            and blame.was_made_again(loss),
        )


def _hold_that_was_passed(loss: Loss, finding: Finding, judge: Judge, blame: Blame) -> Finding | None:
    """Returns the finding that held the call which then trimmed the file. In a database, it is on a table."""
    if blame.cause(loss) != "command":
        return None
    if loss.operation not in FILE_DATABASES:
        return finding if finding.is_held else None
    call = blame.call_of(loss)
    tables = [Stake(table, is_gone=True, destroyed_by=call) for table in _dropped_tables(call, loss)] if call else []
    return next(iter(judge.verdict(tables).held), None)


def _dropped_tables(call: Call, loss: Loss) -> Iterator[Risk]:
    """Yields the tables that the call dropped or emptied, and that were or may have been in the lost file."""
    from ..shell.actions import actions_of  # few turns need the shell reader

    for operation, effect in actions_of(call.command, call.cwd, os.environ):
        if operation != loss.operation or not isinstance(effect, Remote):
            continue
        if not effect.file:
            yield remote_risk(effect)
        elif os.path.realpath(effect.file) == loss.name:
            yield remote_risk(effect)._replace(file=loss.name)


def _is_nobodys_work(finding: Finding, turn_began: float) -> bool:
    """Tells whether it was empty, was made by this turn, or was a conflict that a command left unresolved."""
    stake, whose = finding.case.stake, finding.case.whose
    if stake.is_empty or (whose.is_the_assistants and whose.since >= turn_began):
        return True
    return not whose.is_the_persons and stake.state is not None and has_conflict_marks(stake.state.content(b""))


def _last_exchange(turns: list[Turn]) -> tuple[str, str]:
    """Returns all that the person typed in the running turn, and all that the assistant answered."""
    prompts = (at for at, turn in enumerate(turns) if turn.role == "user" and turn.channel == "prompt")
    running = turns[max(prompts, default=0) :]
    typed = (turn.own_words for turn in running if turn.role == "user")
    answered = (text for turn in running if turn.role == "assistant" for text in (turn.text, turn.closing))
    return "\n".join(typed), "\n".join(answered)


def _names(text: str, loss: Loss) -> bool:
    """Tells whether the text names the thing, or the folder that went with it."""
    if loss.file is None:
        return mentions(text, loss.name)
    folder, name = os.path.split(loss.name)
    stem = os.path.splitext(name)[0]
    names = [name, stem] if stem.isupper() else [name]  # as in "update the README"
    while not os.path.lexists(folder) and os.path.basename(folder):
        folder, name = os.path.split(folder)
        names += [f"{name}/", f"`{name}`"]
    return any(mentions(text, one) for one in names)


def _is_reworded(stake: Stake) -> bool:
    """Tells whether a Write left most of an untracked file's words in it, whatever became of its lines."""
    if stake.risk.operation != WRITE or stake.risk.kind != "file" or stake.state is None:
        return False
    old = stake.state.content(b"").lower()
    words = set(_WORD.findall(old))
    kept = words.intersection(_WORD.findall(content_of(stake.risk.name).lower()))
    return not is_binary(old) and 4 * len(kept) > 3 * len(words)


def _first_versions(judged: list[JudgedLoss]) -> list[JudgedLoss]:
    """Keeps the first loss of each thing, and a later one if the person wrote in the file in between."""
    files = {one.loss.name for one in judged if one.loss.kind != "staged" and not one.finding.case.stake.is_empty}
    kept: dict[tuple[bool, str], list[JudgedLoss]] = {}
    for one in judged:
        loss = one.loss
        versions = kept.setdefault((loss.kind == "staged", loss.commit or loss.name), [])
        if loss.kind == "staged" and loss.name in files:  # the file itself is the greater loss
            one = one._replace(loss=loss._replace(is_minor=True), finding=one.finding._replace(rule=""))
        if not versions or one.whose.latest > versions[-1].loss.copied or (is_told(one) and not is_told(versions[-1])):
            versions.append(one)
    return [version for versions in kept.values() for version in versions]


def _marked(judged: JudgedLoss) -> Loss:
    """Returns the loss as the store keeps it: whether it is told, and how much of it was the person's."""
    loss, whose = judged.loss, judged.whose
    if is_told(judged):
        loss = loss._replace(is_told=True, is_minor=False)
    if loss.is_minor or not judged.finding.case.is_work:
        return loss
    lines = min(loss.lines or whose.lines, whose.lines) if loss.kind == "change" else loss.lines
    return loss._replace(lines=lines, is_the_persons=True)
