"""The drive and the table of open files."""

import pytest

from dos.kernel import drive, errors
from dos.kernel.drive import Drive, dos_name
from dos.kernel.errors import DosError
from dos.kernel.system import System


@pytest.fixture
def table():
    files = {"town.zzt": b"abcdef", "A.SAV": b"", "README": b"", "AUX.ZZT": b"w"}
    return System(Drive(files)).files


def error_of(call, *arguments):
    with pytest.raises(DosError) as raised:
        call(*arguments)
    return raised.value.code


@pytest.mark.parametrize(
    ("path", "name"),
    [("c:\\town.zzt", "TOWN.ZZT"), ("longer-name.text", "LONGER-N.TEX"), ("a.", "A"), ("é", "é")],
)
def test_names(path, name):
    assert dos_name(path) == name


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("*.zzt", ["AUX.ZZT", "TOWN.ZZT"]),
        ("*", ["README"]),
        ("a*.*", ["A.SAV", "AUX.ZZT"]),
        ("???.?A?", ["A.SAV"]),
        ("..\\*.*", []),
        ("*\\..\\*.*", []),
        ("*/A.SAV", []),
    ],
)
def test_patterns(table, pattern, names):
    assert table.drive.matching(pattern) == names


@pytest.mark.parametrize(
    "name", ["", ".", "..", "A*", "A\x1b", "A.B.C", "A/B", "D:A", ":CON", "A:B"]
)
def test_illegal_names_are_not_created(table, name):
    assert error_of(table.create, name) == errors.PATH_NOT_FOUND


def test_writing_overwrites_extends_and_cuts(table):
    handle, seen = table.open("TOWN.ZZT"), []
    for position, data in ((1, b"X"), (8, b"Y"), (3, b"")):
        table.seek(handle, position, 0)
        table.write(handle, data)
        seen.append(table.drive.files["TOWN.ZZT"])
    assert seen == [b"aXcdef", b"aXcdef\0\0Y", b"aXc"]


def test_the_host_hears_of_written_files_when_they_are_closed(table):
    changes = []
    table.drive.on_change = lambda *change: changes.append(change)
    table.close(table.open("TOWN.ZZT"))
    handle = table.create("new")
    table.write(handle, b"x")
    assert changes == []
    table.close(handle)
    table.rename("new", "newer")
    assert changes == [("NEW", b"x"), ("NEWER", b"x"), ("NEW", None)]


def test_a_mounted_file_hides_a_device(table):
    assert table.read(table.open("aux.zzt"), 9) == b"w"


def test_handles_are_reused_and_run_out(table):
    numbers = [table.open("README") for _ in range(250)]
    assert error_of(table.open, "README") == errors.TOO_MANY_OPEN_FILES
    table.close(numbers[3])
    assert error_of(table.read, numbers[3], 1) == errors.INVALID_HANDLE
    assert table.open("README") == numbers[3]


def test_the_disk_fills_up(table):
    handle = table.open("README")
    table.seek(handle, drive.MAX_FILE_BYTES, 0)
    assert table.write(handle, b"x") == 0
    table.drive.files |= dict.fromkeys("12345678", bytes(drive.MAX_FILE_BYTES))
    assert table.write(table.open("README"), b"x") == 0
    table.drive.files |= dict.fromkeys(map(str, range(drive.MAX_FILES)), b"")
    assert error_of(table.create, "ONE.TOO") == errors.ACCESS_DENIED
