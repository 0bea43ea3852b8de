"""Small worlds for playing live."""

from zztick.worlds.text import build_world

YARD = """
world YARD ammo=5 start=Yard
board Title
text 2,6 blue "Welcome"
board Yard
picture 1,8
|##########
|#@  g   b#
|#        #
|#d       #
|##########
g = gem white
b = breakable green
d = object char=68
    #end
    :touch
    #endgame
"""


def write_world(folder, text=YARD, name="YARD.ZZT"):
    path = folder / name
    path.write_bytes(build_world(text))
    return path


def player_at(screen):
    """The column and row, from 1, of the player on the board; None while it blinks."""
    for row, line in enumerate(screen.lines(), 1):
        if "☻" in line[:60]:
            return line.index("☻") + 1, row
    return None


def wait_for_player(screen, place):
    screen.wait_until(lambda: player_at(screen) == place)
