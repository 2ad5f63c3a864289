"""Text from a transcript as a label: exact or absent, and unable to forge a line of the hook's output."""

from __future__ import annotations

LONGEST_LABEL = 80

_CUT_MARK = "..."
_CLAUSE_MARKS = (" — ", " – ", " - ", "; ", ", ", ": ", " (", " so ", " because ", ". ")
_OUR_SYNTAX = (
    '"',
    " | ",
    "tier=",
    "risk=",
    "[AMBIGUOUS",
    "[CONTEXT",
    "[CORRECTION",
    "[CALIBRATION",
    "[GUID",
    "[PRON",
    "[HELD",
    "[RESTORE",
)
_KEY_PREFIXES = ("sk-", "sk_", "pk_", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xox", "AKIA", "AIza", "eyJ")
_SHORTEST_KEY = 20


def name_label(name: str) -> str:
    """The whole name, or "" if it is too long or not safe to show."""
    is_safe = name.isprintable() and not any(mark in name for mark in _OUR_SYNTAX)
    return name if len(name) <= LONGEST_LABEL and is_safe and not any(map(_may_be_secret, name.split())) else ""


def phrase_label(text: str) -> str:
    """The assistant's words, cut at a word and with a mark if they are long."""
    words = text[: 4 * LONGEST_LABEL].replace("`", "").replace('"', "'").split()
    label = " ".join(words).rstrip(".,:;?!")
    if len(label) > LONGEST_LABEL:
        kept = label[: LONGEST_LABEL - len(_CUT_MARK)].rpartition(" ")[0]
        label = kept and f"{kept} {_CUT_MARK}"
    return name_label(label)


def joined_label(labels: list[str]) -> str:
    """As many whole labels as fit, and a count of the others."""
    shown = [label for label in labels[:LONGEST_LABEL] if label]
    while shown:
        rest = len(labels) - len(shown)
        label = ", ".join(shown) + (f" (+{rest} more)" if rest else "")
        if len(label) <= LONGEST_LABEL:
            return label
        shown.pop()
    return ""


def quoted_names(names: list[str]) -> str:
    """Returns up to three whole names, each in quotes, as far as they fit in the room of one label."""
    labels = [f'"{label}"' for label in map(name_label, names[:3]) if label]
    while len(labels) > 1 and len(", ".join(labels)) > LONGEST_LABEL:
        labels.pop()
    rest = len(names) - len(labels)
    return ", ".join(labels) + (f" and {rest} more" if labels and rest else "")


def first_clause(text: str) -> str:
    """A mark inside inline code ends nothing."""
    parts = text.split("`")
    prose = "`".join("x" * len(part) if index % 2 else part for index, part in enumerate(parts))
    return text[: min((at for mark in _CLAUSE_MARKS if (at := prose.find(mark)) > 0), default=len(text))]


def one_line(text: str, longest: int) -> str:
    """Text that a person or an older release gave us, made safe for a terminal and otherwise kept."""
    printable = "".join(character if character.isprintable() else " " for character in text[: 4 * longest])
    return " ".join(printable.split())[:longest]


def _may_be_secret(word: str) -> bool:
    """The assistant may repeat a key that it saw: an assignment, a URL's password, or a long run of random marks."""
    bare = word.strip("'(),.")
    if bare.startswith(_KEY_PREFIXES) or "=" in bare.strip("=") or ("://" in bare and "@" in bare):
        return True
    runs = "".join(mark if mark.isalnum() else " " for mark in bare).split() if len(bare) >= _SHORTEST_KEY else ()
    return any(len(run) >= _SHORTEST_KEY and not run.isalpha() for run in runs)
