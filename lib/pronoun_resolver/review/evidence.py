"""Finds what stands behind the report's counts. Commands and prompts come from the transcripts, and are not stored."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..client.prompts import own_words
from ..copies.records import StoredTurn
from ..detection.find_correction import correction_rule
from ..runtime.clock import seconds_of
from ..runtime.fastjson import Json
from ..text.prose import Prose
from .hold_counts import Hold
from .recorded_corrections import Correction
from .store_counts import destroyed, is_fully_copied, start_of
from .transcripts import Sessions, prompt_of
from .typed_prompts import TypedPrompt, subagent_commands, typed_prompts_in

# The most by which the hook's clock and the transcript's differ for one prompt.
_SLACK_SECONDS = 10


class _Source(NamedTuple):
    """What a transcript has on a hold or a correction."""

    project: str | None = None
    prompt: str | None = None
    command: str | None = None
    words: str | None = None


class _PossibleCorrection(NamedTuple):
    """A prompt at which the hook may have recorded a correction."""

    seconds: float
    word_count: int
    source: _Source


def evidence(turns: list[StoredTurn], holds: list[Hold], corrections: list[Correction], sessions: Sessions) -> Json:
    """Returns the turns, holds and corrections, oldest first. What no transcript has any more is null."""
    sources = _sources_of(holds, sessions)
    refused = {hold.line["call"]: sources[hold.line["call"]] for hold in holds if hold.is_correction}
    recorded = [seconds_of(one.time) for one in corrections if not one.call]
    possible = (
        list(_possible_corrections(sessions.written_since(min(recorded) - _SLACK_SECONDS), refused)) if recorded else []
    )
    return {
        "turns": list(map(_turn_row, turns)),
        "holds": [
            _hold_row(hold, sources[hold.line["call"]]) for hold in sorted(holds, key=lambda one: one.line["ts"])
        ],
        "corrections": [
            _correction_row(one, refused.get(one.call) or _take_nearest(possible, one))
            for one in sorted(corrections, key=lambda one: one.time)
        ],
    }


def _turn_row(turn: StoredTurn) -> Json:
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
        prompts = typed_prompts_in(path) if path else []
        delegated = subagent_commands(path) if path and any(hold.line.get("subagent") for hold in own) else {}
        sources.update({hold.line["call"]: _source_of(hold, prompts, delegated) for hold in own})
    return sources


def _source_of(hold: Hold, prompts: list[TypedPrompt], delegated: dict[str, str]) -> _Source:
    """Returns a hold's prompt and command. A subagent's call goes with the last prompt before the hold."""
    call, position = hold.line["call"], hold.line.get("position", 0)
    with_call = [one for one in prompts if call in one.commands]
    earlier = [one for one in prompts if one.position <= position]
    typed = (with_call or earlier or [TypedPrompt()])[-1]
    return _Source(typed.project or None, typed.prompt or None, typed.commands.get(call, delegated.get(call)))


def _possible_corrections(transcripts: list[Path], refused: dict[str, _Source]) -> Iterator[_PossibleCorrection]:
    """Yields each prompt that corrects, or follows a remark or a No, which the hook records at the next prompt."""
    for prompts in map(typed_prompts_in, transcripts):
        for before, typed in zip(prompts, prompts[1:]):
            words = next(filter(_may_correct, (typed.prompt, *before.remarks)), None)
            refusal = _refusal_in(before, refused)
            if words or refusal:
                source = _Source(typed.project, before.prompt or None, refusal.command if refusal else None, words)
                yield _PossibleCorrection(seconds_of(typed.time), typed.word_count, source)


def _may_correct(text: str) -> bool:
    return bool(correction_rule(Prose(own_words(text))))


def _refusal_in(typed: TypedPrompt, refused: dict[str, _Source]) -> _Source | None:
    return next((refused[call] for call in typed.commands if call in refused), None)


def _take_nearest(possible: list[_PossibleCorrection], correction: Correction) -> _Source:
    """Removes and returns the prompt that fits a correction's time and word count, which are all that is stored."""
    recorded = seconds_of(correction.time)

    def distance(candidate: _PossibleCorrection) -> float:
        # The line's time is cut to the second, and the prompt may be written just after it.
        return max(0, recorded - candidate.seconds, candidate.seconds - recorded - 2)

    fitting = [one for one in possible if one.word_count == correction.word_count and distance(one) <= _SLACK_SECONDS]
    if not fitting:
        return _Source()
    nearest = min(fitting, key=lambda one: (distance(one), one.seconds))
    possible.remove(nearest)
    return nearest.source
