"""The native core must do what the original did. `record.py` says how to add a recording."""

import pytest

from tests.recordings.transcript import stored_tapes, transcript


@pytest.mark.parametrize("tape", stored_tapes(), ids=lambda tape: tape.stem)
def test_the_native_core_repeats_the_original(tape):
    recorded = tape.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    advice = f"with ZZT.EXE, `zztick compare {tape.with_suffix('.ZZT')} --tape {tape}` says more"
    for line, expected in zip(transcript(tape, "native"), recorded, strict=True):
        assert line == expected, advice
