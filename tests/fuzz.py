"""Coverage-guided fuzzing, by hand: `pip install atheris`, then `python tests/fuzz.py prompt|transcript CORPUS_DIR`.

Further arguments go to libFuzzer. Add what it finds to the tests.
"""

import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "lib"))

with atheris.instrument_imports(include=["pronoun_resolver"]):
    from pronoun_resolver.advice import advise
    from pronoun_resolver.client.transcript import Transcript
    from pronoun_resolver.detection import demonstratives, dummy_it, imperatives, vague  # noqa: F401
    from pronoun_resolver.learning.calibration import Calibration
    from pronoun_resolver.learning.settlement import settlements
    from pronoun_resolver.resolution import tiers  # noqa: F401
    from pronoun_resolver.text.decoding import decode


def fuzz_prompt(data):
    prompt = decode(data)
    advice = advise(prompt, list, Calibration)
    assert len(advice.output) < 700
    assert all(prompt[mention.start :].lower().startswith(mention.word) for mention in advice.mentions)


def fuzz_transcript(data):
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        transcript = Transcript(file.name)
        for prompt in ("delete it", "fix them"):
            lines = advise(prompt, transcript.turns, Calibration).output.splitlines()
            assert all(line.count("[") == line.count("]") == 1 for line in lines)
        entry = {"id": "a", "prompt_hash": "", "tier_used": None, "candidates": [{"label": "topic", "signal": ""}]}
        settlements([entry], transcript, is_correction=False)


if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *sys.argv[2:]], {"prompt": fuzz_prompt, "transcript": fuzz_transcript}[sys.argv[1]])
    atheris.Fuzz()
