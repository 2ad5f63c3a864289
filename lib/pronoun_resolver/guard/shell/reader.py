"""Follows a command's steps through `cd`, variables, loops, pipes and wrappers, to the programs that it would run."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from typing import NamedTuple

from ...patterns.commands import KEYWORDS, SHELLS, WRAPPERS
from .expansion import UNKNOWN, Scope, expanded
from .finding import Find, UnknownTestError
from .lexer import Step, steps_of
from .options import Arguments

_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_DECLARING = ("export", "local", "readonly", "declare")
_CONTAINER_TOOLS = ("docker", "docker-compose", "podman", "kubectl")
_SQL_CLIENTS = ("psql", "mysql", "mariadb", "sqlite3")
_NEW_TEMPORARY = "/tmp/.not-made-yet"
_DEEPEST = 6
_MOST_SCRIPTS = 200


class Run(NamedTuple):
    """A program with its arguments as it would get them. UNKNOWN marks what can't be worked out."""

    words: list[str]
    cwd: str
    outputs: list[str]
    input: str

    def path(self, word: str) -> str:
        return os.path.normpath(os.path.join(self.cwd, word)) if UNKNOWN not in word else UNKNOWN


def runs_of(command: str, cwd: str, environment: Mapping[str, str], *, may_search: bool = True) -> list[Run]:
    """Without `may_search` a `find` is not worked out, which may take half a second."""
    runs: list[Run] = []
    variables = {name: [value] for name, value in environment.items()}
    _Shell(runs, cwd, variables, 0, may_search).read(command)
    return runs


class _Shell:
    def __init__(
        self, runs: list[Run], cwd: str, variables: dict[str, list[str]], depth: int, may_search: bool
    ) -> None:
        self._runs = runs
        self._cwd = self._previous_cwd = cwd
        self._variables = {**variables, "PWD": [cwd]}
        self._depth = depth
        self._may_search = may_search
        self._pushed: list[str] = []

    def read(self, command: str) -> list[str]:
        """Returns what the last step prints, where that can be told."""
        piped: list[str] = [UNKNOWN]
        printed, outer_cwds = [UNKNOWN], []
        for step in steps_of(command):
            if step.words or step.outputs:
                printed = self._step(step, piped)
                piped = printed if step.operator in ("|", "|&") else [UNKNOWN]
            if step.operator == "(":
                outer_cwds.append(self._cwd)
            elif step.operator == ")" and outer_cwds:
                self._move(outer_cwds.pop())
        return printed

    def _inner(self, command: str, arguments: Mapping[str, list[str]] | None = None) -> list[str]:
        if self._depth >= _DEEPEST:
            return [UNKNOWN]
        variables = {**self._variables, **(arguments or {})}
        return _Shell(self._runs, self._cwd, variables, self._depth + 1, self._may_search).read(command)

    def _expand(self, words: list[str], *, is_assigned: bool = False) -> list[str]:
        scope = Scope(self._cwd, self._variables, self._inner)
        return [result for word in words for result in expanded(word, scope, is_assigned=is_assigned)]

    def _step(self, step: Step, piped: list[str]) -> list[str]:
        start = next((at for at, word in enumerate(step.words) if word not in KEYWORDS), len(step.words))
        raw = step.words[start:]
        if raw[:1] == ["for"] and raw[2:3] == ["in"]:
            self._variables[raw[1]] = self._expand(raw[3:])
            return [UNKNOWN]
        raw = raw[1:] if raw and raw[0] in _DECLARING else raw
        count = next((at for at, word in enumerate(raw) if not _ASSIGNMENT.fullmatch(word)), len(raw))
        for word in raw if count == len(raw) else ():
            self._assign(*word.split("=", 1))
        words, outputs = self._expand(raw[count:]), self._expand(step.outputs)
        if words[:1] in (["cd"], ["pushd"], ["popd"]):
            self._change_folder(words, goes_on_regardless=step.operator in (";", "\n"))
            return []
        return self._run(words or ["true"], outputs, [step.document] if step.document else piped)

    def _assign(self, name: str, value: str) -> None:
        if value.startswith("(") and value.endswith(")"):
            self._variables[name] = self._expand([word for step in steps_of(value[1:-1]) for word in step.words])
        else:
            self._variables[name] = self._expand([value], is_assigned=True)

    def _change_folder(self, words: list[str], *, goes_on_regardless: bool) -> None:
        operands = Arguments(words[1:]).operands or self._variables.get("HOME") or [UNKNOWN]
        if words[0] == "popd":
            operands = [self._pushed.pop() if self._pushed else UNKNOWN]
        elif words[0] == "pushd":
            self._pushed.append(self._cwd)
        target = self._previous_cwd if operands[0] == "-" else Run([], self._cwd, [], "").path(operands[0])
        # After a `cd` that fails, the next command runs where it was; but an earlier program may make the folder.
        if UNKNOWN in target or os.path.isdir(target) or self._runs or not goes_on_regardless:
            self._move(target)

    def _move(self, cwd: str) -> None:
        self._previous_cwd, self._cwd, self._variables["PWD"] = self._cwd, cwd, [cwd]

    def _run(self, words: list[str], outputs: list[str], piped: list[str]) -> list[str]:
        words = _unwrapped(words)
        program, arguments = words[0], words[1:]
        if program in SHELLS or program == "eval":
            return self._script(program, arguments, piped)
        if program == "xargs":
            return self._xargs(arguments, piped)
        if program == "find":
            return self._find(arguments)
        if program == "read":
            self._variables.update(dict.fromkeys(Arguments(arguments, "-d").operands, piped))
        self._runs.append(Run(words, self._cwd, outputs, "\n".join(piped)))
        return self._printed(program, arguments, piped)

    def _script(self, program: str, arguments: list[str], piped: list[str]) -> list[str]:
        if program == "eval":
            return self._inner(" ".join(arguments))
        parsed = Arguments(arguments, "-o", stop_at_operand=True)
        if not parsed.has("-c"):
            return [UNKNOWN] if parsed.operands else self._inner("\n".join(piped))
        script, *given = parsed.operands or [""]
        # Under `find` or `xargs` the script runs for each file, so "$1" is any of them.
        return self._inner(script, {"0": given[:1], "1": given[1:], "@": given[1:]})

    def _xargs(self, arguments: list[str], piped: list[str]) -> list[str]:
        parsed = Arguments(arguments, "-I -n -P -L -d -s -E -a", stop_at_operand=True)
        is_whole = parsed.has("-0 --null -d -I")
        items = piped if is_whole else [word for line in piped for word in line.split()]
        placeholder = next(iter(parsed.values("-I")), "")
        return self._for_each(parsed.operands + ([] if placeholder else ["{}"]), placeholder or "{}", items)

    def _find(self, arguments: list[str]) -> list[str]:
        search = Find(arguments, self._cwd)
        try:
            if not self._may_search:
                raise UnknownTestError
            search.search()
        except (UnknownTestError, OSError):
            if {"-delete", "rm", "/bin/rm", "unlink"}.intersection(arguments):
                self._runs.append(Run(["rm", UNKNOWN], self._cwd, [], ""))
            return [UNKNOWN]
        for words, files in search.commands:
            self._for_each(words, "{}", files)
        return search.printed

    def _for_each(self, template: list[str], placeholder: str, items: list[str]) -> list[str]:
        if not items or not template or self._depth >= _DEEPEST:
            return []
        inner = _Shell(self._runs, self._cwd, self._variables, self._depth + 1, self._may_search)
        if _unwrapped(template)[0] in SHELLS and any(placeholder in word != placeholder for word in template):
            for item in items[:_MOST_SCRIPTS]:
                inner._run([word.replace(placeholder, item) for word in template], [], [UNKNOWN])
            return [UNKNOWN]
        words = [
            word.replace(placeholder, item) for word in template for item in (items if placeholder in word else [""])
        ]
        return inner._run(words, [], [UNKNOWN])

    def _printed(self, program: str, arguments: list[str], piped: list[str]) -> list[str]:
        operands = Arguments(arguments).operands
        if program in ("echo", "printf"):
            return [" ".join(operands)] if program == "echo" else operands[1:] or operands
        if program in ("sort", "uniq") or (program == "cat" and not operands):
            return piped
        if program == "grep" and len(operands) == 1 and UNKNOWN not in piped:
            return _grep(operands[0], Arguments(arguments), piped)
        if program == "ls" and operands and not any(os.path.isdir(os.path.join(self._cwd, one)) for one in operands):
            return operands
        return {"pwd": [self._cwd], "mktemp": [_NEW_TEMPORARY]}.get(program, [UNKNOWN])


def _grep(pattern: str, arguments: Arguments, lines: list[str]) -> list[str]:
    """Only for a pattern that is plain text."""
    if set(arguments.options) - {"-v", "-F", "-z"} or not re.fullmatch(r"[\w./-]+", pattern):
        return [UNKNOWN]
    return [line for line in lines if (pattern in line) != arguments.has("-v")]


def _unwrapped(words: list[str]) -> list[str]:
    """The program by its name, and its arguments, behind any `sudo`, `env` or `docker exec` of a database client."""
    for _ in range(_DEEPEST):
        program = os.path.basename(words[0])
        parsed = Arguments(words[1:], WRAPPERS.get(program, ""), stop_at_operand=True)
        inner = parsed.operands[program == "timeout" :]
        inner = inner[next((at for at, word in enumerate(inner) if not _ASSIGNMENT.fullmatch(word)), len(inner)) :]
        if program in _CONTAINER_TOOLS and "exec" in words:
            return next((words[at:] for at, word in enumerate(words) if word in _SQL_CLIENTS), [program])
        if program not in WRAPPERS or not inner or (program == "command" and parsed.has("-v -V")):
            return [program, *words[1:]]
        words = inner
    return words
