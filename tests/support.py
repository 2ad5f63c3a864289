"""Ways to run the product, and to write transcripts as the client does."""

import json
import os
import shutil
import subprocess
import sys
import uuid
from pathlib import Path

import jsonschema
import pytest

from pronoun_resolver.advice import advise
from pronoun_resolver.conversation.context import parse_context
from pronoun_resolver.learning.calibration import Calibration
from pronoun_resolver.report.analysis import analysis
from pronoun_resolver.storage.data_paths import data_directory
from quick import COMMANDS, ROOT, run_quickly

DATA = ROOT / "tests/data"
FLAGGED_IT = '[AMBIGUOUS: pronouns="it" | type=pronoun]'
ANALYSIS = jsonschema.Draft202012Validator(json.loads((ROOT / "schemas/analysis.schema.json").read_text()))


def valid(answer):
    ANALYSIS.validate(answer)
    return answer


def analyse(prompt, context=None, ledger=None):
    return analyse_in(prompt, parse_context(context), ledger)


def analyse_in(prompt, conversation, ledger=None):
    """The `--json` object, checked against its schema."""
    return valid(analysis(advise(prompt, conversation.turns, lambda: Calibration(ledger), always_read=True)))


def flagged(prompt):
    return [mention["word"] for mention in analyse(prompt)["mentions"] if mention["flagged"]]


def exchange(request, reply, *files):
    return [{"role": "user", "content": request}, {"role": "assistant", "content": reply, "files": list(files)}]


def run(*command, stdin=b"", **options):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run([str(part) for part in command], input=data, capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode("utf-8", "replace"), done.stderr.decode("utf-8", "replace")
    return done


def as_plain_user():
    """A command prefix under which file modes count, as they do for anyone but root."""
    prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if prefix and (not shutil.which("setpriv") or run(*prefix, "true").returncode):
        pytest.skip("root ignores file modes, and setpriv can't change that here")
    return prefix


def script(name, *arguments, **options):
    """A command of bin/. It runs in a fork, unless the options are about its process, as `env` is."""
    if name in COMMANDS and (arguments or name != "detect.py") and set(options) <= {"stdin", "cwd"}:
        return run_quickly(name, *arguments, **options)
    return real_script(name, *arguments, **options)


def real_script(name, *arguments, **options):
    return run(sys.executable, ROOT / "bin" / name, *arguments, **options)


def hook_bytes(data, root=ROOT, **options):
    """What the registered script prints. It must exit 0 and keep standard error empty."""
    done = run("/bin/sh", root / "bin/detect-pronouns.sh", stdin=data, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def payload(prompt, **fields):
    return json.dumps({"session_id": "one", "prompt_id": str(uuid.uuid4()), "prompt": prompt, **fields})


def hook(prompt, root=ROOT, **fields):
    return hook_bytes(payload(prompt, **fields), root)


def quick_hook(prompt, **fields):
    """The same in a fork, for tests that are about many prompts and not about the script."""
    done = run_quickly("detect.py", stdin=payload(prompt, **fields))
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def install(source, *options):
    done = run(source / "install.sh", *options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(done):
    """The one line with which a command failed."""
    assert done.returncode not in (0, 2)
    [line] = done.stderr.splitlines()
    return line


def data_file(name):
    return Path(data_directory(), name)


def ledger():
    return json.loads(data_file("pronoun-ledger.json").read_text())


def entries():
    return ledger()["resolutions"]


def analytics():
    return [json.loads(line) for line in data_file("pronoun-resolver-analytics.jsonl").read_text().splitlines()]


def report(*arguments):
    done = script("stats.py", "--json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def assert_same(path, text):
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


def copy_tree(source, target):
    """Keeps links, and the times by which bytecode is valid. It is much quicker than `shutil.copytree`."""
    subprocess.run(["cp", "-pRP", source, target], check=True)
    return target


def files_under(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def user(content, **fields):
    return {"type": "user", "uuid": str(uuid.uuid4()), "message": {"role": "user", "content": content}, **fields}


def said(text):
    return {"type": "assistant", "message": {"role": "assistant", "content": [{"type": "text", "text": text}]}}


def called(tool, **arguments):
    block = {"type": "tool_use", "id": "call", "name": tool, "input": arguments}
    return {"type": "assistant", "message": {"role": "assistant", "content": [block]}}


def result(output, is_error=False, **fields):
    return user([{"type": "tool_result", "tool_use_id": "call", "content": output, "is_error": is_error}], **fields)


def rejected(remark):
    return result(f"The user doesn't want to proceed with this tool use. the user said:\n{remark}", is_error=True)


def append(path, *records):
    with path.open("a", encoding="utf-8") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
    return path


class Session:
    """As in the client, the hook runs before the prompt reaches the transcript."""

    def __init__(self, name="one"):
        self.name = name
        self.path = Path.cwd() / f"{name}.jsonl"

    def say(self, prompt, *reply):
        output = quick_hook(prompt, session_id=self.name, transcript_path=str(self.path))
        append(self.path, user(prompt), *(said(part) if isinstance(part, str) else part for part in reply))
        return output
