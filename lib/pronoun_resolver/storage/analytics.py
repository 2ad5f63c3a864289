"""A prompt's analytics line, which holds none of its text."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..advice import Advice
    from ..runtime.fastjson import Json

# The short names are those of the 0.x skill.
TYPE_NAMES = {"pronoun": "pronoun", "vague_referent": "vague", "bare_imperative": "implicit"}


def analytics_record(advice: Advice, timestamp: str, word_count: int) -> Json:
    flagged = {mention.type for mention in advice.flagged}
    record = {
        "ts": timestamp,
        "flagged": int(bool(flagged)),
        "types": ",".join(name for mention_type, name in TYPE_NAMES.items() if mention_type in flagged),
        "word_count": word_count,
        "tier": advice.tier,
        "destructive": advice.destructive,
        "correction": bool(advice.correction),
        "identity_type": advice.markers.type,
        "guidance": bool(advice.guidance),
    }
    if advice.evaluation and advice.evaluation.message_count:
        record.update(session_health=advice.evaluation.health, ic_score=advice.evaluation.ic_score)
    return record
