"""The skill's own files, in a clone or inside an installed wheel."""

from __future__ import annotations

import json
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parent.parent
IS_WHEEL = ROOT.parent == PACKAGE
PLUGIN_MANIFEST = ".claude-plugin/plugin.json"

_SHIPPED = (
    "SKILL.md", "README.md", "LICENSE", "install.sh", ".claude-plugin/*.json", "schemas/*.json",
    "bin/*.py", "bin/*.sh", "bin/pronoun-resolver",
)  # fmt: skip


def version() -> str:
    return str(json.loads((ROOT / PLUGIN_MANIFEST).read_bytes())["version"])


def shipped_files() -> dict[str, Path]:
    """Returns each file of an installed skill, by its path there."""
    files = {path.relative_to(ROOT).as_posix(): path for pattern in _SHIPPED for path in ROOT.glob(pattern)}
    for path in PACKAGE.rglob("*.py"):
        if (relative := path.relative_to(PACKAGE)).parts[0] != "bundle":
            files[f"lib/pronoun_resolver/{relative.as_posix()}"] = path
    return files
