"""`zztick play`: a game in a window or the terminal, at the pace of the wall clock."""

import random
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from frontend.cli import options
from frontend.cli.capture_options import output_options
from frontend.cli.config import ConfiguredCommand
from frontend.cli.live_options import preference_options
from frontend.cli.output import say
from frontend.cli.overwrite_check import check_outputs
from frontend.cli.style_options import StyleOptions, style_options
from frontend.live.preferences import Preferences
from zztick import InputError, Tape
from zztick.api.opening import open_for_play
from zztick.media.outputs import Outputs


@click.command("play", cls=ConfiguredCommand)
@options.world_argument
@options.start_options
@options.changed_world_option
@options.machine_options
@options.core_options
@click.option("--tape", type=options.FILE, help="Show this tape, then hand over the keys.")
@click.option(
    "--seek",
    metavar="N|end",
    callback=lambda _context, _option, text: _seek_wanted(text),
    help="Race to this timer interrupt of the tape, and wait there, frozen.",
)
@click.option("--record", type=options.FILE, help="Write a tape that replays this game.")
@click.option("--digests", type=options.FILE, help="Log each interrupt's digest as it is played.")
@output_options
@style_options
@preference_options
def command(
    tape: Path | None,
    seek: int | str | None,
    record: Path | None,
    digests: Path | None,
    **choices: Any,
) -> None:
    """Play a world, in a window or the terminal. F10 lists the hotkeys."""
    from frontend.cli.launch import open_live_loop
    from frontend.editor.unsaved_warning import EditorGuard
    from frontend.live.captures import Captures, DigestLog, TapeRecorder
    from frontend.live.document_viewer import DocumentViewer
    from frontend.live.rerecording import Rerecording
    from frontend.live.saves import Saves
    from frontend.live.seeking import Seeking, seek_goal

    preferences, style_choices = (
        options.take(Preferences, choices),
        options.take(StyleOptions, choices),
    )
    outputs = options.take(Outputs, choices)
    check_outputs(record=record, digests=digests, **asdict(outputs))
    if seek and not tape:
        raise InputError("--seek is a place on a tape, so it needs --tape FILE")
    recording = Tape.load(tape) if tape else Tape(seed=random.getrandbits(32))
    game, store = open_for_play(tape=recording, **choices)
    goal = seek_goal(seek, game, recording) if seek else None
    try:
        with open_live_loop(game, preferences, style_choices.style(game.content)) as loop:
            if tape:
                loop.session.show_tape(recording)
            loop.extensions += [Rerecording(loop), Saves(loop, store), Captures(loop, outputs)]
            loop.extensions += [DocumentViewer(loop, game.content.documents), EditorGuard(loop)]
            if record:
                loop.extensions.append(TapeRecorder(loop, record, tape))
            if digests:
                loop.extensions.append(DigestLog(loop, digests))
            if goal:
                loop.extensions.append(Seeking(loop, goal))
            loop.run()
    finally:
        for line in [*store.notes, *store.problems]:
            say(f"zztick: {line}", err=True)


def _seek_wanted(text: str | None) -> int | str | None:
    if text is None or text == "end":
        return text
    if not re.fullmatch("0*[1-9][0-9]{0,14}", text):
        raise click.BadParameter("give a timer interrupt, from 1, or end")
    return int(text)
