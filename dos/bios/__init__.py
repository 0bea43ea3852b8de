"""The BIOS's own work on its data area: the clock, the keyboard and the screen."""
