import json

import pytest

from support import DATA, FLAGGED_IT, analyse, exchange, files_under, hook, real_script, script, valid

CONTEXT = exchange("run the tests", "test_login fails.")


def detect(*arguments, **options):
    return script("detect.py", *arguments, **options)


@pytest.mark.parametrize("arguments", [["fix it"], ["--prompt", "fix it"], ["fix it", "--session-id", "a"]])
def test_trying_a_prompt_prints_the_flags_and_writes_nothing(home, arguments):
    assert FLAGGED_IT in real_script("detect.py", *arguments).stdout
    assert files_under(home) == {}


def test_a_clear_prompt_prints_nothing():
    done = detect("Add tests")
    assert (done.returncode, done.stdout) == (0, "")


def test_json_holds_what_the_hook_prints():
    answer = valid(json.loads(detect("fix it", "--json", "--context", json.dumps(CONTEXT)).stdout))
    assert answer["mentions"] == [
        {
            "word": "it",
            "start": 4,
            "role": "pronoun",
            "type": "pronoun",
            "flagged": True,
            "rule": "pronoun-points-outside",
        }
    ]
    assert answer["output"] + "\n" == hook("fix it", context=CONTEXT)


def test_a_transcript_gives_the_context():
    done = detect("commit this", "--json", "--transcript", DATA / "transcripts/01-tools.jsonl")
    assert valid(json.loads(done.stdout))["context"]["message_count"] == 6


def test_a_mistyped_transcript_path_is_pointed_out():
    assert "does not exist" in detect("fix it", "--transcript", "nowhere.jsonl").stderr


def test_a_session_with_an_open_entry_has_something_to_correct():
    hook("fix it")
    assert detect("wrong file", "--context", "[]").stdout == ""
    assert "[CORRECTION:" in detect("wrong file", "--context", "[]", "--session-id", "one").stdout


def test_explain_shows_each_word_and_the_tiers_reason():
    rows = [
        line.split()
        for line in detect("fix it in this file", "--explain", "--context", json.dumps(CONTEXT)).stdout.splitlines()
    ]
    assert ["4", "it", "pronoun", "yes", "pronoun-points-outside"] in rows
    assert ["10", "this", "determiner", "no", "before-noun"] in rows
    assert ["Tier:", "green,", "confidence", "0.96", "(one", "test", "is", "failing)"] in rows


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([""], "empty"),
        (["--json"], "missing"),
        (["--prompt", " "], "empty"),
        (["x", "--context", "{"], "not valid JSON"),
        (["x", "--context", "{}"], "list"),
        (["x", "--context", '[{"role": "system", "content": ""}]'], "context[0].role"),
        (["x", "--context", '[{"role": "user"}]'], "context[0].content"),
        (["x", "--context", '[{"role": "user", "content": "", "files": "a"}]'], "context[0].files"),
        (["x", "--nonsense"], "--nonsense"),
    ],
)
def test_invalid_input_exits_4(arguments, cause):
    done = detect(*arguments)
    error = json.loads(done.stderr)
    assert (done.returncode, done.stdout, error["error"], error["code"]) == (4, "", True, "ERR_INVALID_INPUT")
    assert cause in error["message"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_batch_answers_line_for_line(home, encoding):
    items = [{"prompt": "fix it", "context": CONTEXT}, {"prompt": "a\u2028b"}]
    lines = "\r\n\r\n".join(json.dumps(item, ensure_ascii=False) for item in items)
    done = real_script("detect.py", "--batch", stdin=lines.encode(encoding))
    assert [json.loads(line) for line in done.stdout.splitlines()] == [analyse(**item) for item in items]
    assert files_under(home) == {}


def test_a_bad_batch_line_keeps_the_others_in_step():
    done = real_script("detect.py", "--batch", stdin='{"prompt": "a"}\n[]\n{"prompt": "b"}\n')
    assert ["error" in json.loads(line) for line in done.stdout.splitlines()] == [False, True, False]
    assert done.returncode == 4
    assert "line 2" in done.stderr
