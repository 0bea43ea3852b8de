"""`zztick run`: a game with no display, as fast as it goes."""

import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from frontend.cli import options
from frontend.cli.capture_options import output_options
from frontend.cli.output import say
from frontend.cli.overwrite_check import check_outputs
from frontend.cli.progress import with_progress
from frontend.cli.style_options import StyleOptions, style_options
from zztick import Game, GameCrash, InputError, Tape, open_world
from zztick.media.clip import Clip
from zztick.media.font_palette import Style
from zztick.media.outputs import Outputs
from zztick.tools.ports.states_file import writing_states

if TYPE_CHECKING:
    from zztick.media.capture import Capture


@click.command("run")
@options.world_argument
@options.tape_option
@click.option("--length", type=click.IntRange(1), metavar="N", help="Timer interrupts to run.")
@click.option("--digest", is_flag=True, help="Print one digest line for each timer interrupt.")
@click.option("--states", type=options.FILE, help="Write each game tick's state, as JSON Lines.")
@output_options
@options.core_options
@options.start_options
@options.machine_options
@style_options
def command(
    tape: Path | None, length: int | None, digest: bool, states: Path | None, **choices: Any
) -> None:
    """Run a world with no display. With no output option, print the last screen."""
    outputs, style_choices = options.take(Outputs, choices), options.take(StyleOptions, choices)
    check_outputs(**asdict(outputs), states=states)
    recording = Tape.load(tape) if tape else Tape()
    length = length or recording.length
    if length is None:
        raise InputError("say how long to run: --length N, or a tape with a length line")
    game = open_world(tape=recording, **choices)
    style = style_choices.style(game.content)
    for note in game.content.notes:
        say(f"zztick: {note}", err=True)
    with ExitStack() as stack:
        if outputs == Outputs() and not digest and not states:
            stack.callback(lambda: click.echo("\n".join(game.screen)))
        stack.callback(lambda: outputs.save_screenshot(game.frame(), style))
        step = stack.enter_context(writing_states(game, states)) if states else game.step
        interrupts = stack.enter_context(closing(_interrupts(game, step, length, outputs, style)))
        if not (digest and sys.stdout.isatty()):
            interrupts = stack.enter_context(closing(with_progress(interrupts, length, "Running")))
        for _ in interrupts:
            if digest:
                sys.stdout.write(f"{game.digest()}\n")


@contextmanager
def _closing(capture: "Capture", game: Game) -> Iterator[None]:
    """A crash of the game is a proper end of the capture."""
    try:
        yield
    except GameCrash:
        capture.close(game.frame())
        raise
    else:
        capture.close(game.frame())
    finally:
        capture.break_off()


def _interrupts(
    game: Game, step: Callable[[], object], length: int, outputs: Outputs, style: Style
) -> Generator[None, None, None]:
    """Stops at each timer interrupt up to `length`, and captures what happens in between."""
    machine = game.system.machine
    with ExitStack() as stack:
        captures = outputs.start(machine.clock.now, style)
        for capture in captures:
            stack.enter_context(_closing(capture, game))
        machine.speaker.listening = bool(captures)
        while not game.has_ended:
            yield
            if game.interrupt >= length:
                return
            start = machine.clock.now
            step()
            if captures:
                edges = machine.speaker.take_edges()
                clip = Clip(start, machine.clock.now, game.frame(), edges)
                for capture in captures:
                    capture.add(clip)
