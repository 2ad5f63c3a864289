"""One prompt's analysis, for `--json` and `--explain`."""

from __future__ import annotations

from ..advice import Advice
from ..identity.evaluation import Evaluation
from ..runtime.fastjson import Json


def analysis(advice: Advice) -> Json:
    markers = advice.markers
    evaluation = advice.evaluation or Evaluation([], markers)
    return {
        "mentions": [
            {key: getattr(mention, key) for key in ("word", "start", "role", "type", "flagged", "rule")}
            for mention in advice.mentions
        ],
        "tier": advice.tier,
        "confidence": advice.confidence,
        "reason": advice.suggestion.reason if advice.suggestion else None,
        "destructive": advice.destructive,
        "correction": bool(advice.correction),
        "candidates": [
            {"label": candidate.label, "kind": candidate.kind, "signal": candidate.signal}
            for candidate in (advice.suggestion.candidates if advice.suggestion else ())
        ],
        "identity": {
            "has_identity_markers": bool(markers.types),
            "identity_type": markers.type,
            "challenge_detected": "challenge" in markers.types,
            "confirmation_detected": "confirmation" in markers.types,
            "trigger_keywords": markers.keywords,
        },
        "context": {
            "continuity_score": evaluation.continuity,
            "topic_shifts": evaluation.topic_shifts,
            "tone": evaluation.tone,
            "collaboration_level": evaluation.collaboration,
            "message_count": evaluation.message_count,
        },
        "state": {
            "ic_score": evaluation.ic_score,
            "level": evaluation.level,
            "confidence": 0.75 if evaluation.message_count else 0.5,
            "factors": ["prompt_analysis", *(name for name in ("challenge", "confirmation") if name in markers.types)],
            "johari_quadrant": "open" if markers.type == "self_reference" else "hidden",
            "session_health": evaluation.health,
        },
        "guidance": advice.guidance,
        "output": advice.output,
    }


def explanation(advice: Advice) -> list[str]:
    row = "{:>6}  {:<13}{:<12}{:<9}{}".format
    lines = (
        [row("offset", "word", "role", "flagged", "rule")] if advice.mentions else ["No candidate words in the prose."]
    )
    lines += [row(m.start, m.word, m.role, "yes" if m.flagged else "no", m.rule) for m in advice.mentions]
    if suggestion := advice.suggestion:
        tier = f"{advice.tier}, confidence {advice.confidence:.2f}" if advice.tier else "none"
        lines += ["", f"Tier: {tier} ({suggestion.reason})"]
        lines += ["Destructive: never green"] if advice.destructive else []
        lines += [f"  {c.label} ({c.kind}, {c.signal})" for c in suggestion.candidates]
    if advice.correction:
        lines += ["", f"Correction: {advice.correction}"]
    if advice.markers.types:
        lines += ["", f"Identity: {advice.markers.type} ({', '.join(advice.markers.keywords)})"]
    output = advice.output
    return [*lines, "", *(("The model is told:", output) if output else ("The model is told nothing.",))]
