"""The commands that the guard knows. bin/guard.sh starts Python only for their words; a test holds the two together."""

from __future__ import annotations

from typing import Literal, NamedTuple

from . import words

Effect = Literal[
    "remove", "find", "checkout", "restore", "discard-all", "clean", "git-rm", "drop-stash", "clear-stashes",
    "delete-branch", "remove-worktree", "unseen", "sql",
]  # fmt: skip


class Command(NamedTuple):
    """It has its effect when it has an option from each set of `needs`, and none of `spared_by`."""

    words: str
    effect: Effect
    example: str
    needs: tuple[str, ...] = ()
    spared_by: str = ""
    valued: str = ""  # the options that take a value


_FORCE = "-f --force"
_CLUSTER_OPTIONS = "-n --namespace --context --kubeconfig"
_COMPOSE_OPTIONS = "-f --file -p --project-name --profile --env-file --context"

COMMANDS = (
    Command("rm", "remove", "rm -rf data", spared_by="--help --version"),
    Command("unlink", "remove", "unlink notes.md"),
    Command("find", "find", "find . -name '*.csv' -delete"),
    Command("git checkout", "checkout", "git checkout -- src", spared_by="-p --patch", valued="-b -B --orphan"),
    Command("git restore", "restore", "git restore src", spared_by="-p --patch", valued="-s --source"),
    Command("git switch", "discard-all", "git switch -f main", needs=(f"{_FORCE} --discard-changes",), valued="-c -C"),
    Command("git reset", "discard-all", "git reset --hard", needs=("--hard",)),
    Command("git clean", "clean", "git clean -fd", spared_by="-n --dry-run -i --interactive", valued="-e --exclude"),
    Command("git rm", "git-rm", "git rm -f src/app.py", needs=(_FORCE,), spared_by="--cached -n --dry-run"),
    Command("git stash drop", "drop-stash", "git stash drop"),
    Command("git stash clear", "clear-stashes", "git stash clear"),
    Command(
        "git branch",
        "delete-branch",
        "git branch -D spike",
        needs=("-D -d --delete", f"-D {_FORCE}"),
        spared_by="-r --remotes",
    ),
    Command("git worktree remove", "remove-worktree", "git worktree remove --force ../side", needs=(_FORCE,)),
    # What these destroy can't be inspected.
    Command(
        "git push",
        "unseen",
        "git push --force",
        needs=(f"{_FORCE} --force-with-lease -d --delete --mirror",),
        spared_by="-n --dry-run",
    ),
    Command("docker volume rm", "unseen", "docker volume rm db"),
    Command("docker volume remove", "unseen", "docker volume remove db"),
    Command("docker volume prune", "unseen", "docker volume prune"),
    Command("docker system prune", "unseen", "docker system prune --volumes", needs=("--volumes",)),
    Command(
        "docker compose down", "unseen", "docker compose down -v", needs=("-v --volumes",), valued=_COMPOSE_OPTIONS
    ),
    Command(
        "docker-compose down", "unseen", "docker-compose down -v", needs=("-v --volumes",), valued=_COMPOSE_OPTIONS
    ),
    Command("kubectl delete", "unseen", "kubectl delete ns shop", spared_by="--dry-run", valued=_CLUSTER_OPTIONS),
    Command("terraform destroy", "unseen", "terraform destroy"),
    Command("dropdb", "unseen", "dropdb shop"),
    *(
        Command(client, "sql", f"{client} 'DROP TABLE users'")
        for client in ("psql", "mysql", "mariadb", "sqlite3", "duckdb")
    ),
)

# These run the command that follows them. Each has the options that take a value.
WRAPPERS = {
    "sudo": "-u -g -h -p -C -D -r -t -T -U", "doas": "-u", "env": "-u", "command": "", "builtin": "", "exec": "-a",
    "time": "", "nice": "-n", "ionice": "-c -n", "nohup": "", "stdbuf": "-i -o -e", "timeout": "-s -k", "busybox": "",
}  # fmt: skip
SHELLS = words("sh bash zsh dash ksh")
KEYWORDS = words("if then elif else fi while until do done esac ! { }")

# Made again by a build or an install.
DISPOSABLE_FOLDERS = words(
    """node_modules dist build target __pycache__ .cache .venv venv .tox .nox .next .nuxt .turbo .parcel-cache
    .svelte-kit .astro .vite .gradle .terraform .pytest_cache .mypy_cache .ruff_cache .hypothesis .nyc_output .dart_tool
    .eggs _cacache coverage htmlcov _build DerivedData Pods"""
)
# These names say so only where git ignores them.
DISPOSABLE_IF_IGNORED = words("out bin obj tmp temp cache logs log vendor site public generated gen env .output")
DISPOSABLE_FILES = words(
    """package-lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb go.sum .DS_Store Thumbs.db .coverage .eslintcache
    nohup.out a.out"""
)
DISPOSABLE_ENDINGS = (
    ".pyc", ".pyo", ".o", ".class", ".log", ".lock", ".pid", ".cache", ".tsbuildinfo", ".egg-info", "-dist", "_cache",
)  # fmt: skip
