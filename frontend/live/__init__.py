"""Live play, whatever shows it: pacing, keys, hotkeys and overlays.

A `LiveLoop` joins a `Session` (the running game) to a `Screen` (the window or the terminal). All
else, from the list of hotkeys to the debugger, is an `Extension` of the loop.
"""
