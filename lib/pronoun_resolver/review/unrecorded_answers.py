"""Takes in the answers to held calls that no later prompt has recorded: after a No, people often just leave."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ..client.transcript import Transcript
from ..learning.entries import open_entries, update
from ..learning.holds import holds_answered, is_wrong_guess, waiting_holds
from ..learning.settlement import settlements
from ..storage.data_paths import HOLDS
from ..storage.holds_file import answers_to
from ..storage.jsonl import read_objects
from .recorded_corrections import Correction
from .transcripts import Sessions

if TYPE_CHECKING:
    from ..learning.entry import Ledger
    from ..learning.holds import HoldLine


def with_unrecorded_answers(
    directory: str, ledger: Ledger, sessions: Sessions
) -> tuple[list[HoldLine], list[Correction]]:
    """Returns every line about a hold, and the refusals that the next prompts would count as corrections.

    The ledger is changed as the session's next prompt would change it, but only in memory.
    """
    lines = [cast("HoldLine", line) for line in read_objects(str(Path(directory, HOLDS))) if line and _is_whole(line)]
    refusals = []
    waiting = waiting_holds(lines)
    for session in {hold["session_id"] for hold in waiting}:
        path = sessions.transcript(session)
        with suppress(OSError):
            answers = answers_to([hold for hold in waiting if hold["session_id"] == session], str(path)) if path else []
            lines += answers
            if guesses := list(filter(is_wrong_guess, holds_answered(waiting, answers, "refused"))):
                entries = [entry for entry in open_entries(ledger, session)[-1:] if not entry.get("followed")]
                after = "flagged" if entries else "clear"
                refusals.append(Correction(guesses[-1]["ts"], "refusal", after, call=guesses[-1]["call"]))
                for entry_id, change in settlements(entries, Transcript(str(path)), is_correction=True).items():
                    update(ledger, entry_id, change)
    return lines, refusals


def _is_whole(line: dict[str, object]) -> bool:
    has_names = all(isinstance(line.get(key), str) for key in ("ts", "event", "call", "session_id"))
    return has_names and isinstance(line.get("position", 0), int)
