"""The acceptance cases of data/cases.jsonl."""

import json

import pytest

from support import DATA, analyse

CASES = [json.loads(line) for line in (DATA / "cases.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['part']}-{case['prompt'][:40]}")
def test_case(case, monkeypatch):
    monkeypatch.setenv("PRONOUN_RESOLVER_SENSITIVITY", case.get("sensitivity", "smart"))
    answer = analyse(case["prompt"], case.get("context"))
    answer["flagged"] = any(mention["flagged"] for mention in answer["mentions"])
    for piece in case.get("contains", []):
        assert piece in answer["output"]
    for piece in case.get("lacks", []):
        assert piece not in answer["output"]
    for key, wanted in case.get("expect", {}).items():
        value = answer
        for part in key.split("."):
            value = value[part]
        value = round(value, 3) if isinstance(value, float) else value
        assert value in (wanted if isinstance(wanted, list) else [wanted]), key
