"""Our hook's entry in settings.json. Everything else in that file is the person's."""

from __future__ import annotations

import json
import re
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..runtime.bundle import HOOK_SCRIPT, PLUGIN_MANIFEST, ROOT
from ..text.decoding import marked_encoding

if TYPE_CHECKING:
    from ..runtime.fastjson import Json

_EVENT = "UserPromptSubmit"
# Under sh a missing script exits 2, which would block every prompt.
_GUARD = " 2>/dev/null || true"
_OUR_COMMAND = re.compile(rf"pronoun-resolver/{re.escape(HOOK_SCRIPT)}['\"]?({re.escape(_GUARD)})?\s*$")


def hook_command(skill: Path) -> str:
    return f"sh {shlex.quote((skill / HOOK_SCRIPT).as_posix())}{_GUARD}"


def may_hold_our_hook(path: Path) -> bool:
    return path.is_file() and b"detect-pronouns.sh" in path.read_bytes().replace(b"\0", b"")


class Settings:
    """Raises ValueError for a file that can't be understood, and so must not be rewritten."""

    def __init__(self, path: Path) -> None:
        self.path = path
        data = path.read_bytes() if path.exists() else b""
        try:
            self._text = data.decode(marked_encoding(data)).lstrip("\ufeff")
            self.content: Json = self._parse()
        except UnicodeDecodeError:
            raise ValueError(f"{path} is not UTF-8; save it as UTF-8 and try again") from None
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{path} is not valid JSON ({error}); mend it and try again") from None
        hooks = self.content.get("hooks", {}) if isinstance(self.content, dict) else None
        if not isinstance(hooks, dict) or not isinstance(hooks.get(_EVENT, []), list):
            raise ValueError(f"{path} must be an object in which hooks.{_EVENT} is a list; mend it and try again")

    @property
    def is_changed(self) -> bool:
        return json.dumps(self.content) != json.dumps(self._parse())

    def our_hooks(self) -> list[Json]:
        return [hook for group in self._groups() for hook in group["hooks"] if _is_ours(hook)]

    def point_at(self, skill: Path, *, add: bool) -> None:
        """Repoints our entry, keeping one; with `add`, makes it if there is none."""
        ours = self.our_hooks()
        if add and not ours:
            declared = json.loads((ROOT / PLUGIN_MANIFEST).read_bytes())["hooks"][_EVENT][0]
            self.content.setdefault("hooks", {}).setdefault(_EVENT, []).append(declared)
            ours = declared["hooks"]
        for hook in ours[:1]:
            hook["command"] = hook_command(skill)
            hook.pop("args", None)
        self.remove(ours[1:])

    def remove(self, unwanted: list[Json]) -> None:
        """Also removes each container that this leaves empty."""
        for group in self._groups():
            kept = [hook for hook in group["hooks"] if not any(hook is other for other in unwanted)]
            if group["hooks"] and not kept:
                self.content["hooks"][_EVENT].remove(group)
            group["hooks"] = kept
        if unwanted and not self.content["hooks"][_EVENT]:
            del self.content["hooks"][_EVENT]
            if not self.content["hooks"]:
                del self.content["hooks"]

    def encoded(self) -> bytes:
        """The content, laid out as the file was."""
        indent = re.search(r"^[ \t]+(?=\")", self._text, re.MULTILINE)
        text = json.dumps(self.content, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
        return text.replace("\n", "\r\n" if "\r\n" in self._text else "\n").encode("utf-8", "backslashreplace")

    def _parse(self) -> Any:
        return json.loads(self._text) if self._text.strip() else {}

    def _groups(self) -> list[Json]:
        groups = self.content.get("hooks", {}).get(_EVENT, [])
        return [group for group in groups if isinstance(group, dict) and isinstance(group.get("hooks"), list)]


def _is_ours(hook: object) -> bool:
    if not isinstance(hook, dict):
        return False
    words = [hook.get("command"), *(hook["args"] if isinstance(hook.get("args"), list) else ())]
    return bool(_OUR_COMMAND.search(" ".join(map(str, words)).replace("\\", "/")))
