"""Finds what stands behind the report's counts. Commands and prompts come from the transcripts, and are not stored."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..client.prompts import own_words
from ..copies.records import Turn
from ..detection.corrections import correction_rule
from ..text.prose import Prose
from .corrections import Correction
from .exchanges import Exchange, exchanges_in, subagent_commands
from .holds import Hold
from .saved import destroyed, is_fully_copied, start_of
from .transcripts import Sessions, prompt_of

if TYPE_CHECKING:
    from ..runtime.fastjson import Json

# The most by which the hook's clock and the transcript's differ for one prompt.
_SLACK_SECONDS = 10


class _Source(NamedTuple):
    """What a transcript has on a hold or a correction."""

    project: str | None = None
    prompt: str | None = None
    command: str | None = None
    words: str | None = None


class _Sighting(NamedTuple):
    """A prompt at which the hook may have recorded a correction."""

    seconds: float
    word_count: int
    source: _Source


def evidence(turns: list[Turn], holds: list[Hold], corrections: list[Correction], sessions: Sessions) -> Json:
    """Each list is oldest first. What no transcript has any more is null."""
    sources = _sources_of(holds, sessions)
    refused = {hold.line["call"]: sources[hold.line["call"]] for hold in holds if hold.is_correction}
    recorded = [_seconds(one.time) for one in corrections if not one.call]
    sightings = list(_sightings(sessions.written_since(min(recorded) - _SLACK_SECONDS), refused)) if recorded else []
    return {
        "turns": list(map(_turn_row, turns)),
        "holds": [
            _hold_row(hold, sources[hold.line["call"]]) for hold in sorted(holds, key=lambda one: one.line["ts"])
        ],
        "corrections": [
            _correction_row(one, refused.get(one.call) or _take_nearest(sightings, one))
            for one in sorted(corrections, key=lambda one: one.time)
        ],
    }


def _turn_row(turn: Turn) -> Json:
    return {
        "id": turn.id,
        "time": start_of(turn),
        "project": turn.project,
        "prompt": prompt_of(turn) or None,
        "lost": [{"kind": loss.kind, "name": loss.name, "fate": loss.fate} for loss in destroyed(turn)],
        "fully_copied": is_fully_copied(turn),
        "restores": turn.restores,
    }


def _hold_row(hold: Hold, source: _Source) -> Json:
    found = {"project": source.project, "prompt": source.prompt, "command": source.command}
    return {"time": hold.line["ts"], "rule": hold.rule, "answer": hold.answer, **found}


def _correction_row(correction: Correction, source: _Source) -> Json:
    return {"time": correction.time, "by": correction.by, "after": correction.after, **source._asdict()}


def _sources_of(holds: list[Hold], sessions: Sessions) -> dict[str, _Source]:
    """Returns each hold's source by its call. A session's transcript is read once."""
    by_session: dict[str, list[Hold]] = {}
    for hold in holds:
        by_session.setdefault(hold.line["session_id"], []).append(hold)
    sources = {}
    for session, own in by_session.items():
        path = sessions.transcript(session)
        exchanges = exchanges_in(path) if path else []
        delegated = subagent_commands(path) if path and any(hold.line.get("subagent") for hold in own) else {}
        sources.update({hold.line["call"]: _source_of(hold, exchanges, delegated) for hold in own})
    return sources


def _source_of(hold: Hold, exchanges: list[Exchange], delegated: dict[str, str]) -> _Source:
    """A subagent's call is in another file, so its prompt is the last one written before the hold."""
    call, position = hold.line["call"], hold.line.get("position", 0)
    with_call = [one for one in exchanges if call in one.commands]
    earlier = [one for one in exchanges if one.position <= position]
    exchange = (with_call or earlier or [Exchange()])[-1]
    return _Source(exchange.project or None, exchange.prompt or None, exchange.commands.get(call, delegated.get(call)))


def _sightings(transcripts: list[Path], refused: dict[str, _Source]) -> Iterator[_Sighting]:
    """The hook records a remark or a No at the next prompt, so each prompt is read with the exchange before it."""
    for exchanges in map(exchanges_in, transcripts):
        for before, exchange in zip(exchanges, exchanges[1:]):
            words = next(filter(_may_correct, (exchange.prompt, *before.remarks)), None)
            refusal = _refusal_in(before, refused)
            if words or refusal:
                source = _Source(exchange.project, before.prompt or None, refusal.command if refusal else None, words)
                yield _Sighting(_seconds(exchange.time), exchange.word_count, source)


def _may_correct(text: str) -> bool:
    return bool(correction_rule(Prose(own_words(text))))


def _refusal_in(exchange: Exchange, refused: dict[str, _Source]) -> _Source | None:
    return next((refused[call] for call in exchange.commands if call in refused), None)


def _take_nearest(sightings: list[_Sighting], correction: Correction) -> _Source:
    """An analytics line names no session or prompt, so its prompt is known by its time and its number of words."""
    recorded = _seconds(correction.time)

    def distance(sighting: _Sighting) -> float:
        # The line's time is cut to the second, and the prompt may be written just after it.
        return max(0, recorded - sighting.seconds, sighting.seconds - recorded - 2)

    fitting = [one for one in sightings if one.word_count == correction.word_count and distance(one) <= _SLACK_SECONDS]
    if not fitting:
        return _Source()
    nearest = min(fitting, key=lambda one: (distance(one), one.seconds))
    sightings.remove(nearest)
    return nearest.source


def _seconds(moment: str) -> float:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(moment.replace("Z", "+00:00")).timestamp()
    return 0
