"""The options that ask for pictures and sound of a run."""

import click

from frontend.cli.options import FILE, combine

output_options = combine(
    click.option("--screenshot", type=FILE, metavar="FILE.png", help="Save the last screen."),
    click.option("--wav", type=FILE, metavar="FILE.wav", help="Save the sound."),
    click.option(
        "--video", type=FILE, metavar="FILE.mp4|gif|png", help="Save a video; an MP4 has sound."
    ),
)
