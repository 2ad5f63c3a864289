"""Coverage-guided fuzzing, by hand: `pip install atheris`, then `python tests/fuzz.py TARGET CORPUS_DIR`.

The targets are prompt, earlier (the prompt before), reply, transcript and command. Further arguments go to libFuzzer.
"""

import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "lib"))

with atheris.instrument_imports(include=["pronoun_resolver"]):
    from pronoun_resolver.advice import advise
    from pronoun_resolver.client.transcript import Transcript
    from pronoun_resolver.client.transcript_activity import TranscriptActivity
    from pronoun_resolver.consent.offer_grants import approved
    from pronoun_resolver.consent.prompt_grants import request_in, wishes_of
    from pronoun_resolver.consent.target import Target
    from pronoun_resolver.conversation.turn import Turn
    from pronoun_resolver.learning.calibration import Calibration
    from pronoun_resolver.learning.settlement import settlements
    from pronoun_resolver.shell.actions import actions_of
    from pronoun_resolver.text.decoding import decode

TARGETS = [Target("file", "/shop/data/a.csv"), Target("change", "/shop/app.py"), Target("branch", "spike")]
EMPTY = tempfile.TemporaryDirectory()


def converse(prompt, reply, earlier="delete it"):
    """Calls the functions behind the barrier that would hide a fault."""
    turns = [Turn("user", earlier), Turn("assistant", reply)]
    advice = advise(prompt, lambda: turns, Calibration)
    assert len(advice.output) < 700
    assert all(line.isprintable() and line[0] + line[-1] == "[]" for line in advice.output.splitlines())
    grants = wishes_of(request_in(prompt), turns).followed_by(approved(reply)).grants
    assert all(set(grant.matching(TARGETS)) <= set(TARGETS) for grant in grants)


def fuzz_prompt(data):
    converse(decode(data), "Unused:\n1. data/a.csv\n2. spike\n\nShall I delete them?")


def fuzz_earlier(data):
    converse("delete it", "Only `a.csv` is left.", decode(data))
    converse("yes", "Are you sure?", decode(data))


def fuzz_reply(data):
    for prompt in ("delete it", "yes", "fix them", "the second one"):
        converse(prompt, decode(data))


def fuzz_transcript(data):
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        transcript = Transcript(file.name)
        assert len(advise("delete it", transcript.turns, Calibration).output) < 700
        entry = {"id": "a", "prompt_hash": "", "tier_used": None, "candidates": [{"label": "a.py", "signal": ""}]}
        settlements([entry], transcript, is_correction=False)
        with TranscriptActivity(file.name) as activity:
            (
                activity.turns(),
                activity.calls(0),
                activity.edits("/a"),
                activity.calls_at(2e9),
                list(activity.earlier_exchanges(bool, bool)),
            )


def fuzz_command(data):
    """The command is only read. Its paths are kept inside an empty folder, or a glob would search this machine."""
    actions = actions_of(decode(data).replace("/", "_").replace("..", "_"), EMPTY.name, {})
    assert all(action.operation for action in actions)


if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *sys.argv[2:]], globals()[f"fuzz_{sys.argv[1]}"])
    atheris.Fuzz()
