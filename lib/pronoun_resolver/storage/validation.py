"""Checks data files against their JSON Schemas."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..runtime.bundle import ROOT
from ..runtime.regular_file import open_to_read
from ..text.decoding import decode
from .jsonl import read_objects
from .paths import ARCHIVE, HOLDS, STORE


def schema_violations(path: Path) -> Iterator[str]:
    """Yields the place and the rule of each violation. Raises ValueError if `jsonschema` is missing."""
    try:
        import jsonschema
    except ImportError:
        raise ValueError("validate needs jsonschema: python3 -m pip install jsonschema") from None
    if path.suffix != ".jsonl":
        schema, documents = _schema(_name_of_schema(path)), _whole_file(path)
    else:
        documents = ((f"line {number}: ", line) for number, line in enumerate(read_objects(str(path)), 1))
        ledger = _schema("ledger")
        entry = {"$defs": ledger["$defs"], "$ref": "#/$defs/entry"}
        schema = entry if path.name == ARCHIVE else _schema("holds" if path.name == HOLDS else "analytics")
    validator = jsonschema.Draft202012Validator(schema)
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
    return json.loads((ROOT / "schemas" / f"{name}.schema.json").read_bytes())


def _whole_file(path: Path) -> Iterator[tuple[str, Any]]:
    with open_to_read(str(path)) as file:
        text = decode(file.read())
    try:
        yield "", json.loads(text)
    except (ValueError, RecursionError) as error:
        yield f"{error}: ", None
