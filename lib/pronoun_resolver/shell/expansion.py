"""Expands a word as the shell would: braces, `~`, variables, substitutions and globs."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Callable, Mapping
from itertools import islice
from typing import NamedTuple

from .lexer import piece_end

UNKNOWN = "\0"  # stands in a word for what only running the command could tell

_NAME = re.compile(r"\$(\w+|[@*#?$!])")
# These three are seldom needed, and so are compiled only then.
_BRACED = r"(?s)\$\{(\w+)(?:\[[@*]\])?(?:(:?[-?=])(.*))?\}"
_BRACES = r"(?<![$\\])\{([^{}'\"]*,[^{}'\"]*|\d{1,4}\.\.\d{1,4})\}"
_QUOTED_PLAIN = r"(?s)[^$`\\]+|\\.?|\$(?![({\w@*#?$!])"
_LONGEST_BRACED_WORD = 1000
_MOST_WORDS = 1000
_MOST_MATCHES = 200_000
_LONGEST_VALUE = 100_000


class ShellState(NamedTuple):
    """What a word is expanded in. A variable holds several values when it is an array or a loop's."""

    cwd: str
    variables: Mapping[str, list[str]]
    output_of: Callable[[str], list[str]]
    may_glob: bool = True


class _Field(NamedTuple):
    text: str
    pattern: str  # the same for `glob`, in which only what was unquoted is special


def expanded(word: str, scope: ShellState, *, is_assigned: bool = False) -> list[str]:
    """Returns the words that it becomes. An assigned value is neither split nor matched against files."""
    words = []
    for variant in [word] if is_assigned else _braces(word):
        for field in _fields(variant, scope, is_assigned):
            words += [field.text] if is_assigned or not scope.may_glob else _matches(field, scope.cwd)
    return words


def _braces(word: str) -> list[str]:
    done: list[str] = []
    waiting = [word]
    while waiting and len(done) + len(waiting) < _MOST_WORDS:
        word = waiting.pop()
        found = re.search(_BRACES, word) if "{" in word and len(word) < _LONGEST_BRACED_WORD else None
        if not found or word.count("'", 0, found.start()) % 2 or word.count('"', 0, found.start()) % 2:
            done.append(word)
            continue
        first, _, last = found[1].partition("..")
        parts = (
            found[1].split(",")
            if "," in found[1]
            else [str(n).zfill(len(first)) for n in range(int(first), int(last) + 1)]
        )
        waiting += [word[: found.start()] + part + word[found.end() :] for part in reversed(parts)]
    return [*done, UNKNOWN] if waiting else done


def _fields(word: str, scope: ShellState, is_assigned: bool) -> list[_Field]:
    fields = [_Field("", "")]
    position = 0
    if word == "~" or word.startswith("~/"):
        fields, position = _joined(fields, scope.variables.get("HOME", [UNKNOWN]), is_quoted=True), 1
    while position < len(word):
        name = _NAME.match(word, position)
        end = name.end() if name else max(piece_end(word, position), position + 1)
        piece, position = word[position:end], end
        if piece[0] == '"':
            fields = _with_quoted(fields, piece[1:].removesuffix('"'), scope)
        elif piece[0] in "'\\" or piece.startswith("$'"):
            fields = _joined(fields, [_unquoted(piece)], is_quoted=True)
        elif len(piece) > 1 and piece[0] in "$`<>":
            values = _values(piece, scope)
            split = values if is_assigned else [part for value in values for part in value.split()]
            fields = _joined(fields, split, is_quoted=False)
        else:
            fields = _joined(fields, [piece], is_quoted=False)
    return [field for field in fields if field.text or "'" in word or '"' in word]


def _with_quoted(fields: list[_Field], text: str, scope: ShellState) -> list[_Field]:
    position = 0
    while position < len(text):
        plain = re.compile(_QUOTED_PLAIN).match(text, position)
        found = plain or _NAME.match(text, position)
        end = found.end() if found else max(piece_end(text, position), position + 1)
        piece, position = text[position:end], end
        is_escape = len(piece) == 2 and piece[0] == "\\" and piece[1] in '$`"\\'
        fields = _joined(fields, [piece[is_escape:]] if plain else _values(piece, scope), is_quoted=True)
    return fields


def _unquoted(piece: str) -> str:
    if piece[0] != "\\":
        return piece.removeprefix("$")[1:].removesuffix("'")
    return piece[1:].strip("\n")


def _values(piece: str, scope: ShellState) -> list[str]:
    if piece.startswith(("$(", "<(", ">(", "`")):
        return [UNKNOWN] if piece.startswith("$((") else scope.output_of(piece[1 + (piece[0] != "`") : -1])
    found = re.fullmatch(_BRACED, piece)
    if not found:
        return scope.variables.get(piece[1:], [UNKNOWN])
    has_default = bool(found[2]) and found[2][-1] != "?" and "$" not in found[3]
    return scope.variables.get(found[1]) or ([found[3]] if has_default else [UNKNOWN])


def _joined(fields: list[_Field], values: list[str], *, is_quoted: bool) -> list[_Field]:
    """Returns each field with each value after it. That is exact for a loop's variable, and near enough otherwise."""
    if len(fields) * len(values) > _MOST_MATCHES or sum(len(field.text) for field in fields[:1]) > _LONGEST_VALUE:
        return [_Field(UNKNOWN, UNKNOWN)]
    return [
        _Field(field.text + value, field.pattern + (glob.escape(value) if is_quoted else value))
        for field in fields
        for value in values or [""]
    ]


def _matches(field: _Field, cwd: str) -> list[str]:
    is_literal = field.pattern == glob.escape(field.text) or len(field.pattern) > _LONGEST_BRACED_WORD
    if is_literal or UNKNOWN in field.text or (UNKNOWN in cwd and not os.path.isabs(field.text)):
        return [field.text]
    # As in zsh, `**` goes down through folders.
    prefix = "" if os.path.isabs(field.pattern) else os.path.join(cwd, "")
    found = islice(glob.iglob(glob.escape(prefix) + field.pattern.replace("[^", "[!"), recursive=True), _MOST_MATCHES)
    matches = sorted(path[len(prefix) :] for path in found)
    return [*matches, UNKNOWN] if len(matches) == _MOST_MATCHES else matches or [field.text]
