"""Applies the person's wishes to the things at stake."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..consent.grant import Grant
from ..consent.target import Target
from ..workspace.globs import Globs
from ..workspace.paths import is_inside
from ..workspace.risk import Risk
from ..workspace.risks import MOST_FILES
from ..workspace.unsaved import everything_in

_DEPENDENCY_FOLDERS = ("node_modules", ".venv", "venv")


class Standing(NamedTuple):
    """The last words that keep a thing, the last that let it go, and whether those overrule the keeping."""

    keep: Grant | None = None
    grant: Grant | None = None
    is_keep_lifted: bool = False


def standings(
    targets: list[Target], grants: Iterable[Grant], globs: Globs, risks_of: Callable[[str], list[Risk]]
) -> dict[Target, Standing]:
    """Takes the grants in the order in which they were said. `risks_of` says what a command would destroy."""
    found = {target: Standing(_kept_by_the_project(target, globs)) for target in targets}
    for grant in grants:
        for target in _covered(grant, targets, risks_of):
            keep, _, is_lifted = found[target]
            if grant.is_keep:
                found[target] = Standing(grant)
            else:
                found[target] = Standing(keep, grant, is_lifted or (keep is not None and grant.overrules(keep, target)))
    return found


def kept_inside(folder: str, keeps: list[Grant], globs: Globs, folders: tuple[str, ...]) -> Iterator[str]:
    """Yields what is to be kept, by its name or by a glob, in a folder that was not looked through."""
    probe, unplaced = Target("file", folder, folders), []
    for name in filter(str.isprintable, (name for keep in keeps for name in keep.exact_names)):
        places = list(filter(os.path.lexists, probe.paths_for(name)))
        yield from (path for path in places if path != folder and is_inside(path, folder))
        unplaced += [] if places else [name]
    for path in _worth_searching(folder, unplaced, globs):
        if globs.keeping(path) or any(map(probe._replace(name=path).is_named, unplaced)):
            yield path


def _worth_searching(folder: str, names: list[str], globs: Globs) -> Iterable[str]:
    """Among a project's dependencies any name may turn up, so only a glob that names that folder counts there."""
    name = os.path.basename(folder)
    is_of_dependencies = name in _DEPENDENCY_FOLDERS
    is_wanted = any(name in glob for glob in globs.keep) if is_of_dependencies else bool(names or globs.keep)
    return islice(everything_in(folder, with_tool_folders=is_of_dependencies), MOST_FILES) if is_wanted else ()


def _kept_by_the_project(target: Target, globs: Globs) -> Grant | None:
    glob = globs.keeping(target.name) if target.is_path else ""
    return Grant("project-glob", glob, is_keep=True, names=(glob,)) if glob else None


def _covered(grant: Grant, targets: list[Target], risks_of: Callable[[str], list[Risk]]) -> list[Target]:
    if not grant.command:
        return grant.covered(targets)
    lost = {(risk.is_path, risk.name, risk.words[:1]) for risk in risks_of(grant.command)}
    return [target for target in targets if (target.is_path, target.name, target.words[:1]) in lost]
