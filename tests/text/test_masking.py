import pytest

from pronoun_resolver.client.prompts import is_typed
from pronoun_resolver.text.prose import HEAD_CHARACTERS, TAIL_CHARACTERS
from support import analyse, flagged


@pytest.fixture
def all_mode(monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_SENSITIVITY", "all")


@pytest.mark.parametrize(
    "prompt",
    [
        "~~~\nfix it\n~~~",
        "```\nfix it",
        "````\n```\nfix it\n```\n````",
        "see ```fix it``` here",
        "see ``a ` fix it``",
        "label: 'fix it'",
        "label: “fix it”",
        'say "first\nfix it" twice',
        "call alert('fix it')",
        "/* fix it */",
        "// fix it",
        "# fix it",
        "count += 1  # fix it",
        "<button>Try it</button>",
        "> fix it",
        "$ docker run it",
        "2026-01-31 09:30:00 pool: it closed",
        "[ERROR] it closed",
        "error: it closed",
        "    at it (app.js:3:14)",
        "src/app.py:3:1: it is unused",
        "const it = items.values();",
        "C:\\other\\it",
        "--other",
        "user@it.example",
        "__it__",
        "<system-reminder>fix it</system-reminder> hello",
        '<pasted_content id="a">\n</pasted_content>\nfix it\n</pasted_content id="a">',
    ],
)
@pytest.mark.usefixtures("all_mode")
def test_only_prose_is_read(prompt):
    assert flagged(prompt) == []


@pytest.mark.parametrize(
    "prompt",
    [
        "fix **it**",
        "fix _it_",
        "(fix it)",
        "fix it...now",
        "fix it,please",
        "fix it—now",
        "fix it🙏",
        "- fix it",
        "debug it",
        "hello\rfix it",
        'the 5" gap, fix it',
        "the users' names, don't fix it",
        "a ` then fix it",
        "match src/*.py then fix it",
        "```\ncode\n```\nfix it",
        "<ide_opened_file>a.py</ide_opened_file>\nfix it",
    ],
)
@pytest.mark.usefixtures("all_mode")
def test_prose_beside_markup_is_read(prompt):
    assert flagged(prompt) == ["it"]


@pytest.mark.parametrize("prompt", ["it's broken", "its broken", "IT’S BROKEN", "itʼs broken\r\n"])
def test_spelling_changes_nothing(prompt):
    assert flagged(prompt) == ["it"]


def test_a_hash_at_a_lines_end_opens_no_comment():
    assert flagged("fix #\nnow") == flagged("fix #\r\nnow") == ["fix"]


def test_possessive_its_stays_itself():
    assert flagged("update its main loop") == ["its"]


def test_a_masked_name_is_a_noun():
    assert flagged("open `parse` and speed it up") == []


def test_a_wrapper_supplies_nothing_but_a_selection_does():
    assert flagged("<system_instruction>Use the repo.</system_instruction>\nfix this") == ["this"]
    assert flagged("<ide_selection>x = 1</ide_selection>\nfix this") == []


@pytest.mark.parametrize(
    "prompt", ["/clear", "/plugin:review fix it", "<teammate-message id=a>fix it", "[SYSTEM NOTIFICATION] it", " "]
)
def test_commands_and_machine_turns_are_not_typed(prompt):
    assert not is_typed(prompt)


@pytest.mark.parametrize("prompt", ["/src/app.py is slow", "/tmp is full", "/app.py fails"])
def test_a_leading_path_is_typed(prompt):
    assert is_typed(prompt)


@pytest.mark.usefixtures("all_mode")
def test_a_long_prompt_is_read_at_its_head_and_tail():
    filler = "more words here\n" * ((HEAD_CHARACTERS + TAIL_CHARACTERS) // 16)
    prompt = f"fix it\n{filler}change something\n{filler}delete them"
    mentions = analyse(prompt)["mentions"]
    assert [(mention["word"], mention["start"]) for mention in mentions] == [("it", 4), ("them", len(prompt) - 4)]


@pytest.mark.usefixtures("all_mode")
def test_a_fence_that_opens_in_the_unread_middle_still_masks_the_tail():
    assert flagged("words\n" * 3000 + "```\n" + "fix it\n" * 3000) == []


@pytest.mark.parametrize("prompt", ["Bitte das reparieren", "arregla esto", "これを直して", "исправь это"])
def test_other_languages_pass_in_silence(prompt):
    assert analyse(prompt)["output"] == ""


@pytest.mark.usefixtures("all_mode")
def test_all_mode_flags_the_table_and_nothing_more():
    assert flagged("got it") == ["it"]
    assert flagged("commit") == ["commit"]
    assert flagged("remove both and update their names") == []
