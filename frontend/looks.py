"""The options that choose a font and colours, for every command that shows a game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path, PurePath
from typing import Any, Self, TypeVar

import click

from dos.drive import dos_name
from frontend.options import combine
from zztick import InputError
from zztick.content import Content
from zztick.media import style
from zztick.media.style import Style

_Asset = TypeVar("_Asset")

look_options = combine(
    click.option("--font", metavar="FILE|none", help="A .CHR or Font Mania .COM font."),
    click.option("--palette", metavar="FILE|none", help="A .PAL or .PLD palette."),
    click.option("--blink/--no-blink", default=True, help="Without: bright backgrounds instead."),
    click.option("--grey/--no-grey", help="Show shades of grey, as a monochrome VGA does."),
)


@dataclass(frozen=True)
class OptionGroup:
    @classmethod
    def take(cls, choices: dict[str, Any]) -> Self:
        """Removes this group's values from a command's arguments."""
        return cls(**{field.name: choices.pop(field.name) for field in fields(cls)})


@dataclass(frozen=True)
class Looks(OptionGroup):
    font: str | None = None
    palette: str | None = None
    blink: bool = True
    grey: bool = False

    def style(self, content: Content, source: Path | None) -> Style:
        """What no option names is taken from the files that came with the world."""
        # Beside a lone world may lie other games' files; a zip or folder is one game.
        is_bundle = source is not None and (source.is_dir() or source.suffix.lower() == ".zip")
        font = _choose(self.font, content, is_bundle, style.FONT_SUFFIXES, style.load_font)
        palette = _choose(
            self.palette, content, is_bundle, style.PALETTE_SUFFIXES, style.load_palette
        )
        return Style(font or b"", palette or (), self.blink, self.grey)


def _choose(
    wanted: str | None,
    content: Content,
    is_bundle: bool,
    suffixes: tuple[str, ...],
    load: Callable[[str, bytes], _Asset],
) -> _Asset | None:
    if wanted is not None:
        return None if wanted == "none" else load(wanted, _read(wanted, content))
    found = {}
    for name, data in content.files.items():
        if PurePath(name).suffix.lower() in suffixes:
            with suppress(InputError):
                found[PurePath(name).stem] = load(name, data)
    if is_bundle and len(found) == 1:
        return found.popitem()[1]
    return found.get(PurePath(content.world).stem)


def _read(name: str, content: Content) -> bytes:
    if not Path(name).exists() and dos_name(name) in content.files:
        return content.files[dos_name(name)]
    with Path(name).open("rb") as file:
        data = file.read(style.MAX_ASSET_BYTES + 1)
    if len(data) > style.MAX_ASSET_BYTES:
        raise InputError(f"{name}: over {style.MAX_ASSET_BYTES} bytes, so not a font or palette")
    return data
