"""The effects of the programs that destroy databases, volumes and infrastructure."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .effects import FILE_DATABASES, Effect, Overwrite, Remote, RemoteKind
from .expansion import UNKNOWN
from .file_effects import aimed
from .options import Arguments
from .run import Run

_STATEMENT = (
    r"(?i)\b(?:drop\s{1,9}(?:table|database|schema)(?:\s{1,9}if\s{1,9}exists)?|truncate(?:\s{1,9}table)?"
    r"|(delete)\s{1,9}from)\s{1,9}([\w.\"`\0]{1,200}(?:,\s{0,9}[\w.\"`]{1,200}){0,20})(?=([^;]{0,2000}))"
)
_SQL_STRING = r"'[^';]{0,500}'"
_OTHER_FILE = r"(?i)\battach\b|\.open\b|;--?init;"  # after which the first operand may not be the database
_THROWAWAY = r"(?i)(?<![a-z])(tests?|testing|testdb|tmp|temp)(?![a-z])|:memory:"
_CLUSTER_KINDS: dict[str, RemoteKind] = {
    **dict.fromkeys(("ns", "namespace", "namespaces"), "namespace"),
    **dict.fromkeys(("pv", "pvc", "persistentvolume", "persistentvolumes"), "volume"),
    **dict.fromkeys(("persistentvolumeclaim", "persistentvolumeclaims"), "volume"),
}


def _remote(kind: RemoteKind, name: str, surroundings: str = "") -> Remote:
    """Returns the effect, which is routine if its name, database or project says test or tmp."""
    return Remote(kind, "" if UNKNOWN in name else name, bool(re.search(_THROWAWAY, f"{name} {surroundings}")))


def _named(kind: RemoteKind, run: Run, arguments: Arguments) -> Iterator[Effect]:
    surroundings = "" if arguments.operands else " ".join((*run.words, *run.settings))
    return (_remote(kind, name, surroundings) for name in arguments.operands or [""])


def _sql(run: Run, arguments: Arguments) -> Iterator[Effect]:
    connection = " ".join((*(word for word in run.words[1:] if " " not in word), *run.settings))
    statements = re.sub(_SQL_STRING, "''", ";".join((*run.words, run.input)))
    file = ""
    if run.words[0] in FILE_DATABASES and arguments.operands:
        yield (edit := aimed(run, arguments.operands[0], lambda path: Overwrite(path, "edit")))
        may_be_elsewhere = run.is_in_a_container or re.search(_OTHER_FILE, statements)
        file = edit.path if isinstance(edit, Overwrite) and not may_be_elsewhere else ""
    for is_delete, names, rest in re.findall(_STATEMENT, statements):
        if not (is_delete and re.search(r"(?i)\bwhere\b", rest)):
            for name in names.split(","):
                yield _remote("database", name.strip().strip('"`'), connection)._replace(file=file)


def _cluster(run: Run, arguments: Arguments) -> Iterator[Effect]:
    first, *names = arguments.operands or [""]
    things = [word.partition("/")[::2] for word in arguments.operands if "/" in word]
    things = things or [(kind, name) for kind in first.split(",") for name in names or [""]]
    place = " ".join((*arguments.values("-n --namespace --context"), *run.settings))
    return (
        _remote(_CLUSTER_KINDS[kind.lower()], name, place) for kind, name in things if kind.lower() in _CLUSTER_KINDS
    )


def _database(run: Run, arguments: Arguments) -> Iterator[Effect]:
    return _named("database", run, arguments)


def _volume(run: Run, arguments: Arguments) -> Iterator[Effect]:
    return _named("volume", run, arguments)


def _infrastructure(_run: Run, _arguments: Arguments) -> Iterator[Effect]:
    yield Remote("infrastructure", "")


def _store(_run: Run, _arguments: Arguments) -> Iterator[Effect]:
    yield Remote("store", "")


READERS = {
    "sql": _sql,
    "cluster": _cluster,
    "database": _database,
    "volume": _volume,
    "infrastructure": _infrastructure,
    "store": _store,
}
