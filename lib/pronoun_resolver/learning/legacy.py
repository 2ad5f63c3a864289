"""Entries that the 0.x skill, or a person, wrote: brought to today's format, without their prompt text."""

from __future__ import annotations

from ..resolution.cutoffs import BASE_THRESHOLD, TIERS, tier_for
from ..runtime.clock import seconds_of, timestamp_at
from ..runtime.digests import prompt_hash, short_hash
from ..runtime.fastjson import Json
from ..text.labels import one_line
from .entry import LONGEST_RESOLVED_TO, DamagedLedgerError, is_share


def upgraded_entries(entries: list[Json]) -> list[Json]:
    """Returns the entries in today's format. Ids come from the content, so a file always gives the same ids."""
    seen: dict[str, int] = {}
    upgraded = []
    for entry in map(_upgraded, entries):
        content = short_hash(*(str(entry.get(key)) for key in ("timestamp", "pronoun", "prompt_hash", "resolved_to")))
        seen[content] = seen.get(content, 0) + 1
        upgraded.append({"id": short_hash(content, str(seen[content]))[:12], **entry})
    return upgraded


def _upgraded(old: Json) -> Json:
    entry = {"was_corrected": False, "confidence": None, "tier_used": None, **old}
    prompt = entry.pop("original_prompt", "")
    entry.setdefault("prompt_hash", prompt_hash(str(prompt)))
    if not (seconds := seconds_of(str(entry.get("timestamp")))):
        raise DamagedLedgerError("an entry's timestamp is not a date")
    entry["timestamp"] = timestamp_at(seconds)
    entry["resolved_to"] = one_line(str(entry.get("resolved_to") or ""), LONGEST_RESOLVED_TO)
    if isinstance(entry["tier_used"], str) and entry["tier_used"] not in TIERS:
        # 0.1 named the method ("self-check", "council"); its confidence tells the tier.
        entry["legacy_tier"] = entry["tier_used"]
        known = is_share(entry["confidence"])
        entry["tier_used"] = tier_for(round(entry["confidence"] * 100), BASE_THRESHOLD) if known else None
    return entry
