import pytest

from frontend.cli.overwrite_check import check_outputs
from tests.support.command_line import zztick
from tests.support.files import private_home, put, world, zipped

__all__ = ["private_home", "zztick"]

FILES = {"CAVE.ZZT": world(), "a.zip": zipped({"CAVE.ZZT": world()}), "notes.png": b"Dear diary"}
RUN = ["run --length 2 --screenshot", "run --length 2 --wav", "run --length 2 --video"]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("start", [*RUN, "play --record", "play --digests", "play --wav"])
def test_a_file_of_another_kind_is_not_replaced(zztick, tmp_path, start, name):
    put(tmp_path, FILES)
    status, _, errors = zztick(f"{start} {name} CAVE.ZZT")
    assert (status, (tmp_path / name).read_bytes()) == (2, FILES[name])
    assert f"would replace {name}" in errors


def test_an_earlier_output_is_replaced(zztick, tmp_path):
    for _ in range(2):
        result = zztick("run --length 2 --screenshot a.png --wav a.wav --video a.gif --digest")
        assert result.status == 0
    put(tmp_path, {"a.txt": result.out.encode(), "a.tape": b"# mine\n2 press p"})
    check_outputs(digests=tmp_path / "a.txt", record=tmp_path / "a.tape")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--screenshot ./a.png", "both name"),
        ("--screenshot missing/a.png", "no such folder"),
        ("--screenshot a.jpg", "must end in .png"),
        ("--wav .", "it is a folder"),
    ],
)
def test_a_bad_name_is_found_before_anything_is_written(zztick, tmp_path, options, cause):
    status, _, errors = zztick(f"run --length 2 --video a.png {options}")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert cause in errors
