"""The game's traffic with the hardware: keyboard, mouse, sound, clock and video."""
