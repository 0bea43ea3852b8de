"""Marks the tests that run the original."""

import os

import pytest

needs_original = pytest.mark.skipif(
    not os.environ.get("ZZTICK_EXE"), reason="needs ZZT.EXE: set ZZTICK_EXE"
)
