"""ZZT 3.2 on an emulated PC."""
