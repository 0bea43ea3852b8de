"""The one place where the editor departs from the original: it refuses what would not fit."""

import pytest

from tests.support.editing import board_of, open_bench, shop_with_size, shows, work


@pytest.mark.parametrize(
    "keys", ["up space", "up f4 a", "up tab", "up x", "up f1 g", "up f2 l", "up f1 z"]
)
def test_a_full_board_takes_no_more(keys):
    editing = open_bench(shop_with_size(20_000))
    before = editing.world
    work(editing, f"{keys} ~")
    assert shows(editing.game, "There is no room for that.")
    work(editing, "enter ~")
    assert editing.is_ready
    assert editing.world == before


def test_stats_can_still_be_taken_off_a_full_board():
    editing = open_bench(shop_with_size(20_000))
    work(editing, "right right space up space")
    assert [stat.element for stat in editing.game.stats].count("lion") == 0
    assert board_of(editing).tile(32, 11) == (21, 0x0E)


def test_a_copy_counts_its_program():
    editing = open_bench(shop_with_size(11_000))
    work(editing, "enter enter ~ escape ~ p p p p p up space ~")
    assert shows(editing.game, "There is no room for that.")


def test_a_program_that_is_too_long_stays_open_until_it_fits():
    editing = open_bench(shop_with_size(19_998))
    work(editing, "enter enter ~ a b c d e escape ~")
    assert shows(editing.game, "Shorten this text by 3 characters.")
    work(editing, "enter ~ delete delete delete escape ~")
    assert board_of(editing).stats[1].code.startswith(b"de@Clerk\r")
    assert len(board_of(editing).to_bytes()) == 2 + 20_000


@pytest.mark.parametrize("keys", ["t left enter enter", "b ~ up enter ~", "l ~ enter ~"])
def test_a_board_that_is_too_large_is_not_opened(keys):
    large = shop_with_size(20_001)
    world = shop_with_size(1000)
    world.boards[0] = large.boards[1]
    editing = open_bench(world, TEMP_BRD=large.boards[1].to_bytes(), BIG_ZZT=large.to_bytes())
    work(editing, f"{keys} ~")
    assert shows(editing.game, "That board is larger")
    work(editing, "enter ~")
    assert len(board_of(editing).to_bytes()) < 2000
