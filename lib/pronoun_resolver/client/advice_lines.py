"""The lines that the model reads. They stay in the conversation for good, so they are short."""

from __future__ import annotations

from ..text.labels import quoted_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..detection.mentions import Mention
    from ..resolution.tiers import Suggestion

_HEADER = (
    "[PRONOUN-RESOLVER: Resolve these using conversation context. HIGH confidence=act silently. "
    "MEDIUM=state assumption then act. LOW/no context=ask user first.]"
)
_CORRECTION = (
    "[CORRECTION: The user objects. Answer that, check whether the wrong thing was taken, and undo nothing unasked.]"
)
_CALIBRATION = "[CALIBRATION: Recent guesses were often corrected, so the tiers are stricter.]"
# The line may add caution and never take it away, so none of these says to act or to keep silent.
_CAUTIONS = {"red": "ask one short question", "black": "ask what is meant"}
_RISK_CAUTION = "be sure of the target"
_LONGEST_OUTPUT = 698
_MOST_WORDS = 10


def advice_lines(
    flagged: list[Mention],
    suggestion: Suggestion | None,
    guidance: str | None,
    *,
    is_raised: bool,
    is_correction: bool,
    own_work: list[str],
    facts: list[str],
) -> str:
    """Returns "" when there is nothing to say. To stay within the limit, candidates go first and facts last."""
    flags = [_HEADER, *_flag_lines(flagged)] if flagged else []
    correction = [_CORRECTION] if is_correction else []
    notes = [_CALIBRATION, *correction] if is_raised else correction
    last = [f"[GUIDANCE: {guidance}]"] if guidance else []
    versions = [(*flags, *_context_line(suggestion, most, own_work), *notes, *facts, *last) for most in (3, 2, 1, 0)]
    context = _context_line(suggestion, 0, own_work)
    versions += [
        (*flags, *context, *notes, *facts),
        (*flags, *context, *correction, *facts),
        (*context, *correction, *facts),
        (*correction, *facts),
    ]
    return next((text for text in map("\n".join, versions) if len(text) <= _LONGEST_OUTPUT), "\n".join(facts))


def _flag_lines(flagged: list[Mention]) -> list[str]:
    lines = []
    for name, mention_type in (("pronouns", "pronoun"), ("vague", "vague_referent")):
        if words := sorted({mention.word for mention in flagged if mention.type == mention_type}):
            lines.append(f'[AMBIGUOUS: {name}="{",".join(words[:_MOST_WORDS])}" | type={mention_type}]')
    if verb := next((mention for mention in flagged if mention.type == "bare_imperative"), None):
        lines.append(f'[AMBIGUOUS: implicit verb="{verb.word}" | type=bare_imperative | subtype={verb.subtype}]')
    return lines


def _context_line(suggestion: Suggestion | None, most_candidates: int, own_work: list[str]) -> list[str]:
    parts = _suggested(suggestion, most_candidates) if suggestion and suggestion.is_fact else []
    if names := quoted_names(own_work):
        parts = [
            *(parts or ["tier=unknown"]),
            f"the user's own uncommitted work is in {names}: git would discard that too",
        ]
    return [f"[CONTEXT: {' | '.join(parts)}]"] if parts else []


def _suggested(suggestion: Suggestion, most_candidates: int) -> list[str]:
    caution = _CAUTIONS.get(suggestion.tier or "", _RISK_CAUTION if suggestion.destructive else "")
    parts = [
        f"tier={suggestion.tier or 'unknown'}",
        f"{suggestion.reason}: {caution}" if caution else suggestion.reason,
    ]
    if suggestion.destructive:
        parts.append("risk=destructive")
    if labels := [f'"{candidate.label}"' for candidate in suggestion.candidates[:most_candidates]]:
        parts.append(f"candidates: {'; '.join(labels)}")
    return parts
