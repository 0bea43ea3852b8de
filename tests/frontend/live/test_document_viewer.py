import pytest

from frontend.live.document_viewer import document_lines
from tests.support.files import private_home, world
from zztick.api.opening import open_for_play

__all__ = ["private_home"]


@pytest.mark.parametrize(
    "data",
    [
        b"\xc9\xcd Caf\x82\r\n\r\n\tGo\r\n\x1a\x1a",
        "╔═ Café\n\n\tGo".encode(),
        "╔═ Café\r\n\r\n\tGo\r\n".encode("utf-8-sig"),
        "╔═ Café\r\n\r\n\tGo\r\n".encode("utf-16"),
    ],
)
def test_a_text_reads_alike_however_it_was_saved(data):
    assert document_lines(data) == ["╔═ Café", "", "        Go"]


def test_control_codes_are_pictures_even_in_a_text_of_plain_ascii():
    assert document_lines(b"\x02 is you, \x04 a gem, \x0c a key") == ["☻ is you, ♦ a gem, ♀ a key"]


def test_a_long_line_is_wrapped():
    assert document_lines(b"word " * 20) == [("word " * 16).strip(), ("word " * 4).strip()]


@pytest.mark.parametrize(
    ("opened", "expected"), [("", ["cave.txt", "ABOUT.TXT"]), ("CAVE.ZZT", ["cave.txt"])]
)
def test_only_a_bundle_offers_texts_of_other_names(tmp_path, opened, expected):
    (tmp_path / "CAVE.ZZT").write_bytes(world())
    for name in ("ABOUT.TXT", "cave.txt"):
        (tmp_path / name).write_text("Hello")
    game, _ = open_for_play(tmp_path / opened)
    assert [each.name for each in game.content.documents] == expected
