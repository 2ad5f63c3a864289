"""How contractions and chat spellings are written out."""

from __future__ import annotations

from . import words

# Keys have no apostrophe, so "doesn't" and "doesnt" read the same.
SPELLED_OUT = {
    **{
        f"{verb}nt": (verb, "not")
        for verb in words("is are was were do does did has have had could should would must need")
    },
    **{f"{word}s": (word, "is") for word in words("that what there here who where how something everything")},
    **{f"{word}ll": (word, "will") for word in words("it that this they you")},
    **{f"{word}d": (word, "would") for word in words("it that they you")},
    **{f"{word}ve": (word, "have") for word in words("i we you they should could would")},
    "aint": ("is", "not"),
    "cant": ("can", "not"),
    "cannot": ("can", "not"),
    "wont": ("will", "not"),
    "im": ("i", "am"),
    "youre": ("you", "are"),
    "theyre": ("they", "are"),
    "lets": ("let", "us"),
    "u": ("you",),
    "em": ("them",),
    "second-to-last": ("second", "last"),
    "pls": ("please",),
    "plz": ("please",),
    "thx": ("thanks",),
    "wanna": ("want", "to"),
    "gonna": ("going", "to"),
}

# Without its apostrophe each of these is another word.
NEEDS_APOSTROPHE = {
    "it's": ("it", "is"),
    "he's": ("he", "is"),
    "she's": ("she", "is"),
    "we're": ("we", "are"),
    "we'll": ("we", "will"),
    "we'd": ("we", "would"),
    "i'll": ("i", "will"),
    "i'd": ("i", "would"),
}

ABBREVIATIONS = words("e.g i.e eg ie vs")
# A slip in one of these hides a risk or a correction, so the tagger mends it.
WORTH_RESPELLING = (
    "delete",
    "remove",
    "revert",
    "discard",
    "destroy",
    "overwrite",
    "restore",
    "wanted",
    "meant",
    "wrong",
)
