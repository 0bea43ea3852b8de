"""Fits the costs of the native core's tasks, and checks them. Both need ZZTICK_EXE."""
