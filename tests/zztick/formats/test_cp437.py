from zztick.formats.cp437 import screen_lines, to_codes, to_text


def test_every_byte_is_one_printable_character():
    text = to_text(bytes(range(256)))
    assert len(text) == 256
    assert text.isprintable()


def test_control_codes_become_their_pictures():
    assert to_text(b"\x02\x1b[2J\r\n\x7f\x9b\x00\xdb") == "☻←[2J♪◙⌂¢ █"


def test_text_goes_back_to_its_codes():
    assert to_codes(to_text(bytes(range(1, 255)))) == bytes(range(1, 255))
    assert to_codes("a €\n") == b"a ??"


def test_screen_lines_drop_the_colours():
    lines = screen_lines(b"A\x1f" * 80 + b"\x01\x07" + b" \x07" * (24 * 80 - 1))
    assert lines[:2] == ["A" * 80, "☺" + " " * 79]
    assert len(lines) == 25
