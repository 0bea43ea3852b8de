import zipfile

import pytest
from PIL import Image, ImageSequence

from frontend.cli import main
from tests.audio import pitch, read_wav
from tests.cores import core
from tests.frontend.live.games import write_world
from tests.tmux import terminal

__all__ = ["core", "terminal"]

SAMPLES_PER_INTERRUPT = 48_000 * 65536 * 264 / 315e6
# The original tunes middle C to 256 Hz and drops the fractions.
SCALE = [256, 287, 322, 341, 383, 430, 483, 512]
SOLID, BLANK = b"\xff" * 3584, bytes(3584)
RED_INK = bytes(3) + b"\x3f\0\0" * 15


def run(*arguments):
    with pytest.raises(SystemExit) as ending:
        main(["run", *map(str, arguments)])
    return ending.value.code


@pytest.mark.parametrize("speed", [0, 4, 8])
def test_a_scale_has_the_originals_pitches_at_every_speed(tmp_path, speed, core):
    world = write_world(tmp_path, "at 5,5 object cycle=1\n #play qcdefgab+c")
    (tmp_path / "a.tape").write_text("length 90\n2 press p\n6 press up")
    wav = tmp_path / "scale.wav"
    options = ["--speed", speed, "--core", core, "--wav", wav]
    assert run(world, "--tape", tmp_path / "a.tape", *options) == 0
    samples = read_wav(wav)
    assert len(samples) == int(89 * SAMPLES_PER_INTERRUPT)
    # The footstep's click comes first, so the notes are counted back from the end.
    end = (abs(samples) > 5000).nonzero()[0][-1]
    note = round(8 * SAMPLES_PER_INTERRUPT)
    notes = samples[end - 8 * note : end].reshape(8, note)[:, 1000:-1000]
    assert [pitch(each) for each in notes] == pytest.approx(SCALE, abs=0.2)


def test_a_footstep_clicks(tmp_path):
    (tmp_path / "a.tape").write_text("length 30\n2 press p\n10 press down\n20 press down")
    wav = tmp_path / "step.wav"
    assert run(write_world(tmp_path), "--tape", tmp_path / "a.tape", "--wav", wav) == 0
    loud = (abs(read_wav(wav)) > 5000).nonzero()[0]
    assert 0 < loud[-1] - loud[0] < 20


def test_a_video_shows_each_tick_for_its_true_time(tmp_path):
    world = write_world(tmp_path, "at 1,5 object cycle=1 step=east")
    assert run(world, "--length", 41, "--video", tmp_path / "a.png") == 0
    with Image.open(tmp_path / "a.png") as video:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(video)]
    assert durations[2:-1] == pytest.approx([109.85] * (len(durations) - 3), abs=0.1)
    assert sum(durations) == pytest.approx(40 * 54.9254, abs=0.1)


@pytest.mark.parametrize(
    ("files", "options", "colour"),
    [
        ({"Big.chr": SOLID, "ink.pal": RED_INK}, [], (255, 0, 0)),
        ({"ink.pal": RED_INK, "yard.chr": SOLID, "other.chr": BLANK}, [], (255, 0, 0)),
        ({"ink.pal": RED_INK, "a.chr": SOLID, "b.chr": SOLID[:2048]}, [], (0, 0, 0)),
        ({"ink.pal": RED_INK, "a.chr": BLANK}, ["--font", "solid.chr"], (255, 0, 0)),
        ({"ink.pal": RED_INK, "a.chr": SOLID}, ["--font", "none"], (0, 0, 0)),
        ({"a.chr": SOLID, "setup.com": b"\xc3", "a.pal": b"short"}, [], (255, 255, 255)),
    ],
)
def test_a_zips_font_and_palette_are_used(tmp_path, monkeypatch, files, options, colour):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "solid.chr").write_bytes(SOLID)
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as archive:
        archive.write(write_world(tmp_path), "game/yard.zzt")
        for name, data in files.items():
            archive.writestr(f"game/{name}", data)
    shot = tmp_path / "shot.png"
    assert run(tmp_path / "game.zip", "--length", 9, "--screenshot", shot, *options) == 0
    assert Image.open(shot).convert("RGB").getpixel((0, 0)) == colour


@pytest.mark.parametrize(
    ("option", "name", "cause"),
    [
        ("--font", "YARD.ZZT", "not a font"),
        ("--palette", "missing.pal", "No such file"),
        ("--video", "a.mp4", "must end in"),
        ("--wav", "missing/a.wav", "cannot write"),
    ],
)
def test_an_unusable_file_is_one_line(tmp_path, capsys, option, name, cause):
    assert run(write_world(tmp_path), "--length", 2, option, tmp_path / name) == 2
    assert cause in capsys.readouterr().err


def test_long_work_shows_a_progress_bar(terminal, tmp_path):
    terminal.open("run", write_world(tmp_path), "--length", 10**9)
    terminal.wait_for("Running ━")
    terminal.press("C-c")
    terminal.wait_for("zztick: interrupted")
