from pathlib import Path

import pytest

from tests.support.frames import frame_of
from zztick.formats.errors import InputError
from zztick.media.capture import SoundCapture
from zztick.media.clip import Clip


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    capture = SoundCapture(Path("/dev/full"), 0)
    with pytest.raises(InputError, match="cannot write /dev/full: No space left"):
        capture.add(Clip(0, 1_000_000, frame_of(), []))
    capture.close(frame_of())
