"""Small worlds, zips and folders of our own, and ways to play and spoil them."""

import io
import zipfile

import pytest

from tests.support.programs import home_variables
from zztick import InputError, open_world
from zztick.worlds.text_reader import build_world


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Import this to keep a module's tests away from the user's own data and config."""
    for variable, value in home_variables(tmp_path).items():
        monkeypatch.setenv(variable, value)


def world(name="CAVE", ammo=7, title="", room=""):
    """Its ammo tells it from others. A step east picks up a gem."""
    return build_world(
        f"world {name} ammo={ammo} start=Room\nboard Title\n{title}\n"
        f"board Room\n|@*\n* = gem red\n{room}\nboard Attic\n"
    )


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def type_keys(game, *keys):
    for key in keys:
        game.press(key)
        game.step(12)


def played(source, **choices):
    game = open_world(source, **choices)
    game.start_play()
    return game


def save_as(game, name):
    type_keys(game, "s", *["backspace"] * 5, *name, "enter")


def saved_game(data):
    """Saved with one gem."""
    game = played(data)
    type_keys(game, "right", "s", "enter")
    return game.files["SAVED.SAV"]


def refusal(source, **choices):
    with pytest.raises(InputError) as caught:
        open_world(source, **choices)
    return str(caught.value)


def spoilt(data, dice):
    """Cut short, or with a few bytes changed, dropped or added."""
    data = bytearray(data)
    if dice.random() < 0.25:
        return bytes(data[: dice.randrange(len(data))])
    for _ in range(dice.choice([1, 1, 2, 8])):
        at, count = dice.randrange(len(data)), dice.choice([1, 1, 1, 2, 4])
        byte = dice.choice([0, 0xFF, 0x7F, 0x80, dice.randrange(256), dice.choice(data)])
        data[at : at + dice.choice([count, count, count, 0, count + 1])] = [byte] * count
    return bytes(data)
