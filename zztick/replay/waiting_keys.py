"""A script's keys, held back until the game has read the one before.

ZZT garbles two keys that arrive in one poll, and it looks at Shift when it polls, not when the
key was struck. A key becomes ordinary events as it is given, so a tape knows nothing of this.
"""

from typing import Any, Final, NamedTuple

from zztick.formats.chords import Chord, parse_chord
from zztick.formats.tape import Event

SHIFT: Final = "shift"
_MODIFIERS: Final = (SHIFT, "ctrl", "alt", "rightshift", "rightctrl", "rightalt")


def is_keystroke(event: Event) -> bool:
    return event.action in ("press", "down") and event.argument not in _MODIFIERS


class WaitingKeys(NamedTuple):
    chords: tuple[Chord, ...] = ()
    holds_shift: bool = False
    """For the key that was given last."""
    since: int = 0
    """Nothing is given before this interrupt, so a replay of the past stays as it was."""

    @property
    def is_busy(self) -> bool:
        return self.holds_shift or bool(self.chords)

    def adding(self, chords: list[Chord], now: int) -> "WaitingKeys":
        since = max(self.since, now) if self.is_busy else now
        return WaitingKeys((*self.chords, *chords), self.holds_shift, since)

    def take(self, now: int) -> tuple[list[Event], "WaitingKeys"]:
        """The events for an interrupt at which the game is ready for a key, and what is left."""
        modifiers, key = self.chords[0] if self.chords else Chord((), "")
        needs_shift, others = SHIFT in modifiers, [each for each in modifiers if each != SHIFT]
        actions = [("down" if needs_shift else "up", SHIFT)] * (needs_shift != self.holds_shift)
        actions += [("down", each) for each in others]
        actions += [("press", key)] * bool(key)
        actions += [("up", each) for each in others]
        events = [Event(now, *action) for action in actions]
        return events, WaitingKeys(self.chords[1:], needs_shift, now)

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"chords": list(map(str, self.chords))}

    @classmethod
    def from_json(cls, document: Any) -> "WaitingKeys":
        chords = tuple(parse_chord(str(text)) for text in document["chords"])
        return cls(chords, bool(document["holds_shift"]), int(document["since"]))
