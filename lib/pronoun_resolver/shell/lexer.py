"""Splits a shell command into steps, in linear time. Words keep their quotes, so quoted text is never a command."""

from __future__ import annotations

import re
from collections.abc import Iterator

_GAP = re.compile(r"(?:[ \t\r]+|\\\n|#[^\n]*)*")
_REDIRECTION = re.compile(r"\d{0,3}(?:<<<|<<-|<<|>>|>\||[<>]&|<>|[<>](?!\())|&>>?")
_ARITHMETIC = re.compile(r"\(\([^()\n]{0,200}\)\)")  # in which << and > are no redirections
_OPERATOR = re.compile(r"&&|\|\||\|&|;;|[;&|()\n]")
_PLAIN = re.compile(r"[^\s;&|()<>'\"`$\\]+|\\.?|\$(?![({'])", re.DOTALL)
# These two are seldom needed, and so are compiled only then.
_MARKS = r"(?s)\\.|\$[({']|<<-?[ \t]*['\"]?[^\W\d]\w*['\"]?|[(){}'\"`\n]"
_ANSI_QUOTED = r"(?s)(?:[^'\\]|\\.)*'?"
_CLOSERS = {"$(": ")", "<(": ")", ">(": ")", "(": ")", "${": "}", '"': '"', "`": "`"}


class SimpleCommand:
    """One simple command, and the operator after it."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self.outputs: list[str] = []  # the files that it replaces by a redirection
        self.appends: list[str] = []
        self.document = ""  # a here-document or here-string
        self.operator = ""

    def redirect(self, operator: str, word: str) -> None:
        if operator == "<<<":
            self.document = word.strip("'\"")
        elif operator in (">", ">|", "&>"):
            self.outputs.append(word)
        elif operator in (">>", "&>>"):
            self.appends.append(word)


def steps_of(command: str) -> Iterator[SimpleCommand]:
    line, awaited, position = [SimpleCommand()], [], 0
    while (position := _end_of(_GAP, command, position)) < len(command):
        step = line[-1]
        if redirection := _REDIRECTION.match(command, position):
            start = _end_of(_GAP, command, redirection.end())
            position = _word_end(command, start)
            operator, word = redirection[0].lstrip("0123456789"), command[start:position]
            if operator in ("<<", "<<-"):
                awaited.append((step, re.sub(r"['\"\\]", "", word)))
            else:
                step.redirect(operator, word)
        elif arithmetic := _ARITHMETIC.match(command, position):
            position = arithmetic.end()
        elif found := _OPERATOR.match(command, position):
            step.operator, position = found[0], found.end()
            if step.operator == "\n":
                for reader, delimiter in awaited:
                    reader.document, position = _document(command, position, delimiter)
                yield from line
                line, awaited = [], []
            line.append(SimpleCommand())
        else:
            end = max(_word_end(command, position), position + 1)
            step.words.append(command[position:end])
            position = end
    yield from line


def piece_end(text: str, start: int) -> int:
    """Returns the end of the quotation, substitution or plain text that starts there, or `start` if none does."""
    if plain := _PLAIN.match(text, start):
        return plain.end()
    if text.startswith("'", start):
        return text.find("'", start + 1) + 1 or len(text)
    if text.startswith("$'", start):
        return _end_of(re.compile(_ANSI_QUOTED), text, start + 2)
    opener = next((opener for opener in _CLOSERS if opener != "(" and text.startswith(opener, start)), None)
    return _nested_end(text, start + len(opener), _CLOSERS[opener]) if opener else start


def _word_end(text: str, position: int) -> int:
    while position < len(text):
        is_array = text.startswith("=(", position - 1) and position > 0
        end = _nested_end(text, position + 1, ")") if is_array else piece_end(text, position)
        if end == position:
            break
        position = end
    return position


def _nested_end(text: str, position: int, closer: str) -> int:
    closers, delimiter = [closer], ""
    while closers and (found := re.compile(_MARKS).search(text, position)):
        mark, position = found[0], found.end()
        is_quoted = closers[-1] in '"`'
        if mark.startswith("<<"):
            delimiter = "" if is_quoted else mark.lstrip("<- \t").strip("'\"")
            position = found.start() + 2 if is_quoted else position
        elif mark == closers[-1]:
            closers.pop()
        elif mark == "\n" and delimiter:
            position, delimiter = _document(text, position, delimiter)[1], ""
        elif mark in ("'", "$'") and not is_quoted:
            position = piece_end(text, found.start())
        elif mark in _CLOSERS and (not is_quoted or mark[0] in "$`"):
            closers.append(_CLOSERS[mark])
    return len(text) if closers else position


def _document(text: str, start: int, delimiter: str) -> tuple[str, int]:
    """Returns a here-document's text, and where the command goes on."""
    position = start
    while position < len(text):
        end = text.find("\n", position) + 1 or len(text)
        if text[position:end].strip() == delimiter:
            return text[start:position], end
        position = end
    return text[start:], len(text)


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position
