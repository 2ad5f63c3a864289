"""Settles an open ledger entry from what the assistant did next."""

from __future__ import annotations

from ..conversation.stance import asked, assumption
from ..detection.corrections import correction_rule
from ..resolution.evidence import acted_on_label, is_acted_on
from ..resolution.topics import keywords
from ..runtime.digests import prompt_hash
from ..text.labels import clean_label
from ..text.prose import Prose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.context import Conversation
    from ..conversation.turn import Turn
    from .entry import Entry, StoredCandidate


def settlements(entries: list[Entry], conversation: Conversation, *, is_correction: bool) -> dict[str, Entry]:
    """What the next prompt changes in a session's open entries, by id."""
    changes = {}
    for entry in entries:
        is_previous_prompt = entry is entries[-1] and not entry.get("followed")
        change = _outcome(entry, conversation, is_previous_prompt)
        if not change and not entry.get("followed"):
            change = {"followed": True}
        if is_correction and is_previous_prompt:
            change["was_corrected"] = True
        if change:
            changes[entry["id"]] = change
    return changes


def _outcome(entry: Entry, conversation: Conversation, is_previous_prompt: bool) -> Entry:
    """{} while there is no reply."""
    turns = _turns_after(entry, conversation, is_previous_prompt)
    start = next((index for index, turn in enumerate(turns) if turn.role == "assistant"), None)
    if start is None:
        return {}
    reply = turns[start]
    end = next((at for at in range(start, len(turns)) if _is_prompt(turns[at])), len(turns))
    outcome: Entry = {"state": "settled"}
    if any(turn.channel == "rejection" and correction_rule(Prose(turn.text)) for turn in turns[start:end]):
        outcome["was_corrected"] = True
    if asked(reply):
        return {**outcome, "tier_used": "black" if entry["tier_used"] == "black" else "red", "resolved_to": ""}
    assumed = assumption(reply)
    candidate = _candidate_taken(entry, reply, assumed, conversation)
    if candidate:
        outcome["context_signal_used"] = candidate["signal"]
    if assumed is not None:
        return {**outcome, "tier_used": "yellow", "resolved_to": clean_label(assumed, 80)}
    label = candidate["label"] if candidate and not reply.targets else acted_on_label(reply)
    return {**outcome, "tier_used": "green", "resolved_to": label}


def _turns_after(entry: Entry, conversation: Conversation, is_previous_prompt: bool) -> list[Turn]:
    """The turns after the entry's prompt. What was on disk before it was typed can't be its reply."""
    later = conversation.since(entry.get("position", 0))
    prompts = [index for index, turn in enumerate(later) if _is_prompt(turn)]
    if prompts:
        # An editor's wrapper or a cut paste changes the hash; the first prompt is then the one.
        return later[next((at for at in prompts if _is_prompt_of(entry, later[at])), prompts[0]) + 1 :]
    # A `context` may be a sliding window, whose length says nothing.
    turns = (conversation.turns() or []) if is_previous_prompt else []
    last = max((index for index, turn in enumerate(turns) if _is_prompt(turn)), default=None)
    return turns[last + 1 :] if last is not None and _is_prompt_of(entry, turns[last]) else []


def _is_prompt(turn: Turn) -> bool:
    return turn.role == "user" and turn.channel == "prompt"


def _is_prompt_of(entry: Entry, turn: Turn) -> bool:
    return _is_prompt(turn) and bool(entry["prompt_hash"] == prompt_hash(turn.text))


def _candidate_taken(
    entry: Entry, reply: Turn, assumed: str | None, conversation: Conversation
) -> StoredCandidate | None:
    for candidate in entry.get("candidates", ()):
        label = _topic_before(entry, conversation) if candidate["label"] == "topic" else candidate["label"]
        if is_acted_on(label, reply, assumed):
            return candidate
    return None


def _topic_before(entry: Entry, conversation: Conversation) -> str:
    """A topic's words are not stored, so they are read again."""
    typed = [turn for turn in conversation.turns() or () if turn.role == "user"]
    earlier = [turn for turn, following in zip(typed, typed[1:]) if _is_prompt_of(entry, following)]
    return " ".join(keywords(earlier[-1])) if earlier else ""
