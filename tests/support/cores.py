"""Import the `core` fixture to run a test on both cores."""

import pytest

from tests.support.original import needs_original


@pytest.fixture(params=["native", pytest.param("original", marks=needs_original)])
def core(request):
    return request.param
