"""The original core: ZZT.EXE itself, run by unicorn on the same machine."""
