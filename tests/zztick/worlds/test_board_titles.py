import pytest

from zztick import InputError
from zztick.worlds.board_titles import board_number
from zztick.worlds.model import BoardFile, RawBoard, WorldFile

TITLES = [b"Title screen", b"The  Bank ", b"Cave", b"CAVE", b"Caf\x82", b"1", b""]
WORLD = WorldFile([*(BoardFile(title) for title in TITLES), RawBoard(b"\x06Broken")])


@pytest.mark.parametrize(
    ("board", "number"), [(2, 2), ("2", 2), ("1", 1), ("the bank", 1), ("CAFÉ", 4), ("broken", 7)]
)
def test_a_board_is_found_by_number_or_title(board, number):
    assert board_number(WORLD, board) == number


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("cave", "boards 2 and 3 have the title 'cave'; give a number"),
        ("bank", r"no board has the title 'bank'; did you mean 'The  Bank' \(1\)\?"),
        ("Tilte screen", r"did you mean 'Title screen' \(0\)"),
        ("", "no board has the title ''$"),
        (8, "boards are 0 to 7"),
        ("-1", "at least 0"),
        (1.5, "whole number"),
    ],
)
def test_a_board_that_is_not_one_board_is_refused(board, message):
    with pytest.raises(InputError, match=message):
        board_number(WORLD, board)
