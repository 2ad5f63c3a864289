"""Checks data files against their JSON Schemas."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..runtime.bundle import ROOT
from ..runtime.regular_file import open_to_read
from ..text.decoding import decode
from .data_paths import ARCHIVE, HOLDS, STORE
from .jsonl import read_objects

_ENTRY = "an entry of the ledger"


def schema_violations(path: Path) -> Iterator[str]:
    """Yields what is wrong with a data file."""
    if path.suffix != ".jsonl":
        yield from violations(_name_of_schema(path), _whole_file(path))
    else:
        lines = ((f"line {number}: ", line) for number, line in enumerate(read_objects(str(path)), 1))
        yield from violations({ARCHIVE: _ENTRY, HOLDS: "holds"}.get(path.name, "analytics"), lines)


def violations(schema: str, documents: Iterable[tuple[str, Any]]) -> Iterator[str]:
    """Yields a place and a rule for each fault of the documents. Raises ValueError if `jsonschema` is missing."""
    try:
        import jsonschema
    except ImportError:
        raise ValueError("validate needs jsonschema: python3 -m pip install jsonschema") from None
    validator = jsonschema.Draft202012Validator(_schema(schema))
    for place, document in documents:
        if not isinstance(document, dict):
            yield f"{place}not a JSON object"
            continue
        for error in validator.iter_errors(document):
            # Other messages quote the value, which in a 0.x file may be a prompt.
            problem = error.message if error.validator == "required" else f"breaks the rule {error.validator!r}"
            yield f"{place}{'/'.join(map(str, error.absolute_path)) or 'top level'}: {problem}"


def _name_of_schema(path: Path) -> str:
    if path.parent.parent.name == STORE:
        return "copies"
    return "project" if path.name == "pronoun-resolver.json" else "ledger"


def _schema(name: str) -> Any:
    if name == _ENTRY:
        return {"$defs": _schema("ledger")["$defs"], "$ref": "#/$defs/entry"}
    return json.loads((ROOT / "schemas" / f"{name}.schema.json").read_bytes())


def _whole_file(path: Path) -> Iterator[tuple[str, Any]]:
    with open_to_read(str(path)) as file:
        text = decode(file.read())
    try:
        yield "", json.loads(text)
    except (ValueError, RecursionError) as error:
        yield f"{error}: ", None
