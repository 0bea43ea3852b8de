"""An 8088, or a 286 in real mode, that counts its clocks.

`decoder` turns bytes into an instruction, `execution` says what that does, `timing` says how long
it takes, and `interpreter` runs the three on the machine's clock.
"""
