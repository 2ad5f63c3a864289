"""A project's `keep` and `disposable` globs."""

import json
from pathlib import Path

import pytest

from pronoun_resolver.client.places import PROJECT_FILE
from pronoun_resolver.storage.validation import schema_violations
from pronoun_resolver.workspace.globs import Globs, read_globs
from support import ROOT, run


def written(content):
    Path(".claude").mkdir(exist_ok=True)
    Path(PROJECT_FILE).write_bytes(content)
    return read_globs(str(Path.cwd()))


@pytest.mark.parametrize(
    ("glob", "kept", "other"),
    [
        ("out/**", "out/a/b.txt", "src/out/b.txt"),
        ("out", "out/b.txt", "outer/b.txt"),
        ("./out/", "out/b.txt", "b.txt"),
        ("./*.csv", "a.csv", "data/a.csv"),
        ("*.csv", "data/old/a.csv", "data/a.txt"),
        ("**/*.csv", "data/old/a.csv", "data/a.txt"),
    ],
)
def test_a_glob_starts_at_the_projects_root(glob, kept, other):
    globs = Globs("/shop", keep=(glob,))
    assert (globs.keeping(f"/shop/{kept}"), globs.keeping(f"/shop/{other}"), globs.keeping(f"/else/{kept}")) == (
        glob,
        "",
        "",
    )


def test_a_disposable_glob_with_no_slash_stays_at_the_root():
    globs = Globs("/shop", disposable=("*.csv",))
    assert (globs.is_disposable("/shop/a.csv"), globs.is_disposable("/shop/data/a.csv")) == (True, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_is_read_as_editors_save_it(encoding):
    assert written('{\r\n"keep": ["résumé/**"]}\r\n'.encode(encoding)).keep == ("résumé/**",)
    assert list(schema_violations(Path(PROJECT_FILE))) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"keep": ["a",]}', "not valid JSON"),
        (b'["a"]', "a JSON object"),
        (b'{"keep": "a"}', '"keep" must be a list'),
        (b'{"Keep": ["a"], "disposable": ["b"]}', 'the key "Keep"'),
    ],
)
def test_an_invalid_file_is_ignored_whole_and_its_cause_named(content, cause):
    globs = written(content)
    assert (globs.keep, globs.disposable, cause in globs.problem) == ((), (), True)
    assert list(schema_violations(Path(PROJECT_FILE)))


def test_a_kept_file_is_held_and_copied_even_in_a_tools_folder(stage):
    written(json.dumps({"keep": ["dist/*.pem"], "disposable": ["dist"]}).encode())
    stage.set_up("mkdir dist; echo key > dist/site.pem; echo x > dist/app.js").prompt("rebuild")
    assert stage.bash("rm -rf dist", answer="yes").startswith(
        "This deletes dist/site.pem (4 bytes), which Claude didn't make and git doesn't have.\nThe project keeps"
    )
    assert "dist/site.pem" in stage.reply()
    stage.restore("last")
    assert Path("dist/site.pem").read_text() == "key\n"


@pytest.mark.parametrize(("typed", "on_disk"), [("caf\u00e9.md", "cafe\u0301.md"), ("cafe\u0301.md", "caf\u00e9.md")])
@pytest.mark.parametrize("is_a_glob", [True, False])
def test_an_accent_is_the_same_however_it_is_spelled(stage, typed, on_disk, is_a_glob):
    written(json.dumps({"keep": [typed] if is_a_glob else []}).encode())
    stage.set_up(f"echo menu > {on_disk}").prompt("fix the tests" if is_a_glob else f"fix the tests, but keep {typed}")
    assert "keep" in stage.bash("rm *.md")


def test_trying_a_command_names_an_invalid_file():
    written(b'{"keep": ["a",]}')
    assert "is ignored: it is not valid JSON" in run(ROOT / "bin/guard.py", "rm a").stderr
