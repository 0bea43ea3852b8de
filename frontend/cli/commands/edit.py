"""`zztick edit`: the board editor, with undo, play-testing and a view of the stats."""

from pathlib import Path
from typing import Any

import click

from frontend.cli import options
from frontend.cli.config import ConfiguredCommand
from frontend.cli.main import say
from frontend.cli.style_options import Looks, look_options
from frontend.live.preferences import Preferences, preference_options
from zztick.api.opening import with_settings


@click.command("edit", cls=ConfiguredCommand)
@options.world_argument
@options.start_options
@look_options
@preference_options
def command(source: Path | None, world: str | None, **choices: Any) -> None:
    """Edit a world, or make a new one. F10 lists the hotkeys.

    The speed and the seed are those of the play-tests.
    """
    from frontend.cli.launch import open_player
    from frontend.editor.playtest import Playtest
    from frontend.editor.stat_overlay import StatOverlay
    from frontend.editor.undo_and_quit import UndoAndQuit
    from zztick.tools.editing.opening import open_for_editing

    preferences, looks = Preferences.take(choices), Looks.take(choices)
    settings = with_settings(None, choices)
    bench, store = open_for_editing(source, world, settings)
    farewells: list[str] = []
    try:
        with open_player(bench.game, preferences, looks.style(bench.game.content)) as player:
            desk = UndoAndQuit(player, bench, store)
            farewells = desk.farewells
            player.extensions.append(StatOverlay(player, desk))
            player.topmost += [desk, Playtest(player, desk, settings, choices["seed"])]
            player.run()
    finally:
        for line in farewells:
            say(f"zztick: {line}", err=True)
