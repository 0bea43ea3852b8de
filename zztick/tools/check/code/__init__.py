"""Finds faults in ZZT-OOP programs by reading them, without a run."""
