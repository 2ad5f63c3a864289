"""From a shell command to its effects. Nothing here runs one."""

import os
import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pronoun_resolver.shell.actions import actions_of
from pronoun_resolver.shell.effects import Clean, Discard, DropRef, ForcePush, Move, Overwrite, Remote, Remove, Unknown
from pronoun_resolver.shell.run import native_path

WORDS = """rm -rf a git checkout reset --hard find . -delete -exec {} xargs sh -c eval cd for in do done echo
    x=1 $x psql ; && || | & ( ) $( ` ${ } { , <<E E < > 2>&1 # \\ * [ ~ $' $(( =( ' " é"""
PIECES = [*WORDS.split(), "\n", " ", "\0"]
SHELL_TEXT = st.lists(st.sampled_from(PIECES), max_size=30).flatmap(
    lambda pieces: st.sampled_from([" ".join(pieces), "".join(pieces)])
)


def effects(command):
    return [action.effect for action in actions_of(command, os.getcwd(), {"HOME": "/home"})]


def destroyed(command):
    """The paths that it removes, with a ? for each that can't be worked out."""
    found = (effect for effect in effects(command) if isinstance(effect, (Remove, Unknown)))
    return ["?" if isinstance(effect, Unknown) else os.path.relpath(effect.path) for effect in found]


def described(command):
    """Each effect's type and fields, with paths from here."""
    return [
        (type(effect), *(str(field).replace(f"{os.getcwd()}/", "").replace(os.getcwd(), ".") for field in effect))
        for effect in effects(command)
    ]


@pytest.fixture(autouse=True)
def files():
    Path("d/e").mkdir(parents=True)
    for name in ("a.md", "b c.md", ".hidden.md", "d/x.csv", "d/e/y.csv"):
        Path(name).write_text("x")


@pytest.mark.parametrize(
    ("command", "targets"),
    [
        ("rm *.md", ["a.md", "b c.md"]),
        ("rm '*.md' \\*.md \"*\".md", ["*.md"] * 3),
        ("rm b\\ c.md -f -- -x", ["b c.md", "-x"]),
        ("\\rm a.md 2>/dev/null >out", ["a.md"]),
        ("rm \\\n  a.md # b.md", ["a.md"]),
        ("rm d/{x,e/y}.csv f{1..2}", ["d/x.csv", "d/e/y.csv", "f1", "f2"]),
        ("rm '{a,b}'", ["{a,b}"]),
        ("cd d && cd e && rm y.csv; cd ../..; rm a.md", ["d/e/y.csv", "a.md"]),
        ("pushd d; popd; (cd d); cd d; cd -; rm a.md", ["a.md"]),
        ('D=d; export F="x.csv"; rm "${D:?}/$F" ${G:-a.md}', ["d/x.csv", "a.md"]),
        ("F='a.md z'; rm $F \"$F\"", ["a.md", "z", "a.md z"]),
        ('F=(a.md "b c.md"); rm "${F[@]}"', ["a.md", "b c.md"]),
        ("for f in x e/y; do rm d/$f.csv; done", ["d/x.csv", "d/e/y.csv"]),
        ("if [ -f a.md ]; then rm a.md; fi", ["a.md"]),
        ("{ rm a.md; } && ! rm z", ["a.md", "z"]),
        ("sudo -u me env A=1 timeout 5 nice -n 3 command /bin/rm a.md", ["a.md"]),
        ("bash -lc 'cd d; rm x.csv'; eval rm a.md", ["d/x.csv", "a.md"]),
        ("sh <<E\nrm a.md\nE", ["a.md"]),
        ('echo $(rm a.md) "`rm z`"', ["a.md", "z"]),
        ('rm "$(pwd)/a.md" $(find d -name "y*")', ["a.md", "d/e/y.csv"]),
        ("ls *.md | grep -v a.md | xargs -I% rm %", ["b c.md"]),
        ("echo a.md z | xargs -n 1 rm", ["a.md", "z"]),
        ("find d -maxdepth 1 -type f -delete", ["d/x.csv"]),
        ("find . -path ./d/e -prune -o -name '*.csv' -exec rm {} +", ["d/x.csv"]),
        ("find . \\( -iname 'A.*' -o -name 'y.*' \\) ! -type d -delete", ["a.md", "d/e/y.csv"]),
        ("find d -name x.csv -exec sh -c 'rm \"$1\"' _ {} \\;", ["d/x.csv"]),
        ("find d -type l -delete; find d -name x.csv", []),
        ("rm **/*.csv", ["d/e/y.csv", "d/x.csv"]),
        ("rm [^a]*.md", ["b c.md"]),
        ("cd nope || true; rm a.md", ["a.md"]),
        ("cd nope && rm a.md; rm z", ["z"]),
        ("mkdir new && cd new && rm a.md", ["new/a.md"]),
        ("echo $((1<<2))\n(( x = 1 << 2 ))\nrm a.md", ["a.md"]),
        ("trap 'rm a.md' EXIT; shred -n 3 -u z; npx rimraf d", ["a.md", "z", "d"]),
        ("rsync -a --delete d/e/ d/", ["d/e", "d/x.csv"]),
        ('for f in *.md; do mv "$f" one; done', ["a.md"]),
        ("mkdir all && mv *.md all", []),
        ("cat > f <<-'E' && rm z\n\trm a.md\n\tE\nrm y", ["z", "y"]),
        ("command -v rm; docker rm a.md; npm rm a.md; git rm --cached -f a.md", []),
        ("rm $UNSET/a.md a.md", ["?", "a.md"]),
        ("cd $(cat place) && rm a.md", ["?"]),
        ("find . -perm 600 -delete", ["?"]),
        ("find . -mtime +7 -exec mv {} old \\;", ["?"]),
        ("find -x . -name a.md -delete; find -Es -f d -name 'x*' -d -delete", ["a.md", "d/x.csv"]),
        ("echo a.md z | xargs -J % rm % y; echo x | xargs -I % -R 1 -S 99 rm %", ["a.md", "z", "y", "x"]),
        ("echo a.md | xargs -a list rm", ["?"]),
        ("noglob rm *.md; noglob find . -name *.md -type f -maxdepth 1 ! -name .* -delete", ["*.md", "a.md", "b c.md"]),
        ("cat list | xargs rm", ["?"]),
    ],
)
def test_what_a_command_would_hit(command, targets):
    assert destroyed(command) == targets


@pytest.mark.parametrize(
    ("command", "written"),
    [
        ("echo x > a.md 2> log >> more 2>&1", [("a.md", "replace"), ("log", "replace"), ("more", "append")]),
        ("sh -c ls > a.md; find . > z", [("a.md", "replace"), ("z", "replace")]),
        ("echo x | tee a.md; tee -a z", [("a.md", "replace"), ("z", "append")]),
        ("cp a.md d; cp -t d/e a.md; cp -n a.md z", [("d/a.md", "replace"), ("d/e/a.md", "replace")]),
        ("cp -r d/. d/e/..", [("d/x.csv", "replace"), ("d/e/y.csv", "replace")]),
        ("sed -i '' s/a/b/ a.md; sed -ni -e p z; sed s/a/b/ y", [("a.md", "edit"), ("z", "edit")]),
        ("truncate -s 0 a.md; dd if=a.md of=z", [("a.md", "replace"), ("z", "replace")]),
        ("git show HEAD:a.md > a.md", [("a.md", "revert")]),
    ],
)
def test_what_a_command_would_write(command, written):
    assert [effect[1:] for effect in described(command) if effect[0] is Overwrite] == written


@pytest.mark.parametrize(
    ("command", "effect"),
    [
        ("mv a.md d", (Move, "a.md", "d/a.md")),
        ("git -C d -c a=b restore x.csv", (Discard, "d", "('x.csv',)", "")),
        ("git checkout HEAD~1 a.md", (Discard, ".", "('a.md',)", "HEAD~1")),
        ("git diff --name-only | xargs git checkout --", (Discard, ".", "(':/',)", "")),
        ('cd "$(git rev-parse --show-toplevel)" && git reset --har', (Discard, ".", "()", "HEAD")),
        ("git rebase --abort", (Discard, ".", "()", "HEAD", "conflicts")),
        ("git submodule foreach 'git reset --hard'", (Discard, ".", "()", "HEAD", "submodules")),
        ("git clean -ffdx -e a.md", (Clean, ".", "()", "both", "('a.md',)", "True", "True")),
        ("git reset --hard origin/main", (DropRef, ".", "branch", "HEAD", "origin/main")),
        ("git branch -M new old", (DropRef, ".", "branch", "old", "new")),
        ("git switch -C spike", (DropRef, ".", "branch", "spike", "HEAD")),
        ("git stash drop 2", (DropRef, ".", "stash", "stash@{2}")),
        ("git push origin +main", (ForcePush, ".", "origin", "('main',)")),
    ],
)
def test_the_effects_of_moves_and_of_git(command, effect):
    assert effect in [found[: len(effect)] for found in described(command)]


@pytest.mark.parametrize(
    ("command", "things"),
    [
        ("echo 'delete from users' | docker exec -i db psql", ["users"]),
        ("psql -c 'DROP TABLE IF EXISTS a, b; TRUNCATE c'", ["a", "b", "c"]),
        ("npx prisma@5 migrate reset; bundle exec rails db:drop; python manage.py flush", ["", "", ""]),
        ("npx prisma db push --accept-data-loss; pnpm exec drizzle-kit push --config a.ts --force", ["", ""]),
        ("npx prisma db push; bunx drizzle-kit push; npx knex migrate:rollback", []),
        ("npx knex migrate:rollback --all --env test", []),
        ("kubectl delete pvc/data ns/shop; docker volume rm db", ["data", "shop", "db"]),
        ("psql -c 'delete from users where id = 1'; psql -c \"select 'drop table a'\"", []),
        ("dropdb shop_test; psql -d test -c 'drop table a'; RAILS_ENV=test rails db:reset", []),
        ("dropdb latest; kubectl delete pod web; docker compose down; terraform plan -destroy", ["latest"]),
    ],
)
def test_the_remote_things_that_are_not_routine(command, things):
    assert [one.name for one in effects(command) if isinstance(one, Remote) and not one.is_routine] == things


@pytest.mark.parametrize(("platform", "written"), [("darwin", [("site/x.csv", "replace")]), ("linux", [])])
def test_bsd_copies_a_folders_contents_after_a_closing_slash(monkeypatch, platform, written):
    Path("site").mkdir()
    Path("site/x.csv").touch()
    monkeypatch.setattr("pronoun_resolver.shell.file_effects.sys", SimpleNamespace(platform=platform))
    assert [effect[1:] for effect in described("cp -R d/ site")] == written


def test_git_bash_writes_a_drive_as_a_folder():
    words = ("/c/Users/dev/notes.md", "/d", "/code/a", "a/c/b")
    assert [native_path(word, "win32") for word in words] == ["C:/Users/dev/notes.md", "D:/", "/code/a", "a/c/b"]
    assert native_path("/c/Users", "linux") == "/c/Users"


@given(SHELL_TEXT)
def test_any_text_is_read_without_a_fault(command):
    assert all(isinstance(target, str) for target in destroyed(command))


@given(SHELL_TEXT)
def test_quoted_text_is_never_a_command(text):
    escaped = "".join(f"\\{mark}" if mark in '"$`\\' else mark for mark in text)
    for command in (f"echo {shlex.quote(text)}", f'git commit -m "{escaped}"', f"cat <<'END'\n{text}\nEND"):
        assert destroyed(command) == []


@pytest.mark.parametrize(
    "unit", ["rm a; ", "'", '"a', "$(", "`a", "${", "(", "{a,b}", "<<E\n", "a=$a$a; ", "\\", "sudo ", "x "]
)
def test_the_work_grows_no_faster_than_the_command(unit):
    def steps(copies):
        events = []
        sys.setprofile(lambda *_: events.append(None))
        try:
            destroyed("rm a; " + unit * copies)
        finally:
            sys.setprofile(None)
        return len(events)

    assert steps(2000) < 5 * steps(500)
