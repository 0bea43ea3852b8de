"""Facts about ZZT.EXE as plain data: offsets, shapes, element numbers and key codes."""
