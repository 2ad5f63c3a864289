"""Follows a command's steps through `cd`, variables, loops, pipes and wrappers, to the programs that it would run."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Mapping

from ..patterns.guarded_commands import COMMANDS, KEYWORDS, RUNNERS, SHELLS, WRAPPERS
from .expansion import UNKNOWN, ShellState, expanded
from .find_effects import SECONDS_OF_SEARCH, Find, UnknownTestError
from .lexer import SimpleCommand, steps_of
from .options import Arguments
from .run import Run

_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_DECLARING = ("export", "local", "readonly", "declare")
_CONTAINER_TOOLS = ("docker", "docker-compose", "podman", "kubectl")
_TOOLS = frozenset(command.program for command in COMMANDS if command.effect in ("sql", "database"))
_PROJECT_TOOLS = _TOOLS | {"rimraf", "restore.py"}
_REMOVING_WORDS = ("-delete", "rm", "/bin/rm", "unlink", "shred")
_XARGS_OPTIONS = "-I -J -R -S -n -P -L -d -s -E -a --arg-file --max-args --max-procs"
_NEW_TEMPORARY = "/tmp/.not-made-yet"
_DEEPEST = 6
_MOST_SCRIPTS = 200


def runs_of(command: str, cwd: str, environment: Mapping[str, str], *, may_search: bool = True) -> list[Run]:
    """Returns the programs in order. Working out a `find` may take seconds, and is done only with `may_search`."""
    runs: list[Run] = []
    variables = {name: [value] for name, value in environment.items()}
    _Shell(runs, cwd, variables, 0, time.monotonic() + SECONDS_OF_SEARCH if may_search else None).read(command)
    return runs


class _Shell:
    def __init__(
        self, runs: list[Run], cwd: str, variables: dict[str, list[str]], depth: int, search_deadline: float | None
    ) -> None:
        self._runs = runs
        self._cwd = self._previous_cwd = cwd
        self._variables = {**variables, "PWD": [cwd]}
        self._depth = depth
        self._search_deadline = search_deadline
        self._pushed: list[str] = []
        self._has_failed = False  # the last step was a `cd` to a folder that isn't there

    def read(self, command: str) -> list[str]:
        """Returns what the last step prints, where that can be told."""
        piped: list[str] = [UNKNOWN]
        printed, outer_cwds = [UNKNOWN], []
        for step in steps_of(command):
            if (step.words or step.outputs or step.appends) and not self._has_failed:
                printed = self._step(step, piped)
                piped = printed if step.operator in ("|", "|&") else [UNKNOWN]
            self._has_failed = self._has_failed and step.operator in ("&&", "|")
            if step.operator == "(":
                outer_cwds.append(self._cwd)
            elif step.operator == ")" and outer_cwds:
                self._move(outer_cwds.pop())
        return printed

    def _inner(self, command: str, arguments: Mapping[str, list[str]] | None = None) -> list[str]:
        if self._depth >= _DEEPEST:
            return [UNKNOWN]
        variables = {**self._variables, **(arguments or {})}
        return _Shell(self._runs, self._cwd, variables, self._depth + 1, self._search_deadline).read(command)

    def _expand(self, words: list[str], *, is_assigned: bool = False) -> list[str]:
        scope = ShellState(self._cwd, self._variables, self._inner, may_glob=words[:1] != ["noglob"])
        return [result for word in words for result in expanded(word, scope, is_assigned=is_assigned)]

    def _step(self, step: SimpleCommand, piped: list[str]) -> list[str]:
        start = next((at for at, word in enumerate(step.words) if word not in KEYWORDS), len(step.words))
        raw = step.words[start:]
        if raw[:1] == ["for"] and raw[2:3] == ["in"]:
            self._variables[raw[1]] = self._expand(raw[3:])
            return [UNKNOWN]
        raw = raw[1:] if raw and raw[0] in _DECLARING else raw
        count = next((at for at, word in enumerate(raw) if not _ASSIGNMENT.fullmatch(word)), len(raw))
        for word in raw if count == len(raw) else ():
            self._assign(*word.split("=", 1))
        words = self._expand(raw[count:])
        if words[:1] in (["cd"], ["pushd"], ["popd"]):
            self._change_folder(words)
            return []
        outputs, appends = tuple(self._expand(step.outputs)), tuple(self._expand(step.appends))
        run = Run(words or ["true"], self._cwd, outputs, appends, settings=tuple(raw[:count]))
        return self._run(run, [step.document] if step.document else piped)

    def _assign(self, name: str, value: str) -> None:
        if value.startswith("(") and value.endswith(")"):
            self._variables[name] = self._expand([word for step in steps_of(value[1:-1]) for word in step.words])
        else:
            self._variables[name] = self._expand([value], is_assigned=True)

    def _change_folder(self, words: list[str]) -> None:
        operands = Arguments(words[1:]).operands or self._variables.get("HOME") or [UNKNOWN]
        if words[0] == "popd":
            operands = [self._pushed.pop() if self._pushed else UNKNOWN]
        elif words[0] == "pushd":
            self._pushed.append(self._cwd)
        target = self._previous_cwd if operands[0] == "-" else Run([], self._cwd).path(operands[0])
        if UNKNOWN in target or os.path.isdir(target) or self._may_have_made(operands[0]):
            self._move(target)
        else:
            self._has_failed = True

    def _may_have_made(self, folder: str) -> bool:
        name = os.path.basename(folder.rstrip("/"))
        return any(name in word for run in self._runs[-_MOST_SCRIPTS:] for word in run.words)

    def _was_made(self, folder: str) -> bool:
        return any(run.words[0] == "mkdir" and folder in run.words for run in self._runs[-_MOST_SCRIPTS:])

    def _move(self, cwd: str) -> None:
        self._previous_cwd, self._cwd, self._variables["PWD"] = self._cwd, cwd, [cwd]

    def _run(self, run: Run, piped: list[str]) -> list[str]:
        run = unwrapped_run(run)
        words = run.words
        program, arguments = words[0], words[1:]
        if program not in (*SHELLS, "eval", "trap", "xargs", "find"):
            if program == "read":
                self._variables.update(dict.fromkeys(Arguments(arguments, "-d").operands, piped))
            if program in ("cp", "mv") and self._was_made(words[-1]):
                words[-1] += "/"
            self._runs.append(run._replace(input="\n".join(piped)))
            return self._printed(program, arguments, piped)
        if run.outputs or run.appends:
            self._runs.append(run._replace(words=["true"]))
        if program == "xargs":
            return self._xargs(arguments, piped)
        return self._find(arguments) if program == "find" else self._script(program, arguments, piped)

    def _script(self, program: str, arguments: list[str], piped: list[str]) -> list[str]:
        if program in ("eval", "trap"):
            return self._inner(" ".join(arguments if program == "eval" else arguments[:1]))
        parsed = Arguments(arguments, "-o", stop_at_operand=True)
        if not parsed.has("-c"):
            return [UNKNOWN] if parsed.operands else self._inner("\n".join(piped))
        script, *given = parsed.operands or [""]
        # Under `find` or `xargs` the script runs for each file, so "$1" is any of them.
        return self._inner(script, {"0": given[:1], "1": given[1:], "@": given[1:]})

    def _xargs(self, arguments: list[str], piped: list[str]) -> list[str]:
        parsed = Arguments(arguments, _XARGS_OPTIONS, stop_at_operand=True)
        piped = [UNKNOWN] if parsed.has("-a --arg-file") else piped
        is_whole = parsed.has("-0 --null -d -I -i")
        items = piped if is_whole else [word for line in piped for word in line.split()]
        placeholder = next(iter(parsed.values("-I -J")), "{}" if parsed.has("-i") else "")
        return self._for_each(parsed.operands + ([] if placeholder else ["{}"]), placeholder or "{}", items)

    def _find(self, arguments: list[str]) -> list[str]:
        search = Find(arguments, self._cwd)
        try:
            if self._search_deadline is None:
                raise UnknownTestError
            search.search(self._search_deadline)
        except (UnknownTestError, OSError) as error:
            if isinstance(error, TimeoutError) and any(word in _REMOVING_WORDS for word in arguments):
                self._runs.append(Run(["find", *search.starts], self._cwd, is_unfinished=True))
            elif any(word.startswith(("-delete", "-exec", "-ok")) for word in arguments):
                self._runs.append(Run(["find", *search.starts, "-delete"], self._cwd))
            return [UNKNOWN]
        for words, files in search.commands:
            self._for_each(words, "{}", files)
        return search.printed

    def _for_each(self, template: list[str], placeholder: str, items: list[str]) -> list[str]:
        if not items or not template or self._depth >= _DEEPEST:
            return []
        inner = _Shell(self._runs, self._cwd, self._variables, self._depth + 1, self._search_deadline)
        if _unwrapped(template)[0] in SHELLS and any(placeholder in word != placeholder for word in template):
            for item in [*items[:_MOST_SCRIPTS], *([UNKNOWN] if items[_MOST_SCRIPTS:] else [])]:
                inner._run(Run([word.replace(placeholder, item) for word in template], self._cwd), [UNKNOWN])
            return [UNKNOWN]
        words = [
            word.replace(placeholder, item) for word in template for item in (items if placeholder in word else [""])
        ]
        return inner._run(Run(words, self._cwd), [UNKNOWN])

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
        if program == "git" and operands[:1] == ["branch"] and "--merged" in arguments:
            return []  # no branch that it names has anything to lose
        return {"pwd": [self._cwd], "mktemp": [_NEW_TEMPORARY]}.get(program, [UNKNOWN])


def _grep(pattern: str, arguments: Arguments, lines: list[str]) -> list[str]:
    """Returns the lines that `grep` lets through, if its pattern is plain text."""
    if set(arguments.options) - {"-v", "-F", "-z"} or not re.fullmatch(r"[\w./-]+", pattern):
        return [UNKNOWN]
    return [line for line in lines if (pattern in line) != arguments.has("-v")]


def unwrapped_run(run: Run) -> Run:
    """Returns the run of the program that stands behind any `sudo`, `env`, `npx` or `docker exec`."""
    words = _unwrapped(run.words)
    wrappers = run.words[: -len(words)]
    is_in_a_container = any(os.path.basename(word) in _CONTAINER_TOOLS for word in wrappers)
    return run._replace(words=words, is_in_a_container=is_in_a_container)


def _unwrapped(words: list[str]) -> list[str]:
    """Returns that program by its name, and its arguments."""
    for _ in range(_DEEPEST):
        program = os.path.basename(words[0])
        parsed = Arguments(words[1:], WRAPPERS.get(program, ""), stop_at_operand=True)
        inner = parsed.operands[program == "timeout" :]
        inner = inner[next((at for at, word in enumerate(inner) if not _ASSIGNMENT.fullmatch(word)), len(inner)) :]
        if program in RUNNERS or (program in _CONTAINER_TOOLS and not {"exec", "run"}.isdisjoint(words)):
            return _tool_among(words, _PROJECT_TOOLS if program in RUNNERS else _TOOLS) or [program, *words[1:]]
        if program not in WRAPPERS or not inner or (program == "command" and parsed.has("-v -V")):
            return [program, *words[1:]]
        words = inner
    return words


def _tool_among(words: list[str], tools: frozenset[str]) -> list[str]:
    """Returns the words from the first of these tools on. A package's version, as in `prisma@5`, is dropped."""
    for at, word in enumerate(words[1:], 1):
        if (name := os.path.basename(word).partition("@")[0]) in tools:
            return [name, *words[at + 1 :]]
    return []
