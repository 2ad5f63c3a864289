"""Coverage-guided fuzzing, by hand: `pip install atheris`, then `python tests/fuzz.py TARGET CORPUS_DIR`.

The targets are prompt, reply, transcript and command. Further arguments go to libFuzzer.
"""

import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "lib"))

with atheris.instrument_imports(include=["pronoun_resolver"]):
    from pronoun_resolver.guard.destruction import destructions_in
    from pronoun_resolver.guard.loss import Loss
    from pronoun_resolver.guard.saving import Saved
    from pronoun_resolver.guard.shell.reader import runs_of

    from pronoun_resolver.advice import advise
    from pronoun_resolver.client.activity import TranscriptActivity
    from pronoun_resolver.client.transcript import Transcript
    from pronoun_resolver.conversation.turn import Turn
    from pronoun_resolver.guard.consent import Consent
    from pronoun_resolver.learning.calibration import Calibration
    from pronoun_resolver.learning.settlement import settlements
    from pronoun_resolver.text.decoding import decode

LOSSES = (Loss("file", "/shop/data/a.csv"), Loss("change", "/shop/app.py"), Loss("branch", "spike"))
EMPTY = tempfile.TemporaryDirectory()


def converse(prompt, reply):
    turns = [Turn("user", "delete it"), Turn("assistant", reply)]
    advice = advise(prompt, lambda: turns, Calibration)
    assert len(advice.output) < 700
    assert all(line.isprintable() and line[0] + line[-1] == "[]" for line in advice.output.splitlines())
    consent = Consent([*turns, Turn("user", prompt)], ["/shop"], lambda _: ())
    assert all(consent.covers(loss, "before") in (True, False) for loss in LOSSES)


def fuzz_prompt(data):
    converse(decode(data), "Unused:\n1. data/a.csv\n2. spike\n\nShall I delete them?")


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
                activity.calls(""),
                activity.edits("/a"),
                activity.was_working(2e9),
                activity.changed_at_start(),
            )


def fuzz_command(data):
    """The command is only read. Its paths are kept inside an empty folder, or a glob would search this machine."""
    runs = runs_of(decode(data).replace("/", "_").replace("..", "_"), EMPTY.name, {})
    assert all(destruction.step < len(runs) for destruction in destructions_in(runs))
    for run in runs:
        Saved().add(run)


if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *sys.argv[2:]], globals()[f"fuzz_{sys.argv[1]}"])
    atheris.Fuzz()
