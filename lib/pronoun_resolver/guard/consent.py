"""Applies the person's wishes to the things at stake."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..resolution.grants import Grant
from ..resolution.target import Target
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


def kept_inside(folder: Risk, keeps: list[Grant], globs: Globs, folders: tuple[str, ...]) -> Iterator[str]:
    """Yields what is to be kept, by its name or by a glob, in a folder that was not looked through."""
    probe = Target("file", folder.name, folders)
    names = [
        name for keep in keeps for name in (keep.phrase.names if keep.phrase else keep.names) if name.isprintable()
    ]
    places = {name: [path for path in probe.paths_for(name) if os.path.lexists(path)] for name in names}
    yield from (
        path for paths in places.values() for path in paths if is_inside(path, folder.name) and path != folder.name
    )
    elsewhere = [name for name, paths in places.items() if not paths]
    is_of_dependencies = os.path.basename(folder.name) in _DEPENDENCY_FOLDERS
    patterns = [glob for glob in globs.keep if not is_of_dependencies or os.path.basename(folder.name) in glob]
    if patterns or (elsewhere and not is_of_dependencies):
        for path in islice(everything_in(folder.name, with_tool_folders=is_of_dependencies), MOST_FILES):
            if globs.keeping(path) or any(map(probe._replace(name=path).is_named, elsewhere)):
                yield path


def _kept_by_the_project(target: Target, globs: Globs) -> Grant | None:
    glob = globs.keeping(target.name) if target.is_path else ""
    return Grant("project-glob", glob, is_keep=True, names=(glob,)) if glob else None


def _covered(grant: Grant, targets: list[Target], risks_of: Callable[[str], list[Risk]]) -> list[Target]:
    if not grant.command:
        return grant.covered(targets)
    lost = {(risk.is_path, risk.name, risk.words[:1]) for risk in risks_of(grant.command)}
    return [target for target in targets if (target.is_path, target.name, target.words[:1]) in lost]
