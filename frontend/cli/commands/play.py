"""`zztick play`: a game in a window or the terminal, at the pace of the wall clock."""

import random
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from frontend.cli import options
from frontend.cli.capture_options import Outputs, output_options
from frontend.cli.config import ConfiguredCommand
from frontend.cli.main import say
from frontend.cli.overwrite_check import check_outputs
from frontend.cli.style_options import Looks, look_options
from frontend.live.preferences import Preferences, preference_options
from zztick import Tape
from zztick.api.opening import open_for_play


@click.command("play", cls=ConfiguredCommand)
@options.world_argument
@options.start_options
@options.machine_options
@options.core_options
@click.option("--tape", type=options.FILE, help="Show this tape, then hand over the keys.")
@click.option("--record", type=options.FILE, help="Write a tape that replays this game.")
@click.option("--digests", type=options.FILE, help="Log each interrupt's digest as it is played.")
@output_options
@look_options
@preference_options
def command(tape: Path | None, record: Path | None, digests: Path | None, **choices: Any) -> None:
    """Play a world, in a window or the terminal. F10 lists the hotkeys."""
    from frontend.cli.launch import open_player
    from frontend.editor.unsaved_warning import EditorGuard
    from frontend.live.captures import Captures, DigestLog, TapeRecorder
    from frontend.live.saves import Saves

    preferences, looks = Preferences.take(choices), Looks.take(choices)
    outputs = Outputs.take(choices)
    check_outputs(record=record, digests=digests, **asdict(outputs))
    recording = Tape.load(tape) if tape else Tape(seed=random.getrandbits(32))
    game, store = open_for_play(tape=recording, **choices)
    try:
        with open_player(game, preferences, looks.style(game.content)) as player:
            if tape:
                player.session.show_tape(recording)
            player.extensions += [Saves(player, store), Captures(player, outputs)]
            player.extensions.append(EditorGuard(player))
            if record:
                player.extensions.append(TapeRecorder(player, record))
            if digests:
                player.extensions.append(DigestLog(player, digests))
            player.run()
    finally:
        for problem in store.problems:
            say(f"zztick: {problem}", err=True)
