"""Finds this package's modules by their path, sparing the hook a search of each directory.

The standard loader still loads them, so stale bytecode is noticed as usual.
"""

from __future__ import annotations

import sys

from .system import exists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec

_PREFIX = f"{__name__.partition('.')[0]}."
# What `importlib.machinery` re-exports; these are loaded already, and that is not.
_bootstrap = sys.modules.get("_frozen_importlib")
_external = sys.modules.get("_frozen_importlib_external")


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None, /) -> ModuleSpec | None:
        if not (path and name.startswith(_PREFIX) and _bootstrap and _external):
            return None
        base = f"{path[0]}/{name.rpartition('.')[2]}"
        is_package = not exists(f"{base}.py")
        source = f"{base}/__init__.py" if is_package else f"{base}.py"
        spec: ModuleSpec = _bootstrap.ModuleSpec(name, _external.SourceFileLoader(name, source), origin=source)
        if is_package:
            spec.submodule_search_locations = [base]
        return spec


def enable() -> None:
    """Modules found this way have no `__file__`."""
    sys.meta_path.insert(0, _Finder())
