"""The things that a reply names or lists, and what it says about each."""

from __future__ import annotations

from ..patterns.grammar import INTERJECTIONS
from ..patterns.references import COMMAND_VERBS
from ..patterns.rules import anchor_words
from ..patterns.rules.replies import RULES
from ..patterns.verbs import KEEPING, REMOVING
from ..text.forms import is_adjective, verb_form
from ..text.labels import first_clause, joined_label, name_label, phrase_label
from ..text.matching import first_rule
from ..text.prose import NAME, NUMBER, Prose
from ..text.tagging import Tagged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..patterns.rules import Rule

_CUES = {word.lstrip("~") for word in anchor_words(RULES)} | KEEPING | REMOVING
_CLAUSE_ENDS = frozenset((",", ";", "-", "(", ")", "and", "but", "while", "whereas", "so", "because", "since", "."))
_PLACE_WORDS = frozenset(("in", "by", "from", "with", "to", "on", "into", "under", "inside", "against", "via", "at"))
_SHORTEST_HASH = 7
_LONGEST_ITEM = 300


class Thing:
    """A thing in a reply, with the `names` that it stands for. `standing` is a reply rule's verdict, "place" or ""."""

    __slots__ = ("is_caption", "label", "names", "standing", "text")

    def __init__(self, label: str, names: list[str], standing: str = "", text: str = "") -> None:
        self.label = label
        self.names = names
        self.standing = standing
        self.text = text  # of a listed item
        self.is_caption = False  # the item's first word only heads it, as in "Tests: all pass"

    @property
    def is_name(self) -> bool:
        return bool(self.names) and not self.is_caption and self.label in ("", joined_label(self.names))

    @property
    def is_off_limits(self) -> bool:
        return self.standing in ("needed", "consulted", "place")


def tagged(sentence: str) -> Tagged:
    return Tagged(Prose(sentence))


def standing_rule(text: Tagged, span: range) -> tuple[Rule, int] | None:
    """Returns the first reply rule that holds in the span, and where. So "unused, but keep" is kept."""
    cues = (at for at in span if text.words[at] in _CUES or text.base(at) in _CUES)
    found = [(rule, at) for at in cues if (rule := first_rule(RULES, text, at))]
    return min(found, key=lambda pair: RULES.index(pair[0]), default=None)


def standing_of(sentence: str) -> str:
    text = tagged(sentence)
    found = standing_rule(text, range(len(text.words)))
    return found[0].verdict if found else ""


def listed_thing(item: str, heading_standing: str) -> Thing:
    text = tagged(item[:_LONGEST_ITEM])
    title = first_clause(item)
    found = standing_rule(text, range(len(text.words)))
    standing = heading_standing if heading_standing in ("needed", "consulted") or not found else found[0].verdict
    is_one_word = len(title.split()) == 1
    is_sorted = is_one_word and found is not None and found[1] == 0 and text.at(1) == ":"  # "Unused: a.csv"
    if is_sorted and (names := _names_in(text)):
        return Thing(joined_label(list(map(name_label, names))), names, standing, item)
    if not text.words or not (is_one_word or _is_name(text, 0)):
        return Thing(phrase_label(title), _names_in(text), standing, item)
    name = text.exact(0) if title.startswith("`") or " " in title else title.rstrip(".,;:")
    thing = Thing(name_label(name), [name], standing, item)
    thing.is_caption = not title.startswith("`") and _is_caption(name, thing)
    return thing


def _names_in(text: Tagged) -> list[str]:
    return [name for thing in named_things(text) if thing.standing != "place" for name in thing.names]


def _is_caption(word: str, thing: Thing) -> bool:
    """Whether the word only heads an item, as a count, a link or a capitalised word does.

    A capitalised noun is still a name if it is the whole item, or is said to go or to stay: "Makefile - unused".
    """
    is_item_code = word[:1].isupper() and word[1:].isdigit()  # "P1"
    if _is_count(word) or is_item_code or "://" in word:
        return True
    is_capitalised = word.replace("-", "").isalpha() and word in (word.capitalize(), word.title(), word.upper())
    is_noun = len(word) > 1 and not verb_form(word.lower())[1] and not is_adjective(word.lower())
    is_named = thing.text == word or thing.standing in ("unwanted", "needed")
    return is_capitalised and not (is_noun and is_named)


def named_things(text: Tagged) -> list[Thing]:
    """The names in one sentence. Those that only say where come last, as places."""
    things: list[Thing] = []
    places: list[Thing] = []
    waiting: list[Thing] = []  # named, with nothing said about them yet
    carried = ""  # from a cue in front of a series
    series = _plain_series(text)
    for clause in _clauses(text):
        found = standing_rule(text, clause)
        names = [at for at in clause if at in series or _is_name(text, at)]
        places += [Thing("", [text.exact(at)], "place") for at in names if _is_place(text, at)]
        names = [at for at in names if not _is_place(text, at)]
        named = [Thing(name_label(text.exact(at)), [text.exact(at)]) for at in names]
        things += named
        has_verb = any(text.tags[at] in ("verb", "auxiliary") for at in clause)
        if found:
            standing = found[0].verdict
            leads = bool(names) and found[1] < names[0]
            for thing in named if leads else (*waiting, *named) if named or waiting else things[-1:]:
                thing.standing = standing if not thing.is_off_limits else thing.standing
            waiting, carried = [], standing if leads or not things else ""
        elif carried and not has_verb:
            for thing in named:
                thing.standing = carried
        else:
            waiting, carried = (named or waiting) if has_verb else waiting + named, ""
    return things + places


def _clauses(text: Tagged) -> list[range]:
    ends = [at for at, word in enumerate(text.words) if word in _CLAUSE_ENDS]
    return [range(start + 1, end) for start, end in zip([-1, *ends], [*ends, len(text.words)]) if end > start + 1]


def _is_name(text: Tagged, index: int) -> bool:
    """Tells a path, branch, identifier or commit from a count, flag, link, or quoted sentence or answer."""
    if text.words[index] not in (NAME, NUMBER):
        return False
    name = text.exact(index)
    if text.words[index] == NUMBER:
        return name.isdigit() and len(name) >= _SHORTEST_HASH
    is_code = text.prose.source[text.starts[index]] == "`"
    is_quoted_answer = not is_code and (name.lower() in INTERJECTIONS or name.lower() in COMMAND_VERBS | KEEPING)
    is_phrase = " " in name and not (
        is_code and "." in name.split()[-1] and "/" not in name.split()[-1] and name[0].isupper()
    )
    is_syntax = name.startswith(("-", "<")) or "://" in name
    return bool(name) and not (_is_count(name) or is_quoted_answer or is_phrase or is_syntax)


def _is_count(word: str) -> bool:
    """Tells a quantity, score or range ("~3.5MB", "12/12", "10-20ms") from a date or a commit."""
    parts = word.split("/") if "/" in word else word.lstrip("-").split("-")
    numbers = [part.lstrip("~<>$+-").rstrip("KMGTBkmgtbsx%+").replace(".", "").replace(",", "") for part in parts]
    return len(parts) <= 2 and all(number.isdigit() and len(number) < _SHORTEST_HASH for number in numbers)


def _is_place(text: Tagged, index: int) -> bool:
    """Whether the name only says where: "in `data/`", "replaced by `prod.yaml`", "`app.py` has a typo"."""
    if text.at(index + 1) in ("has", "contains") and text.at(index + 2) in ("a", "an") and "." in text.exact(index):
        return True
    start = text.phrase_start(index)
    while text.at(start - 1) in ("and", "or") and text.at(start - 2) == NAME and text.tag(index + 1) == "break":
        start = text.phrase_start(start - 2)
    return text.at(start - 1) in _PLACE_WORDS


def _plain_series(text: Tagged) -> set[int]:
    """Returns the indexes of plain words that a colon lists as names: "Two are dead: lodash and moment"."""
    if ":" not in text.words:
        return set()
    rest = range(len(text.words) - text.words[::-1].index(":"), len(text.words))
    words = [at for at in rest if text.words[at] not in _CLAUSE_ENDS and text.words[at] != "\n"]
    is_series = len(words) > 1 and all(after > before + 1 for before, after in zip(words, words[1:]))
    has_a_count = any(text.tags[at] == "number" or _is_count(text.exact(at)) for at in words)
    are_all_verbs = all(text.tags[at] in ("verb", "adjective", "interjection") for at in words)  # "Done: built, pushed"
    return set(words) if is_series and not (has_a_count or are_all_verbs) else set()
