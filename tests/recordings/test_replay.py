"""The native core must do what the original did. `record.py` says how to add a recording."""

import pytest

from engine.pascal.watchdog import STACK_BYTES
from tests.recordings.transcript import open_recorded, stored_tapes, transcript


@pytest.mark.parametrize("tape", stored_tapes(), ids=lambda tape: tape.stem)
def test_the_native_core_repeats_the_original(tape):
    recorded = tape.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    advice = f"with ZZT.EXE, `zztick compare {tape.with_suffix('.ZZT')} --tape {tape}` says more"
    game = open_recorded(tape, "native")
    for line, expected in zip(transcript(tape, game), recorded, strict=True):
        assert line == expected, advice
    # A routine that kept its share of the stack would overflow it only hours later.
    if not game.has_ended and game.step(1, "tick"):
        assert game.runner.core.game.watchdog.save()["_stack_left"] == STACK_BYTES
