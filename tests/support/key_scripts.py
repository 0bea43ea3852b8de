"""Writes a tape as a line of keys."""

import re

from zztick import Tape

TICK = 2


def script_tape(script):
    """A tape from words, one to a game tick at the usual speed.

    A word is a key, `shift+key`, or several joined by commas, where a bare `shift` is held for
    that tick and `mouse:X:Y` moves the mouse. `+N` waits N ticks, and `word*N` repeats.
    """
    lines, now = [], TICK
    script = re.sub(r"(\S+)\*(\d+)", lambda match: f"{match[1]} " * int(match[2]), script)
    for word in script.split():
        if word.startswith("+"):
            now += int(word) * TICK
            continue
        for key in word.replace("+", ",").split(","):
            if key == "shift":
                lines += [f"{now} down shift", f"{now + TICK} up shift"]
            elif key.startswith("mouse:"):
                lines.append(f"{now} {key.replace(':', ' ')} 0")
            else:
                lines.append(f"{now} press {key}")
        now += TICK
    return Tape.parse("\n".join([f"length {now}", *lines]))
