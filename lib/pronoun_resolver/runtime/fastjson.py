"""JSON through the C accelerator alone: importing `json` pulls in `re` and doubles the hook's start-up."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Json = dict[str, "Any"]

_WHITE_SPACE = " \t\n\r"


class _Defaults:
    """The attributes of `json.JSONDecoder` that the C scanner reads."""

    strict = True
    object_hook = None
    object_pairs_hook = None
    parse_float = float
    parse_int = int
    parse_constant = float


try:
    _accelerator = __import__("_json")
    _scan = _accelerator.make_scanner(_Defaults)
    _encode = _accelerator.make_encoder(
        None, None, _accelerator.encode_basestring_ascii, None, ": ", ", ", False, False, True
    )
except Exception:  # a private interface, so any interpreter may lack or change it
    _scan = _encode = None


def loads(text: str) -> Any:
    """As `json.loads`, but nesting that is too deep is a ValueError too."""
    try:
        value, end = _scan(text, len(text) - len(text.lstrip(_WHITE_SPACE)))
        if not text[end:].strip(_WHITE_SPACE):
            return value
    except Exception:  # `json` has the last word, and words the error
        pass
    import json

    try:
        return json.loads(text)
    except RecursionError:
        raise ValueError("JSON is nested too deeply") from None


def dumps(value: object) -> str:
    """As `json.dumps`."""
    try:
        return "".join(_encode(value, 0))
    except Exception:
        import json

        return json.dumps(value)
