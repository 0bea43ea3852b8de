"""From the keys that blessed reads to strokes."""

from typing import Final

from frontend.live.keystroke import Keystroke, stroke_for
from hw.keys import MAKE_CODES

_RENAMED: Final = {
    "pgup": "pageup",
    "pgdown": "pagedown",
    "btab": "shift_tab",
    **{f"s{arrow}": f"shift_{arrow}" for arrow in ("up", "down", "left", "right")},
}


def stroke_of(name: str | None, text: str) -> Keystroke | None:
    """`name` is blessed's, such as `KEY_CTRL_F5`; a key that just types `text` has none."""
    if name is None:
        return stroke_for(text)
    *modifiers, key = name.removeprefix("KEY_").lower().split("_")
    *implied, key = _RENAMED.get(key, key).split("_")
    modifiers += implied
    if key not in MAKE_CODES:
        return None
    return Keystroke(key, "shift" in modifiers, "ctrl" in modifiers, "alt" in modifiers)
