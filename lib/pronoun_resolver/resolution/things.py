"""Candidates from what the assistant listed or named."""

from __future__ import annotations

from ..text.labels import joined_label
from .candidate import Candidate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..conversation.reply import Reply
    from ..conversation.things import Thing
    from ..detection.request import Request


def things_meant(request: Request, reply: Reply, *, as_one: bool = False) -> list[Candidate]:
    """One candidate if the request picks or covers them, else one for each thing that fits."""
    things, is_listed = _focus(reply, is_picking=bool(request.pick.positions))
    if request.noun and not _is_of_that_kind(request.noun, things, reply):
        return []
    numbered = list(enumerate(things))
    if request.pick.positions:
        numbered = [(at, thing) for at, thing in numbered if request.pick.has_position(at, len(things))]
    elif request.order or as_one or request.agrees:
        numbered = [(at, thing) for at, thing in numbered if not thing.is_off_limits]
        numbered = [(at, thing) for at, thing in numbered if thing.standing == "unwanted"] or numbered
    fitting = [
        thing
        for at, thing in numbered
        if not request.kept.has_position(at, len(things)) and not any(map(request.kept.has_name, thing.names))
    ]
    is_unclear = (request.wants_the_other and len(fitting) == len(things)) or (request.wants_two and len(fitting) > 2)
    is_one = as_one or (request.is_plural and not is_unclear) or bool(request.pick.positions)
    return [
        _candidate(group, is_listed) for group in ([fitting] if is_one else ([thing] for thing in fitting)) if group
    ]


def _focus(reply: Reply, *, is_picking: bool) -> tuple[list[Thing], bool]:
    """What the reply is about: the things that it calls unwanted, else its last list of names, else those it names."""
    *lists, named = reply.groups()
    # A long reply that goes on after a list has left it behind.
    at_hand = [things for things, listing in zip(lists, reply.lists) if reply.is_brief or listing.is_closing]
    lists = [things for things in lists if not all(thing.is_off_limits for thing in things)]
    if is_picking:
        return (lists[-1], True) if lists else ([thing for thing in named if thing.standing != "place"], False)
    if unwanted := [
        things for things in lists if any(thing.standing == "unwanted" and thing.is_name for thing in things)
    ]:
        return [thing for things in unwanted for thing in things if thing.is_name], True
    if any(thing.standing == "unwanted" for thing in named):
        return named, False
    of_names = [things for things in lists if 2 * sum(thing.is_name for thing in things) > len(things)]
    if of_names and of_names[-1] in at_hand:
        return of_names[-1], True
    # A longer reply names many things in passing.
    if lists or not reply.is_brief or any(thing.standing == "place" and "." in thing.names[0][1:] for thing in named):
        return [], False
    # Asked about one thing, a reply may name another: "Is a.yml used?", "No, see b.yml."
    asked = [thing.names[0].rpartition("/")[2] for thing in reply.asked_about()]
    return [thing for thing in named if not asked or thing.names[0].rpartition("/")[2] in asked], False


def _is_of_that_kind(noun: str, things: list[Thing], reply: Reply) -> bool:
    """For "that table": the conversation speaks of tables, or calls these unwanted and they are not files."""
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
