"""What each instruction does to the registers and memory. Nothing here knows of time."""
