"""The services of DOS and the BIOS, called through registers."""

import pytest

from dos.kernel import errors
from dos.x86.registers import ZERO
from tests.dos.x86.pc import DATA, Pc
from zztick.media.font_palette import rom_font

CREATE, OPEN, CLOSE, READ, WRITE = 0x3C00, 0x3D00, 0x3E00, 0x3F00, 0x4000
DELETE, ATTRIBUTES, FIND, RENAME, CHANGE_FOLDER = 0x4100, 0x4300, 0x4E00, 0x5600, 0x3B00


@pytest.fixture
def pc():
    return Pc(cpu="0.05", files={"A.TXT": b"inside"})


OUTSIDE = [
    "..",
    "../A.TXT",
    "..\\A.TXT",
    "C:\\..\\A.TXT",
    "X\\..\\..\\A.TXT",
    "D:A.TXT",
    "\\\\X\\A.TXT",
]


@pytest.mark.parametrize("path", [*OUTSIDE, "{folder}/A.TXT", "{folder}/NEW.TXT"])
def test_no_path_leads_off_the_drive(pc, path, tmp_path, monkeypatch):
    (tmp_path / "A.TXT").write_text("outside")
    (tmp_path / "below").mkdir()
    monkeypatch.chdir(tmp_path / "below")
    changes = []
    pc.system.drive.on_change = lambda *change: changes.append(change)
    name = path.format(folder=tmp_path).encode() + b"\0"
    for function in (OPEN, CREATE, DELETE, ATTRIBUTES, FIND, CHANGE_FOLDER):
        assert pc.dos(function, name) < 0
    assert pc.dos(RENAME, b"A.TXT\0" + name, di=DATA + 6) < 0
    assert (pc.system.drive.files, changes) == ({"A.TXT": b"inside"}, [])
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["A.TXT", "below"]
    assert (tmp_path / "A.TXT").read_text() == "outside"


@pytest.mark.parametrize("path", ["a.txt", "C:A.TXT", "c:\\A.TXT", "\\A.TXT", "/A.TXT", ".\\A.TXT"])
def test_the_root_is_the_drive(pc, path):
    handle = pc.dos(OPEN, path.encode() + b"\0")
    assert pc.data(pc.dos(READ, bx=handle, cx=99)) == b"inside"


@pytest.mark.parametrize(
    ("name", "printed", "shown"),
    [
        *((name, None, "") for name in ("NUL", "aux.sav", "COM1", "CLOCK$", "COM2:")),
        *((name, b"hi", "") for name in ("PRN", "LPT1.TXT", "lpt2")),
        ("CON.SAV", None, "hi"),
    ],
)
def test_a_device_is_no_file(pc, name, printed, shown):
    handle = pc.dos(CREATE, name.encode() + b"\0")
    assert pc.dos(WRITE, b"hi", bx=handle, cx=2) == 2
    pc.dos(CLOSE, bx=handle)
    assert pc.dos(RENAME, b"A.TXT\0%s\0" % name.encode(), di=DATA + 6) < 0
    assert pc.system.drive.files.pop("PRINTER.TXT", None) == printed
    assert (list(pc.system.drive.files), pc.lines()[0]) == (["A.TXT"], shown)


def test_files_left_open_are_kept_at_the_end(pc):
    changes = []
    pc.system.drive.on_change = lambda *change: changes.append(change)
    pc.dos(WRITE, b"hi", bx=pc.dos(CREATE, b"B\0"), cx=2)
    pc.dos(0x4C03)
    assert (changes, pc.processor.exit_status) == ([("B", b"hi")], 3)


def test_code_that_is_read_over_old_code_runs():
    overlay_twice = "ba0020 b8003d cd21 93" + "b43f b90300 ba0030 cd21 ffd2" * 2 + "b44c cd21"
    pc = Pc(bytes.fromhex(overlay_twice), files={"O": bytes.fromhex("b001c3 b002c3")})
    pc.machine.ram[0x1000 + DATA] = ord("O")
    assert pc.step().processor.exit_status == 2


def test_writing_to_the_console(pc):
    pc.dos(0x0900, b"one\ttwo\r\n$not this")
    pc.dos(0x0200, dx=ord("x"))
    pc.dos(WRITE, b"yz", bx=1, cx=2)
    assert pc.lines()[:3] == ["one     two", "xyz", ""]


def test_reading_a_line_waits_and_edits(pc):
    pc.dos(0x0A00, b"\x04")
    pc.type("a x backspace up b c d enter")
    assert (pc.data(6), pc.lines()[0]) == (b"\x04\x03abc\r", "abc")


def test_reading_standard_input_in_pieces(pc):
    pc.dos(READ, bx=0, cx=3)
    pc.type("h i enter")
    assert pc.data(pc.registers.ax) == b"hi\r"
    assert pc.data(pc.dos(READ, bx=0, cx=3)) == b"\n"


def test_a_key_with_no_character_is_read_in_two_parts(pc):
    assert pc.call(0x21, ax=0x0600, dx=0xFF).flags & ZERO
    pc.type("up")
    assert [pc.call(0x21, ax=ax).al for ax in (0x0B00, 0x0800, 0x0700, 0x0B00)] == [255, 0, 0x48, 0]


def test_flushing_forgets_only_the_keys_typed_before(pc):
    pc.type("a")
    pc.dos(0x0C08)
    pc.type("b")
    assert pc.registers.al == ord("b")


def test_the_date_turns_at_midnight(pc):
    pc.dos(0x2B00, cx=1999, dx=12 << 8 | 31)
    pc.dos(0x2D00, cx=23 << 8 | 59, dx=59 << 8 | 90)
    pc.step(2)
    r = pc.call(0x21, ax=0x2A00)
    assert (r.cx, r.dh, r.dl, r.al) == (2000, 1, 1, 6)


def test_impossible_dates_and_times_are_refused(pc):
    assert pc.call(0x21, ax=0x2B00, cx=1991, dx=2 << 8 | 29).al == 0xFF
    assert pc.call(0x21, ax=0x2D00, cx=24 << 8, dx=0).al == 0xFF


def test_freed_memory_is_given_out_again(pc):
    pc.dos(0x4A00, bx=0x1000)
    first, second = (pc.dos(0x4800, bx=0x100) for _ in range(2))
    pc.dos(0x4900, es=first)
    assert pc.dos(0x4900, es=first) == -9
    assert pc.dos(0x4800, bx=0x80) == first
    assert (pc.dos(0x4800, bx=0xFFFF), pc.registers.bx) == (-8, 0xA000 - second - 0x101)
    assert pc.dos(0x3D00, b"NONE\0") == -errors.FILE_NOT_FOUND == -pc.call(0x21, ax=0x5900).ax


def test_a_font_loader_changes_only_its_glyphs(pc):
    pc.call(0x10, ax=0x1201, bx=0x30)
    pc.call(0x10, ax=0x0003)
    pc.call(0x10, b"\x55" * 28, ax=0x1110, bx=14 << 8, cx=2, dx=65, bp=DATA)
    expected = bytearray(rom_font(14))
    expected[65 * 14 : 67 * 14] = b"\x55" * 28
    assert pc.machine.video.frame().font == expected
    pc.call(0x10, ax=0x1114, bx=0)
    assert pc.machine.video.frame().font == rom_font(16)


def test_a_palette_loader(pc):
    pc.call(0x10, bytes(range(16, -1, -1)), ax=0x1002)
    pc.call(0x10, ax=0x1010, bx=16, dx=63 << 8, cx=21 << 8)
    assert pc.machine.video.frame().palette[0] == (255, 85, 0)
    assert pc.call(0x10, ax=0x1007, bx=3).bh == 13
    pc.call(0x10, ax=0x1017, bx=15, cx=2)
    assert pc.data(6)[3:] == bytes([63, 21, 0])


def test_writing_a_string_with_attributes(pc):
    pc.call(0x10, b"a\x1eb\x2f", ax=0x1302, cx=2, dx=1, bp=DATA)
    assert pc.machine.video.frame().cells[2:6] == b"a\x1eb\x2f"
    assert pc.system.video.cursor() == (0, 0)


def test_forty_columns(pc):
    pc.call(0x10, ax=0x0001)
    pc.dos(0x0900, b"ab" * 21 + b"$")
    assert pc.machine.video.frame().wide
    assert pc.lines()[:2] == [" ".join("ab" * 20), "a b"]


def test_the_mouse_has_a_place_within_limits_and_a_count_of_its_motion(pc):
    pc.call(0x33, ax=0x07, cx=0, dx=400)
    pc.machine.mouse.move(500, -40)
    pc.machine.mouse.buttons = 2
    r = pc.call(0x33, ax=0x03)
    assert (r.bx, r.cx, r.dx) == (2, 400, 80)
    assert [(pc.call(0x33, ax=0x0B).cx, r.dx) for _ in range(2)] == [(500, -40 & 0xFFFF), (0, 0)]
