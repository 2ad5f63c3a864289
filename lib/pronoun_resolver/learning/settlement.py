"""Settles an open ledger entry from what the assistant did next."""

from __future__ import annotations

from ..conversation.clarification import asked, assumption
from ..conversation.turn import last_exchange
from ..detection.find_correction import correction_rule
from ..runtime.digests import prompt_hash
from ..text.labels import name_label, phrase_label
from ..text.prose import NAME, Prose
from ..text.spans import exact_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.context import Conversation
    from ..conversation.turn import Turn
    from .entry import Entry, StoredCandidate

_STEM = 5
_SHORTEST_WORD = 4


def settlements(entries: list[Entry], conversation: Conversation, *, is_correction: bool) -> dict[str, Entry]:
    """Returns what changes in a session's open entries, by id. `is_correction` is about the latest of them."""
    changes = {}
    for entry in entries:
        is_previous_prompt = entry is entries[-1] and not entry.get("followed")
        change = _outcome(
            entry, _turns_after(entry, conversation, is_previous_prompt), is_correction and is_previous_prompt
        )
        if not change and not entry.get("followed"):
            change = {"followed": True}
        if is_correction and is_previous_prompt:
            change["was_corrected"] = True
        if change:
            changes[entry["id"]] = change
    return changes


def _outcome(entry: Entry, turns: list[Turn], is_corrected: bool) -> Entry:
    """Returns what the reply did with the entry's reference, or {} while there is no reply."""
    start = next((index for index, turn in enumerate(turns) if turn.role == "assistant"), None)
    if start is None:
        return {}
    reply = turns[start]
    end = next((at for at in range(start, len(turns)) if turns[at].is_prompt), len(turns))
    outcome: Entry = {"state": "settled", "resolved_to": ""}
    if any(_is_correcting_remark(turns, at) for at in range(start, end)):
        outcome["was_corrected"] = is_corrected = True
    if asked(reply):
        return {**outcome, "tier_used": "black" if entry["tier_used"] == "black" else "red"}
    assumed = assumption(reply)
    if reply.refusals == reply.tries > 0:
        # Nothing was done, so this is no uncorrected guess; it counts only if it was corrected.
        return {**outcome, "tier_used": ("yellow" if assumed else "green") if is_corrected else None}
    candidate = next((one for one in entry.get("candidates", ()) if _is_acted_on(one, reply, assumed)), None)
    if candidate:
        outcome["context_signal_used"] = candidate["signal"]
    if assumed is not None:
        return {**outcome, "tier_used": "yellow", "resolved_to": phrase_label(assumed)}
    label = name_label(reply.files[0]) if reply.files else candidate["label"] if candidate else ""
    return {**outcome, "tier_used": "green", "resolved_to": label}


def _is_correcting_remark(turns: list[Turn], at: int) -> bool:
    return turns[at].channel == "rejection" and bool(
        correction_rule(Prose(turns[at].own_words), last_exchange(turns[:at]))
    )


def _turns_after(entry: Entry, conversation: Conversation, is_previous_prompt: bool) -> list[Turn]:
    """Returns the turns after the entry's prompt. What was on disk before it was typed can't be its reply."""
    later = conversation.since(entry.get("position", 0))
    prompts = [index for index, turn in enumerate(later) if turn.is_prompt]
    if prompts:
        # An editor's wrapper or a cut paste changes the hash; the first prompt is then the one.
        return later[next((at for at in prompts if _is_prompt_of(entry, later[at])), prompts[0]) + 1 :]
    # A `context` may be a sliding window, whose length says nothing.
    turns = (conversation.turns() or []) if is_previous_prompt else []
    last = max((index for index, turn in enumerate(turns) if turn.is_prompt), default=None)
    return turns[last + 1 :] if last is not None and _is_prompt_of(entry, turns[last]) else []


def _is_prompt_of(entry: Entry, turn: Turn) -> bool:
    return entry["prompt_hash"] == prompt_hash(turn.text)


def _is_acted_on(candidate: StoredCandidate, reply: Turn, assumed: str | None) -> bool:
    """Returns whether the reply names the candidate: one of its identifiers, or else most of its words."""
    evidence = (assumed or " ".join((*reply.files, reply.excerpt()))).lower()
    label = Prose(candidate["label"])
    names = [exact_name(label.source, start) for word, start in zip(label.words, label.starts) if word == NAME]
    if names:
        return any(name.lower().rstrip("/").rpartition("/")[2] in evidence for name in names)
    words = [word for word in label.words if len(word) >= _SHORTEST_WORD]
    return 2 * sum(word[:_STEM] in evidence for word in words) > len(words)
