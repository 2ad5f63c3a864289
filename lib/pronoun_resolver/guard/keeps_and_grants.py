"""Works out, for each thing at stake, which words keep it and which let it go."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..consent.grant import Grant
from ..consent.target import Target
from ..workspace.globs import Globs
from ..workspace.paths import is_inside
from ..workspace.risks import MOST_FILES
from ..workspace.unsaved import everything_in

_DEPENDENCY_FOLDERS = ("node_modules", ".venv", "venv")


class Standing(NamedTuple):
    """The last words that keep a thing, the last that let it go, and whether those overrule the keeping."""

    keep: Grant | None = None
    grant: Grant | None = None
    is_keep_lifted: bool = False


def standings(
    keeps: dict[Target, list[Grant]], grants: Iterable[Grant], covered_by: Callable[[Grant], list[Target]]
) -> dict[Target, Standing]:
    """Applies the grants, in the order in which they were said, to targets that begin with those keeps."""
    in_force = dict(keeps)
    found = {target: Standing(first[-1] if first else None) for target, first in keeps.items()}
    for grant in grants:
        for target in covered_by(grant):
            if grant.is_keep:
                in_force[target] = [*in_force[target], grant]
                found[target] = Standing(grant)
            else:
                left = in_force[target] = [keep for keep in in_force[target] if not _lifts(grant, keep, target)]
                found[target] = Standing(left[-1] if left else found[target].keep, grant, is_keep_lifted=not left)
    return found


def kept_by_the_project(target: Target, globs: Globs) -> list[Grant]:
    glob = globs.keeping(target.name) if target.is_path else ""
    return [Grant("project-glob", glob, is_keep=True, names=(glob,))] if glob else []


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
    """Returns the folder's files, if a kept name or glob may be among them."""
    name = os.path.basename(folder)
    # Among a project's dependencies any name may turn up, so only a glob that names that folder counts there.
    is_of_dependencies = name in _DEPENDENCY_FOLDERS
    is_wanted = any(name in glob for glob in globs.keep) if is_of_dependencies else bool(names or globs.keep)
    return islice(everything_in(folder, with_tool_folders=is_of_dependencies), MOST_FILES) if is_wanted else ()


def _lifts(grant: Grant, keep: Grant, target: Target) -> bool:
    """Tells whether the grant names the very thing that is kept. Of a refused command, that or its words will do."""
    if not keep.command or grant.rule == "one-reading":
        return grant.overrules(keep, target)
    said, refused = ({os.path.basename(name.rstrip("/")) for name in one} for one in (grant.spoken_names, keep.names))
    return grant.command == keep.command or bool(said & refused - {"", "."}) or grant.overrules(keep, target)
