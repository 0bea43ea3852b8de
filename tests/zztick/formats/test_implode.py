import random
import shutil
import struct
import subprocess
import zipfile
import zlib
from contextlib import suppress

import pytest

from tests.support.files import played, refusal, spoilt, world, zipped
from zztick import InputError
from zztick.formats import implode
from zztick.sources.gathering import open_source

VARIANTS = [0, implode.LARGE_WINDOW, implode.CODED_LITERALS, 6]
NOISE = random.Random(0).randbytes(5000)
DATA = world() + NOISE + bytes(700) + NOISE


def low_first(value, count):
    return f"{value:0{count}b}"[::-1]


def make_tree(symbols, dice):
    """Random lengths. The codes are those of deflate, with every bit inverted."""
    lengths = [0]
    while len(lengths) < symbols:
        if lengths[at := dice.randrange(len(lengths))] < 16:
            lengths[at : at + 1] = [lengths[at] + 1] * 2
    runs = []
    for length in lengths:
        if runs and runs[-1] & 15 == length - 1 and runs[-1] < 0xF0:
            runs[-1] += 0x10
        else:
            runs.append(length - 1)
    codes, code = {}, 0
    for length, symbol in sorted((length, symbol) for symbol, length in enumerate(lengths)):
        codes[symbol] = f"{code ^ 0xFFFF:016b}"[:length]
        code += 1 << 16 - length
    return "".join(low_first(byte, 8) for byte in (len(runs) - 1, *runs)), codes


def pack(data, flags):
    dice = random.Random(flags)
    bits, literals = make_tree(256, dice) if flags & implode.CODED_LITERALS else ("", None)
    (first, lengths), (second, distances) = make_tree(64, dice), make_tree(64, dice)
    bits += first + second
    low_bits, shortest = 7 if flags & implode.LARGE_WINDOW else 6, 3 if literals else 2
    at = window = 64 << low_bits
    data = bytes(window) + data
    while at < len(data):
        for length in (300, 70, 9, shortest):
            start = data.rfind(data[at : at + length], at - window, at + length - 1)
            if start >= 0 and at + length <= len(data):
                high, low = divmod(at - start - 1, 1 << low_bits)
                extra = length - shortest - 63
                bits += "0" + low_first(low, low_bits) + distances[high]
                bits += lengths[63] + low_first(extra, 8) if extra >= 0 else lengths[63 + extra]
                at += length
                break
        else:
            bits += "1" + (literals[data[at]] if literals else low_first(data[at], 8))
            at += 1
    return int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


def imploded_zip(data, flags, size=None):
    archive = bytearray(zipped({"CAVE.ZZT": pack(data, flags)}, zipfile.ZIP_STORED))
    for flags_at in (6, archive.rfind(b"PK\1\2") + 8):
        struct.pack_into("<HH", archive, flags_at, flags, implode.METHOD)
        struct.pack_into("<I", archive, flags_at + 8, zlib.crc32(data))
        struct.pack_into("<I", archive, flags_at + 16, size or len(data))
    return bytes(archive)


@pytest.mark.parametrize("flags", VARIANTS)
def test_an_imploded_world_plays(flags):
    archive = imploded_zip(DATA, flags)
    assert open_source(archive).world_data == DATA
    assert played(archive).read("Ammo") == 7


@pytest.mark.skipif(not shutil.which("unzip"), reason="needs Info-ZIP's unzip")
@pytest.mark.parametrize("flags", VARIANTS)
def test_unzip_reads_these_zips_alike(tmp_path, flags):
    (tmp_path / "a.zip").write_bytes(imploded_zip(DATA, flags))
    assert subprocess.check_output(["unzip", "-p", tmp_path / "a.zip"]) == DATA


@pytest.mark.parametrize("flags", VARIANTS)
def test_damage_is_refused_or_harmless(flags):
    archive, dice = imploded_zip(world(), flags), random.Random(flags)
    for _ in range(150):
        with suppress(InputError):
            assert open_source(spoilt(archive, dice)).world_data == world()


def test_a_huge_member_is_refused():
    assert "limit of 1 MiB" in refusal(imploded_zip(world(), 0, implode.MAX_BYTES + 1))
