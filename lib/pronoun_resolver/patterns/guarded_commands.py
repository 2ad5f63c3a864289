"""The one table of commands. The reader's effects, the words in bin/guard.sh and the manual's list come from it."""

from __future__ import annotations

from . import words

# These effects destroy nothing. They matter because they change what a later step of the same command would.
PREPARING = words("stage commit keep-ref apply-stash")
# After one of these a copy is taken, but the command is ordinary work, and an offer to run it is no risk.
ORDINARY = PREPARING | words("copy move write edit switch reset stash script unknown sql submodule-foreach")


class Command:
    """A command that the guard knows. `effect` is a key of `READERS` in one of `shell/*_effects.py`.

    It has that effect when it has an option from each set of `needs`, and none of `spared_by`.
    `valued` are the options that take a value. If there are `cues`, the command's text must hold one of them.
    """

    __slots__ = ("cues", "effect", "example", "needs", "program", "spared_by", "valued", "words")

    def __init__(
        self,
        words: str,
        effect: str,
        example: str,
        *,
        needs: tuple[str, ...] = (),
        spared_by: str = "",
        valued: str = "",
        cues: str = "",
    ) -> None:
        self.words = words
        self.program = words.partition(" ")[0]
        self.effect = effect
        self.example = example
        self.needs = needs
        self.spared_by = spared_by
        self.valued = valued
        self.cues = cues


_FORCE = "-f --force"
_SQLITE_OPTIONS = "-cmd --cmd -init --init -separator --separator -newline --newline -nullvalue --nullvalue"
_DRY = "-n --dry-run"
_COPYING = "-t --target-directory -S --suffix"
_NO_CLOBBER = "-n --no-clobber -i --interactive -b --backup"
_COMPOSE = "-f --file -p --project-name --profile --env-file --context"
_CLUSTER = "-n --namespace --context --kubeconfig -l --selector -f --filename"
_MESSAGE = "-m --message -F --file -C"
_STATEMENTS = "drop truncate delete"
_REMOVING_CALLS = "rmtree unlink remove rmSync unlinkSync rm_rf rimraf"

_FILES = (
    Command("rm", "remove", "rm -r data", spared_by="--help --version"),
    Command("unlink", "remove", "unlink notes.md"),
    Command("shred", "remove", "shred -u notes.md", valued="-n -s --iterations --size"),
    Command("rimraf", "remove-tree", "npx rimraf data"),
    Command("find", "find", "find . -name '*.csv' -delete", needs=("-delete",)),
    Command("rsync", "sync", "rsync -a --delete src/ data/", spared_by=_DRY, valued="-e --exclude --include --filter"),
    Command("cp", "copy", "cp README.md notes.md", spared_by=_NO_CLOBBER, valued=_COPYING),
    Command("mv", "move", "mv README.md notes.md", valued=_COPYING),
    Command("ln", "copy", "ln -sf README.md notes.md", needs=(_FORCE,), valued=_COPYING),
    Command("tee", "write", "echo x | tee notes.md"),
    Command("truncate", "write", "truncate -s 0 notes.md", valued="-s --size -r --reference"),
    Command("dd", "write", "dd if=README.md of=notes.md"),
    Command("sed", "edit", "sed -i s/a/b/ notes.md", needs=("-i --in-place",), valued="-e -f"),
    Command("perl", "edit", "perl -pi -e s/a/b/ notes.md", needs=("-i",), valued="-e"),
    Command("make clean", "script", "make clean"),
    Command("python", "script", "python -c 'os.remove(name)'", cues=_REMOVING_CALLS),
    Command("python3", "script", "python3 -c 'shutil.rmtree(name)'", cues=_REMOVING_CALLS),
    Command("node", "script", "node -e 'fs.rmSync(name)'", cues=_REMOVING_CALLS),
)
_GIT = (
    Command("git checkout", "checkout", "git checkout -- src", valued="-b -B --orphan"),
    Command("git restore", "restore", "git restore src", valued="-s --source"),
    Command("git switch", "switch", "git switch -f main", valued="-c -C --create --force-create --orphan"),
    Command("git reset", "reset", "git reset HEAD~1", spared_by="--hard"),
    Command("git reset", "hard-reset", "git reset --hard", needs=("--hard",)),
    Command("git checkout-index", "checkout-index", "git checkout-index -fa", needs=(_FORCE,)),
    Command("git read-tree", "read-tree", "git read-tree --reset -u HEAD", needs=("--reset", "-u")),
    Command("git clean", "clean", "git clean -fd", spared_by=_DRY, valued="-e --exclude"),
    Command("git rm", "git-rm", "git rm -f src/app.py", needs=(_FORCE,), spared_by=f"--cached {_DRY}"),
    Command("git mv", "move", "git mv -f README.md notes.md"),
    Command("git stash drop", "drop-stash", "git stash drop"),
    Command("git stash clear", "drop-stash", "git stash clear"),
    Command("git stash apply", "apply-stash", "git stash apply"),
    Command("git stash", "stash", "git stash -u", valued=_MESSAGE),
    Command(
        "git branch", "drop-branch", "git branch -D spike", needs=(f"-D -M -C {_FORCE}",), spared_by="-r --remotes"
    ),
    Command("git update-ref", "update-ref", "git update-ref -d refs/heads/spike", valued="-m"),
    Command("git worktree remove", "remove-worktree", "git worktree remove --force ../side"),
    Command("git submodule deinit", "deinit", "git submodule deinit -f lib"),
    Command("git submodule update", "update-submodules", "git submodule update --force"),
    Command("git submodule foreach", "submodule-foreach", "git submodule foreach git reset --hard"),
    *(
        Command(f"git {action}", "abort", f"git {action} --abort", needs=("--abort --skip",))
        for action in ("merge", "rebase", "cherry-pick", "revert", "am")
    ),
    # Each of these replaces an ignored file without a word, if the other side tracks one of that name.
    *(Command(f"git {action}", "unknown", f"git {action} other") for action in ("merge", "rebase", "pull")),
    Command("git apply", "unknown", "git diff | git apply -R", needs=("-R --reverse",)),
    Command("git add", "stage", "git add -A", spared_by=f"{_DRY} -p --patch"),
    Command("git commit", "commit", "git commit -am wip", valued=_MESSAGE),
    *(
        Command(f"git {action}", "keep-ref", f"git {action} spike", spared_by=f"-d -D -M --delete {_FORCE}")
        for action in ("branch", "tag", "merge", "push")
    ),
)
_DATABASE_RESETS = (
    "prisma migrate reset", "supabase db reset", "sequelize db:drop", "sequelize-cli db:drop", "typeorm schema:drop",
    "rails db:drop", "rails db:reset", "rails db:migrate:reset", "rake db:drop", "rake db:reset", "manage.py flush",
    "manage.py reset_db", "artisan migrate:fresh", "artisan migrate:reset", "artisan db:wipe", "mix ecto.drop",
    "mix ecto.reset", "alembic downgrade base", "dotnet ef database drop", "diesel database reset",
    "sqlx database drop", "sqlx database reset", "flyway clean", "artisan migrate:refresh", "rails db:purge",
    "sequelize db:migrate:undo:all", "sequelize-cli db:migrate:undo:all",
)  # fmt: skip
_ACCEPTING_DATA_LOSS = {
    "prisma db push": "--force-reset --accept-data-loss",
    "drizzle-kit push": "--force",
    "knex migrate:rollback": "--all",
    "mikro-orm schema:drop": "--run -r",
    "mikro-orm schema:fresh": "--run -r",
}
_ORM_OPTIONS = "--schema --config --knexfile --env"
_REMOTE = (
    Command(
        "git push",
        "force-push",
        "git push --force",
        needs=(f"{_FORCE} --force-with-lease -d --delete --mirror + :",),
        spared_by=_DRY,
        valued="-o --push-option",
    ),
    *(
        Command(client, "sql", f"{client} shop 'DROP TABLE users'", cues=_STATEMENTS)
        for client in ("psql", "mysql", "mariadb")
    ),
    *(
        Command(client, "sql", f"{client} shop 'DROP TABLE users'", valued=_SQLITE_OPTIONS, cues=_STATEMENTS)
        for client in ("sqlite3", "duckdb")
    ),
    Command("dropdb", "database", "dropdb shop", valued="-h -p -U --host --port --username"),
    *(
        Command(action, "database", f"{action} {flags.split()[0]}", needs=(flags,), valued=_ORM_OPTIONS)
        for action, flags in _ACCEPTING_DATA_LOSS.items()
    ),
    *(Command(reset, "database", reset, valued=_ORM_OPTIONS) for reset in _DATABASE_RESETS),
    *(Command(f"docker volume {verb}", "volume", f"docker volume {verb} db") for verb in ("rm", "remove", "prune")),
    Command("docker system prune", "volume", "docker system prune --volumes", needs=("--volumes",)),
    Command("docker compose down", "volume", "docker compose down -v", needs=("-v --volumes",), valued=_COMPOSE),
    Command("docker-compose down", "volume", "docker-compose down -v", needs=("-v --volumes",), valued=_COMPOSE),
    Command("kubectl delete", "cluster", "kubectl delete namespace shop", spared_by="--dry-run", valued=_CLUSTER),
    Command("terraform destroy", "infrastructure", "terraform destroy"),
    Command("terraform apply", "infrastructure", "terraform apply -destroy", needs=("-destroy",)),
    Command("restore.py forget", "store", "restore.py forget --all"),
    Command("pronoun-resolver restore forget", "store", "pronoun-resolver restore forget --all"),
)
GROUPS = {"Files": _FILES, "Git": _GIT, "Remote things": _REMOTE}
COMMANDS = (*_FILES, *_GIT, *_REMOTE)

# These run the command that follows them. Each has the options that take a value.
WRAPPERS = {
    "sudo": "-u -g -h -p -C -D -r -t -T -U", "doas": "-u", "env": "-u -C", "command": "", "builtin": "", "exec": "-a",
    "time": "", "nice": "-n", "ionice": "-c -n", "nohup": "", "stdbuf": "-i -o -e", "timeout": "-s -k", "busybox": "",
    "noglob": "", "nocorrect": "", "caffeinate": "-t -w",
}  # fmt: skip
# These run a project's tool, whose name comes somewhere among their arguments.
RUNNERS = words("npx bunx pnpm pnpx yarn npm bun bundle uv poetry pipenv python python3 php dotenv")
# These run no command that is among their arguments or in their input, or else the reader follows it.
NOT_RUNNING_ARGUMENTS = {
    *(command.program for command in COMMANDS if command.effect != "script"),
    *words("echo printf cat head tail wc grep egrep rg jq ls mkdir touch test [ [[ which type command man"),
    *words("gh curl npm pnpm yarn"),
}
POWERSHELL_REMOVING = words("remove-item ri rm rmdir rd del erase")
# PowerShell's other ways to destroy a file, .NET's among them. They get a copy, but their targets are not worked out.
POWERSHELL_WRITING = words(
    "move-item mi move mv copy-item cpi copy cp rename-item rni ren new-item ni set-content sc clear-content clc "
    "out-file outfile tee-object tee export-csv expand-archive robocopy xcopy "
    "delete moveto copyto writealltext writealllines writeallbytes"
)
SHELLS = words("sh bash zsh dash ksh")
KEYWORDS = words("if then elif else fi while until do done esac ! { }")
