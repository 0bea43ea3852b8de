"""BIOS and DOS services, the drive, and the two ways to run a program on them."""
