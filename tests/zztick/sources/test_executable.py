import pytest

from tests.support.files import played, put, refusal, world, zipped
from tests.zztick.sources.test_refusals import FORK, SUPER
from zztick import open_world
from zztick.sources.executable import named_executable
from zztick.sources.gathering import open_source

# A header of two paragraphs, then: wait for an interrupt, for ever.
PROGRAM = b"MZ" + bytes.fromhex("2400 0100 0000 0200 2000 ffff 0000 0001 0000 0000 0000 1c00")
PROGRAM = PROGRAM.ljust(32, b"\0") + bytes.fromhex("fb f4 eb fc")
ENGINE = {"zzt.exe": PROGRAM, "Zzt.dat": b"pages", "other.exe": b"MZ"}


@pytest.fixture(autouse=True)
def no_variable(monkeypatch):
    monkeypatch.delenv("ZZTICK_EXE", raising=False)


@pytest.mark.parametrize("given", ["a/b/zzt.exe", "a/b", "a", "z.zip"])
def test_the_file_its_folder_or_a_zip(tmp_path, monkeypatch, given):
    nested = {f"a/b/{name}": data for name, data in ENGINE.items()}
    put(tmp_path, nested | {"z.zip": zipped(nested)})
    found = named_executable(tmp_path / given)
    assert (found.program, found.help, found.is_original) == (PROGRAM, b"pages", False)
    monkeypatch.setenv("ZZTICK_EXE", str(tmp_path / given))
    assert named_executable(None) == found


def test_beside_the_world(tmp_path):
    files = ENGINE | {"cave.zzt": world()}
    for source in (put(tmp_path, files), tmp_path / "cave.zzt", zipped(files)):
        assert open_source(source).executable.program == PROGRAM


def test_none_says_where_to_get_it():
    assert "free at https://museumofzzt.com" in refusal(world(), core="original")


def test_a_bad_variable_stops_only_the_original_core(tmp_path, monkeypatch):
    monkeypatch.setenv("ZZTICK_EXE", str(tmp_path))
    assert played(world()).read("Ammo") == 7
    assert refusal(world(), core="original") == f"ZZTICK_EXE: {tmp_path} holds no ZZT.EXE"


def test_a_bad_option_is_named(tmp_path):
    assert "not a DOS program" in refusal(world(), exe=put(tmp_path, {"a": b"hi"}) / "a")


@pytest.mark.parametrize(
    ("data", "mounted"), [(SUPER, "A.SZT"), (FORK, "A.ZZT")], ids=["szt", "fork"]
)
def test_another_engines_world_runs_on_that_engine(tmp_path, data, mounted):
    put(tmp_path, {"engine/other.exe": PROGRAM, "engine/other.cfg": b"1"})
    game = open_world({"a.zzt": data}, exe=tmp_path / "engine")
    assert game.core == "original"
    assert (game.files[mounted], game.files["OTHER.CFG"]) == (data, b"1")
