"""Hashes that stand in for text which must not be stored. `hashlib` would load OpenSSL on every prompt."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def prompt_hash(prompt: str) -> str:
    module = "_sha2" if sys.version_info >= (3, 12) else "_sha256"
    return str(_algorithm(module, "sha256")(_encoded(prompt)).hexdigest())


def short_hash(*parts: str) -> str:
    return str(_algorithm("_blake2", "blake2b")(_encoded("\0".join(parts)), digest_size=8).hexdigest())


def _algorithm(module: str, name: str) -> Any:
    try:
        return getattr(__import__(module), name)
    except (ImportError, AttributeError):
        return getattr(__import__("hashlib"), name)


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
