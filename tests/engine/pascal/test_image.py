import pytest

from engine.pascal.image import Image
from hw.ram import RAM_BYTES


@pytest.fixture
def image():
    return Image(bytearray(RAM_BYTES))


@pytest.mark.parametrize("value", [0, 0x7F, 0x80, 0x7FFF, 0x8000, 0x80FF, 0xFFFF])
def test_a_word_reads_with_and_without_its_sign(image, value):
    stored = value.to_bytes(2, "little")
    image.set_block(10, stored)
    assert image.word(10) == value
    assert image.integer(10) == int.from_bytes(stored, "little", signed=True)


def test_the_high_word_of_a_long_wraps_to_the_start_of_the_segment(image):
    image.set_word(0xFFFE, 0x8281)
    image.set_word(0, 0xF4F3)
    assert image.long(0xFFFE) == 0xF4F38281


@pytest.mark.parametrize(("offset", "most", "count"), [(0, 9, 2), (6, 9, 0), (0, 1, 1), (2, 9, 9)])
def test_a_search_sees_only_the_bytes_on_its_stride(image, offset, most, count):
    image.set_block(0, bytes([0, 7, 0, 0, 0, 0, 7]))
    assert image.count_until(7, offset, 3, most) == count
