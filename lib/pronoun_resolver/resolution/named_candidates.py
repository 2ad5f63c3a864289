"""Candidates from what the assistant listed or named."""

from __future__ import annotations

from ..conversation.named_things import tagged
from ..patterns.references import ABOUT_A_CHANGE, ABOUT_A_FAULT, FAULT_WORDS
from ..patterns.reply_words import FINDING_VERBS, ONE_WHOLE_WORDS
from ..text.forms import is_plural, verb_form
from ..text.labels import joined_label
from .candidate import Candidate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.named_things import Thing
    from ..conversation.reply import Reply
    from ..detection.request import Request


def things_meant(request: Request, reply: Reply, *, as_one: bool = False) -> list[Candidate]:
    """Returns one candidate if the request picks or covers the things, and else one for each that fits."""
    things, is_listed = _to_pick_from(reply) if request.pick.positions else _focus(reply)
    if request.noun and not _is_of_that_kind(request.noun, things, reply):
        return []
    fitting = _fitting(request, things, may_destroy=bool(request.order) or as_one or request.agrees)
    is_one = as_one or bool(request.pick.positions) or _covers_them_all(request, fitting, things)
    groups = [fitting] if is_one else [[thing] for thing in fitting]
    return [_candidate(group, is_listed) for group in groups if group]


def listed_rivals(request: Request, reply: Reply, *, has_edited: bool) -> list[Candidate]:
    """Returns each item of a closing list of faults or of named things. A list of what was done has no rivals."""
    if not reply.lists or not reply.lists[-1].is_closing or not _heads_rivals(reply.lists[-1].heading):
        return []
    things = reply.lists[-1].things()
    heading = tagged(reply.lists[-1].heading).words
    # "Fix this" may take in the whole of a diagnosis, where "fix it" can't.
    is_about_a_fault = request.verb in ABOUT_A_FAULT and request.word == "it"
    are_faults = is_about_a_fault and any(word in FAULT_WORDS and is_plural(word) for word in heading)
    are_names = all(thing.is_name for thing in things) and not has_edited
    # Files are committed or tested together, unlike repositories.
    are_one_change = request.verb in ABOUT_A_CHANGE and any("." in name for one in things for name in one.names)
    are_rivals = len(things) > 1 and (are_faults or (are_names and not are_one_change))
    return [_candidate([thing], is_listed=True) for thing in things] if are_rivals else []


def listed_choices(reply: Reply) -> list[Candidate]:
    """Returns each thing that the reply's "which?" may ask about."""
    things, is_listed = _to_pick_from(reply)
    return [_candidate([thing], is_listed) for thing in things] if len(things) > 1 else []


def _heads_rivals(heading: str) -> bool:
    """Tells "Two services are down:" and "I found these bugs:" from "I fixed two bugs:" and "The steps:"."""
    text = tagged(heading)
    past = [at for at, word in enumerate(text.words) if text.tags[at] == "verb" and verb_form(word)[1] == "past"]
    reports_work = any(text.base(at) not in FINDING_VERBS for at in past if text.at(at - 1) not in ("are", "with"))
    names_a_kind = any(tag == "noun" and is_plural(word) for word, tag in zip(text.words, text.tags))
    return names_a_kind and not reports_work and ONE_WHOLE_WORDS.isdisjoint(text.words)


def _fitting(request: Request, things: list[Thing], *, may_destroy: bool) -> list[Thing]:
    """Returns the things that the request picks or may mean, without those that it keeps."""
    places = list(range(len(things)))
    if request.pick.positions:
        places = [at for at in places if request.pick.has_position(at, len(things))]
    elif may_destroy:
        places = [at for at in places if not things[at].is_off_limits]
        places = [at for at in places if things[at].standing == "unwanted"] or places
    unkept = (things[at] for at in places if not request.kept.has_position(at, len(things)))
    return [thing for thing in unkept if not any(map(request.kept.has_name, thing.names))]


def _covers_them_all(request: Request, fitting: list[Thing], things: list[Thing]) -> bool:
    """Whether a plural takes in all that fit: not "the others" with none set apart, nor "both" of three."""
    is_unclear = (request.wants_the_other and len(fitting) == len(things)) or (request.wants_two and len(fitting) > 2)
    return request.is_plural and not is_unclear


def _lists_in(reply: Reply) -> list[list[Thing]]:
    return [things for things in reply.groups()[:-1] if not all(thing.is_off_limits for thing in things)]


def _to_pick_from(reply: Reply) -> tuple[list[Thing], bool]:
    """Returns the things among which "the second" counts, and whether they are a list."""
    if lists := _lists_in(reply):
        return lists[-1], True
    return [thing for thing in reply.groups()[-1] if thing.standing != "place"], False


def _focus(reply: Reply) -> tuple[list[Thing], bool]:
    """Returns what the reply is about: what it calls unwanted, else its last list of names, else what it names."""
    lists, named = _lists_in(reply), reply.groups()[-1]
    if unwanted := _listed_as_unwanted(lists):
        return unwanted, True
    if any(thing.standing == "unwanted" for thing in named):
        return named, False
    if not lists:
        return _named_on_purpose(reply, named), False
    last = _last_list_of_names(reply, lists)
    return last, bool(last)


def _listed_as_unwanted(lists: list[list[Thing]]) -> list[Thing]:
    names = ([thing for thing in things if thing.is_name] for things in lists)
    return [thing for things in names if any(one.standing == "unwanted" for one in things) for thing in things]


def _last_list_of_names(reply: Reply, lists: list[list[Thing]]) -> list[Thing]:
    """Returns the last list that is mostly names, unless a long reply goes on after it."""
    at_hand = [things for things, listing in zip(reply.groups(), reply.lists) if reply.is_brief or listing.is_closing]
    of_names = [things for things in lists if 2 * sum(thing.is_name for thing in things) > len(things)]
    return of_names[-1] if of_names and of_names[-1] in at_hand else []


def _named_on_purpose(reply: Reply, named: list[Thing]) -> list[Thing]:
    """Returns what a brief reply names. A longer one, or one about a file's content, names things in passing."""
    if not reply.is_brief or any(thing.standing == "place" and "." in thing.names[0][1:] for thing in named):
        return []
    # Asked about one thing, a reply may name another: "Is a.yml used?", "No, see b.yml."
    asked = [thing.names[0].rpartition("/")[2] for thing in reply.asked_about()]
    return [thing for thing in named if not asked or thing.names[0].rpartition("/")[2] in asked]


def _is_of_that_kind(noun: str, things: list[Thing], reply: Reply) -> bool:
    """Whether "that table" fits: the reply speaks of tables, or calls things unwanted that are not files."""
    singular = noun.removesuffix("s")
    are_files = all("." in name for thing in things for name in thing.names[:1])
    if singular == "file":
        return are_files
    if not are_files and any(thing.standing == "unwanted" for thing in things):
        return True
    headings = (listing.heading for listing in reply.lists)
    return singular in " ".join((reply.question, *headings, *reply.sentences[:2])).lower()


def _candidate(things: list[Thing], is_listed: bool) -> Candidate:
    label = joined_label([thing.label for thing in things])
    targets = [name for thing in things for name in thing.names]
    if is_listed:
        return Candidate(label, "list_item", "last_list", targets)
    return Candidate(label, "file", "recent_symbol", targets)
