"""The memory map: printing it, and checking it against the original."""
