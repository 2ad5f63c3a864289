"""Loads this package's modules straight from their bytecode, with less work than the standard loader does.

Bytecode that is missing or older than its source is left to the standard loader, which compiles it as usual.
"""

from __future__ import annotations

import marshal
import sys

from .system import syscalls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType

_PREFIX = f"{__name__.partition('.')[0]}."
_BYTECODE_SUFFIX = f".{sys.implementation.cache_tag}.pyc"
_LARGEST_BYTECODE = 1 << 16
_READ_ONLY = syscalls.O_RDONLY | getattr(syscalls, "O_BINARY", 0)
_WORD = 0xFFFFFFFF
# What `importlib.machinery` and `importlib.util` re-export; these are loaded already, and those are not.
_bootstrap = sys.modules.get("_frozen_importlib")
_external = sys.modules.get("_frozen_importlib_external")


class _Importer:
    def __init__(self, spec_type: type[ModuleSpec], magic: bytes) -> None:
        self._spec_type = spec_type
        self._header = magic + bytes(4)  # PEP 552: then the source's time and size

    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None, /) -> ModuleSpec | None:
        if not (path and name.startswith(_PREFIX)):
            return None
        stem = name.rpartition(".")[2]
        for folder, module in ((path[0], stem), (f"{path[0]}/{stem}", "__init__")):
            if bytecode := self._bytecode(folder, module):
                spec = self._spec_type(name, self, loader_state=bytecode)  # type: ignore[arg-type]
                spec.submodule_search_locations = [folder] if module == "__init__" else None
                return spec
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(module.__spec__.loader_state), vars(module))  # type: ignore[union-attr]

    def _bytecode(self, folder: str, module: str) -> bytes:
        try:
            source = syscalls.stat(f"{folder}/{module}.py")
            descriptor = syscalls.open(f"{folder}/__pycache__/{module}{_BYTECODE_SUFFIX}", _READ_ONLY)
        except OSError:
            return b""
        data = syscalls.read(descriptor, _LARGEST_BYTECODE)
        syscalls.close(descriptor)
        header = self._header + ((int(source.st_mtime) & _WORD) | source.st_size << 32).to_bytes(8, "little")
        return data[len(header) :] if data.startswith(header) and len(data) < _LARGEST_BYTECODE else b""


def enable() -> None:
    """Puts our loader first. Modules loaded by it have no `__file__`."""
    if _bootstrap and _external:
        sys.meta_path.insert(0, _Importer(_bootstrap.ModuleSpec, _external.MAGIC_NUMBER))
