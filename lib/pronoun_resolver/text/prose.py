"""Splits a prompt into the words of the person's own prose, with a placeholder for all else."""

from __future__ import annotations

from ..patterns.grammar import CONJUNCTIONS, DEMONSTRATIVES, PREPOSITIONS, THIRD_PERSON
from ..patterns.markup import ERROR_NAME_ENDINGS
from ..patterns.spelling import ABBREVIATIONS, NEEDS_APOSTROPHE, SPELLED_OUT
from .blocks import split_blocks
from .pasted_lines import is_pasted_line
from .spans import pasted_end, quoted_span

NAME = "<name>"  # a path, URL, flag, identifier, quotation or inline code
PASTE = "<paste>"  # a block of code, a log, an error message or an image
NUMBER = "<number>"
SENTENCE_ENDS = frozenset((".", "?", "!", "\n"))
BREAKS = SENTENCE_ENDS | {",", ";", ":", "-", "(", ")", ""}

# A longer prompt is scanned at its head and tail, where people write around a paste.
HEAD_CHARACTERS = 8000
TAIL_CHARACTERS = 4000

_SAME_LENGTH = (("’", "'"), ("‘", "'"), ("ʼ", "'"), ("´", "'"), ("\ufeff", " "), ("\u200b", " "))
_MARKS = {**{mark: mark for mark in ".?!,;:()-"}, "…": ".", "—": "-", "–": "-"}
_OPENING = "([{*\"'“«¿¡"
_CLOSING = ".?!,;:)]}*\"'”»…—–\\"
_INNER_BREAKS = ("..", "…", "—", "–", "--", ",", "?", "!", ";")
_CHUNK_REACH = 40
_CODE_OPENING = "-./~@$#<=+&%\\_"


class Prose:
    """`words` are lower case and spelled out; `starts` are their offsets in the prompt."""

    __slots__ = ("source", "starts", "words")

    def __init__(self, prompt: str) -> None:
        self.words: list[str] = []
        self.starts: list[int] = []
        text = self.source = _normalised(prompt)
        is_long = len(text) > HEAD_CHARACTERS + TAIL_CHARACTERS
        head_end, tail_start = _cuts(text) if is_long else (len(text), len(text))
        for kind, start, end in split_blocks(text):
            if kind == "pasted":
                self._add_paste(start)
            else:
                self._read(text, start, min(end, head_end))
                if (
                    start < tail_start
                    and end > head_end
                    and not text[max(start, head_end) : min(end, tail_start)].isspace()
                ):
                    self._add_paste(max(start, head_end))
                self._read(text, max(start, tail_start), end)
        if self.words[-1:] == ["period"] and self.at(len(self.words) - 2) in DEMONSTRATIVES | THIRD_PERSON:
            self.words[-1] = "."  # dictated

    def at(self, index: int) -> str:
        """The word there, or "" beyond either end."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def _add(self, word: str, start: int) -> None:
        if word not in BREAKS or (self.words and self.words[-1] != word):
            self.words.append(word)
            self.starts.append(start)

    def _add_paste(self, start: int) -> None:
        if self.words[-1:] != [PASTE] and self.words[-2:] != [PASTE, "\n"]:
            self._add(PASTE, start)

    def _read(self, text: str, position: int, end: int) -> None:
        follows_paste = False
        while position < end:
            line_end = text.find("\n", position, end)
            line_end = end if line_end < 0 else line_end
            if position == 0 or text[position - 1] == "\n":
                follows_paste = is_pasted_line(text[position:line_end], follows_paste)
            if follows_paste:
                self._add_paste(position)
                position = line_end
            else:
                position = self._read_line(text, position, line_end, end)
            if position == line_end < end:
                self._add("\n", position)
                position += 1

    def _read_line(self, text: str, position: int, line_end: int, limit: int) -> int:
        """Returns where reading goes on: past the line's end after a quotation that spans lines."""
        chunk_end = position
        for chunk in text[position:line_end].split():
            start = text.index(chunk, chunk_end)
            chunk_end = start + len(chunk)
            if start >= position and chunk.isalpha():
                self._add_word(chunk, start)
                continue
            position = max(position, start)
            while position < chunk_end:
                position = self._read_chunk(text, text[position:chunk_end], position, line_end, limit)
        return max(position, line_end)

    def _read_chunk(self, text: str, chunk: str, start: int, line_end: int, limit: int) -> int:
        if end := pasted_end(text, chunk, start, line_end):
            self._add_paste(start)
            return end
        if span := quoted_span(text, chunk, start, limit):
            lead = text[start : span[0]]
            if lead.endswith((":", ",")):
                self._add_punctuated(lead, start)
            self._add(NAME, span[0])
            return span[1]
        self._add_punctuated(chunk, start)
        end = start + len(chunk)
        if chunk.lower() in ERROR_NAME_ENDINGS and text[end:line_end].strip():
            self._add_paste(end)
            return line_end
        return end

    def _add_punctuated(self, chunk: str, start: int) -> None:
        opened = chunk.lstrip(_OPENING)
        core = opened.rstrip(_CLOSING)
        core_start = start + len(chunk) - len(opened)
        if chunk[0] == "(":
            self._add("(", start)
        if core.lower() in ABBREVIATIONS:
            self._add(",", core_start)
            return
        if core:
            self._add_core(core, core_start)
        for offset, mark in enumerate(opened[len(core) :], core_start + len(core)):
            if mark in _MARKS:
                self._add(_MARKS[mark], offset)

    def _add_core(self, core: str, start: int) -> None:
        lowered = core.lower()
        if core.replace("'", "").isalpha() or lowered in CONJUNCTIONS or lowered in PREPOSITIONS:
            self._add_word(core, start)
        elif core.replace(".", "").replace(",", "").lstrip("#").isdigit() or is_ordinal(lowered):
            self._add(NUMBER, start)
        elif not any(character.isalnum() for character in core):
            self._add("-", start)
        elif core[0] == core[-1] == "_" and core[1:-1].isalpha():
            self._add_word(core[1:-1], start + 1)
        elif core[0] in _CODE_OPENING or not self._add_joined(core, start):
            self._add(NAME, start)

    def _add_joined(self, core: str, start: int) -> bool:
        """Reads words that touch punctuation or an emoji; False if the chunk is a name instead."""
        for mark in (*_INNER_BREAKS, "/"):
            if mark not in core:
                continue
            parts = core.split(mark)
            if mark == "/" and not _are_alternatives([part.lower() for part in parts]):
                return False
            if all(part.strip(".").replace("'", "").isalpha() for part in parts if part):
                for index, part in enumerate(parts):
                    if index:
                        self._add("or" if mark == "/" else _MARKS[mark[0]], start - len(mark))
                    if part:
                        self._add_word(part.strip("."), start + len(part) - len(part.lstrip(".")))
                    start += len(part) + len(mark)
                return True
        emoji = "".join(mark for mark in set(core) if not mark.isascii() and not mark.isalnum())
        word = core.lstrip(emoji + _OPENING).rstrip(emoji + _CLOSING)
        if is_word := word.replace("-", "").replace("'", "").isalpha():
            self._add_word(word, start + len(core) - len(core.lstrip(emoji + _OPENING)))
        return is_word

    def _add_word(self, word: str, start: int) -> None:
        word = word.lower()
        for part in spell_out(word):
            self.words.append(part)
            self.starts.append(start)


def spell_out(word: str) -> tuple[str, ...]:
    """A lower-case word as the words it stands for: "doesn't" and "doesnt" are "does", "not"."""
    if "'" not in word:
        return SPELLED_OUT.get(word) or (word,)
    stem = word.lstrip("'").partition("'")[0] or word
    spelled = NEEDS_APOSTROPHE.get(word) or SPELLED_OUT.get(word.replace("'", ""))
    return spelled if spelled and (spelled[0] == stem or word.endswith("n't")) else (stem,)


def is_ordinal(word: str) -> bool:
    """ "3rd"."""
    return word[:-2].isdigit() and word.endswith(("st", "nd", "rd", "th"))


def has_phrase(lowered: str, phrase: str) -> bool:
    """Whether lower-case text holds the phrase as whole words. Only the chunks around a likely hit are tokenised."""
    for spelling in {phrase, phrase.replace("'", ""), phrase.replace("'", "’")}:
        at = -1
        while (at := lowered.find(spelling, at + 1)) >= 0:
            before, after = lowered[max(0, at - _CHUNK_REACH) : at], lowered[at + len(spelling) :][:_CHUNK_REACH]
            if before[-1:].isalnum() or after[:1].isalnum():
                continue
            chunk = f"{before}x".split()[-1][:-1] + spelling + f"x{after}".split()[0][1:]
            if chunk.rstrip(".,:!?") == spelling or spell_out(phrase.split()[0])[0] in Prose(chunk).words:
                return True
    return False


def count_words(text: str) -> int:
    """`len(text.split())`, without holding every word of a large paste at once."""
    step = 1 << 16
    cut_words = sum(not text[at - 1].isspace() and not text[at].isspace() for at in range(step, len(text), step))
    return sum(len(text[at : at + step].split()) for at in range(0, len(text), step)) - cut_words


def _are_alternatives(parts: list[str]) -> bool:
    """ "better/faster" and "check/fix" are words; "src/other" is a path."""
    if not all(map(str.isalpha, parts)):
        return False

    from ..patterns.adjectives import ADJECTIVES
    from ..patterns.verbs import VERBS

    return any(kind.issuperset(parts) for kind in (ADJECTIVES, DEMONSTRATIVES | THIRD_PERSON, VERBS))


def _normalised(text: str) -> str:
    """One kind of apostrophe and line end, with every offset kept."""
    if not text.isascii():
        for variant, plain in _SAME_LENGTH:
            text = text.replace(variant, plain)
    return text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text


def _cuts(text: str) -> tuple[int, int]:
    """The head's end and the tail's start, moved to a line end or else a space so that nothing is read in half."""
    tail = len(text) - TAIL_CHARACTERS
    head_ends = (text.rfind(gap, HEAD_CHARACTERS // 2, HEAD_CHARACTERS) for gap in "\n ")
    tail_starts = (text.find(gap, tail) for gap in "\n ")
    return next((at for at in head_ends if at > 0), 0), next((at for at in tail_starts if at > 0), len(text))
