"""Finds the programs that a PowerShell command would run. It reads plain statements only, and the rest is unknown."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase

from ..patterns.guarded_commands import NOT_RUNNING_ARGUMENTS, POWERSHELL_REMOVING, POWERSHELL_WRITING
from .expansion import UNKNOWN
from .reader import unwrapped_run
from .run import Run

_QUOTED = r"""'(?:[^']|'')*'?|"(?:[^"`]|`.|"")*"?"""
_TOKEN = re.compile(
    r"(?P<skipped>`\r?\n|<\#.*?(?:\#>|\Z)|\#[^\n]*|[\d*]?>&\d)|(?P<end>[;|&\n{})])|(?P<inner>[@$]?\()"
    rf"""|(?P<word>@(['"])\r?\n.*?(?:\n\5@|\Z)|[\d*]?>>?|,|(?:{_QUOTED}|`.|[^\s;|&{{}}(),>'"`])+)""",
    re.DOTALL,
)
_PIECE = re.compile(rf"""{_QUOTED}|(?:`.|[^'"`])+""", re.DOTALL)
_ESCAPE_OR_VARIABLE = re.compile(r"`(.)|\$((?:env:)?\w*)", re.DOTALL | re.IGNORECASE)
_DESTROYING = POWERSHELL_REMOVING | POWERSHELL_WRITING
_CHANGING_FOLDER = ("cd", "chdir", "sl", "set-location", "pushd", "push-location", "popd", "pop-location")
_NARROWING = ("-filter", "-include", "-exclude", "-stream")
_VALUED = (*_NARROWING, "-credential", "-erroraction", "-ea", "-errorvariable", "-ev", "-warningaction", "-wa")
_LITERAL = ("-literalpath", "-lp", "-pspath")


def powershell_runs(command: str, cwd: str, environment: Mapping[str, str]) -> Iterator[Run]:
    """Yields the programs: `Remove-Item` as `rm`, and PowerShell's other ways to destroy as an unknown program."""
    variables = {f"env:{name.lower()}": value for name, value in environment.items()}
    variables["home"] = variables.get("env:userprofile") or variables.get("env:home", UNKNOWN)
    for statement in _statements(command):
        variables["pwd"] = cwd
        tokens, outputs = _without_redirections(statement)
        yield Run(["true"], cwd, tuple(_path(_value(token, variables)) for token in outputs))
        first, *arguments = [_value(token, variables) for token in tokens] or ["true"]
        program = os.path.basename(_path(first)).lower().removesuffix(".exe").removesuffix(".cmd")
        if program in _CHANGING_FOLDER:
            folder = next((word for word in arguments if not word.startswith("-")), UNKNOWN)
            cwd = Run([], cwd).path(_path(folder))
        elif program in POWERSHELL_REMOVING:
            yield from _removal(arguments, cwd)
        elif program in _DESTROYING or (program not in NOT_RUNNING_ARGUMENTS and _has_a_destroying_word(tokens)):
            yield Run([UNKNOWN], cwd)
        else:
            yield unwrapped_run(Run([program, *arguments], cwd))


def _statements(command: str) -> Iterator[list[str]]:
    """Yields each statement's tokens. One in brackets stands alone, and leaves an unknown word in the outer one."""
    tokens: list[str] = []
    for found in _TOKEN.finditer(command):
        if found["word"] == "=" and len(tokens) == 1:  # an assignment runs what follows
            tokens = []
        elif found["word"]:
            tokens.append(found["word"])
        elif not found["skipped"]:
            yield [*tokens, UNKNOWN] if found["inner"] and tokens else tokens
            tokens = []
    yield tokens


def _without_redirections(statement: list[str]) -> tuple[list[str], list[str]]:
    """Returns the command's own tokens, and the files that it replaces by a redirection."""
    tokens, outputs, remaining = [], [], iter(statement)
    for token in remaining:
        operator = token.lstrip("0123456789*")
        if operator not in (">", ">>"):
            tokens += [token] if token != "," else []
        elif (file := next(remaining, "$null")).lower() != "$null" and operator == ">":
            outputs.append(file)
    return tokens, outputs


def _value(token: str, variables: Mapping[str, str]) -> str:
    """Returns the word that a token stands for, with no quotes and with the known variables filled in."""

    def filled(found: re.Match[str]) -> str:
        return found[1] or variables.get(found[2].lower(), UNKNOWN)

    def unquoted(piece: str) -> str:
        if piece[0] == "'":
            return piece[1:-1].replace("''", "'")
        return _ESCAPE_OR_VARIABLE.sub(filled, piece.strip('"'))

    word = UNKNOWN if token.startswith("@") else "".join(map(unquoted, _PIECE.findall(token)))
    return variables["home"] + word[1:] if word[:2] in ("~", "~/", "~\\") else word


def _path(word: str) -> str:
    """Returns the word with forward slashes. PowerShell takes either kind on every system."""
    return word.replace("\\", "/")


def _has_a_destroying_word(tokens: list[str]) -> bool:
    return not _DESTROYING.isdisjoint(re.findall(r"[a-z][a-z-]*", " ".join(tokens).lower()))


def _removal(arguments: list[str], cwd: str) -> Iterator[Run]:
    """Yields the `rm` that does the same. Items that come down a pipe or through a filter are unknown."""
    parameters, paths, remaining = [], [], iter(arguments)
    for word in remaining:
        name, colon, value = word.partition(":")
        if not word.startswith("-"):
            paths.append(_path(word))
            continue
        if colon and _has([name.lower()], "-whatif", "-wi"):  # its value may turn it off
            continue
        parameters.append(name.lower())
        if not colon and _has(parameters[-1:], *_VALUED):
            next(remaining, "")
        elif value and _has(parameters[-1:], "-path", *_LITERAL):
            paths.append(_path(value))
    if _has(parameters, "-whatif", "-wi"):
        return
    if not paths or _has(parameters, *_NARROWING):
        paths = [f"{re.split('[*?]', path)[0]}/{UNKNOWN}" if path[0] not in "*?" else UNKNOWN for path in paths or "*"]
    elif not _has(parameters, *_LITERAL):
        paths = [match for path in paths for match in _matches(path, cwd)]
    yield Run(["rm", *(["-r"] if _has(parameters, "-recurse", "-rf", "-fr") else []), "--", *paths], cwd)


def _has(parameters: list[str], *names: str) -> bool:
    """Tells whether any of these is given. A name may be cut short, but `-f` and `-i` are those of Unix's `rm`."""
    given = tuple(parameter for parameter in parameters if parameter not in ("-", "-f", "-i"))
    return any(name.startswith(given) for name in names)


def _matches(path: str, cwd: str) -> list[str]:
    """Returns the paths that match. Unlike a Unix shell's, these wildcards ignore case and match a leading dot."""
    folder, pattern = os.path.split(path)
    place = Run([], cwd).path(folder)
    if UNKNOWN in place + pattern or not glob.has_magic(path):
        return [path]
    if not os.path.isdir(place):
        return [UNKNOWN]
    names = (name for name in sorted(os.listdir(place)) if fnmatchcase(name.lower(), pattern.lower()))
    return [os.path.join(folder, name) for name in names if name != ".git"] or [path]
