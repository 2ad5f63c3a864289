"""From a shell command to the programs that it would run. Nothing here runs one."""

import os
import shlex
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pronoun_resolver.guard.destruction import destructions_in
from pronoun_resolver.guard.shell.reader import runs_of

from pronoun_resolver.patterns.commands import COMMANDS

WORDS = """rm -rf a git checkout reset --hard find . -delete -exec {} xargs sh -c eval cd for in do done echo
    x=1 $x psql ; && || | & ( ) $( ` ${ } { , <<E E < > 2>&1 # \\ * [ ~ $' $(( =( ' " é"""
PIECES = [*WORDS.split(), "\n", " ", "\0"]
SHELL_TEXT = st.lists(st.sampled_from(PIECES), max_size=30).flatmap(
    lambda pieces: st.sampled_from([" ".join(pieces), "".join(pieces)])
)


def destroyed(command):
    found = destructions_in(runs_of(command, os.getcwd(), {"HOME": "/home"}))
    return [
        "?" if one.effect == "unseen" else os.path.relpath(os.path.join(one.cwd, word))
        for one in found
        for word in (["?"] if one.effect == "unseen" else one.arguments.operands)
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
        ("find . \\( -iname 'A.*' -o -name 'y.*' \\) ! -size +1k -mtime -1 -delete", ["a.md", "d/e/y.csv"]),
        ("find d -name x.csv -exec sh -c 'rm \"$1\"' _ {} \\;", ["d/x.csv"]),
        ("find d -type d -empty -delete; find d -name x.csv", []),
        ("git -C d -c a=b restore x.csv", ["d/x.csv"]),
        ("cat > f <<-'E' && rm z\n\trm a.md\n\tE\nrm y", ["z", "y"]),
        ("command -v rm; docker rm a.md; npm rm a.md; git rm --cached -f a.md", []),
        ("rm $UNSET/a.md a.md", ["?", "a.md"]),
        ("cd $(cat place) && rm a.md", ["?"]),
        ("find . -newer a.md -delete", ["?"]),
        ("cat list | xargs rm", ["?"]),
        ("echo 'delete from users' | docker exec -i db psql", ["?"]),
        ("psql -c 'select 1'; git push origin main; docker compose down", []),
        ("git push origin +main", ["?"]),
    ],
)
def test_what_a_command_would_hit(command, targets):
    assert destroyed(command) == targets


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.words)
def test_every_row_knows_its_example(command):
    Path("data.csv").touch()
    assert list(destructions_in(runs_of(command.example, os.getcwd(), {})))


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
