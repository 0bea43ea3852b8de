"""Helpers and fixtures that tests in several folders share."""
