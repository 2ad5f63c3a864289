"""Our hooks' entries in settings.json. Everything else in that file is the person's."""

from __future__ import annotations

import copy
import json
import re
from pathlib import Path
from typing import Any

from ..runtime.bundle import ROOT
from ..runtime.fastjson import Json
from ..text.decoding import marked_encoding
from .hook_commands import hook_command, is_our_path, repointed, runs, without
from .manifest import GUARD_SCRIPT, HOOKS, declared_hooks
from .places import SKILL_NAME, config_directory
from .transcript_records import as_object

PLUGIN_ID = f"{SKILL_NAME}@skills-dir"
_GUARDS_OLD_TIMEOUT = 2  # what 1.1 registered, which is too short for a copy
_GUARDS_OLD_MATCHER = "Bash"  # what 1.1 and 1.2 registered


def user_settings_path() -> Path:
    return Path(config_directory(), "settings.json")


def project_settings_paths(project: Path) -> list[Path]:
    """Returns a project's two files. The first overrides the second, and both override the user's."""
    return [project / ".claude/settings.local.json", project / ".claude/settings.json"]


def may_hold_our_hook(path: Path) -> bool:
    content = path.read_bytes().replace(b"\0", b"") if path.is_file() else b""
    names = (Path(script).name for _, script in HOOKS)
    return SKILL_NAME.encode() in content and any(name.encode() in content for name in names)


class Settings:
    """One settings file. Raises ValueError if it can't be understood, and so must not be rewritten."""

    def __init__(self, path: Path) -> None:
        self.path = path
        data = path.read_bytes() if path.exists() else b""
        try:
            self._text = data.decode(marked_encoding(data)).lstrip("\ufeff")
            self._content: Json = self._parse()
        except UnicodeDecodeError:
            raise ValueError(f"{path} is not UTF-8; save it as UTF-8 and try again") from None
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{path} is not valid JSON ({error}); mend it and try again") from None
        hooks = self._content.get("hooks", {}) if isinstance(self._content, dict) else None
        for event, _ in HOOKS:
            if not isinstance(hooks, dict) or not isinstance(hooks.get(event, []), list):
                raise ValueError(f"{path} must be an object in which hooks.{event} is a list; mend it and try again")

    @property
    def is_changed(self) -> bool:
        return json.dumps(self._content) != json.dumps(self._parse())

    @property
    def disables_hooks(self) -> bool | None:
        """Whether the file disables all hooks, or None if it doesn't say."""
        value = self._content.get("disableAllHooks")
        return None if value is None else bool(value)

    @property
    def disables_plugin(self) -> bool | None:
        plugins = self._content.get("enabledPlugins")
        return not plugins[PLUGIN_ID] if isinstance(plugins, dict) and PLUGIN_ID in plugins else None

    @property
    def registers_us(self) -> bool:
        return any(self._ours(*hook) for hook in HOOKS)

    @property
    def registers_the_guard(self) -> bool:
        """Whether the guard is here. Only `--settings` puts it here, so then all the hooks belong here."""
        return bool(self._ours("PreToolUse", GUARD_SCRIPT))

    def variable(self, name: str) -> str | None:
        """Returns what the file's `env` sets the variable to."""
        variables = self._content.get("env")
        return str(variables[name]) if isinstance(variables, dict) and name in variables else None

    def option(self, name: str) -> str | None:
        """Returns what was chosen for one of our rows in /config."""
        configs = as_object(self._content.get("pluginConfigs"))
        ours = (
            as_object(as_object(config).get("options")) for key, config in configs.items() if key.startswith(SKILL_NAME)
        )
        return next((str(options[name]) for options in ours if name in options), None)

    def would_change(self, skill: Path, *, add: bool) -> bool:
        """Returns whether `point_at` has anything to do."""
        trial = copy.deepcopy(self)
        trial.point_at(skill, add=add)
        return trial.is_changed

    def point_at(self, skill: Path, *, add: bool) -> None:
        """Repoints our entries; with `add`, also makes those that are missing and updates an old guard's."""
        for event, script in HOOKS:
            for hook in self._ours(event, script):
                hook["command"] = repointed(hook["command"], script, skill)
                for index, argument in enumerate(_arguments(hook)):
                    if is_our_path(str(argument), script):
                        hook["args"][index] = (skill / script).as_posix()
                if add and script == GUARD_SCRIPT:
                    self._update_guard(event, hook)
            if add and not self._ours(event, script):
                group = declared_hooks(ROOT)[event, script]
                group["hooks"][0]["command"] = hook_command(skill / script)
                self._content.setdefault("hooks", {}).setdefault(event, []).append(group)

    def remove_ours(self) -> None:
        """Removes our entries, and each container that this leaves empty."""
        for event, script in HOOKS:
            for hook in self._ours(event, script):
                hook["command"] = "" if _arguments(hook) else without(hook["command"], script)
                if not hook["command"]:
                    self._drop(event, hook)

    def encoded(self) -> bytes:
        """Returns the content, laid out as the file was."""
        indent = re.search(r"^[ \t]+(?=\")", self._text, re.MULTILINE)
        text = json.dumps(self._content, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
        return text.replace("\n", "\r\n" if "\r\n" in self._text else "\n").encode("utf-8", "backslashreplace")

    def _parse(self) -> Any:
        return json.loads(self._text) if self._text.strip() else {}

    def _groups(self, event: str) -> list[Json]:
        groups = self._content.get("hooks", {}).get(event, [])
        return [group for group in groups if isinstance(group, dict) and isinstance(group.get("hooks"), list)]

    def _ours(self, event: str, script: str) -> list[Json]:
        hooks = (hook for group in self._groups(event) for hook in group["hooks"])
        return [hook for hook in hooks if _is_ours(hook, script)]

    def _group_of(self, event: str, hook: Json) -> Json:
        return next(group for group in self._groups(event) if hook in group["hooks"])

    def _update_guard(self, event: str, hook: Json) -> None:
        """Replaces the timeout and the matcher that an earlier release registered. Any others are the person's."""
        declared, group = declared_hooks(ROOT)[event, GUARD_SCRIPT], self._group_of(event, hook)
        if hook.get("timeout") == _GUARDS_OLD_TIMEOUT:
            hook["timeout"] = declared["hooks"][0]["timeout"]
        if group.get("matcher") != _GUARDS_OLD_MATCHER:
            return
        if group["hooks"] == [hook]:
            group["matcher"] = declared["matcher"]
        else:  # the person's hooks in this group must not start to run for other tools
            group["hooks"].remove(hook)
            self._content["hooks"][event].append({**declared, "hooks": [hook]})

    def _drop(self, event: str, hook: Json) -> None:
        events, group = self._content["hooks"], self._group_of(event, hook)
        group["hooks"].remove(hook)
        if not group["hooks"]:
            events[event].remove(group)
        if not events[event]:
            del events[event]
        if not events:
            del self._content["hooks"]


def _arguments(hook: Json) -> list[Any]:
    return hook["args"] if isinstance(hook.get("args"), list) else []


def _is_ours(hook: object, script: str) -> bool:
    if not isinstance(hook, dict) or not isinstance(hook.get("command"), str):
        return False
    return runs(hook["command"], script) or any(is_our_path(str(argument), script) for argument in _arguments(hook))
