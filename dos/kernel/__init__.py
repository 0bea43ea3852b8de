"""DOS itself: the drive, file handles, the loader and the booted PC. It runs no x86 code."""
