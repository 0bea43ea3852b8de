"""Import the `core` fixture to run a test on both cores."""

import os

import pytest


@pytest.fixture(params=["native", "original"])
def core(request):
    if request.param == "original" and not os.environ.get("ZZTICK_EXE"):
        pytest.skip("needs ZZT.EXE: set ZZTICK_EXE")
    return request.param
