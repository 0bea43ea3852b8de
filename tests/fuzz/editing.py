"""Plays random editing tapes on both cores in lockstep, and counts the prompts that they reach."""

import sys
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from typing import Final

import click

from engine.layout import elements, limits
from engine.layout import offsets as at
from engine.memory.element_table import install_tile_types
from engine.memory.tile_types import TileTypes
from engine.pascal.image import Image
from hw.frame import CELL_BYTES
from hw.ram import RAM_BYTES
from tests.fuzz.boards import keep
from tests.fuzz.editing_tapes import editing_case
from zztick import GameCrash, open_world
from zztick.tools.compare.lockstep import compare_cores
from zztick.tools.compare.verdict import Verdict

Sight = tuple[bytes, ...]
"""Texts that are on the screen together."""

_SCREENS: Final = (
    *(b"Items:", b"Beasts:", b"Terrains:", b"Text entry", b"Drawing on", b"Room's Title:"),
    *(b"Board Information", b"New title for board:", b"Maximum shots?", b"Time limit?"),
    *(b"Switch boards   ", b"Add new board? ", b"Clear board? ", b"Make new world? "),
    *(b"Save first? ", b"Save world:", b"Save world ", b"ZZT Worlds", b"a saved game!"),
    *(b"Can not edit", b"Transfer board:", b"Import board", b"Export board", b"File to edit"),
    *(b"Editing NOTE", b"World editor help", b"DOS Error", b"Insert mode:off"),
)
_PROMPT_FIELDS: Final = range(at.TYPE_PARAM1_PROMPT, at.TYPE_TEXT_PROMPT, limits.SHORT_TEXT + 1)


def every_sight() -> list[Sight]:
    """Each screen of the editor, and each prompt of each element."""
    image = Image(bytearray(RAM_BYTES))
    install_tile_types(image, True)
    types = TileTypes(image)
    sights: list[Sight] = [(text,) for text in _SCREENS]
    sights += [(b"Board %c  " % arrow, b"Add new board") for arrow in b"\x18\x19\x1a\x1b"]
    for kind in range(elements.KIND_COUNT):
        name = b"\xb3   %s " % types.text(kind, at.TYPE_NAME)
        prompts = [types.text(kind, field).partition(b";")[0] for field in _PROMPT_FIELDS]
        sights += [(name, prompt) for prompt in prompts if prompt]
        if types.has_code(kind):
            sights.append((types.text(kind, at.TYPE_TEXT_PROMPT),))
    return sights


def try_case(seed: int) -> tuple[Verdict, set[Sight], bool]:
    """Also what was on the screen while the cores agreed, and whether a file was saved."""
    files, tape = editing_case(seed)
    verdict = compare_cores(files, tape)
    game = open_world(files, tape=tape)
    before, screens = game.files, set()
    try:
        while game.interrupt < verdict.interrupt - 1 and game.step():
            screens.add(game.frame().cells[::CELL_BYTES])
    except GameCrash:
        pass
    seen = {
        sight
        for sight in every_sight()
        if any(all(text in screen for text in sight) for screen in screens)
    }
    return verdict, seen, game.files != before


@click.command(help=__doc__)
@click.option("--tapes", default=300, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
@click.option("--jobs", type=int, help="Processes; by default one for each core.")
@click.option("--output", type=click.Path(path_type=Path), default="fuzz", show_default=True)
def main(tapes: int, first_seed: int, jobs: int | None, output: Path) -> None:
    seeds = range(first_seed, first_seed + tapes)
    outcomes, causes, saves = Counter[str](), Counter[str](), 0
    reached = Counter(dict.fromkeys(every_sight(), 0))
    with Pool(jobs) as pool:
        for seed, (verdict, seen, saved) in zip(seeds, pool.imap(try_case, seeds), strict=True):
            outcomes[verdict.outcome] += 1
            causes[verdict.cause.partition(", on board")[0]] += 1
            reached.update(seen)
            saves += saved
            if verdict.outcome == "different":
                keep(output / f"editing-{seed}", editing_case(seed)[0]["A.ZZT"], verdict)
    click.echo(f"{dict(outcomes)}; {saves} saved a file")
    click.echo("".join(f"{count:6} {cause}\n" for cause, count in causes.most_common() if cause))
    click.echo(f"{len(+reached)} of {len(reached)} menus and prompts reached; the rarest:")
    for sight, count in reached.most_common()[-5:]:
        click.echo(f"{count:6} {sight}")
    sys.exit(1 if outcomes["different"] else 0)


if __name__ == "__main__":
    main()
